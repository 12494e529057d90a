// One rule for equal bins, and for how narrow floats meet an edge, however a histogram is made.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../js/index.js";
import { partitioned, scanPartition } from "../../js/partitions.js";
import { LONG, openPool } from "../parallel/pool/support/data.js";
import { assertSame, refusal } from "../support/compare.js";
import { equalEdges, isRising } from "../support/edges.js";
import { fixedWidthBins, fixedWidthEdges, tally } from "../support/oracles.js";
import { Random, times } from "../support/random.js";
import { asMet, cast, edgeType, flat, neighbour, pack } from "../support/types.js";

const { digitize, groupBy, histogram, Histogram, histogram2d, inRange } = binrank;
const pool = openPool(2);
const f32 = (...values) => Float32Array.of(...values);
const f64 = (...values) => Float64Array.of(...values);
const input = (dtype, values) => flat(dtype, pack(dtype, values));
const FLOATS = ["float64", "float32", "float16", "bfloat16"];

const along = (name) => (grid) => ({ edges: grid[name], counts: grid.counts.data });
const ONE_BIN = { bins: [-1, 1] };

/** Each gives `{ edges, counts }`. */
const WAYS = {
  histogram: ({ data }, axis) => histogram(data, axis),
  "histogram2d, across": ({ data, zeros }, x) =>
    along("xEdges")(histogram2d(data, zeros, { x, y: ONE_BIN })),
  "histogram2d, down": ({ data, zeros }, y) =>
    along("yEdges")(histogram2d(zeros, data, { x: ONE_BIN, y })),
  "groups.histogram": ({ data, zeros }, axis) =>
    along("edges")(groupBy([zeros]).histogram(data, axis)),
  "pool.histogram": ({ data }, axis) => pool.histogram(data, axis),
  "pool.histogram2d": ({ data, zeros }, x) =>
    pool.histogram2d(data, zeros, { x, y: ONE_BIN }).then(along("xEdges")),
  partitions({ dtype, values }, axis) {
    const parts = [values.slice(0, 1), values.slice(1)].map((part) => input(dtype, part));
    return partitioned(parts, (part, request) => scanPartition(request, [part])).histogram(axis);
  },
};

async function assertEveryWay(dtype, values, axis, edges) {
  const label = `for ${dtype} and ${JSON.stringify(axis)}`;
  const want = { edges: f64(...edges), counts: tally(asMet(dtype, edges), values).counts };
  const table = { dtype, values, data: input(dtype, values), zeros: new Int8Array(values.length) };
  for (const [way, count] of Object.entries(WAYS)) {
    assertSame(await count(table, axis), want, `from ${way} ${label}`);
  }
  if (!axis.range) return;
  const added = new Histogram(axis).add(table.data);
  assertSame(added, want, `from add ${label}`);
  assert.deepEqual(added.toJSON(), histogram(table.data, axis).toJSON());
  const doubled = want.counts.map((count) => 2 * count);
  assertSame(added.merge(histogram(table.data, axis)).counts, doubled, label);
}

const onAndBeside = (dtype, edges) =>
  edges
    .map((edge) => cast(dtype, edge))
    .flatMap((x) => [neighbour(dtype, x, -1), x, neighbour(dtype, x, 1)]);

/** Decimal steps, read by the engine's own parser. */
const spelled = (first, step, bins, exponent) =>
  times(bins + 1, (k) => Number(`${first + k * step}e${exponent}`));

test("a value that is written as an edge is in the bin that starts there", async () => {
  const random = new Random("written");
  for (let round = 0; round < 60; round++) {
    const [bins, exponent] = [1 + random.below(50), -random.below(13)];
    const edges = spelled(random.below(2000) - 1000, 1 + random.below(99), bins, exponent);
    const [range, values] = [[edges[0], edges[bins]], edges.slice(0, -1)];
    for (const dtype of ["float64", "float32"]) {
      const data = pack(dtype, values);
      for (const axis of [{ bins, range }, { bins }]) {
        await assertEveryWay(dtype, [...pack(dtype, edges)], axis, edges);
      }
      assertSame(histogram(data, { bins, range }).counts, new Float64Array(bins).fill(1));
      assertSame(binrank.histogramFixedWidth(data, range, bins), new Int32Array(bins).fill(1));
      assertSame(
        binrank.histogramFixedWidthBins(data, range, bins),
        Int32Array.from(values.keys()),
      );
      assertSame(digitize(data, edges.slice(1)), Int32Array.from(values.keys()));
    }
  }
});

// On both sides of each limit of a short decimal, and at the ends of the floats.
const RANGES = [
  [0, 0.4],
  [-0.7, 1.5],
  [0.1, 9_999_999.9],
  [0.1, 10_000_000.1],
  [-9_999_999.9, 0.3],
  [-10_000_000.1, 0.3],
  [0.1234567, 1.1],
  [0.12345678, 1.1],
  [1e-12, 23e-12],
  [1e-13, 23e-13],
  [0.1, 0.1 + 0.2],
  [1e21, 7e22],
  [1.7e12, 1.7e12 + 0.3],
  [1, 1 + 1e-7],
  [-1e-46, 4e-45],
  [0, 1e-320],
  [-1e-300, 1e300],
  [-1e39, 3e38],
  [-1.7e308, 1.7e308],
];

for (const dtype of [...FLOATS, "int32", "int64"]) {
  test(`equal bins on a given range have the same edges for ${dtype} as for any type`, async () => {
    for (const range of RANGES) {
      for (const bins of [3, 22]) {
        const edges = equalEdges(range, bins);
        await assertEveryWay(dtype, onAndBeside(dtype, edges), { bins, range }, edges);
      }
    }
  });
}

test("ends that are found in narrow floats are decimals up to 6 digits, and binary past that", async () => {
  const cases = [
    ["float32", [0.1, 0.8], spelled(1, 1, 7, -1)],
    ["float32", [0.00001, 7.00001], spelled(1, 100_000, 7, -5)],
    ["float32", [0.000001, 7.000001], equalEdges([0.000001, 7.000001].map(Math.fround), 7)],
    ["float32", [1e-13, 8e-13], equalEdges([1e-13, 8e-13].map(Math.fround), 7)],
    ["float64", [0.0000001, 7.0000001], spelled(1, 10_000_000, 7, -7)],
  ];
  for (const [dtype, ends, edges] of cases) {
    await assertEveryWay(dtype, [...pack(dtype, ends)], { bins: 7 }, edges);
  }
  const random = new Random("found");
  for (const dtype of FLOATS) {
    for (let round = 0; round < 30; round++) {
      const [unit, bins] = [10 ** random.below(5), 1 + random.below(30)];
      const ends = [-random.below(3000), 1 + random.below(3000)].map((n) => cast(dtype, n / unit));
      const edges = equalEdges(ends, bins, edgeType(dtype));
      const values = onAndBeside(dtype, edges).filter((x) => x >= ends[0] && x <= ends[1]);
      await assertEveryWay(dtype, [...ends, ...values], { bins }, edges);
    }
  }
});

test("a call that the pool splits follows the rule too", async () => {
  const edges = spelled(7, 1, 4, -1);
  for (const dtype of ["float32", "float64"]) {
    const values = times(LONG, (i) => cast(dtype, edges[i % 5]));
    for (const range of [[0.7, 1.1], undefined]) {
      await assertEveryWay(dtype, values, { bins: 4, range }, edges);
    }
    const counts = new Int32Array(4);
    for (const bin of fixedWidthBins(values, fixedWidthEdges(dtype, [0.7, 1.1], 4))) counts[bin]++;
    assertSame(await pool.histogramFixedWidth(pack(dtype, values), [0.7, 1.1], 4), counts);
  }
});

test("nice, log and listed edges are doubles, which narrow floats meet as their own", async () => {
  const axes = [
    [{ bins: 5, range: [0.63, 1.08], nice: true }, spelled(6, 1, 5, -1)],
    [{ bins: 4, range: [1e-4, 1], scale: "log" }, [1e-4, 1e-3, 0.01, 0.1, 1]],
    [{ bins: [0.1, 0.7, 0.7 + 1e-9, 0.9] }, [0.1, 0.7, 0.7 + 1e-9, 0.9]],
  ];
  for (const dtype of FLOATS) {
    for (const [axis, edges] of axes) {
      await assertEveryWay(dtype, onAndBeside(dtype, edges), axis, edges);
    }
  }
  const found = [...f32(0.7, 0.9, 1.1)];
  await assertEveryWay("float32", found, { bins: 4, nice: true }, spelled(7, 1, 4, -1));
});

test("an edge that float32 would make 0 or infinite stays as it is", () => {
  const values = f32(-Infinity, 0, Infinity);
  const edges = [-1e39, -1e-46, 1e-46, 1e39];
  for (const closed of [undefined, "left", "right"]) {
    const want = { counts: f64(0, 1, 0), below: 1, above: 1 };
    assertSame(histogram(values, { bins: edges, closed }), want);
    assertSame(new Histogram({ bins: edges, closed }).add(values), want);
  }
  for (const right of [false, true]) {
    assertSame(digitize(values, edges, { right }), Int32Array.of(0, 2, 4));
  }
  assertSame(inRange(values, [1e-46, 1e39], { closed: true }), Uint8Array.of(0, 0, 0));
  assertSame(inRange(values, [-1e39, -1e-46], { closed: true }), Uint8Array.of(0, 0, 0));
});

test("a float32 0.7 is on the edge 0.7, but a search finds it below", () => {
  for (const length of [1, 5000]) {
    const values = new Float32Array(length).fill(0.7);
    const each = (Storage, x) => new Storage(length).fill(x);
    assertSame(inRange(values, [0.7, 1]), each(Uint8Array, 1));
    assertSame(inRange(values, [0, 0.7]), each(Uint8Array, 0));
    assertSame(digitize(values, [0.1, 0.7]), each(Int32Array, 2));
    assertSame(digitize(values, [0.7, 0.1]), each(Int32Array, 0));
    assertSame(binrank.upperBound([0.1, 0.7], values), each(Int32Array, 1));
    assertSame(binrank.searchSorted([0.1, 0.7], values, { side: "right" }), each(Int32Array, 1));
    assert.equal(binrank.lowerBound(values, 0.7), length);
  }
});

test("one Histogram meets each batch in that batch's own type", () => {
  const total = new Histogram({ bins: [0, 0.7, 1] });
  const low = Math.fround(0.7);
  for (const length of [1, 100, 5000]) {
    total.add(new Float32Array(length).fill(low)).add(new Float64Array(length).fill(low));
  }
  assertSame(total.add(low).counts, f64(5102, 5101));
});

test("a found range is widened until its edges are distinct as the data meets them", () => {
  for (const values of [
    f32(1, 1 + 2 ** -23),
    f32(1e10, 1e10),
    f32(0, 1e-45),
    f64(1, 1 + 2 ** -52),
  ]) {
    const { edges, below, above } = histogram(values, { bins: 100 });
    const met = asMet(values instanceof Float32Array ? "float32" : "float64", edges);
    assert.ok(edges.length === 101 && isRising(met), `${values}`);
    assert.deepEqual([below, above], [0, 0]);
  }
});

test("a given range is too narrow only if its doubles are, whatever the data's type", () => {
  for (const values of [f32(1), f64(1), Int8Array.of(1)]) {
    assert.equal(histogram(values, { range: [1, 1 + 1e-12] }).edges.length, 11);
    const tooNarrow = () => histogram(values, { range: [1, 1 + 4e-16] });
    assert.throws(tooNarrow, refusal(RangeError, "histogram", /narrow/));
  }
});

test("bigint ends past 2^53 are rounded outward, and smaller ones may be short decimals", () => {
  const range = [2n ** 60n + 200n, 2n ** 61n + 1n];
  const want = { edges: f64(...equalEdges([2 ** 60, 2 ** 61 + 512], 3)), below: 0, above: 0 };
  assertSame(new Histogram({ bins: 3, range }).add(range), want);
  assertSame(histogram(range, { bins: 3, range }), want);
  assertSame(histogram(range, { bins: 3 }), want);
  assertSame(new Histogram({ bins: 9, range: [0.1, 1n] }).edges, f64(...spelled(1, 1, 9, -1)));
});
