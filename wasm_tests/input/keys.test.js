// Dictionaries, decimals and columns of strings as keys, in every function that takes keys.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../js/index.js";
import { partitioned, scanPartition } from "../../js/partitions.js";
import { refusal } from "../support/compare.js";
import { Random, times } from "../support/random.js";

/** A column as it is, and as each library reads it from a stream. */
function* readings(column) {
  yield ["as made", column];
  const bytes = arrow.tableToIPC(new arrow.Table({ x: column }), "stream");
  yield ["apache-arrow", arrow.tableFromIPC(bytes).getChild("x")];
  if ((column.type.dictionary ?? column.type).scale < 0) return; // flechette cannot read it.
  yield ["flechette", flechette.tableFromIPC(bytes, { useBigInt: true }).getChild("x")];
}

/** `ascending` has the distinct keys in order, and `places` each row's place there, or null. */
function assertKeys(column, ascending, places, form) {
  const rows = [...places.keys()];
  const place = (row) => places[row] ?? ascending.length;
  const used = [...new Set(rows.map(place))].sort((a, b) => a - b);
  const keys = used.map((i) => ascending[i] ?? null);
  const dense = rows.map((row) => used.indexOf(place(row)));
  const order = rows.toSorted((a, b) => place(a) - place(b));
  assert.deepEqual([...binrank.argsort(column)], order, form);
  assert.deepEqual([...binrank.argsortBy([new Uint8Array(rows.length), column])], order, form);
  const mask = rows.map((row) => row % 20 === 1);
  const kept = order.filter((row) => mask[row]);
  assert.deepEqual([...binrank.argsort(column, { mask })], kept, form);
  const ranks = dense.map((group) => (keys[group] === null ? NaN : group + 1));
  assert.deepEqual([...binrank.rank(column, { ties: "dense" })], ranks, form);
  const groups = binrank.groupBy([column]);
  assert.deepEqual([groups.keys[0], [...groups.codes]], [keys, dense], form);
  const sizes = used.map((_, group) => dense.filter((own) => own === group).length);
  const { values, counts, missing } = binrank.valueCounts(column);
  assert.deepEqual([...values, ...(missing ? [null] : [])], keys, form);
  assert.deepEqual([...counts, ...(missing ? [missing] : [])], sizes, form);
  if (new Set(keys).size < keys.length) return;
  const lastRows = new Map(rows.map((row) => [keys[dense[row]], row]));
  assert.deepEqual([...binrank.quantileBy(rows, column, 1)], [...lastRows], form);
}

const nullBitmap = (items) => arrow.util.packBools(items.map((item) => item !== null));

function coded(entries, indices, { ordered = true, id = 0, Index = arrow.Int32 } = {}) {
  const type = new arrow.Dictionary(entries.type, new Index(), id, ordered);
  const data = type.indices.ArrayType.from(indices, (i) =>
    (Index === arrow.Int64 ? BigInt : Number)(i ?? 0),
  );
  return arrow.makeVector(
    arrow.makeData({ type, data, dictionary: entries, nullBitmap: nullBitmap(indices) }),
  );
}

const utf8 = (strings) => arrow.vectorFromArray(strings, new arrow.Utf8());

function decimals(units, scale, bitWidth = 128) {
  const words = (n) =>
    times(bitWidth / 32, (i) => Number(BigInt.asUintN(32, (n ?? 7n) >> BigInt(32 * i))));
  const type = new arrow.Decimal(scale, { 64: 18, 128: 38, 256: 76 }[bitWidth], bitWidth);
  const data = Uint32Array.from(units.flatMap(words));
  return arrow.makeVector(
    arrow.makeData({ type, length: units.length, data, nullBitmap: nullBitmap(units) }),
  );
}

function somePlaces(count, length, random = new Random(length)) {
  return times(length, () => (random.chance(0.1) ? null : random.below(count)));
}

const BIG = 2n ** 53n;
const LEVELS = ["low", "medium", "high", "", "critical"];

const ORDERED = {
  strings: [utf8(LEVELS), LEVELS],
  integers: [arrow.vectorFromArray([3, -1, 2], new arrow.Int16()), [3, -1, 2]],
  int64: [arrow.vectorFromArray([BIG + 1n, 0n, BIG]), [BIG + 1n, 0n, BIG]],
  decimals: [decimals([BIG + 1n, 5n, BIG], 0), [BIG + 1n, 5, BIG]],
};
for (const [kind, [entries, ascending]] of Object.entries(ORDERED)) {
  test(`an ordered dictionary of ${kind} is in the order of its entries`, () => {
    for (const length of [2, 50, 5000]) {
      const places = somePlaces(ascending.length, length);
      for (const [form, column] of readings(coded(entries, places))) {
        assertKeys(column, ascending, places, form);
      }
    }
  });
}

test("groupBy gives an ordered dictionary's booleans as booleans", () => {
  const column = coded(arrow.vectorFromArray([true, false], new arrow.Bool()), [1, null, 0]);
  for (const [form, read] of readings(column)) {
    assert.deepEqual(binrank.groupBy([read]).keys, [[true, false, null]], form);
  }
});

test("flechette's own ordered dictionary is in the order of its entries", () => {
  const type = flechette.dictionary(flechette.utf8(), flechette.int8(), true);
  assertKeys(flechette.columnFromArray(["z", "a", null, "z"], type), ["z", "a"], [0, 1, null, 0]);
});

test("of several ordered dictionaries, the longest gives the order", () => {
  const column = coded(utf8(["high", "other"]), [1, 0]).concat(coded(utf8(LEVELS), [4, 0, 2]));
  assertKeys(column, [...LEVELS, "other"], [5, 2, 4, 0, 2]);
});

test("a dictionary's repeated entries are one key, and its null entries are missing", () => {
  const [entries, indices] = [utf8(["b", null, "a", "b"]), [3, 2, 1, 0, null]];
  assertKeys(coded(entries, indices), ["b", "a"], [0, 1, null, 0, null]);
  assertKeys(
    coded(entries, indices, { ordered: false, Index: arrow.Int64 }),
    ["a", "b"],
    [1, 0, null, 1, null],
  );
});

for (const ordered of [false, true]) {
  test(`${ordered ? "an ordered" : "a"} dictionary may grow with each batch`, () => {
    const labels = times(600, (i) => `key ${(i * 77) % 600}`);
    const random = new Random(3);
    const strings = labels.flatMap((label, i) => [
      label,
      random.chance(0.1) ? null : labels[random.below(i + 1)],
    ]);
    const type = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32(), 0, ordered);
    const builder = arrow.makeBuilder({ type, nullValues: [null] });
    const batches = times(12, (i) => {
      for (const string of strings.slice(100 * i, 100 * (i + 1))) builder.append(string);
      return builder.flush();
    });
    const ascending = ordered ? labels : labels.toSorted();
    const places = strings.map((string) => (string === null ? null : ascending.indexOf(string)));
    for (const [form, column] of readings(new arrow.Vector(batches))) {
      assertKeys(column, ascending, places, form);
    }
  });
}

test("only the entries of a dictionary that its rows use are decoded", () => {
  const entries = utf8(times(10_000, (i) => `${i}`));
  const column = coded(
    entries,
    times(600, (i) => [9000, 17][i % 2]),
    { ordered: false },
  );
  const { dictionary } = column.data[0];
  const decoded = new Set();
  dictionary.get = (i) => (decoded.add(i), `${i}`);
  assertKeys(
    column,
    ["17", "9000"],
    times(600, (i) => 1 - (i % 2)),
  );
  assertKeys(column.slice(0, 3), ["17", "9000"], [1, 0, 1]);
  assert.deepEqual(decoded, new Set([17, 9000]));
});

// [bits, scale, ascending units, their keys]
const DECIMALS = [
  [
    128,
    0,
    [
      -(10n ** 37n) - 1n,
      -(10n ** 37n),
      -1n,
      0n,
      BIG - 1n,
      BIG,
      BIG + 1n,
      2n ** 64n,
      2n ** 64n + 2n ** 31n,
    ],
  ],
  [256, 0, [-(10n ** 75n), 12n, 10n ** 75n, 10n ** 75n + 1n]],
  [64, 0, [-BIG - 1n, -BIG, 3n, 10n ** 18n - 1n]],
  [128, 2, [-150n, 100n * BIG, 100n * BIG + 1n, 100n * BIG + 100n], [-1.5, BIG, 2 ** 53, BIG + 1n]],
  [128, 20, [10n ** 19n, 10n ** 19n + 1n, 10n ** 20n], [0.1, 0.1, 1]],
  [128, 2, [-150n, 1n, 99_999n], [-1.5, 0.01, 999.99]],
  [128, -10, [-1n, 12_345_678n], [-1e10, 123_456_780_000_000_000n]],
];
for (const [bits, scale, units, given] of DECIMALS) {
  test(`decimal${bits} of scale ${scale}, up to ${units.at(-1)}, are told apart by their exact value`, () => {
    const keys = given ?? units.map((n) => (-BIG < n && n < BIG ? Number(n) : n));
    const places = somePlaces(units.length, 5000);
    const plain = decimals(
      places.map((i) => units[i] ?? null),
      scale,
      bits,
    );
    const chunked = plain.slice(0, 77).concat(plain.slice(77));
    const dictionary = coded(
      decimals(units.toReversed(), scale, bits),
      places.map((i) => (i === null ? null : units.length - 1 - i)),
      { ordered: false },
    );
    assertKeys(chunked, keys, places, "chunks");
    for (const [form, column] of [...readings(plain), ...readings(dictionary)]) {
      assertKeys(column, keys, places, form);
    }
  });
}

test("quantileBy refuses decimals that differ but would be one key of its Map", async () => {
  const groups = decimals([10n ** 19n, 10n ** 19n + 1n], 20);
  assert.throws(
    () => binrank.quantileBy([1, 2], groups, 0.5),
    refusal(RangeError, "quantileBy", /groupBy/),
  );
  const scan = (_, request) => scanPartition(request, [{ values: [1, 2], groups }]);
  await assert.rejects(partitioned([0], scan).quantileBy(0.5), /chunks\[0\].groups has decimals/);
});

test("partitions tell decimal identifiers apart, and mix their numbers and bigints", async () => {
  const parts = [
    { values: [1, 2], groups: decimals([BIG + 1n, BIG], 0) },
    { values: [3, 4], groups: decimals([12n, 13n], 0) },
    { values: [5, 6], groups: decimals([12n, BIG + 1n], 0) },
  ];
  const partitions = partitioned([0, 1, 2], (i, request) => scanPartition(request, [parts[i]]));
  assert.deepEqual(
    [...(await partitions.quantileBy(0.5))],
    [
      [12, 4],
      [13, 4],
      [BIG, 2],
      [BIG + 1n, 3.5],
    ],
  );
});

test("a column of strings serves every function that takes keys, and no other", () => {
  const ascending = LEVELS.toSorted();
  const places = [null, null, ...somePlaces(ascending.length, 9000)];
  const records = places.map((i, row) =>
    i === null ? [{}, null, { x: NaN }][row % 3] : { x: ascending[i] },
  );
  const column = binrank.column(records, "x");
  assertKeys(column, ascending, places);
  assert.throws(() => binrank.median(column), refusal(TypeError, "median", /string/));
  assert.throws(
    () => binrank.column(["a", 1]),
    refusal(TypeError, "column", /rows\[1\].*one kind/),
  );
  assert.throws(() => binrank.column([1, "a"]), refusal(TypeError, "column", /rows\[1\]/));
});

test("many strings of a few lengths and much in common keep their codes", () => {
  const random = new Random(5);
  for (const count of [3, 300, 1500]) {
    const ascending = [
      ...new Set(
        times(count, () => times(11 + random.below(2), () => random.pick("aaab")).join("")),
      ),
    ].sort();
    const places = somePlaces(ascending.length, 10_000);
    assertKeys(
      places.map((i) => ascending[i] ?? null),
      ascending,
      places,
    );
  }
});
