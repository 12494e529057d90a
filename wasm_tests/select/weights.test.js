import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy, median, quantile, quantileBy } from "../../js/index.js";
import { openPool } from "../parallel/pool/support/data.js";
import { testOnGrid } from "../support/checks/index.js";
import { WEIGHTS } from "../support/checks/weighted.js";
import { arrayOf, assertSame, refusal } from "../support/compare.js";
import { nearestFloat } from "../support/exact.js";
import { METHODS } from "../support/oracles.js";
import { generate } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { neighbour, pack } from "../support/types.js";
import { weightedQuantiles } from "../support/weighted-oracle.js";

const BY_SHARE = { method: "inverted_cdf" };

testOnGrid("weightedQuantile", "agrees with a sort and exact sums");

test("whole weights give what repeating the values gives, by every method", () => {
  const [values, weights] = [
    [9, 2, 7, 4, 100],
    [2, 3, 1, 4, 0],
  ];
  const repeated = values.flatMap((x, i) => times(weights[i], () => x));
  const q = times(21, (i) => i / 20);
  for (const method of METHODS) {
    assert.deepEqual(quantile(values, q, { weights, method }), quantile(repeated, q, { method }));
  }
});

test("equal fractions have the median that equal whole weights have", () => {
  for (const weight of [0.3, 0.1, 1e-320, 1.7e308]) {
    assert.equal(median([1, 2, 3, 4, 5, 6], { ...BY_SHARE, weights: times(6, () => weight) }), 3);
  }
});

test("a share that lies halfway between two doubles rounds to the even one", () => {
  // The first value's share is 3/4 + k / 2^54, and doubles there are 2^-53 apart.
  const firstAt = (k, q) =>
    quantile([1, 1, 2, 2], q, { ...BY_SHARE, weights: [3 * 2 ** 52, k, 2 ** 52 - 8, 8 - k] });
  assert.deepEqual([firstAt(1, 0.75 + 2 ** -53), firstAt(2, 0.75 + 2 ** -53)], [2, 1]);
  assert.deepEqual([firstAt(2, 0.75 + 2 ** -52), firstAt(3, 0.75 + 2 ** -52)], [2, 1]);
  // Below a power of two they are half as far apart.
  const atHalf = (k) =>
    median([1, 1, 2, 2], { ...BY_SHARE, weights: [2 ** 54 - 8, 8 - k, 2 ** 54, k] });
  assert.deepEqual([atHalf(1), atHalf(2)], [1, 2]);
});

test("whole weights may sum to 2^53 and no more, unless they are shares", () => {
  assert.equal(median([1, 3], { weights: [2 ** 52, 2 ** 52] }), 2);
  const weights = [2 ** 52, 2 ** 52 + 1];
  assert.throws(
    () => median([1, 3], { weights }),
    refusal(RangeError, "median", /2\^53.*inverted_cdf/),
  );
  assert.equal(median([1, 3], { ...BY_SHARE, weights }), 3);
});

test("a row of weight 0 is absent, with its group and its missing value", () => {
  assert.equal(median([NaN, 4], { weights: [0, 1], missing: "throw" }), 4);
  const weights = [0, 1, null, 0, 1];
  assert.deepEqual(
    [...quantileBy([1, 2, 3, 4, 5], ["a", "b", "c", "d", "a"], 0.5, { weights })],
    [
      ["b", 2],
      ["c", NaN],
      ["a", 5],
    ],
  );
  assertSame(
    groupBy([[7, 7, 8]]).median([1, 5, 9], { weights: [1, 3, 0] }),
    Float64Array.of(5, NaN),
  );
});

test("weights of another shape than the values' are refused with an axis", () => {
  const shaped = (shape) => ({ data: new Float64Array(6).fill(1), shape });
  assert.throws(
    () => median(shaped([2, 3]), { axis: 0, weights: shaped([3, 2]) }),
    refusal(RangeError, "median", /weights has the shape/),
  );
});

const LONG = 140_000;
const pool = openPool(2);

test("the first bad weight is named by its own place, in a sample and across an axis too", async () => {
  const values = new Float32Array(LONG);
  for (const bad of [-1, Infinity]) {
    const weights = new Float64Array(LONG).fill(1).fill(bad, 70_001);
    const named = (caller) => refusal(RangeError, caller, /weights\[70001\]/);
    assert.throws(() => median(values, { weights }), named("median"));
    assert.throws(
      () => median({ data: values, shape: [LONG / 2, 2] }, { weights, axis: 0 }),
      named("median"),
    );
    assert.throws(() => quantileBy(values, values, 0.5, { weights }), named("quantileBy"));
    await assert.rejects(pool.median(values, { weights }), named("median"));
    assert.equal(median(values, { weights, mask: weights.map((w) => w === 1) }), 0);
  }
});

test("fractions in a long row need inverted_cdf, even if each worker's sum is whole", async () => {
  const [values, weights] = [new Float32Array(LONG), new Float64Array(LONG).fill(0.5)];
  const says = refusal(RangeError, "median", /fractions.*inverted_cdf/);
  assert.throws(() => median(values, { weights }), says);
  await assert.rejects(pool.median(values, { weights }), says);
});

const LONG_ROWS = [
  ["float64", "normal"],
  ["float32", "heavyTailed"],
  ["int64", "anyBits"],
  ["uint8", "normal"],
  ["float64", "twoValued"],
  ["float32", "anyBits"],
];

Object.entries(WEIGHTS).forEach(([kind, [, draw]], index) => {
  test(`a long row with ${kind} weights has the same quantiles here and in a pool`, async () => {
    const random = new Random(kind);
    for (const [dtype, pattern] of [0, 3].map((i) => LONG_ROWS[(index + i) % LONG_ROWS.length])) {
      const values = generate(dtype, pattern, LONG, random);
      const weights = Float64Array.from(values, () => draw(random));
      const want = weightedQuantiles(values, weights, "inverted_cdf");
      const [data, options] = [pack(dtype, values), { ...BY_SHARE, weights }];
      for (const q of [[0.5], [0, 0.99, 1], times(30, () => random.float())]) {
        assertSame(quantile(data, q, options), arrayOf(Float64Array, q.map(want)));
        assertSame(await pool.quantile(data, q, options), arrayOf(Float64Array, q.map(want)));
      }
    }
  });
});

test("a long row's sums are exact, however far apart the weights' exponents are", () => {
  const random = new Random("exponents");
  const values = Float64Array.from({ length: 40_003 }, () => random.normal());
  const cut = 0.3;
  const shareBelow = (weights) => {
    const sums = [0n, 0n];
    weights.forEach((w, i) => (sums[Number(values[i] > cut)] += BigInt(w * 2 ** 100)));
    return nearestFloat("float64", [sums[0], sums[0] + sums[1]]);
  };
  const [last, next] = [-1, 1].map(
    (side) => side * Math.min(...values.filter((x) => side * (x - cut) > 0).map((x) => side * x)),
  );
  for (const spread of [0, 10, 30, 31, 32, 45]) {
    const weights = values.map(() => (1 + random.float() / 3) * 2 ** -random.pick([0, spread]));
    // A lighter one would be lost in the rounding of its share.
    for (const x of [last, next]) weights[values.indexOf(x)] = 1;
    const q = shareBelow(weights);
    const got = quantile(values, [q, neighbour("float64", q, 1)], { ...BY_SHARE, weights });
    assertSame(got, Float64Array.of(last, next), `for a spread of ${spread}`);
  }
});
