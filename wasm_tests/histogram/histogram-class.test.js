import fc from "fast-check";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { histogram, Histogram } from "../../js/index.js";
import { assertSame, near, refusal } from "../support/compare.js";
import { tally } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { asMet, flat, pack, REAL_TYPES } from "../support/types.js";

const f64 = (...values) => Float64Array.of(...values);
const fixture = (name) =>
  readFileSync(new URL(`../fixtures/histogram-${name}.json`, import.meta.url), "utf8");
const STORED = fixture("v1");

test("one number, bigint or Date is counted as an array of it would be", () => {
  const edges = [-Infinity, -3, 0, 0, 0.5, 7, 7, 2 ** 53, 2 ** 60];
  const numbers = [...edges, -0, -4, 0.25, 6.999, Infinity, NaN];
  const bigints = [7n, 2n ** 53n - 1n, 2n ** 60n, 2n ** 60n + 1n];
  for (let first = 0; first < edges.length; first++) {
    for (let end = first + 2; end <= edges.length; end++) {
      const bins = edges.slice(first, end);
      for (const value of [...numbers, ...bigints, new Date(7), new Date(NaN)]) {
        for (const closed of [undefined, "left", "right"]) {
          const [one, many] = times(2, () => new Histogram({ bins, closed }));
          assert.equal(one.add(value), one);
          assert.deepEqual(one, many.add([value]), `${value} in ${bins}, closed ${closed}`);
        }
      }
    }
  }
  const total = new Histogram({ bins: [0, 1, 2] }).add(0).add(2n).add(new Date(1)).add(-1).add(NaN);
  assertSame(total, { counts: f64(1, 2), below: 1, above: 0, missing: 1 });
  assertSame(total.add(0.5, { weights: [4] }), { counts: f64(5, 2) });
  assert.throws(() => total.add(NaN, { missing: "throw" }), refusal(RangeError, "add", /missing/));
  for (const value of [null, undefined, true, "1"]) {
    assert.throws(() => total.add(value), refusal(TypeError, "add", /values is/));
  }
});

test("a new Histogram is empty", () => {
  const edges = f64(...times(11, (k) => k / 10));
  assertSame(new Histogram({ bins: 10, range: [0, 1] }), {
    edges,
    counts: new Float64Array(10),
    below: 0,
    above: 0,
    missing: 0,
  });
  assert.deepEqual(new Histogram({ bins: 2, range: [0.5, 9], nice: true }).edges, f64(0, 5, 10));
  assertSame(
    new Histogram({ bins: 2, range: [1, 100], scale: "log" }).edges.map(Math.fround),
    f64(1, 10, 100),
  );
});

test("counts do not depend on how data of any types is split, ordered or merged", () => {
  const random = new Random("split");
  const axes = [
    { bins: 100, range: [0, 10] },
    { bins: 30, range: [0.1, 1e5], scale: "log" },
    { bins: [-Infinity, -1, 0.3, 0.3, 7, 2 ** 63] },
  ];
  for (const axis of axes) {
    const [direct, merged] = [new Histogram(axis), new Histogram(axis)];
    const columns = [...REAL_TYPES, ...REAL_TYPES].map((dtype) => ({
      dtype,
      values: generate(dtype, random.pick(PATTERN_NAMES), random.pick([7, 9000]), random),
    }));
    const batches = columns.flatMap(({ dtype, values }) =>
      random.pieces(values.length).map((ends) => flat(dtype, pack(dtype, values.slice(...ends)))),
    );
    for (const batch of batches) assert.equal(direct.add(batch), direct);
    for (const batch of random.shuffled(batches))
      assert.equal(merged.merge(new Histogram(axis).add(batch)), merged);
    const each = columns.map(({ dtype, values }) => tally(asMet(dtype, direct.edges), values));
    const sumOf = (pick) => each.reduce((sum, part) => sum + pick(part), 0);
    const want = { counts: each[0].counts.map((_, bin) => sumOf(({ counts }) => counts[bin])) };
    for (const field of ["below", "above", "missing"]) want[field] = sumOf((part) => part[field]);
    assertSame(direct, want);
    assertSame(merged, want);
  }
});

test("few rows are counted as many are, on the edges too, with weights and masks", () => {
  const random = new Random("few");
  const axes = [
    { bins: 40, range: [0, 10] },
    { bins: 400, range: [1, 10], scale: "log" },
  ];
  for (const axis of axes) {
    for (const closed of [undefined, "left", "right"]) {
      for (const length of [1, 2, 25, 26, 48, 49, 401]) {
        const edges = [...new Histogram(axis).edges];
        const values = times(length, () => random.pick([...edges, -1, 0.1, 3.3, 11, NaN]));
        const weights = times(length, () => random.pick([-2, 0, 0.5, 3, NaN, null]));
        const mask = times(length, () => random.pick([0, 1, 2, NaN, null]));
        const kept = (list) => list.filter((_, i) => mask[i]);
        const shifted = { data: f64(9, ...values), shape: [length], offset: 1 };
        for (const data of [f64(...values), shifted]) {
          assertSame(
            new Histogram({ ...axis, closed }).add(data),
            tally(edges, values, undefined, closed),
          );
        }
        assertSame(
          new Histogram({ ...axis, closed }).add(values, { weights, mask }),
          tally(edges, kept(values), kept(weights), closed),
        );
      }
    }
  }
});

test("a few rows are added to bins that are too many to keep an axis for", () => {
  const axis = { bins: 2 ** 18 + 1, range: [0, 10] };
  const edges = [...new Histogram(axis).edges];
  const values = times(100, (i) => [edges[i * 2621], i / 7 - 2, NaN, 10][i % 4]);
  for (const data of [values, Float64Array.from(values)]) {
    assertSame(new Histogram(axis).add(data), tally(edges, values));
  }
});

test("a value beside an edge is counted rightly, however far the edges are from even", () => {
  const random = new Random("beside");
  const beside = (edge) => [-1, 0, 1].map((ulps) => edge + ulps * Math.abs(edge) * Number.EPSILON);
  for (const unevenness of [0, 1e-12, 0.01, 0.2, 0.49, 0.9]) {
    for (const origin of [0, -7.3, 1e14]) {
      const edges = times(200, (k) => origin + 0.1 * (k + unevenness * random.pick([0, 0.5, 1])));
      const far = [2 ** 31, 2 ** 32, -(2 ** 32)].map((bins) => origin + 0.1 * (bins + 5.5));
      const values = [...edges.flatMap(beside), ...times(900, (i) => origin + i / 41 - 1), ...far];
      for (const closed of [undefined, "left", "right"]) {
        const total = new Histogram({ bins: edges, closed });
        for (const value of values) total.add(value);
        assertSame(total, tally(edges, values, undefined, closed));
      }
    }
  }
});

test("merge names the first edge that differs, wherever it is", () => {
  for (const length of [11, 4096, 8203]) {
    const edges = times(length, (i) => i);
    for (const odd of edges.filter((i) => i % 4096 < 11 || i % 4096 > 4086)) {
      const other = new Histogram({ bins: edges.with(odd, odd + 0.5) });
      assert.throws(
        () => new Histogram({ bins: edges }).merge(other),
        refusal(RangeError, "merge", new RegExp(`other.edges\\[${odd}\\] is ${odd}.5`)),
      );
    }
  }
});

test("histograms on a range merge if their edges are equal, however they were asked for", () => {
  const values = [1, 2, 3, 5, 8, 9];
  const axes = [4, 5, "sturges", "sqrt", "auto"].flatMap((bins) =>
    [
      [1, 9],
      [1n, 9n],
      [1, 10],
      [0.5, 9],
    ].flatMap((range) =>
      [{}, { scale: "log" }, { nice: true }].map((how) => ({ bins, range, ...how })),
    ),
  );
  for (const one of axes) {
    for (const other of axes) {
      const [ours, theirs] = [one, other].map((axis) => `${histogram(values, axis).edges}`);
      const merge = () => histogram(values, one).merge(histogram(values, other));
      if (ours === theirs) assert.equal(`${merge().edges}`, ours);
      else assert.throws(merge, refusal(RangeError, "merge", /edges/));
    }
  }
});

test("merge says how to go on when edges differ only in their last digits", () => {
  const fresh = new Histogram({ bins: 10, range: [0, 1] });
  const summed = times(11, (k) => k * 0.1);
  for (const edges of [summed, summed.map(Math.fround)]) {
    const stored = Histogram.fromJSON({ ...fresh.toJSON(), edges });
    assertSame(stored.edges, f64(...edges));
    const says = refusal(RangeError, "merge", /last digits.*new Histogram\(\{ bins: \w+\.edges/);
    assert.throws(() => fresh.merge(stored), says);
    assert.throws(() => stored.merge(fresh), says);
    assert.equal(stored.merge(new Histogram({ bins: stored.edges }).add(0.05)).counts[0], 1);
  }
  for (const bins of [summed.with(3, 0.31), summed.with(9, 0.95), [...summed, 2]]) {
    assert.throws(
      () => fresh.merge(new Histogram({ bins })),
      (error) => refusal(RangeError, "merge", /edges/)(error) && !/last digits/.test(error.message),
    );
  }
  const lasting = (ms) => new Histogram({ bins: 10, range: [1.7e12, 1.7e12 + ms] });
  assert.throws(
    () => lasting(1000).merge(lasting(60_000)),
    /is 1700000006000, but this one's is 1700000000100; make both/,
  );
});

test("merge adds every bin, takes -0 for 0, and can double a histogram", () => {
  for (const bins of [1, 7, 8, 9, 4095, 4096, 4097, 10_000]) {
    const stored = (zero, countOf) => ({
      ...JSON.parse(STORED),
      edges: times(bins + 1, (i) => i || zero),
      counts: times(bins, countOf),
    });
    const total = Histogram.fromJSON(stored(0, (i) => i));
    const other = Histogram.fromJSON(stored(-0, (i) => i / 4 + 1));
    assertSame(total.merge(other).merge(total).counts, f64(...times(bins, (i) => 2.5 * i + 2)));
    assertSame(other.counts, f64(...times(bins, (i) => i / 4 + 1)));
  }
});

test("fields read between batches are up to date, with weights and masks", () => {
  const total = new Histogram({ bins: [0, 1, 2] });
  assertSame(total.add([0, 1, 1]), { counts: f64(1, 2) });
  assertSame(
    total.add([-1, 0, 2, 3, 1], { weights: [2, 0.5, 9, 4, null], mask: [1, 1, 0, 1, 1] }),
    { counts: f64(1.5, 2), below: 2, above: 4, missing: 1 },
  );
  assertSame(total.merge(total), { counts: f64(3, 4), below: 4, above: 8, missing: 2 });
});

test("what histogram() returns takes more data, and merges with a copy of its edges", () => {
  const first = histogram(Float32Array.of(0.1, 0.2, 0.7), { bins: 3 });
  assert.ok(first instanceof Histogram);
  const second = new Histogram({ bins: first.edges }).merge(first).add([0.1, 0.4]);
  assertSame(second, { counts: f64(3, 1, 1), below: 0 });
  assertSame(first.add(Float32Array.of(0.1)), { counts: f64(3, 0, 1), below: 0 });
});

test("unweighted counts are exact up to 2^53", () => {
  const stored = {
    version: 1,
    edges: [0, 1],
    counts: [2 ** 53 - 3],
    below: 2 ** 32 - 1,
    above: 0,
    missing: 0,
  };
  assertSame(Histogram.fromJSON(stored).add([0, 1, -1]), {
    counts: f64(2 ** 53 - 1),
    below: 2 ** 32,
  });
});

test("an add or a merge that throws changes nothing", () => {
  const total = new Histogram({ bins: [0, 1, 2] }).add([0, 1, -1, 5, NaN]);
  const ones = new Array(50_000).fill(1);
  const failures = [
    [() => total.add([...ones, "x"]), TypeError, "add"],
    [() => total.add([...ones, 1], { weights: [...ones, Infinity] }), RangeError, "add"],
    [() => total.add([1, "x"]), TypeError, "add"],
    [() => total.add(f64(1, NaN), { missing: "throw" }), RangeError, "add"],
    [() => total.add(f64(1, 1), { weights: [1, Infinity] }), RangeError, "add"],
    [() => total.add(ones, { mask: [1] }), RangeError, "add"],
    [() => total.add(ones, { bins: 3 }), TypeError, "add"],
    [() => total.merge(new Histogram({ bins: [0, 1, 3] }).add([0])), RangeError, "merge", /edges/],
    [() => total.merge(new Histogram({ bins: [0, 1] }).add([0])), RangeError, "merge", /edges/],
    [() => total.merge(total.toJSON()), TypeError, "merge"],
    [() => total.quantile(2), RangeError, "quantile"],
  ];
  for (const [attempt, ...expected] of failures) assert.throws(attempt, refusal(...expected));
  assertSame(total.add([0]), { counts: f64(2, 1), below: 1, above: 1, missing: 1 });
});

test("the fields are read-only", () => {
  const total = histogram([1, 2]);
  for (const field of ["edges", "counts", "below", "above", "missing"])
    assert.throws(() => (total[field] = 0), TypeError);
});

test("the constructor needs edges, or a count and a range", () => {
  const cases = [
    [undefined, TypeError],
    [{ bins: 5 }, TypeError],
    [{ bins: "auto", range: [0, 1] }, TypeError],
    [{ bins: [1, 0] }, RangeError],
    [{ bins: [0, 1], mask: [] }, TypeError],
  ];
  for (const [options, Class] of cases)
    assert.throws(() => new Histogram(options), refusal(Class, "(new )?Histogram"));
});

test("quantile interpolates within a bin, and can ignore what lies outside the edges", () => {
  const total = new Histogram({ bins: [-5, 0, 10, 20, 40, 50] }).add([
    -99,
    1,
    2,
    3,
    21,
    99,
    99,
    NaN,
  ]);
  const inside = { outside: "ignore" };
  assert.deepEqual(
    [0, 0.375, 0.875, 1].map((q) => total.quantile(q, inside)),
    [0, 5, 30, 40],
  );
  assert.deepEqual(total.quantile([0.875, 0.375], inside), f64(30, 5));
  assert.equal(new Histogram({ bins: [0, 1] }).quantile(0.5), NaN);
  assert.equal(new Histogram({ bins: [0, Infinity] }).add([1]).quantile(0.5), Infinity);
  assert.equal(new Histogram({ bins: [-1.5e308, 1.5e308] }).add([1]).quantile(0.5), 0);
});

test("a quantile lies in the bin of the value of that rank, or outside as that value does", () => {
  const random = new Random("outside");
  const edges = [0, 10, 20, 40];
  const ends = [-Infinity, -Infinity, ...edges, Infinity, Infinity];
  for (let round = 0; round < 500; round++) {
    const values = times(1 + random.below(8), () => random.pick([-7, 5, 15, 30, 99]));
    const row = values.toSorted((a, b) => a - b);
    const qs = random.shuffled(times(17, (k) => k / 16));
    const estimates = histogram(values, { bins: edges }).quantile(qs);
    qs.forEach((q, i) => {
      const exact = row[Math.max(Math.ceil(q * row.length) - 1, 0)];
      const next = ends.findIndex((end) => end > exact);
      const [lo, hi] = exact < 0 ? ends : exact > 40 ? ends.slice(-2) : ends.slice(next - 1);
      assert.ok(lo <= estimates[i] && estimates[i] <= hi, `${q} of ${row} is ${estimates[i]}`);
    });
  }
});

test("a percentile that is the last row of its bin does not slip into the next, or outside", () => {
  const ofSplit = (first, second, percent) =>
    histogram([first, second], {
      bins: [0, 1, 50, 51],
      weights: [percent, 100 - percent],
    }).quantile(percent / 100);
  for (let percent = 1; percent < 100; percent++) {
    assert.equal(ofSplit(-9, 0.5, percent), -Infinity, `${percent}`);
    for (const next of [50.5, 99])
      assertSame(ofSplit(0.5, next, percent), near(1, 1e-15), `${percent}`);
  }
});

test("an outage above the edges shows, unless what is outside is ignored", () => {
  const total = histogram([50, 30_000], { weights: [90, 10], bins: 100, range: [0, 1000] });
  assertSame(total.quantile(0.99, { outside: "ignore" }), near(59.9, 1e-9));
  for (const options of [undefined, {}, { outside: "count" }])
    assert.deepEqual(total.quantile([0.99, 0.45], options), f64(Infinity, 55));
  assert.equal(histogram([-1, -1, 5], { range: [0, 10] }).quantile(0.5), -Infinity);
  assert.equal(new Histogram({ bins: [0, 1] }).quantile(0.5, { outside: "count" }), NaN);
  assert.throws(() => total.quantile(0.5, { outside: "all" }), refusal(RangeError, "quantile"));
  assert.throws(() => total.quantile(0.5, { method: "lower" }), refusal(TypeError, "quantile"));
});

test("toRows gives a record for each bin, and none for what is outside", () => {
  assert.deepEqual(histogram([-1, 0, 0.5, 7], { bins: [0, 1, 2, Infinity] }).toRows(), [
    { x0: 0, x1: 1, count: 2 },
    { x0: 1, x1: 2, count: 0 },
    { x0: 2, x1: Infinity, count: 1 },
  ]);
});

test("toRows refuses more than 2^22 bins", () => {
  const withBins = (bins) => new Histogram({ bins, range: [0, bins] });
  assert.deepEqual(
    withBins(2 ** 22)
      .toRows()
      .at(-1),
    { x0: 2 ** 22 - 1, x1: 2 ** 22, count: 0 },
  );
  assert.throws(() => withBins(2 ** 22 + 1).toRows(), refusal(RangeError, "toRows", /counts/));
});

// Both are of these rows. The first was written by the release at commit 162a0ea.
for (const [name, closed] of [["v1-released"], ["v2", "right"]]) {
  test(`the fixture ${name} opens whole, and is what is written today`, () => {
    const values = [-Infinity, -3, 0, 0, 0.1 + 0.2, 1, 1, 1, 2.5, 1e21, 1e21, Infinity, NaN, null];
    const weights = [8, 0.5, 1, 1, -2.5, 1, 1, 1, 0.125, 1e308, 1e308, 4, 1, 1];
    const bins = [0, 0.1 + 0.2, 1, 10, 1e21];
    const text = fixture(name);
    const opened = Histogram.fromJSON(text);
    assertSame(opened, { edges: f64(...bins), ...tally(bins, values, weights, closed), closed });
    assert.equal(JSON.stringify(opened), text.trim());
    assert.equal(JSON.stringify(histogram(values, { bins, weights, closed })), text.trim());
    assertSame(opened.add([1]), tally(bins, [...values, 1], [...weights, 1], closed));
  });
}

test("the version 1 fixture opens, and is written back unchanged", () => {
  const want = {
    edges: f64(-Infinity, -0.5, 0.1 + 0.2, 0.1 + 0.2, 1e21, Infinity),
    counts: f64(3, 2 ** 53, 0, -2.5, Infinity),
    below: 0,
    above: 0.125,
    missing: 7,
  };
  for (const input of [STORED, JSON.parse(STORED)]) assertSame(Histogram.fromJSON(input), want);
  assert.equal(JSON.stringify(Histogram.fromJSON(STORED)), STORED.trim());
});

test("sums that overflowed survive a round trip", () => {
  const heavy = (weight) =>
    histogram([0, 0, 9, 9], { bins: [0, 1], weights: [weight, weight, -1e308, -1e308] });
  const stored = heavy(1e308).merge(heavy(-1e308)).toJSON();
  assertSame(stored, { counts: ["NaN"], above: "-Infinity" });
  assertSame(Histogram.fromJSON(stored), { counts: f64(NaN), above: -Infinity });
});

test("damaged input or a newer version is a RangeError", () => {
  const good = { version: 1, edges: [0, 1, 2], counts: [1, 2], below: 0, above: 0, missing: 0 };
  const changes = [
    ...Object.keys(good).flatMap((key) => [{ [key]: undefined }, { [key]: null }, { [key]: "1" }]),
    ...[
      [0, 2, 1],
      [0, "NaN", 2],
      [0, "1", 2],
      [0, 1],
    ].map((edges) => ({ edges })),
    { edges: [0], counts: [] },
    { counts: [1, null] },
    { counts: [1, [2]] },
    { missing: -1 },
    { missing: 0.5 },
    { version: 0 },
    ...[undefined, null, true, "both"].map((closed) => ({ version: 2, closed })),
  ];
  const texts = ["", "null", "[]", "7", STORED.slice(0, 40)];
  for (const input of [...changes.map((change) => ({ ...good, ...change })), ...texts]) {
    assert.throws(
      () => Histogram.fromJSON(input),
      refusal(RangeError, "fromJSON"),
      JSON.stringify(input),
    );
  }
  assert.throws(
    () => Histogram.fromJSON({ ...good, version: 3 }),
    refusal(RangeError, "fromJSON", /version.*upgrade/),
  );
});

test("fromJSON turns any damage into a RangeError or a Histogram that works", () => {
  const index = fc.nat(STORED.length);
  const spliced = fc
    .tuple(index, fc.nat(6), fc.stringMatching(/^[-0-9e.,"[\]{}:]{0,3}$/))
    .map(([at, cut, insert]) => STORED.slice(0, at) + insert + STORED.slice(at + cut));
  const replaced = fc
    .tuple(
      fc.constantFrom(...Object.keys(JSON.parse(STORED))),
      fc.oneof(
        fc.anything({
          withBigInt: true,
          withTypedArray: true,
          withSparseArray: true,
          withNullPrototype: true,
        }),
        fc.array(fc.double(), { minLength: 5, maxLength: 6 }),
      ),
    )
    .map(([key, value]) => ({ ...JSON.parse(STORED), [key]: value }));
  let opened = 0;
  const property = fc.property(fc.oneof(spliced, replaced, fc.json()), (input) => {
    let total;
    try {
      total = Histogram.fromJSON(input);
    } catch (error) {
      return refusal(RangeError, "fromJSON")(error);
    }
    opened++;
    assert.equal(total.edges.length, total.counts.length + 1);
    assert.ok(total.edges.every((edge, k) => edge >= total.edges[Math.max(k - 1, 0)]));
    assert.equal(JSON.stringify(Histogram.fromJSON(JSON.stringify(total))), JSON.stringify(total));
    assertSame(
      new Histogram({ bins: total.edges }).add([-1, 0.3, 1e30]),
      tally([...total.edges], [-1, 0.3, 1e30]),
    );
    return true;
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
  assert.ok(opened > 100, `only ${opened} inputs opened`);
});

test("counts from separate processes merge into those of all the data", () => {
  const script = fileURLToPath(new URL("../support/count-shard.js", import.meta.url));
  const total = new Histogram({ bins: [-Infinity, ...times(30, (k) => k / 3), 1e300] });
  const shards = ["prices", "special", "heavyTailed"].map((pattern) => ({
    empty: total.toJSON(),
    pattern,
    length: 30_000,
  }));
  for (const shard of shards) {
    total.merge(
      Histogram.fromJSON(
        execFileSync(process.execPath, [script], {
          input: JSON.stringify(shard),
          encoding: "utf8",
        }),
      ),
    );
  }
  assertSame(
    total,
    tally(
      [...total.edges],
      shards.flatMap(({ pattern, length }) => generate("float64", pattern, length)),
    ),
  );
});

test("a batch with more values than bins adds to every count", () => {
  for (const bins of [4095, 4096, 4097, 10_000]) {
    const values = Float64Array.from(times(2 * bins + 4, (i) => ((i * i) % (bins + 2)) - 0.5));
    const expected = new Float64Array(bins + 2);
    for (const value of values) expected[value + 0.5] += 2;
    const histogram = new Histogram({ bins, range: [0, bins] }).add(values).add(values);
    assertSame(f64(histogram.below, ...histogram.counts, histogram.above), expected);
  }
});
