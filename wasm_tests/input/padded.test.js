// apache-arrow pads a short column of a table with nulls, and lengthens only its bitmap to do so.
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import { argsort, groupBy, median, quantileBy, rank, valueCounts } from "../../js/index.js";
import { LONG, openPool } from "../parallel/pool/support/data.js";
import { allResults } from "../support/calls.js";
import { times } from "../support/random.js";

const coded = (type) => new arrow.Dictionary(type, new arrow.Int32());
const named = (names, convert) => names.split(" ").map((name) => [new arrow[name](), convert]);

/** [type, what its builder takes for a small whole number] */
const NUMBERS = [
  ...named("Int8 Int16 Int32 Uint8 Uint16 Uint32 Float16 Float32 Float64", Number),
  ...named("Int64 Uint64 DurationMillisecond TimeMicrosecond", BigInt),
  ...named("TimeMillisecond TimestampMillisecond TimestampNanosecond DateMillisecond", Number),
  [new arrow.DateDay(), (n) => new Date(n * 86_400_000)],
  [new arrow.Bool(), (n) => n % 2 === 1],
  [new arrow.Decimal(1, 38, 128), (n) => Uint32Array.of(n, 0, 0, 0)],
  [coded(new arrow.Float64()), Number],
];
const STRINGS = [...named("Utf8 LargeUtf8", String), [coded(new arrow.Utf8()), String]];

const longColumn = (length) => arrow.makeVector(new Int32Array(length));
const PADDINGS = {
  "a table of unequal columns": (short, length) =>
    new arrow.Table({ long: longColumn(length), short }),
  "Table.assign": (short, length) =>
    new arrow.Table({ long: longColumn(length) }).assign(new arrow.Table({ short })),
  "a table of several batches": (short, length) =>
    new arrow.Table({ long: longColumn(length - 2).concat(longColumn(2)), short }),
};

/** Each padded column, beside one that was built with its nulls. */
function* paddedColumns(type, convert) {
  for (const [own, length] of [
    [0, 5],
    [3, 70],
    [70, 4200],
    [4097, 4200],
  ]) {
    const values = times(own, (i) => (i === 1 ? null : convert(1 + ((i * 7) % 50))));
    const whole = arrow.vectorFromArray(
      times(length, (i) => values[i] ?? null),
      type,
    );
    for (const [way, pad] of Object.entries(PADDINGS)) {
      const padded = pad(arrow.vectorFromArray(values, type), length).getChild("short");
      yield [padded, whole, `${own} of ${length} in ${way}`];
      if (length === 70) yield [padded.slice(2), whole.slice(2), `a slice in ${way}`];
      if (length === 70) yield [padded.slice(9), whole.slice(9), `padding alone in ${way}`];
    }
  }
}

for (const [type, convert] of NUMBERS) {
  test(`the padding of a column of ${type} reads as nulls`, () => {
    for (const [padded, whole, label] of paddedColumns(type, convert)) {
      assert.deepEqual(allResults(padded), allResults(whole), label);
    }
  });
}

const asKeys = (keys) => [
  argsort(keys),
  rank(keys),
  valueCounts(keys),
  groupBy([keys]).keys,
  quantileBy(times(keys.length, Number), keys, 0.5),
];

for (const [type, convert] of STRINGS) {
  test(`the padding of a column of ${type} reads as nulls`, () => {
    for (const [padded, whole, label] of paddedColumns(type, convert)) {
      assert.deepEqual(asKeys(padded), asKeys(whole), label);
    }
  });
}

test("a padded column serves as values, mask and weights, in the pool too", async (t) => {
  const pool = openPool(2, t);
  for (const length of [4, LONG]) {
    const columns = {
      values: Float64Array.from(times(length, Number)),
      short: Float64Array.of(1, 3),
    };
    const table = arrow.tableFromArrays(columns);
    const [values, short] = ["values", "short"].map((name) => table.getChild(name));
    for (const api of [{ median }, pool]) {
      assert.equal(await api.median(short), 2);
      assert.equal(await api.median(values, { mask: short }), 0.5);
      assert.equal(await api.median(values, { weights: short }), 1);
    }
  }
});

test("a column is still refused if rows that are not null lie past its data", () => {
  const data = { length: 4, data: Float64Array.of(1, 2), nullBitmap: Uint8Array.of(0b1011) };
  const damaged = arrow.makeVector(arrow.makeData({ type: new arrow.Float64(), ...data }));
  assert.throws(() => median(damaged), /^(Type|Range)Error: median: values/);
});
