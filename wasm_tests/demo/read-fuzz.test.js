import fc from "fast-check";
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCell } from "../../demo/src/read/cell.js";
import { ReadError } from "../../demo/src/read/dataset.js";
import { importDemo } from "./support/bundle.js";
import { RECORDS, csv, npyFile } from "./support/files.js";
import { read, textsOf, valuesOf } from "./support/reading.js";

const { histogramCsv } = await importDemo("save/csv.js");
const seed = Number(process.env.FUZZ_SEED ?? 1);
const runs = (count) => ({ seed, numRuns: count * Number(process.env.FUZZ_SCALE ?? 1) });
const pieces = (...parts) => fc.string({ unit: fc.constantFrom(...parts), maxLength: 40 });

/** Any file gives a table that is consistent, or a refusal in words. Only a library may throw behind that. */
async function assertTableOrRefusal(contents, mayThrow = false) {
  const dataset = await read(contents).catch((error) =>
    assert.ok(error instanceof ReadError && (mayThrow || !error.cause), error.cause ?? error),
  );
  if (!dataset) return;
  const names = [...dataset.all, ...dataset.leftOut].map(({ name }) => name);
  assert.equal(new Set(names).size, names.length);
  for (const { name, values } of dataset.columns) {
    const unreadable = dataset.reading.columns.find((column) => column.name === name).unreadCount;
    const missing = values.filter(Number.isNaN).length;
    assert.equal(values.length, dataset.rowCount);
    assert.ok(unreadable >= 0 && unreadable <= missing && missing < values.length);
  }
}

test("every double is read back from its own text", () => {
  const property = fc.property(fc.double({ noNaN: true }), (value) => {
    assert.equal(readCell(String(value)).first + 0, value + 0);
  });
  fc.assert(property, runs(3000));
});

test("numbers are read back as Intl writes them in each locale", () => {
  const readings = {
    en: "first",
    "en-IN": "first",
    "de-CH": "first",
    de: "second",
    fr: "second",
    sv: "second",
  };
  const locales = fc.constantFrom(...Object.keys(readings));
  const property = fc.property(fc.integer(), locales, (thousandths, locale) => {
    const value = thousandths / 1000;
    assert.equal(readCell(value.toLocaleString(locale))[readings[locale]], value);
  });
  fc.assert(property, runs(2000));
});

test("a day that has been met before gives the same time", () => {
  const clocks = fc.stringMatching(/^(T[01]\d:[0-5]\d(:[0-5]\d(\.\d{3,6})?)?(Z|[-+]0\d:?[03]0))?$/);
  const property = fc.property(fc.nat(40_000), clocks, (day, clock) => {
    const text = new Date(day * 864e5).toISOString().slice(0, 10) + clock;
    const microseconds = Number(/\.\d{3}(\d*)/.exec(text)?.[1].padEnd(3, "0") ?? 0);
    const time = 1000 * Date.parse(text) + microseconds;
    const readTime = () => Math.round(1000 * readCell(text).first);
    assert.deepEqual([readTime(), readTime()], [time, time], text);
  });
  fc.assert(property, runs(1000));
});

test("times are read back as Date and Intl write them", () => {
  const property = fc.property(fc.integer({ min: -2e9, max: 2 ** 31 - 1 }), (seconds) => {
    const date = new Date(seconds * 1000);
    const write = (locale, options) => date.toLocaleString(locale, { timeZone: "UTC", ...options });
    const named = { dateStyle: "long", timeStyle: "medium" };
    for (const text of [
      date.toISOString(),
      date.toUTCString(),
      write("en-US"),
      write("en-US", named),
    ]) {
      assert.equal(readCell(text).first, +date, text);
    }
    for (const text of [write("en-GB"), write("de"), write("sv"), write("en-GB", named)]) {
      assert.equal(readCell(text).second, +date, text);
    }
  });
  fc.assert(property, runs(300));
});

test("a cell with no digit from 1 to 9 is 0 only if it has a 0, and no value is both NaNs", () => {
  const cells = pieces(..."0015.,,-+e ()/:$%'k", "Jan", "2025");
  const property = fc.property(cells, (text) => {
    const { kind, first, second } = readCell(text);
    assert.equal(
      Number.isNaN(first) && Number.isNaN(second),
      kind === "text" || kind === "missing",
    );
    if (kind === "number" && (first === 0 || second === 0)) assert.match(text, /0/);
  });
  fc.assert(property, runs(5000));
});

test("a table is read back in any dialect", async () => {
  const cell = fc.option(
    fc.integer().map((hundredths) => hundredths / 100),
    { nil: NaN },
  );
  const dialects = fc.record({
    rows: fc.array(fc.tuple(cell, pieces(...'ab ,;"\n\t'), cell), { maxLength: 30 }),
    separator: fc.constantFrom(",", ";", "\t", "|"),
    locale: fc.constantFrom("en", "de", "fr"),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
    title: fc.constantFrom([], ["Report"], ["Report of 2025", ""]),
    encoding: fc.constantFrom("utf8", "utf16le"),
  });
  const property = fc.asyncProperty(dialects, async ({ separator, locale, ...file }) => {
    const rows = [[0.5, "", 1.25], ...file.rows];
    const quote = (text) =>
      /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
    const number = (value) => (Number.isNaN(value) ? "NA" : value.toLocaleString(locale));
    const table = [
      ["x", "note", "y"],
      ...rows.map(([x, note, y]) => [number(x), `n${note}`, number(y)]),
    ];
    const lines = [...file.title, ...table.map((row) => row.map(quote).join(separator))];
    const dataset = await read(Buffer.from(`\ufeff${lines.join(file.lineEnd)}`, file.encoding));
    assert.deepEqual(valuesOf(dataset), {
      x: rows.map((row) => row[0]),
      y: rows.map((row) => row[2]),
    });
  });
  await fc.assert(property, runs(400));
});

test("a quoted cell keeps its spaces, however it is padded", async () => {
  const files = fc.record({
    notes: fc.array(fc.stringMatching(/^[ab ,;"\t]{1,5}$/), { minLength: 1, maxLength: 4 }),
    separator: fc.constantFrom(",", ";", "\t", "|", " "),
    padding: fc.constantFrom("", " ", "  "),
  });
  const property = fc.asyncProperty(files, async ({ notes, separator, padding }) => {
    const rows = ["plain", ...notes].map((note, i) => [i, `"${note.replaceAll('"', '""')}"`]);
    const lines = [["n", "note"], ...rows].map((row) => row.join(padding + separator + padding));
    const dataset = await read(lines.join(`${padding}\n`), { choices: { separator } });
    assert.deepEqual(textsOf(dataset), { note: ["plain", ...notes] });
  });
  await fc.assert(property, runs(500));
});

test("any text, JSON or bytes give a table or a refusal", async () => {
  const text = pieces(...'1230,,;;\t\n\n\r" .-a#', "NA", "03/04/2025", "Total", "sep=", "```");
  const inputs = fc.oneof(text, text, fc.json(), fc.uint8Array());
  await fc.assert(fc.asyncProperty(inputs, assertTableOrRefusal), runs(3000));
});

test("a good file with bytes changed gives a table or a refusal", async () => {
  const files = fc.constantFrom(
    csv(),
    JSON.stringify(RECORDS),
    npyFile("<f8", [2, 2], new Float64Array(4)),
  );
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(files, changes, (file, edits) => {
    const bytes = Buffer.from(file);
    for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
    return assertTableOrRefusal(bytes, typeof file !== "string");
  });
  await fc.assert(property, runs(1500));
});

test("no column name starts a formula in a saved CSV, however it is split", async () => {
  const bins = { edges: Float64Array.of(-1, 1), counts: Float64Array.of(2) };
  const property = fc.asyncProperty(pieces(...'=+-@;," a('), async (name) => {
    const saved = await histogramCsv({
      profile: { name, kind: "number" },
      bins,
      bars: bins.counts,
      selected: bins.counts,
    });
    const [header, row] = (await saved.text()).split("\r\n");
    const commaCells = header.match(/"(?:[^"]|"")*"|[^,]+/g);
    assert.equal(commaCells.length, 5);
    for (const cell of [...commaCells, ...header.split(";")])
      assert.doesNotMatch(cell, /^[" ]*=.*[a(]|^"*[+@-].*[a(]/);
    assert.equal(row, "-1,1,2,2,2");
  });
  await fc.assert(property, runs(1000));
});
