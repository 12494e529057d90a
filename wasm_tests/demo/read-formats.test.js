import * as arrow from "apache-arrow";
import { Schema } from "apache-arrow/fb/schema";
import { parquetWriteBuffer } from "hyparquet-writer";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as zip from "../../demo/node_modules/@zip.js/zip.js/index.js";
import { readFile } from "../../demo/src/read/index.js";
import {
  EXPECTED,
  RECORDS,
  TABLE,
  arrowFile,
  fixture,
  npyFile,
  parquetFile,
} from "./support/files.js";
import { assertRefused, read, textsOf, valuesOf } from "./support/reading.js";

const names = Object.keys(TABLE);
const byName = (cells) => Object.fromEntries(names.map((name) => [name, cells(name)]));
const cellsOf = (name) => RECORDS.map((record) => record[name]);
const lines = RECORDS.map((record) => JSON.stringify(record));

async function archive(name, bytes) {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { useWebWorkers: false });
  await writer.add(name, new zip.Uint8ArrayReader(bytes));
  return Buffer.from(await writer.close());
}

/** A column of 5 and 7, then cells given by what follows their address. */
async function sheetWith(cells, calculation = "") {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { useWebWorkers: false });
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(fixture("log-openpyxl.xlsx")));
  const rows = [' t="str"><v>x</v>', "><v>5</v>", "><v>7</v>", ...cells].map(
    (cell, i) => `<row r="${i + 1}"><c r="A${i + 1}"${cell}</c></row>`,
  );
  for (const entry of await reader.getEntries()) {
    const xml = (await entry.getData(new zip.TextWriter(), { useWebWorkers: false }))
      .replace(/(?<=<sheetData>).*(?=<\/sheetData>)/s, rows.join(""))
      .replace(/<calcPr[^>]*>/, `<calcPr ${calculation}/>`);
    await writer.add(entry.filename, new zip.TextReader(xml));
  }
  return Buffer.from(await writer.close());
}

const SAME_TABLE = {
  "JSON records": JSON.stringify(RECORDS, null, 2),
  "JSON with Python's NaN": JSON.stringify(RECORDS).replace("null", "NaN"),
  "JSON records under a key": JSON.stringify({ total: 5, result: { rows: RECORDS } }),
  "JSON columns": JSON.stringify(byName(cellsOf)),
  "JSON as pandas writes it": JSON.stringify(byName((name) => ({ ...cellsOf(name) }))),
  "JSON keyed by row": JSON.stringify({ ...RECORDS }),
  "JSON split into names and rows": JSON.stringify({
    columns: names,
    data: RECORDS.map(Object.values),
  }),
  "JSON rows under a header": JSON.stringify([names, ...RECORDS.map(Object.values)]),
  "JSON Lines": `\ufeff${lines.join("\r\n\r\n")}`,
  "JSON Lines below another line": `starting\n${lines.join("\n")}`,
  "JSON as jq prints it": RECORDS.map((record) => JSON.stringify(record, null, 2)).join("\n"),
  "JSON with a total": JSON.stringify([
    ...RECORDS,
    { city: "Totaal", amount: 99980.5, units: 1255 },
  ]),
  "an Arrow file": arrowFile("file"),
  "an Arrow stream": arrowFile("stream"),
  ...Object.fromEntries(
    ["UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD"].map((codec) => [
      `Parquet, ${codec}`,
      parquetFile(codec),
    ]),
  ),
};

for (const [format, contents] of Object.entries(SAME_TABLE)) {
  test(`${format} is told by its content and read`, async () => {
    const dataset = await read(contents);
    assert.deepEqual(valuesOf(dataset), EXPECTED);
    assert.equal(dataset.columns[0].kind, "date");
    const [{ codes, labels }] = dataset.textColumns;
    assert.deepEqual(
      Array.from(codes, (code) => labels[code]),
      TABLE.city,
    );
  });
}

test("JSON may be a list of numbers, or nest its fields", async () => {
  assert.deepEqual(valuesOf(await read("[1, null, 2.5, true]")), { value: [1, NaN, 2.5, NaN] });
  const nested = '[{"a": {"b": 1}, "a.b": 5}, {"c": 2}]';
  assert.deepEqual(valuesOf(await read(nested)), {
    "a.b": [1, NaN],
    "a.b (2)": [5, NaN],
    c: [NaN, 2],
  });
});

test("JSON keeps long integers and strings apart", async () => {
  const record = (id, code) => `{"id": ${id}, "share": 0.12345678901234567890, "code": ${code}}`;
  const records = [
    record("1234567890123456789", '"NA"'),
    record("-1234567890123456790", '""'),
    record(5, null),
  ];
  for (const file of [records.join("\n"), `[${records}]`]) {
    const dataset = await read(file);
    assert.deepEqual(textsOf(dataset), {
      id: ["1234567890123456789", "-1234567890123456790", "5"],
      code: ["NA", "", null],
    });
    assert.deepEqual(valuesOf(dataset), { share: Array(3).fill(0.12345678901234568) });
  }
});

test("JSON records of numbers alone are turned the way their keys suggest", async () => {
  const dated = await read('{"a": {"2025-01-01": 1}, "b": {"2025-01-01": 2}}');
  assert.deepEqual(valuesOf(dated), { index: [Date.UTC(2025, 0, 1)], a: [1], b: [2] });
  const gaps = await read('{"a": {"0": 1, "1": 2}, "b": {"1": 5}}');
  assert.deepEqual(valuesOf(gaps), { a: [1, 2], b: [NaN, 5] });
});

test("Arrow's other types are converted, or named as left out", async () => {
  const table = new arrow.Table({
    day: arrow.vectorFromArray([new Date(864e5), null], new arrow.DateDay()),
    half: arrow.vectorFromArray([1.5, null], new arrow.Float16()),
    digits: arrow.vectorFromArray(["1.5", "2"], new arrow.Utf8()),
    id: arrow.vectorFromArray([2n ** 60n + 1n, 1n], new arrow.Int64()),
    flag: arrow.vectorFromArray([true, false]),
    list: arrow.vectorFromArray([[1], [2]]),
  });
  const dataset = await read(arrow.tableToIPC(table));
  assert.deepEqual(valuesOf(dataset), {
    day: [864e5, NaN],
    half: [1.5, NaN],
  });
  assert.deepEqual(textsOf(dataset), {
    digits: ["1.5", "2"],
    id: ["1152921504606846977", "1"],
    flag: ["true", "false"],
  });
  assert.deepEqual(
    dataset.leftOut.map(({ name }) => name),
    ["list"],
  );
});

test("Parquet's dates and decimals are converted", async () => {
  const schema = [
    { name: "root", num_children: 2 },
    { name: "day", type: "INT32", converted_type: "DATE", repetition_type: "OPTIONAL" },
    {
      name: "price",
      type: "INT32",
      converted_type: "DECIMAL",
      scale: 2,
      precision: 6,
      repetition_type: "OPTIONAL",
    },
  ];
  const columnData = [
    { name: "day", data: [new Date(864e5), null] },
    { name: "price", data: [null, 12.25] },
  ];
  const dataset = await read(parquetWriteBuffer({ schema, columnData }));
  assert.deepEqual(valuesOf(dataset), { day: [864e5, NaN], price: [NaN, 12.25] });
});

test(".npy is read in either order of axes and of bytes", async () => {
  const six = Int32Array.of(1, 2, 3, 4, 5, 6);
  const bigEndian = Buffer.from(Float64Array.of(1.5, -2).buffer).swap64();
  const cases = [
    [npyFile("<f4", [2], Float32Array.of(1.5, NaN)), { value: [1.5, NaN] }],
    [npyFile("<i8", [2], BigInt64Array.of(-1n, 2n ** 40n)), { value: [-1, 2 ** 40] }],
    [npyFile(">f8", [2], bigEndian), { value: [1.5, -2] }],
    [npyFile("<M8[D]", [2], BigInt64Array.of(2n, -(2n ** 63n))), { value: [2 * 864e5, NaN] }],
    [npyFile("<i4", [3, 2], six), { "column 1": [1, 3, 5], "column 2": [2, 4, 6] }],
    [npyFile("<i4", [3, 2], six, true), { "column 1": [1, 2, 3], "column 2": [4, 5, 6] }],
    [npyFile("<i4", [1, 3, 2], six), { value: [...six] }],
  ];
  for (const [file, expected] of cases) assert.deepEqual(valuesOf(await read(file)), expected);
  await assertRefused(read(npyFile("<c8", [3], six)), /the type “<c8”/);
});

test("a file cut short is refused as such", async () => {
  const files = [
    arrowFile("file"),
    parquetFile(),
    npyFile("<f8", [9], new Float64Array(9)),
    gzipSync(lines.join("\n")),
    fixture("report.xlsx"),
  ];
  for (const file of files) {
    for (const length of [9, 100, file.length - 16, file.length - 3]) {
      await assertRefused(
        read(file.subarray(0, length)),
        /damaged: it.* (?:cut off|of its 9 values)/,
      );
    }
  }
  await assertRefused(read(arrowFile("stream").subarray(0, -40)), /as Arrow: it is incomplete/);
  await assertRefused(read(JSON.stringify(RECORDS).slice(0, -9)), /not valid JSON/);
});

test("a sound file that the page does not read is not called damaged", async () => {
  await assertRefused(read("a,b\n1,2", { name: "x.parquet" }), /^It is named as .parquet/);
  await assertRefused(read(fixture("version-1.feather")), /^It is in the first version of Feather/);
  await assertRefused(read(fixture("int128.arrow")), /^It could not be read as Arrow/);
  await assertRefused(read(await archive("a.csv", Buffer.from("a\n1"))), /^It is a ZIP archive/);
  await assertRefused(read('[{"a": 1},\n{"a": 2,}]'), /^It is not valid JSON: .*position 19/);
});

const ON_OPENING = 'fullCalcOnLoad="1"';
const NO_RESULT = {
  "an empty result": [["><f>A2+A3</f><v></v>"]],
  "a closed result": [["><f>A2+A3</f><v />"]],
  "a type and no result": [[' t="n"><f>A2+A3</f>']],
  "a shared text and no result": [['><f t="shared" si="0"/>']],
  "XlsxWriter's 0": [["><f>A2+A3</f><v>0</v>"], ON_OPENING],
};

for (const [form, sheet] of Object.entries(NO_RESULT)) {
  test(`a formula with ${form} is listed as having no saved result`, async () => {
    const dataset = await read(await sheetWith(...sheet));
    assert.deepEqual(valuesOf(dataset), { x: [5, 7, NaN] });
    assert.deepEqual(dataset.reading.columns[0].unread, [
      { row: 2, text: "#Formula with no saved result" },
    ]);
  });
}

test("a formula's true result may be 0 or an empty string", async () => {
  const [zero, nine] = ["><f>A2-5</f><v>0</v>", "><f>A2+4</f><v>9</v>"];
  const empty = ' t="str"><f>""</f><v></v>';
  assert.deepEqual(valuesOf(await read(await sheetWith([zero, empty]))), { x: [5, 7, 0] });
  assert.deepEqual(valuesOf(await read(await sheetWith([zero, nine], ON_OPENING))), {
    x: [5, 7, 0, 9],
  });
});

test("big-endian Arrow is refused", async () => {
  // The writer states the byte order that it finds the machine to have.
  const { addEndianness } = Schema;
  Schema.addEndianness = (builder) => addEndianness(builder, 1);
  const files = [arrowFile("file"), arrowFile("stream")];
  Schema.addEndianness = addEndianness;
  for (const file of files) await assertRefused(read(file), /^It is big-endian/);
});

test("gzip holds any format, and may be several archives joined", async () => {
  assert.deepEqual(valuesOf(await read(gzipSync(parquetFile()))), EXPECTED);
  const joined = Buffer.concat(lines.map((line) => gzipSync(`${line}\n`)));
  assert.deepEqual(valuesOf(await read(joined)), EXPECTED);
  const altered = gzipSync("x\n1\n2\n", { level: 0 });
  altered[altered.indexOf("1\n")]++;
  await assertRefused(read(altered), /damaged/);
});

test("a file that unpacks past the limit is refused", async () => {
  const part = gzipSync(Buffer.alloc(10e6, "1\n"));
  await assertRefused(
    read(Buffer.concat(Array(51).fill(part))),
    /unpacks to more than the limit of 500 MB/,
  );
  // A ZIP archive's directory and an Arrow buffer state their unpacked sizes.
  const workbook = await archive("xl/workbook.xml", randomBytes(250_000));
  workbook.writeUInt32LE(251e6, workbook.lastIndexOf("PK\x01\x02") + 24);
  await assertRefused(read(workbook), /limit of 250 MB/);
  const packed = fixture("long-polars.arrow");
  packed.writeUInt32LE(1001e6, packed.indexOf("04224d18", "hex") - 8);
  await assertRefused(read(packed), /limit of 1000 MB/);
});

test("an oversized file is refused with the limit, before it is read", async () => {
  await assertRefused(readFile({ size: 500e6 + 1 }), /501 MB, and the limit is 500 MB/);
});
