import assert from "node:assert/strict";
import { test } from "node:test";
import { LOG, fixture, fixtureNames } from "./support/files.js";
import { assertRefused, questionsOf, read, textsOf, valuesOf } from "./support/reading.js";

const { when, endpoint, latency, cached, clock } = LOG;
const DAY = Date.UTC(2025, 2, 14);

for (const name of fixtureNames("log-")) {
  test(`${name} gives the log that was written, with no question`, async () => {
    const dataset = await read(fixture(name));
    // pandas's "table" form stores the row numbers as a column.
    const columns = dataset.columns.filter((column) => column.name !== "index");
    assert.deepEqual(valuesOf({ columns }), { when, latency, took: latency, clock });
    assert.deepEqual(textsOf(dataset), { endpoint, cached });
    assert.deepEqual(
      [...columns, ...dataset.textColumns].map(({ kind, unit }) => unit ?? kind),
      ["date", "number", "ms", "time", "text", "boolean"],
    );
    assert.deepEqual(questionsOf(dataset), {});
  });
}

for (const name of fixtureNames("indexed-")) {
  test(`${name} has a row for each label of pandas's index`, async () => {
    const dataset = await read(fixture(name));
    assert.deepEqual(valuesOf(dataset), { index: when, latency });
    assert.deepEqual(textsOf(dataset), { endpoint });
    if (name.includes("epoch"))
      assert.deepEqual(questionsOf(dataset).index, ["epoch-ms", "number"]);
    else assert.equal(dataset.columns[0].kind, "date");
  });
}

for (const name of fixtureNames("long-")) {
  test(`${name}, of several LZ4 blocks, is read`, async () => {
    const n = Array.from({ length: 40_000 }, (_, i) => i % 7);
    assert.deepEqual(valuesOf(await read(fixture(name))), { n });
  });
}

test("typed durations say that they are in milliseconds", async () => {
  assert.match((await read(fixture("log-pandas.parquet"))).notes[0], /“took”.* milliseconds/);
  const [{ values, unit }] = (await read(fixture("durations.npy"))).columns;
  assert.deepEqual([unit, ...values], ["ms", ...latency]);
});

test("infinite dates are missing, and months are dates", async () => {
  const days = [DAY, NaN, NaN];
  assert.deepEqual(valuesOf(await read(fixture("infinite.parquet"))), {
    day: days,
    micro: days,
    nano: days,
  });
  assert.deepEqual(valuesOf(await read(fixture("months.npy"))), {
    value: [Date.UTC(1969, 11), Date.UTC(2025, 2), NaN],
  });
});

test("pandas's periods are dates, and its Series is a column", async () => {
  for (const name of ["periods.feather", "periods.parquet"]) {
    assert.deepEqual(valuesOf(await read(fixture(name))), {
      month: [Date.UTC(2025, 2)],
      quarter: [Date.UTC(2025, 0)],
      day: [DAY],
      week: [Date.UTC(2025, 2, 10)],
      weekToTuesday: [Date.UTC(2025, 2, 12)],
      yearToJune: [Date.UTC(2024, 6)],
      workday: [DAY],
      quarterHour: [when[0]],
    });
  }
  assert.deepEqual(valuesOf(await read(fixture("series.json"))), { index: when, value: latency });
});

test("decimals, enums and intervals are read, and lists are named as left out", async () => {
  const duckdb = await read(fixture("types-duckdb.parquet"));
  assert.deepEqual(valuesOf(duckdb), { price: [12.25], wide: [1.5], days: [2 * 864e5] });
  assert.deepEqual(textsOf(duckdb), {
    choice: ["a"],
    id: ["00000000-0000-0000-0000-000000000001"],
  });
  const polars = await read(fixture("types-polars.arrow"));
  assert.deepEqual(valuesOf(polars), { price: [12.25], day: [DAY] });
  assert.deepEqual(textsOf(polars), { choice: ["a"] });
  assert.deepEqual(
    polars.leftOut.map(({ name }) => name),
    ["list", "none"],
  );
});

test("a workbook opens at its first table, and another sheet can be chosen", async () => {
  const first = await read(fixture("report.xlsx"));
  assert.deepEqual(valuesOf(first), { when, latency });
  assert.deepEqual(
    first.reading.skipped.map(({ line }) => line),
    [1, 11],
  );
  const sizes = await read(fixture("report.xlsx"), { choices: { sheet: "Sizes" } });
  assert.deepEqual(valuesOf(sizes), { bytes: [1.234, NaN, 5.678] });
  assert.deepEqual(sizes.reading.columns[0].unread, [{ row: 1, text: "#DIV/0!" }]);
});

for (const name of fixtureNames("exact.")) {
  test(`${name} keeps apart what it stores apart, and has the nearest double to a decimal`, async () => {
    const dataset = await read(fixture(name));
    assert.deepEqual(valuesOf(dataset).price, [590.31, -0.1]);
    assert.deepEqual(valuesOf(dataset).x, [1, 2]);
    assert.deepEqual(textsOf(dataset), {
      "x (2)": ["q", "p"],
      id: ["9223372036854775809", "9223372036854775810"],
      version: ["1.20", "1.2"],
      region: ["NA", ""],
    });
  });
}

test("INT96 dates reach from the year 1500 to 9999", async () => {
  const until = [Date.UTC(1500, 5, 1), Date.UTC(9999, 11, 31)];
  assert.deepEqual(valuesOf(await read(fixture("int96.parquet"))), { until });
});

test("merged cells give their value to each row, and their name to each column", async () => {
  const dataset = await read(fixture("merged.xlsx"));
  assert.deepEqual(textsOf(dataset), { region: ["North", "North", "South"] });
  assert.deepEqual(valuesOf(dataset), {
    year: [2023, 2024, 2023],
    "sales min": [12, 85, 7],
    "sales max": [40, 85, 230],
  });
});

test("a workbook's formats and totals row are heeded, and its text stays text", async () => {
  const dataset = await read(fixture("formats.xlsx"));
  assert.deepEqual(valuesOf(dataset), {
    share: [7, 1.234],
    japanese: [DAY, DAY],
    era: [DAY, DAY],
    clock: [9 * 36e5, 18 * 36e5],
  });
  assert.equal(dataset.columns[0].unit, "%");
  assert.deepEqual(textsOf(dataset), { version: ["1.20", "1.2"] });
  assert.equal(dataset.reading.skipped[0].reason, "a total");
});

test("a workbook with one byte changed is read as before, or refused", async () => {
  const whole = fixture("report.xlsx");
  const { all } = await read(whole);
  const cellsOf = (columns) => columns.map(({ name, values }) => [name, ...values]);
  for (let at = 4; at < whole.length; at += 37) {
    const changed = Buffer.from(whole);
    changed[at] ^= 1;
    const reading = read(changed);
    const dataset = await reading.catch(() => assertRefused(reading, /damaged/));
    if (dataset) assert.deepEqual(cellsOf(dataset.all), cellsOf(all), `byte ${at}`);
  }
});
