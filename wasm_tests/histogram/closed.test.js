// Which end of a bin belongs to it. The checks in support/checks/ try it on every type and form.
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy, histogram, Histogram, histogram2d, inRange } from "../../js/index.js";
import { assertSame, refusal } from "../support/compare.js";
import { tally } from "../support/oracles.js";
import { Random, times } from "../support/random.js";

const f64 = (...values) => Float64Array.of(...values);
const ENDS = ["left", "right"];

test("midnight on the last edge is not in the month before it", () => {
  const months = [4, 5, 6].map((month) => new Date(Date.UTC(2001, month)));
  assertSame(histogram(months, { bins: months }), { counts: f64(1, 2), above: 0 });
  assertSame(histogram(months, { bins: months, closed: "left" }), { counts: f64(1, 1), above: 1 });
  assertSame(histogram(months, { bins: months, closed: "right" }), { counts: f64(1, 1), below: 1 });
});

test("nice edges gain a step only where an end of the data would fall outside", () => {
  const cases = [
    [[1, 2, 3, 4, 5], { closed: "left" }, [1, 2, 3, 4, 5, 6]],
    [[1, 2, 3, 4, 5], { closed: "right" }, [0, 1, 2, 3, 4, 5]],
    [[1, 4.5], { closed: "left" }, [1, 2, 3, 4, 5]],
    [[1.5, 5], { closed: "right" }, [1, 2, 3, 4, 5]],
    [[1, 5], { closed: "left", range: [1, 5] }, [1, 2, 3, 4, 5]],
    [[0.3, 0.7], { closed: "right" }, [0.2, 0.3, 0.4, 0.5, 0.6, 0.7]],
  ];
  for (const [values, options, edges] of cases) {
    assert.deepEqual(histogram(values, { bins: 4, nice: true, ...options }).edges, f64(...edges));
  }
  const ends = [-Number.MAX_VALUE, Number.MAX_VALUE];
  for (const closed of ENDS) {
    assertSame(histogram(ends, { nice: true, closed }), { below: 0, above: 0 });
  }
});

test("an infinite value on the open end is outside", () => {
  const ends = [-Infinity, Infinity];
  const counted = (closed) => histogram(ends, { bins: ends, closed });
  assertSame(counted("left"), { counts: f64(1), below: 0, above: 1 });
  assertSame(counted("right"), { counts: f64(1), below: 1, above: 0 });
});

test("a Histogram keeps its closed end through batches of any size", () => {
  const random = new Random("closed");
  const bins = times(21, (k) => k);
  for (const closed of ENDS) {
    const batches = [1, 3, 20, 21, 9000].map((size) => times(size, () => random.below(23) - 1));
    const total = histogram(batches[0], { bins, closed });
    for (const batch of batches.slice(1)) total.add(batch);
    const merged = new Histogram({ bins, closed }).merge(structuredClone(total));
    const want = { ...tally(bins, batches.flat(), undefined, closed), closed };
    assertSame([total, merged], [want, want]);
  }
});

test("inRange selects what a bin with the same closed end holds", () => {
  const values = [0, 1, 1, 1.5, 2, 2, 2, 3];
  for (const closed of ENDS) {
    const selected = inRange(values, [1, 2], { closed }).filter(Boolean).length;
    assert.deepEqual(histogram(values, { bins: [1, 2], closed }).counts, f64(selected));
    assert.deepEqual(inRange([1], [1, 1], { closed }), Uint8Array.of(0));
  }
});

test("histograms merge only if they are closed alike", () => {
  const kinds = [undefined, ...ENDS].map((closed) => histogram([0.5], { bins: [0, 1], closed }));
  for (const one of kinds) {
    for (const other of kinds.filter((kind) => kind !== one)) {
      assert.throws(() => one.merge(other), refusal(RangeError, "merge", /closed/));
    }
    assert.deepEqual(one.counts, f64(1));
  }
});

test("closed needs edges, a range or nice, and is one of two words", () => {
  const takers = {
    histogram: (options) => histogram([1], options),
    histogram2d: (options) => histogram2d([1], [1], { y: options }),
    Histogram: (options) => new Histogram(options),
    "groupBy.histogram": (options) => groupBy([[1]]).histogram([1], options),
  };
  for (const [name, take] of Object.entries(takers)) {
    for (const axis of [{}, { bins: "fd" }, { scale: "log" }]) {
      assert.throws(() => take({ ...axis, closed: "left" }), refusal(TypeError, name, /a range/));
    }
    const wrong = (closed) => () => take({ bins: [0, 1], closed });
    assert.throws(wrong("both"), refusal(RangeError, name, /closed.*"left"/));
    assert.throws(wrong(true), refusal(TypeError, name, /closed.*"left"/));
  }
  assert.throws(() => inRange([1], [0, 1], { closed: "both" }), refusal(RangeError, "inRange"));
  assert.throws(() => inRange([1], [0, 1], { closed: 1 }), refusal(TypeError, "inRange"));
});
