import assert from "node:assert/strict";
import { test } from "node:test";
import { csv } from "./support/files.js";
import { questionsOf, read, textsOf, valuesOf } from "./support/reading.js";

const MARCH_14 = Date.UTC(2025, 2, 14);
const [MARCH_4, APRIL_3] = [Date.UTC(2025, 2, 4), Date.UTC(2025, 3, 3)];

/** A file, what it asks about, and the first column's last cell under each answer. Unasked, it is read as under the first. */
const DOUBTFUL = [
  ["x\n03/04/2025\n", "x", { text: "03/04/2025", "month-first": MARCH_4, "day-first": APRIL_3 }],
  ["x\n03.04.2025\n", "x", { "day-first": APRIL_3, "month-first": MARCH_4 }],
  ["x,y\n03/04/2025,25/04/2025\n", "x", { "day-first": APRIL_3, "month-first": MARCH_4 }],
  [
    `x\n25/04/2025\n${"03/04/2025\n".repeat(50)}`,
    "x",
    { "day-first": APRIL_3, "month-first": MARCH_4 },
  ],
  [
    "x\n3/14/55\n",
    "x",
    { text: "3/14/55", "mdy-past": Date.UTC(1955, 2, 14), "mdy-2000": Date.UTC(2055, 2, 14) },
  ],
  ["x\n14-Mar-25 09:00\n", "x", { text: "14-Mar-25 09:00", "dmy-past": Date.UTC(2025, 2, 14, 9) }],
  [
    "x\n14.03.25\n",
    "x",
    { text: "14.03.25", "dmy-past": MARCH_14, "ymd-past": Date.UTC(2014, 2, 25) },
  ],
  ["x\n3:45\n", "x", { text: "3:45", time: 13_500_000, minutes: 225_000, hours: 13_500_000 }],
  ["x\n09:00-10:00\n", "x", { text: "09:00-10:00", time: 19 * 3_600_000 }],
  [
    "x\n2025-03-14 09:00-10:00\n",
    "x",
    { text: "2025-03-14 09:00-10:00", date: Date.UTC(2025, 2, 14, 19) },
  ],
  ["x\n03:45\n", "x", { time: 13_500_000, minutes: 225_000, hours: 13_500_000 }],
  ["x\n03:45\n45:10\n", "x", { text: "45:10", time: NaN, minutes: 2_710_000, hours: 162_600_000 }],
  [
    "x\n1:02:03\n45:10\n",
    "x",
    { text: "45:10", time: NaN, minutes: 2_710_000, hours: 162_600_000 },
  ],
  ["elapsed\n01:00:01.25\n", "elapsed", { time: 3_601_250, duration: 3_601_250 }],
  ['x,y\n"1,234",a\n', "x", { point: 1234, comma: 1.234 }],
  ["x;y\n1,234;a\n", "x", { text: "1,234", comma: 1.234, point: 1234 }],
  ["x;y\n1.250;a\n", "x", { text: "1.250", comma: 1250, point: 1.25 }],
  ["x;y\n12;a\n1,234;a\n", "x", { comma: 1.234, point: 1234 }],
  ["x;y\n12;a\n1.250;a\n", "x", { comma: 1250, point: 1.25 }],
  ["x\n12\n1.250\n", "x", { point: 1.25, comma: 1250 }],
  ['x,y\n"2,5",b\n1.5,a\n', "x", { point: 1.5, comma: NaN, text: "1.5" }],
  [`x;y\n1.5;a\n${"1,045;a\n".repeat(10)}`, "x", { point: 1045, comma: 1.045 }],
  ["x\n1.1\n1.10\n", "x", { point: 1.1, text: "1.10" }],
  ["x\n3.9\n3.11\n3.10\n", "x", { point: 3.1, text: "3.10" }],
  ["x\n2008/09\n2009/10\n", "x", { text: "2009/10", date: Date.UTC(2009, 9) }],
  ["x\n2012-13\n2010-11\n2011-12\n", "x", { text: "2011-12", date: Date.UTC(2011, 11) }],
  ["x\n+9007199254740993\n", "x", { text: "+9007199254740993", number: 2 ** 53 }],
  [
    `x\n${MARCH_14}000001.0\n${MARCH_14}000000.0\n`,
    "x",
    { point: MARCH_14 * 1e6, text: `${MARCH_14}000000.0`, "epoch-ns": MARCH_14 },
  ],
  ["x\n1250\n007\n", "x", { text: "007", number: 7 }],
  ["x\n14A\n12A\n", "x", { text: "12A", number: 12 }],
  ["x\n14b\n12b\n", "x", { text: "12b", number: 12 }],
  ["x\n4711\nA7X\n1E5\n", "x", { text: "1E5", number: 100_000 }],
  ["x\n+14155550100\n", "x", { text: "+14155550100", number: 14_155_550_100 }],
  ["x\n+33 612 345 678\n", "x", { text: "+33 612 345 678", number: 33_612_345_678 }],
  ["x\n1\n2-\n", "x", { text: "2-", number: -2 }],
  ["x\n1.5\n2-\n", "x", { text: "2-", point: -2 }],
  ["x\n20s\n40s\n3m\n", "x", { text: "3m", number: 180 }],
  ["x\n5\nND\n", "x", { number: NaN, text: "ND" }],
  ['[{"x": "1.2"}, {"x": "1.20"}]', "x", { text: "1.20", point: 1.2 }],
  ["x\n20250314\n", "x", { number: 20250314, digits: MARCH_14 }],
  ["date\n45730.5\n", "date", { point: 45730.5, serial: Date.UTC(2025, 2, 14, 12) }],
  [`at\n${MARCH_14 / 1000}\n`, "at", { number: MARCH_14 / 1000, "epoch-s": MARCH_14 }],
  [
    `x\n${MARCH_14}000000\n`,
    "x",
    { text: `${MARCH_14}000000`, number: MARCH_14 * 1e6, "epoch-ns": MARCH_14 },
  ],
  ["1,5\n2,5\n", "separator", { ",": 2, "\x1f": 2.5 }],
  ["x;y\n12;a\n40;b\n85;c\n137;d\n", "totals", { keep: 137, skip: 85 }],
  ['x\ty\n1\t"a\n2\tb"\n', "quotes", { text: 2, cell: 1 }],
  ['{"a": {"p": 1, "q": 2}, "b": {"p": 3, "q": 4}}', "rowKeys", { inner: "q", outer: "b" }],
];

for (const [contents, subject, readings] of DOUBTFUL) {
  test(`${JSON.stringify(contents.slice(0, 30))} asks about ${subject} until it is answered`, async () => {
    const lastCell = ({ all: [{ values, codes, labels }] }) =>
      values?.at(-1) ?? labels[codes.at(-1)];
    const unasked = await read(contents);
    assert.deepEqual(questionsOf(unasked)[subject].toSorted(), Object.keys(readings).sort());
    assert.equal(lastCell(unasked), Object.values(readings)[0]);
    const id = unasked.order.includes(subject) ? `type:${subject}` : subject;
    for (const [answer, expected] of Object.entries(readings)) {
      const answered = await read(contents, { choices: { [id]: answer } });
      assert.equal(lastCell(answered), expected);
      assert.equal(questionsOf(answered)[subject], undefined);
    }
  });
}

test("files that read one way only raise no question", async () => {
  const files = [
    csv(),
    `Title\n\n${csv()}`,
    "x,y\n1.234,0.5\n",
    "x\n03/04/2025\n25/04/2025\n",
    "salary\n45730\n",
    "at\n09:30:15\n",
    "at\n2025-03-14T09:00-10:00\n2025-03-14 09:00:00-10:00\n2025-03-14 09:00 -1000\n",
    "month\n2009-10\n2009-11\n",
    "price\n3.90\n3.10\n",
    "x\n1E5\n2.5E3\n",
    "x\n1e5\n1e-3\n",
    "x\n+5\n-3\n",
    "x\n2-\n20.25-\n",
    '[["name", "n"], ["a", 1]]',
    '{"columns": ["a"], "data": [["b"]]}',
  ];
  for (const file of files) assert.deepEqual(questionsOf(await read(file)), {}, file);
});

test("IP addresses are text, and say nothing of the file's decimal mark", async () => {
  const dataset = await read("ip,took\n192.168.100.200,1.250\n172.217.164.110,0.5\n10.0.0.1,2\n");
  assert.deepEqual(textsOf(dataset).ip, ["192.168.100.200", "172.217.164.110", "10.0.0.1"]);
  assert.deepEqual(valuesOf(await read("ip,took\n192.168.100.200,1.250\n")), { took: [1.25] });
  assert.deepEqual(valuesOf(await read("x\n1.200.100.200\n1.200.300.000\n")), {
    x: [1_200_100_200, 1_200_300_000],
  });
});

test("a column can be given a date pattern, and stays text if no cell fits it", async () => {
  const file = "x,y\n14|03|2025 09h30,1\n31|02|2025 09h30,2\n";
  const under = (pattern) =>
    read(file, { choices: { separator: ",", "type:x": `pattern:${pattern}` } });
  const dated = await under("dd|MM|yyyy HH'h'mm");
  assert.deepEqual(valuesOf(dated).x, [Date.UTC(2025, 2, 14, 9, 30), NaN]);
  assert.equal(dated.reading.columns[0].unreadCount, 1);
  for (const wrong of ["yyyy", "'", "ZZZZ"]) {
    const { reading, textColumns } = await under(wrong);
    assert.equal(textColumns[0].labels[0], "14|03|2025 09h30");
    assert.match(reading.columns[0].question.text, /No cell/);
  }
});

test("a date pattern reads months in other languages", async () => {
  const choices = { "type:x": "pattern:d MMMM yyyy" };
  const dataset = await read("x;y\n14 mars 2025;1\n14 März 2025;2\n", { choices });
  assert.deepEqual(valuesOf(dataset).x, [MARCH_14, MARCH_14]);
});

test("the last row of a long file settles the order of day and month", async () => {
  const dataset = await read(`when\n${"03/04/2025\n".repeat(200_000)}25/04/2025\n`);
  assert.equal(dataset.columns[0].values[0], Date.UTC(2025, 3, 3));
});

test("rows labelled as totals that are not the last sum stay, until they are skipped", async () => {
  const file = "n;x\na;12\nb;40\nSubtotal;52\nc;85\nd;7\nSubtotal;92\nGesamt;144\n";
  assert.deepEqual(valuesOf(await read(file)).x, [12, 40, 52, 85, 7, 92, 144]);
  assert.deepEqual(valuesOf(await read(file, { choices: { totals: "skip" } })).x, [12, 40, 85, 7]);
});

test("a total that was skipped can be kept", async () => {
  const kept = await read("n,x\na,12\nb,40\nTotal,52\n", { choices: { total: "keep" } });
  assert.deepEqual(valuesOf(kept).x, [12, 40, 52]);
});

test("any row can be the header, or none", async () => {
  const under = async (header) =>
    valuesOf(await read("1;2\n\n30;4\n5;60\n", { choices: { header } }));
  assert.deepEqual(await under("none"), { "column 1": [1, 30, 5], "column 2": [2, 4, 60] });
  assert.deepEqual(await under("3"), { 30: [5], 4: [60] });
});

test("a first row over nothing but text may be data, so the page asks", async () => {
  const files = [
    ["Ann,Paris\nBob,Rome\n", { header: "none" }],
    ["Ann\nBob\n", { header: "none" }],
    ['[["Ann", "Paris"], ["Bob", "Rome"]]', { firstRow: "data" }],
  ];
  for (const [file, choices] of files) {
    assert.deepEqual(Object.keys(questionsOf(await read(file))), Object.keys(choices));
    const answered = await read(file, { choices });
    assert.deepEqual(textsOf(answered)["column 1"], ["Ann", "Bob"]);
    assert.deepEqual(questionsOf(answered), {});
  }
});

test("the column with no name can be the first", async () => {
  const file = "x,y\na,1,2\nb,3,4\n";
  assert.deepEqual(questionsOf(await read(file)), { unnamed: ["last", "first"] });
  assert.deepEqual(valuesOf(await read(file, { choices: { unnamed: "first" } })), {
    x: [1, 3],
    y: [2, 4],
  });
});

test("a column's type can be chosen", async () => {
  const choices = {
    "type:zip": "text",
    "type:took": "duration",
    "type:size": "number",
    "type:day": "serial",
  };
  const file =
    "zip,took,size,day\n007,00:00:01,big,45730\n010,00:01:00,huge,45730\n007,00:00:02,3,45730\n";
  const dataset = await read(file, { choices });
  assert.deepEqual(textsOf(dataset), { zip: ["007", "010", "007"] });
  assert.deepEqual(valuesOf(dataset), {
    took: [1000, 60_000, 2000],
    size: [NaN, NaN, 3],
    day: Array(3).fill(MARCH_14),
  });
});

test("Windows-1252 is told by its last byte, and another encoding can be chosen", async () => {
  const file = Buffer.from(`city,n\n${"Rome,1\n".repeat(200_000)}Köln,2\n`, "latin1");
  assert.deepEqual((await read(file)).textColumns[0].labels, ["Rome", "Köln"]);
  const cyrillic = Buffer.from("\xf6\xe5\xed\xe0\n1\n", "latin1");
  assert.deepEqual((await read(cyrillic, { choices: { encoding: "windows-1251" } })).order, [
    "цена",
  ]);
});

test("the encoding that is shown is the one that was used", async () => {
  // Prose with one accent looks to chardet more like Latin-1 than like UTF-8.
  const text = "note,n\nthe time of the day and the café in the middle of the town,1\n";
  const files = {
    "UTF-8": Buffer.from(text),
    "UTF-16LE": Buffer.from(text, "utf16le"),
    "UTF-16BE": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "windows-1252": Buffer.from(text, "latin1"),
  };
  for (const [encoding, bytes] of Object.entries(files)) {
    const { reading, textColumns } = await read(bytes);
    assert.equal(reading.settings.find(({ id }) => id === "encoding").chosen, encoding);
    assert.match(textColumns[0].labels[0], /café/);
  }
});

test("every skipped row is listed with its line", async () => {
  const file = 'Title\n\nn,x\n[-],[kg]\n"a\nb",1\nc,2,3\nn,x\nd,5\ne,6\nTotal,12\nSource: us\n';
  const { reading } = await read(file);
  assert.deepEqual(
    reading.skipped.map(({ line, reason }) => `${line} ${reason}`),
    [
      "1 above the table",
      "4 units under the header",
      "7 more cells than columns",
      "8 the header again",
      "11 a total",
      "12 a footnote",
    ],
  );
  const lines = await read('{"x": 1}\noops\n{"x": 2}\n{"x": ');
  assert.deepEqual(valuesOf(lines), { x: [1, 2] });
  assert.deepEqual(
    lines.reading.skipped.map(({ line }) => line),
    [2, 4],
  );
});

test("the preview holds the first and last rows, with unread cells as written", async () => {
  const { reading } = await read(
    `x\n${[...Array(3000).keys()].join("\n").replace("\n2\n", "\noops\n")}`,
  );
  assert.deepEqual(reading.previewRows, [0, 1, 2, 3, 4, 2997, 2998, 2999]);
  assert.deepEqual(reading.columns[0].preview, [0, 1, { unread: "oops" }, 3, 4, 2997, 2998, 2999]);
});
