import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy, histogram, quantileBy, valueCounts } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { assertSame, refusal } from "../support/compare.js";
import { RULES } from "../support/edges.js";
import { tally } from "../support/oracles.js";
import { Random, times } from "../support/random.js";

testOnGrid("groupBy", "agrees with a sort of the rows");
testOnGrid("valueCounts", "agrees with a sort");

const nanoseconds = (ticks) =>
  arrow.makeVector(
    arrow.makeData({
      type: new arrow.TimestampNanosecond(),
      length: ticks.length,
      data: BigInt64Array.from(ticks, (tick) => 1_700_000_000_000_000_000n + BigInt(tick)),
    }),
  );

test("keys keep their kind; -0 is 0, and NaN and null are one missing key", () => {
  const columns = [
    [true, false, null, true],
    [2n ** 60n + 1n, 2n ** 60n, 0n, 2n ** 60n + 1n],
    [NaN, -0, 0, null],
  ];
  assert.deepEqual(groupBy(columns).keys, [
    [false, true, null],
    [2n ** 60n, 2n ** 60n + 1n, 0n],
    [0, null, 0],
  ]);
});

test("groupBy tells times apart by their ticks, and quantileBy by the keys of its Map", () => {
  const stamps = nanoseconds([2, 1, 2]);
  assertSame(groupBy([stamps]), { codes: Int32Array.of(1, 0, 1), keys: [[1.7e12, 1.7e12]] });
  assert.deepEqual([...quantileBy([1, 2, 6], stamps, 0.5)], [[1.7e12, 2]]);
});

test("valueCounts tells times apart by their ticks, and gives their milliseconds", () => {
  assertSame(valueCounts(nanoseconds([2, 1_000_000, 1, 2])), {
    values: Float64Array.of(1.7e12, 1.7e12, 1.7e12 + 1),
    counts: Float64Array.of(1, 2, 1),
  });
});

test("keys are found again as their range and number outgrow each table", () => {
  const random = new Random(1);
  const distinct = [
    ...times(3000, (i) => i - 1000),
    ...times(3000, (i) => i * 2 ** 17),
    ...times(60_000, (i) => 5 * i),
    ...times(90_000, () => random.bits() | 0),
  ];
  const keys = [...distinct, ...random.shuffled(distinct)];
  const want = [...new Set(keys)].sort((a, b) => a - b);
  for (const Storage of [Int32Array, Float64Array]) {
    const groups = groupBy([Storage.from(keys)]);
    assertSame(groups.keys, [want]);
    assertSame(
      Array.from(groups.codes, (code) => want[code]),
      keys,
    );
  }
});

/** What valueCounts should give for numbers and nulls, by a Map. */
function countsByMap(values, Storage, weights) {
  const sums = new Map();
  const known = [...values.keys()].filter((row) => !Number.isNaN(values[row] ?? NaN));
  for (const row of known)
    sums.set(values[row], (sums.get(values[row]) ?? 0) + (weights?.[row] ?? 1));
  const distinct = Storage.from(sums.keys()).sort();
  const counts = Float64Array.from(distinct, (value) => sums.get(value));
  return { values: distinct, counts, missing: values.length - known.length };
}

for (const Storage of [Int32Array, Float32Array, Float64Array]) {
  test(`valueCounts keeps its counts as the values of a ${Storage.name} outgrow each table`, () => {
    const random = new Random(Storage.name);
    // Every row is sorted past 2^13 distinct values of so few rows, or with weights 2^19.
    for (const distinct of [8000, 140_000, 540_000]) {
      const pool = [...times(distinct, () => random.bits() >> 1), NaN, Infinity, -1, 0];
      const values = Storage.from([
        ...pool.slice(0, 999),
        ...pool,
        ...times(99_999, () => random.pick(pool)),
      ]);
      const weights = values.map((_, i) => i % 5);
      assertSame(valueCounts(values), countsByMap(values, Storage), distinct);
      assertSame(valueCounts(values, { weights }), countsByMap(values, Storage, weights), distinct);
    }
  });
}

test("valueCounts of many dense values lists those whose weights add up to 0", () => {
  const random = new Random("dense");
  for (const [Storage, lowest] of [
    [Int32Array, -(2 ** 31)],
    [Uint32Array, 2 ** 32 - 600_000],
  ]) {
    const values = new Storage(600_000).map(() => lowest + random.below(600_000));
    const weights = times(values.length, () => random.pick([-1, -0, 0, 1]));
    assertSame(valueCounts(values), countsByMap(values, Storage));
    assertSame(valueCounts(values, { weights }), countsByMap(values, Storage, weights));
  }
});

test("valueCounts does not take an empty slot for the value 0", () => {
  const random = new Random("zero");
  for (let round = 0; round < 300; round++) {
    const step = random.pick([1, 16, 4096, 1_000_003]);
    const others = (count) => times(count, () => step * (1 + random.below(400)));
    const values = Int32Array.from([...others(random.below(1500)), 0, ...others(600), 0, 0]);
    assertSame(valueCounts(values), countsByMap(values, Int32Array), `step ${step}`);
  }
});

test("columns must be a list of flat columns, and values must have their length", () => {
  assert.throws(() => groupBy([]), refusal(RangeError, "groupBy", /one or more/));
  assert.throws(() => groupBy(Int32Array.of(1)), refusal(TypeError, "groupBy", /array of/));
  assert.throws(() => groupBy(["a", "b"]), refusal(TypeError, "groupBy", /columns\[0\]/));
  assert.throws(() => groupBy([[1], [1, 2]]), refusal(RangeError, "groupBy", /columns\[1\]/));
  assert.throws(() => groupBy([[[1], [2]]]), refusal(RangeError, "groupBy", /dimension/));
  assert.throws(() => groupBy([[1, 2]]).median([1]), refusal(RangeError, "median", /values/));
});

test("histograms by group take a rule's edges from the grouped rows alone", () => {
  const random = new Random("rule");
  const values = times(3000, (i) => (i % 3 === 2 ? 1e6 : random.float()));
  const [keys, mask] = [values.map((_, i) => i % 3), values.map((_, i) => i % 3 < 2)];
  for (const bins of RULES) {
    const { edges } = histogram(
      values.filter((x) => x < 1e6),
      { bins },
    );
    const own = (key) => [
      ...tally(
        [...edges],
        values.filter((_, i) => keys[i] === key),
      ).counts,
    ];
    const result = groupBy([keys], { mask }).histogram(values, { bins });
    assert.deepEqual([result.edges, result.counts.toArray()], [edges, [own(0), own(1)]], bins);
  }
});

test("a missing value in a masked row is not refused", () => {
  const groups = groupBy([["a", "a", "b"]], { mask: [1, 0, 1] });
  for (const summary of ["median", "histogram"]) {
    groups[summary]([1, NaN, 2], { missing: "throw" });
    assert.throws(
      () => groups[summary]([1, NaN, null], { missing: "throw" }),
      refusal(RangeError, summary, /values\[2\]/),
    );
  }
});

test("writing into codes, counts, keys or a result changes no later answer", () => {
  const groups = groupBy([["b", "a", "b", "a", "b"]]);
  const values = [100, 1, 200, 2, 300];
  for (const junk of [0, 2 ** 31 - 1]) {
    for (const handed of [groups.codes, groups.counts, groups.keys[0]]) handed.fill(junk);
    for (const statistic of Object.values(groups.summary(values))) statistic.fill(junk);
    assertSame(groups.median(values), Float64Array.of(1.5, 200));
    assertSame(groups.summary(values).sum, Float64Array.of(3, 600));
    assert.deepEqual(groups.histogram(values, { bins: [0, 150, 300] }).counts.toArray(), [
      [2, 0],
      [1, 2],
    ]);
  }
});
