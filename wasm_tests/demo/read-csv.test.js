import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPECTED, TABLE, csv, isoDay } from "./support/files.js";
import { assertRefused, read, textsOf, valuesOf } from "./support/reading.js";

const clean = csv();
const [header, ...body] = clean.trimEnd().split("\n");
const withLines = (...lines) => lines.flat().join("\n");
const local = (locale) => (value) => value.toLocaleString(locale);
const spelled = (locale, options) => (time) =>
  new Date(time).toLocaleDateString(locale, { timeZone: "UTC", ...options });
const negative = (write) => (value) => (value < 0 ? write(-value) : String(value));

const SAME_TABLE = {
  "nothing unusual": clean,
  tabs: csv({ separator: "\t" }),
  bars: csv({ separator: "|" }),
  "semicolons and decimal commas": csv({ separator: ";", number: local("de") }),
  "quoted decimal commas": csv({ number: local("de") }),
  "thousands commas": csv({ number: local("en") }),
  "thousands spaces": csv({ separator: ";", number: local("fr") }),
  "thousands apostrophes": csv({ separator: ";", number: local("de-CH") }),
  exponents: csv({ number: (value) => value.toExponential() }),
  "a currency": csv({ number: (value) => `$${value}` }),
  "a unit": csv({ number: (value) => `${value} kg` }),
  "negatives in brackets": csv({ number: negative((size) => `(${size})`) }),
  "a typographic minus": csv({ number: negative((size) => `−${size}`) }),
  "a trailing minus": csv({ number: negative((size) => `${size}-`) }),
  "a byte-order mark": `\ufeff${clean}`,
  "UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le"),
  "big-endian UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le").swap16(),
  "UTF-16 with no byte-order mark": Buffer.from(clean, "utf16le"),
  "Windows-1252": Buffer.from(clean, "latin1"),
  "Windows line ends": clean.replaceAll("\n", "\r\n"),
  "old Mac line ends": clean.replaceAll("\n", "\r"),
  "mixed line ends": clean.replace("\n", "\r\n").replace("7\n", "7\r"),
  "no last line end": clean.trimEnd(),
  "a title": withLines("Sales, by city", "", header, body),
  "a title padded with separators": withLines("Sales 2025,,,", ",,,", header, body),
  "export details": withLines("Exported,2025-01-02", "Rows,5", header, body),
  "group names above the header": withLines("Where,,How much,", header, body),
  "a row of units": withLines(header, ",,$,-", body),
  "a row of totals and a footnote": withLines(header, body, "Total,,99980.5,1255", "Source: us"),
  "a total in another language": withLines(header, body, "Summe,,99980.5,1255"),
  "a comment among the rows": withLines(header, body.slice(0, 2), "# restarted", body.slice(2)),
  "psql's rule and count":
    csv({ separator: "|" }).replace("\n", "\n---+---+---+---\n") + "(5 rows)",
  "a second file joined on": withLines(header, body.slice(0, 2), `\ufeff${header}`, body.slice(2)),
  "DOS's end mark": `${clean}\x1a`,
  "the header again": withLines(header, body.slice(0, 2), header, body.slice(2)),
  "blank rows": withLines("", header, "", body.slice(0, 2), "  ", ",,,", body.slice(2), "", ""),
  "Excel's separator line": `sep=;\n${csv({ separator: ";" })}`,
  "a separator at each line's end": clean.replaceAll("\n", ",\n"),
  "stray spaces": clean.replace(/,(?! N)/g, " , "),
  "a line break in a cell": clean.replace("Oslo, N", "Oslo,\nN"),
  "a code fence": `\`\`\`csv\n${clean}\`\`\`\n`,
  ...Object.fromEntries(
    ["NA", "n/a", "#N/A", "NaN", "null", "-"].map((missing) => [missing, csv({ missing })]),
  ),
  "days first": csv({ date: spelled("en-GB") }),
  "months first": csv({ date: spelled("en-US") }),
  "dotted dates": csv({ date: spelled("de") }),
  "short month names": csv({ date: spelled("en-GB", { dateStyle: "medium" }) }),
  "dates in full": csv({ date: spelled("en-US", { dateStyle: "full" }) }),
  "years first, with slashes": csv({ date: (time) => isoDay(time).replaceAll("-", "/") }),
  "times with a zone": csv({ date: (time) => `${isoDay(time)}T05:30:00+05:30` }),
  "nginx's times": csv({
    date: (time) =>
      `[${new Date(time).toUTCString().slice(5, 16).replaceAll(" ", "/")}:01:00:00 +0100]`,
  }),
  "Kibana's times": csv({
    date: (time) => `${spelled("en-US", { dateStyle: "medium" })(time)} @ 00:00:00.000`,
  }),
  "Go's times": csv({ date: (time) => `${isoDay(time)} 01:00:00 +0100 CET` }),
  "the date command's times": csv({
    date: (time) =>
      new Date(time).toUTCString().replace(/, (\d+) (\w+) (\d+) (.*)/, " $2 $1 $4 $3"),
  }),
  "Java's times": csv({ date: (time) => `${isoDay(time)}T01:00+01:00[Africa/Lagos]` }),
  "compact times": csv({ date: (time) => `${isoDay(time).replaceAll("-", "")}T000000Z` }),
  "Japanese dates": csv({ date: spelled("ja", { dateStyle: "long" }) }),
  "Korean dates": csv({ date: spelled("ko") }),
  "Finnish times": csv({ date: (time) => `${spelled("fi")(time)} klo 0.00.00` }),
  "a twelve-hour clock": csv({ date: (time) => `${isoDay(time)} 12:00 AM` }),
};

for (const [form, contents] of Object.entries(SAME_TABLE)) {
  test(`a CSV file with ${form} gives the clean file's columns`, async () => {
    const dataset = await read(contents);
    assert.deepEqual(valuesOf(dataset), EXPECTED);
    assert.deepEqual(dataset.order, ["day", "city", "amount", "units"]);
    assert.deepEqual(
      textsOf(dataset).city.map((city) => city.replace("\n", " ")),
      TABLE.city,
    );
    assert.deepEqual(
      dataset.columns.map(({ kind }) => kind),
      ["date", "number", "number"],
    );
    assert.deepEqual(
      dataset.reading.columns.flatMap(({ unread }) => unread),
      [],
    );
  });
}

const DOUBLING = Array.from({ length: 13 }, (_, power) => 2 ** power);

const SMALL_FILES = [
  ["no header", "a,1\nb,2\n", { "column 2": [1, 2] }],
  ["one bare column", "1\n2\n", { "column 1": [1, 2] }],
  ["one column under a title", "My data\n\nms\n1\n2\n", { ms: [1, 2] }],
  ["one column that starts with a bad cell", "ms\noops\n1\n2\n", { ms: [NaN, 1, 2] }],
  [
    "a first row of bad cells",
    "n,x,y\na,bad,bad\nb,1,2\nc,3,4\n",
    { x: [NaN, 1, 3], y: [NaN, 2, 4] },
  ],
  [
    "a comma in the title and in each number",
    "Sales, north\n\nsum\n1,5\n2,5\n",
    { sum: [1.5, 2.5] },
  ],
  ["one column of decimal commas", "price\n1,5\n2,25\n", { price: [1.5, 2.25] }],
  ["two columns of digits", "a,b\n1,5\n2,25\n", { a: [1, 2], b: [5, 25] }],
  [
    "decimal commas and no header",
    "1,5;2,5\n3,5;4\n",
    { "column 1": [1.5, 3.5], "column 2": [2.5, 4] },
  ],
  ["semicolons inside a cell", "id,tags\n1,10;20;30\n2,40;50;60\n", { id: [1, 2] }],
  ["spaces between columns", " x   y\n 1 2.5\n10 4.5\n", { x: [1, 10], y: [2.5, 4.5] }],
  ["NumPy's header", "# x y\n1.0e+00 2.5e+00\n", { x: [1], y: [2.5] }],
  ["a column named inf", "a,inf\n1,2\n", { a: [1], inf: [2] }],
  ["a list on one line", "3, 1, 4", { value: [3, 1, 4] }],
  ["a single row", "a,b\n1,2", { a: [1], b: [2] }],
  [
    "repeated names",
    "x,x,x (2),\n1,2,3,4\n",
    { x: [1], "x (3)": [2], "x (2)": [3], "column 4": [4] },
  ],
  ["years for names", "land,2020,2021\nA,1,2\nB,3,4\n", { 2020: [1, 3], 2021: [2, 4] }],
  ["pandas's row numbers", "x,y\n0,a,5\n1,b,7\n2,a,4\n", { "column 1": [0, 1, 2], y: [5, 7, 4] }],
  [
    "ids, and a cell more",
    "id,x\n1,5,9\n2,7,9\n3,4,9\n",
    { id: [1, 2, 3], x: [5, 7, 4], "column 3": [9, 9, 9] },
  ],
  ["a backslash before a quote and a comma", 'n,x\n"a \\", b",1\n"c \\", d",2\n', { x: [1, 2] }],
  [
    "nginx's lines",
    '::1 - - [14/Mar/2025:10:00:00 +0100] "GET /a HTTP/1.1" 200 12 "-" "curl (x, y)"\n'.repeat(2),
    {
      "column 4": Array(2).fill(Date.UTC(2025, 2, 14, 9)),
      "column 6": [200, 200],
      "column 7": [12, 12],
    },
  ],
  [
    "noughts before its total",
    "n,x\na,12\nb,40\nc,85\nd,7\ne,0\n総計,144\n",
    { x: [12, 40, 85, 7, 0] },
  ],
  ["a cell more than the header", "t,x\n/a,1,7\n/a,2,7\n", { x: [1, 2], "column 3": [7, 7] }],
  ["a separator after each row only", "x,y\n1,2,\n3,4,\n", { x: [1, 3], y: [2, 4] }],
  ["a name that starts like an image", "BMI,x\n1,2\n", { BMI: [1], x: [2] }],
  ["a last row that only happens to be a sum", "n,x\na,10\nb,20\nc,30\n", { x: [10, 20, 30] }],
  ["a grade called average", "n,x\npoor,12\ngood,40\naverage,86\n", { x: [12, 40, 86] }],
  [
    "a last row near a sum",
    "x\n1.25\n20077304.87\n20097403.52\n",
    { x: [1.25, 20077304.87, 20097403.52] },
  ],
  [
    "sums that look like dates",
    "per_day,cost_to_date\n45730,45731\n",
    { per_day: [45730], cost_to_date: [45731] },
  ],
  ["doubling sizes", `x\n${DOUBLING.join("\n")}`, { x: DOUBLING }],
  ["a total of two rows", "n,x\na,120\nb,340\n合計,460\n", { x: [120, 340] }],
  ["a last row that is the sum", "n,x\nLyon,120\nNice,340\nParis,460\n", { x: [120, 340, 460] }],
  ["a row called Total that is no sum", "n,x\nShell,12\nBP,40\nTotal,53\n", { x: [12, 40, 53] }],
  [
    "a first row that was not detected",
    "a,b\nND,ND\n1,2\n3,5\n",
    { a: [NaN, 1, 3], b: [NaN, 2, 5] },
  ],
  ["a first row that is not set", "n,x\n(not set),(not set)\na,2\nb,3\n", { x: [NaN, 2, 3] }],
  ["a last row with only a name", "n,x,y\na,1,2\nNew York City,,\n", { x: [1, NaN], y: [2, NaN] }],
  ["timeouts among thousandths", "x\n12.250\n59.558\n30000\n", { x: [12.25, 59.558, 30000] }],
  ["nanoseconds taken", "response_time_ns\n1050200317\n", { response_time_ns: [1050200317] }],
  ["names in angle brackets", "<OPEN>\t<VOL>\n1.5\t2\n", { "<OPEN>": [1.5], "<VOL>": [2] }],
  ["Markdown's bars", "| a | b |\n|---|--:|\n| 1 | 2 |\n| 3 | 5 |\n", { a: [1, 3], b: [2, 5] }],
  [
    "thousands points, and semicolons",
    "v;x\n1.1;12\n1.1;3.472\n",
    { v: [1.1, 1.1], x: [12, 3472] },
  ],
  [
    "decimal points, and semicolons",
    "v;x\n1.1;12.000\n1.5;3.472\n",
    { v: [1.1, 1.5], x: [12, 3.472] },
  ],
  [
    "ids as large as times",
    "user_id\n1741942800\n1741942860\n",
    { user_id: [1741942800, 1741942860] },
  ],
  ["a name that objects have", "__proto__,b\n1,2\n", { ["__proto__"]: [1], b: [2] }],
  ["a euro sign in Windows-1252", Buffer.from("\x80\n5 \x80\n6 \x80", "latin1"), { "€": [5, 6] }],
];

for (const [form, contents, expected] of SMALL_FILES) {
  test(`a CSV file with ${form} is read`, async () => {
    assert.deepEqual(valuesOf(await read(contents)), expected);
  });
}

const QUANTITIES = [
  ["85ms 1.001s 7ms 250µs 0", "ms", [85, 1001, 7, 0.25, 0]],
  ["85ms 1.250s 7ms", "ms", [85, 1250, 7]],
  ["85ms 1.25s 2s", "s", [0.085, 1.25, 2]],
  ["2s 3s 1m30s 2m0s 1h2m3.5s 4s", "s", [2, 3, 90, 120, 3723.5, 4]],
  ["2mins 1hr 30Seconds 3minutes 1day", "min", [2, 60, 0.5, 3, 1440]],
  ["00:01.250 01:00.5", "ms", [1250, 60_500]],
  ["3m 40m", "m", [3, 40]],
  ["12V 3.3V", "V", [12, 3.3]],
  ["2KiB 10B 20B", "B", [2048, 10, 20]],
  ["5mW 3MW 7mW 2W", "mW", [5, 3e9, 7, 2000]],
  ["01:30:00 25:00:00 00:00:01.5", "ms", [5_400_000, 90_000_000, 1500]],
];

for (const [cells, unit, values] of QUANTITIES) {
  test(`${cells} is converted to the commonest unit`, async () => {
    const [column] = (await read(`x,y\n${cells.replaceAll(" ", ",a\n")},a`)).columns;
    assert.deepEqual([column.unit, [...column.values]], [unit, values]);
  });
}

const WITH_M = [
  ["2s 3s 1m30s 2m 1h2m3.5s 4s", "s", [2, 3, 90, 120, 3723.5, 4]],
  ["2km 30m 40m", "m", [2000, 30, 40]],
];

for (const [cells, unit, values] of WITH_M) {
  test(`${cells} is converted only when the user says so`, async () => {
    const file = `x\n${cells.replaceAll(" ", "\n")}`;
    assert.deepEqual(textsOf(await read(file)), { x: cells.split(" ") });
    const [column] = (await read(file, { choices: { "type:x": "point" } })).columns;
    assert.deepEqual([column.unit, [...column.values]], [unit, values]);
  });
}

test("one code or one m among many rows keeps its column as written", async () => {
  for (const [usual, odd] of Object.entries({ 1234: "1E5", 2: "2-", "20s": "3m" })) {
    const { textColumns } = await read(`x\n${usual}\n${odd}\n${`${usual}\n`.repeat(5000)}`);
    assert.deepEqual(textColumns[0].labels, [usual, odd]);
  }
});

test("times of day are times", async () => {
  const [{ kind, values }] = (await read("at\n09:30\n12:00:01.5 AM\n11:15 pm\n")).columns;
  assert.deepEqual([kind, ...values], ["time", 34_200_000, 1500, 83_700_000]);
});

test("cells that would not stay apart as values stay text", async () => {
  const codes = {
    zip: ["02130", "10001", "94110"],
    trace: ["9007199254740993", "9007199254740995", "12"],
    status: ["2xx", "2xx", "5xx"],
    seat: ["12A", "14A", "3B"],
    version: ["2.1.10", "2.1.11", "1.14.12"],
    price: ["$5", "€5", "$7"],
    span: ["5 ms", "5 Ms", "7 ms"],
    region: ["NA", "NA", "NA"],
  };
  const rows = [0, 1, 2].map((row) => Object.values(codes).map((cells) => cells[row]));
  assert.deepEqual(textsOf(await read([Object.keys(codes), ...rows].join("\n"))), codes);
});

test("a row that repeats the first is not skipped among text", async () => {
  assert.deepEqual(textsOf(await read("a,b\nc,d\na,b\n")), { a: ["c", "a"], b: ["d", "b"] });
});

test("a long column of identifiers keeps every cell", async () => {
  const ids = [...Array.from({ length: 110_000 }, (_, i) => `r-${i}`), null, "r-7"];
  assert.deepEqual(textsOf(await read(`id,n\n${ids.map((id) => `${id ?? ""},1`).join("\n")}`)), {
    id: ids,
  });
});

test("text keeps its spelling, and true and false are booleans", async () => {
  const dataset = await read("code,ok\nNA,TRUE\n007,NA\n,false\nDE,True\nFR,\n");
  assert.deepEqual(textsOf(dataset), {
    code: ["NA", "007", null, "DE", "FR"],
    ok: ["true", null, "false", "true", null],
  });
  assert.deepEqual(
    dataset.textColumns.map(({ kind }) => kind),
    ["text", "boolean"],
  );
});

for (const separator of ["\t", ","]) {
  test(`stray quotes lose no row, anywhere in a file split by ${JSON.stringify(separator)}`, async () => {
    const strays = ['"pipe', "bag", 'rod 12"', '"big" box', '"open'];
    for (const before of [0, 5000]) {
      const items = [...Array(before).fill("nut"), ...strays, "cap"];
      const lines = items.map((item, i) => `${item}${separator}${i}`);
      const dataset = await read(withLines(`item${separator}n`, lines));
      assert.deepEqual(textsOf(dataset), { item: items });
      assert.deepEqual(valuesOf(dataset), { n: [...items.keys()] });
    }
  });
}

test("spaces inside quotes belong to the cell, and those around it do not", async () => {
  const dataset = await read('x,n\n"a",1\n"a ",2\n " a" ,3\n a ,4\n');
  assert.deepEqual(textsOf(dataset), { x: ["a", "a ", " a", "a"] });
});

test("a line break in a quoted cell between tabs stays in its cell", async () => {
  assert.deepEqual(textsOf(await read('x\tnote\ty\n1\t"a\nb"\t2\n')), { note: ["a\nb"] });
});

test("a quote inside quotes is doubled or follows a backslash", async () => {
  const cells = String.raw`"a \"b, c\" d"|"e ""f"""|"C:\dir\"|"12\""`.split("|");
  const dataset = await read(
    withLines(
      "item,n",
      cells.map((cell) => `${cell},1`),
    ),
  );
  assert.deepEqual(textsOf(dataset), { item: ['a "b, c" d', 'e "f"', "C:\\dir\\", '12"'] });
});

test("cells that cannot be read are counted and missing, never 0", async () => {
  const cells = [
    "1",
    "about 5",
    "2",
    "#DIV/0!",
    "3",
    "1.2k",
    "4",
    "0x10",
    "5",
    "2025-01-02",
    "6",
    "10²",
  ];
  const { columns, reading } = await read(`x,y\n${cells.map((cell) => `${cell},1`).join("\n")}`);
  assert.deepEqual(
    [...columns[0].values],
    [1, 2, 3, 4, 5, 6].flatMap((value) => [value, NaN]),
  );
  const unread = cells.flatMap((text, row) => (row % 2 ? { row, text } : []));
  assert.deepEqual(reading.columns[0].unread, unread);
});

test("a day that no calendar has is unreadable", async () => {
  const { columns, reading } = await read("x\n2024-02-29\n2025-02-29\n2025-03-01\n");
  assert.deepEqual([...columns[0].values], [Date.UTC(2024, 1, 29), NaN, Date.UTC(2025, 2, 1)]);
  assert.equal(reading.columns[0].unreadCount, 1);
});

test("rows with too many or too few cells are reported", async () => {
  const dataset = await read("a,b\n1,2\n1,234,5\n3,4\n5\n6,7\n");
  assert.deepEqual(valuesOf(dataset), { a: [1, 3, 5, 6], b: [2, 4, NaN, 7] });
  assert.match(dataset.notes.join(), /1 row cut short/);
  assert.deepEqual(dataset.reading.skipped, [
    { line: 3, text: "1, 234, 5", reason: "more cells than columns" },
  ]);
});

test("quotes and line ends survive the cuts between blocks", async () => {
  const rows = Array.from({ length: 150_000 }, (_, i) => `${i},"one\r\ntwo, ""3"""\r\n`);
  const progress = [];
  const contents = Buffer.from(`n,note\r\n${rows.join("")}150000,é`, "latin1");
  const { columns } = await read(contents, { onProgress: (fraction) => progress.push(fraction) });
  assert.deepEqual([...columns[0].values], [...Array(150_001).keys()]);
  assert.ok(progress.length > 3);
  assert.equal(progress.at(-1), 1);
});

test("a file that cannot be charted is refused with its cause", async () => {
  await assertRefused(read(""), /empty/);
  await assertRefused(read("\ufeff \r\n"), /empty/);
  await assertRefused(read("a,b\n"), /no data rows/);
  await assertRefused(read(",,,\n,,,\n"), /empty/);
  await assertRefused(read('[{"a": null}]'), /no column of numbers, dates or text.*“a” is empty/);
  for (const markup of [
    "<!DOCTYPE html><p>1",
    '<a>\n<b c="1"/>',
    '<svg d="1,2"/>',
    "<a>1,2\n3,4</a>",
  ]) {
    await assertRefused(read(markup), /web page or XML/);
  }
  await assertRefused(read("{\\rtf1\\ansi 1,2}"), /RTF/);
  await assertRefused(
    read("Here is the report, as promised.\nIt is late\nSorry about that, and thanks, as ever."),
    /no columns/,
  );
  await assertRefused(read(Uint8Array.from({ length: 999 }, (_, i) => i * 7)), /binary/);
  await assertRefused(
    read(`${"a,".repeat(2000)}a\n${"1,".repeat(2000)}1`),
    /limit is 2,000 columns/,
  );
});
