// What is handed out is the caller's: writing into it changes no later answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy, histogram, Histogram, histogram2d } from "../js/index.js";
import { assertSame } from "./support/compare.js";
import { callWith, companions, FUNCTION_NAMES, optionSets } from "./support/options.js";
import { times } from "./support/random.js";

const f64 = (...values) => Float64Array.of(...values);

function scribble(result) {
  if (ArrayBuffer.isView(result)) return new Uint8Array(result.buffer).fill(0x41);
  if (typeof result !== "object" || result === null) return;
  Object.values(result).forEach(scribble);
  if (Array.isArray(result)) result.fill(-7);
}

for (const name of FUNCTION_NAMES) {
  test(`writing into a result of ${name} changes neither its inputs nor the next result`, () => {
    const values = Float64Array.from(times(50, (i) => (i * 37) % 100));
    const beside = companions(values.length, (scalars) => Float64Array.from(scalars));
    for (const options of optionSets(name)) {
      const first = callWith(name, values, beside, options);
      const want = structuredClone(first);
      scribble(first);
      assert.deepEqual(callWith(name, values, beside, options), want);
    }
  });
}

const AXES = [{ bins: 2, range: [0, 4000] }, { bins: f64(0, 2000, 4000) }];
const MAKERS = {
  "new Histogram": (axis) => new Histogram(axis).add([1, 3000]),
  histogram: (axis) => histogram([1, 3000], axis),
  fromJSON: (axis) => Histogram.fromJSON(histogram([1, 3000], axis).toJSON()),
};

for (const [name, make] of Object.entries(MAKERS)) {
  test(`rescaling the edges of ${name} for a chart changes none of its answers`, () => {
    for (const axis of AXES) {
      const [total, other] = [make(axis), make(axis)];
      total.edges.forEach((edge, k, edges) => (edges[k] = edge / 1000));
      scribble([total.toJSON(), total.toRows(), total.density(), total.quantile([0.5])]);
      assertSame(other.edges, f64(0, 2000, 4000));
      total.add(2.5).add([2.5]).add(new Float32Array(5000).fill(2.5));
      assertSame(total.merge(other), { counts: f64(5004, 2), above: 0 });
      assertSame(other.merge(total).counts, f64(5005, 3));
      assertSame(total.toJSON().edges, [0, 2000, 4000]);
      assertSame(total.toRows()[1], { x0: 2000, x1: 4000, count: 2 });
      assertSame(total.density(), f64(5004 / 2000 / 5006, 2 / 2000 / 5006));
      assert.equal(total.quantile(1), 4000);
      assertSame(make(axis), { edges: f64(0, 2000, 4000), counts: f64(1, 1) });
    }
  });
}

test("a Histogram keeps no hold on the edges or the stored object that it was made from", () => {
  const bins = f64(0, 2, 4);
  const stored = { ...new Histogram({ bins }).toJSON() };
  const all = [new Histogram({ bins }), histogram([], { bins }), Histogram.fromJSON(stored)];
  scribble([bins, stored]);
  for (const total of all)
    assertSame(total.add([1, 3]), { edges: f64(0, 2, 4), counts: f64(1, 1) });
});

test("the edges of a grid and of groups are the caller's, each on its own", () => {
  const [values, groups] = [[1, 3000], groupBy([["a", "a"]])];
  const edges = f64(0, 2000, 4000);
  for (const axis of [...AXES, ...AXES]) {
    const grid = histogram2d(values, values, { x: axis, y: axis });
    scribble(grid.xEdges);
    assertSame(grid, { yEdges: edges, counts: { data: f64(1, 0, 0, 1) } });
    const split = groups.histogram(values, axis);
    assertSame(split, { edges, counts: { data: f64(1, 1) } });
    scribble([grid, split]);
  }
});

test("a structured clone of groups has their codes, as a worker would send them", () => {
  const { codes, counts } = structuredClone(groupBy([["b", "a", "b"]]));
  assert.deepEqual([codes, counts], [Int32Array.of(1, 0, 1), f64(1, 2)]);
});
