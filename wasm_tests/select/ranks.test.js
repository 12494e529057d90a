// A rank within rounding error of a whole number or a half is that number, and no other is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy, quantile, quantileOfStream, rollingQuantile } from "../../js/index.js";
import { here } from "../parallel/partitions/support/here.js";
import { openPool } from "../parallel/pool/support/data.js";
import { arrayOf, assertSame } from "../support/compare.js";
import { METHODS, quantileOfSorted } from "../support/oracles.js";
import { quantileRank } from "../support/quantile-rank.js";
import { Random, times } from "../support/random.js";

const oneTo = (n) => Float64Array.from({ length: n }, (_, i) => i + 1);
const BY_SHARE = { method: "inverted_cdf" };

const CASES = [
  [50, 0.14, "inverted_cdf", 7],
  [50, 0.14, "averaged_inverted_cdf", 7.5],
  [150, 0.07, "closest_observation", 10],
  [100, 0.07, "interpolated_inverted_cdf", 7],
  [150, 0.07, "hazen", 11],
  [99, 0.07, "weibull", 7],
  [91, 0.7, "linear", 64],
  [91, 0.7, "lower", 64],
  [51, 0.14, "higher", 8],
  [51, 0.14, "midpoint", 8],
  [151, 0.07, "nearest", 11],
  [3, 1 / 3, "averaged_inverted_cdf", 1.5],
  [10, 3 * 0.1, "inverted_cdf", 3],
  [11, 1 - 0.9, "lower", 2],
  [50, 0.14 + 1e-15, "inverted_cdf", 8],
  [2, Number.MIN_VALUE, "higher", 2],
];
for (const [n, q, method, want] of CASES) {
  test(`the ${q} quantile of 1 to ${n} by ${method} is ${want}`, () => {
    assert.equal(quantile(oneTo(n), q, { method }), want);
    assertSame(want, quantileOfSorted(oneTo(n), q, method));
  });
}

test("a whole rank beside an infinity is the number", () => {
  assert.equal(quantile(oneTo(91).fill(-Infinity, 0, 63), 0.7), 64);
});

const pool = openPool(2);
const PERCENTS = times(101, (i) => i / 100);
const WAYS = {
  "at once": quantile,
  "with weights": (x, q, options) => quantile(x, q, { ...options, weights: x.map(() => 1) }),
  "by group": (x, q, options) => groupBy([x.map(() => 0)]).quantile(x, q, options).data,
  "in a window": (x, q, options) =>
    rollingQuantile(x, q, { ...options, window: x.length }).data.filter((y) => !Number.isNaN(y)),
  "on a stream": (x, q, options) =>
    quantileOfStream(() => [x], q, { ...options, maxBytes: 2 ** 20 }),
  "in a pool": (x, q, options) => pool.quantile(x, q, options),
  "on partitions": (x, q, options) => here([[x.slice(0, 9)], [x.slice(9)]]).quantile(q, options),
};
for (const [way, run] of Object.entries(WAYS)) {
  test(`percentiles have exact ranks ${way}`, async () => {
    for (const n of [99, 150, 151, 140_000]) {
      const [values, q] = [oneTo(n), n > 1000 ? [0.07, 0.14, 0.7] : PERCENTS];
      for (const method of METHODS) {
        const want = q.map((each) => quantileOfSorted(values, each, method));
        assertSame(await run(values, q, { method }), arrayOf(Float64Array, want), `${n} ${method}`);
      }
    }
  });
}

test("a true fraction of a rank counts, however large the rank", () => {
  // 0.999999999 of the total is 10^-9 more than the first weight.
  assert.equal(quantile([1, 2], 0.999999999, { ...BY_SHARE, weights: [8999999990, 9] }), 2);
  // A tenth of 2^53 is 0.2 more than the first weight, and a tenth of 2^53 - 2 is just that.
  const tenth = 900719925474099;
  assert.equal(quantile([1, 2], 0.1, { ...BY_SHARE, weights: [tenth, 2 ** 53 - tenth] }), 2);
  assert.equal(quantile([1, 2], 0.1, { ...BY_SHARE, weights: [tenth, 9 * tenth] }), 1);
});

test("ranks are exact among up to 2^53 values, by every method", () => {
  const random = new Random("long ranks");
  const below = (n) => Math.floor(random.float() * n);
  for (let round = 0; round < 600; round++) {
    const rough = Math.floor(2 ** (19 + 34 * random.float()));
    const n = [rough, rough - (rough % 1000) + below(3) - 1, 2 ** 53 - below(3)][round % 3];
    const qs = [below(1000) / 1000, below(1e9) / 1e9, below(n) / n, random.float() ** 9];
    for (const [q, method] of qs.flatMap((q) => METHODS.map((method) => [q, method]))) {
      // A step just before the rank, and one just after it, show any error in it.
      const { low } = quantileRank(n, q, method);
      for (const zeros of [low, low + 1].filter((count) => count <= n)) {
        const row = { length: n, at: (rank) => (rank < zeros ? 0 : 1) };
        const got = quantile([0, 1], q, { method, weights: [zeros, n - zeros] });
        assertSame(got, quantileOfSorted(row, q, method), `for ${q} of ${n} by ${method}`);
      }
    }
  }
});
