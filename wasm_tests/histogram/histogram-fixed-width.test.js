import assert from "node:assert/strict";
import { test } from "node:test";
import { histogramFixedWidth, histogramFixedWidthBins } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { assertSame } from "../support/compare.js";
import {
  fixedWidthBins,
  fixedWidthEdges,
  tensorflowBin,
  tensorflowCounts,
} from "../support/oracles.js";
import { generate } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { cast, flat, neighbour, pack, REAL_TYPES, specialValues } from "../support/types.js";

testOnGrid("histogramFixedWidth", "and histogramFixedWidthBins agree with exact edges");

const BIG = 2n ** 60n;
const HARD_RANGES = [
  [0, 1],
  [-0.5, 99.5],
  [0, 0.4],
  [-0.7, 1.5],
  [0.1, 2n],
  [1e-12, 23e-12],
  [1e-13, 23e-13],
  [0.1, 9_999_999.9],
  [0.1, 10_000_000.1],
  [0, 98],
  [0, 256],
  [0.7, 0.7 + 1e-9],
  [1, 1.000001],
  [1, 1 + 1e-15],
  [0, 4e-44],
  [0, 1e-322],
  [-5e-324, 5e-324],
  [-3e38, 3e38],
  [-1e39, 1e39],
  [-1.7e308, 1.7e308],
  [-1e-300, 1e300],
  [1.7e12, 1.7e12 + 0.3],
  [2 ** 24, 2 ** 24 + 10],
  [-(2 ** 31), 2 ** 31],
  [0, 2 ** 32],
  [BIG, BIG + 37n],
  [-(2n ** 63n), 2n ** 63n - 1n],
  [0n, 2n ** 64n],
  [2n ** 63n - 9n, 2n ** 63n + 12n],
  [0.5, BIG + 1n],
  [-(10n ** 30n), 10n ** 30n],
];

function assertExactAroundEdges(dtype, range, bins, copies = 1) {
  const edges = fixedWidthEdges(dtype, range, bins);
  const points = edges.map((edge) => cast(dtype, edge));
  const probes = [
    ...points.flatMap((x) => [x, neighbour(dtype, x, -1), neighbour(dtype, x, 1)]),
    ...specialValues(dtype),
  ];
  const values = times(copies, () => probes).flat();
  const [want, counts] = [fixedWidthBins(values, edges), new Int32Array(bins)];
  for (const bin of want) counts[bin]++;
  const args = [flat(dtype, pack(dtype, values)), range, bins, { missing: "skip" }];
  assertSame(
    histogramFixedWidthBins(...args),
    new Int32Array(want),
    `for ${bins} bins on ${range}`,
  );
  assertSame(histogramFixedWidth(...args), counts, `for ${bins} bins on ${range}`);
}

for (const dtype of REAL_TYPES) {
  test(`${dtype} values on and beside every edge of an awkward range find their bin`, () => {
    for (const range of HARD_RANGES) {
      for (const bins of [1, 2, 3, 10, 22, 256]) assertExactAroundEdges(dtype, range, bins);
      assertExactAroundEdges(dtype, range, 7, 150);
    }
  });
}

for (const dtype of ["uint16", "int32", "int64", "float32", "float64"]) {
  test(`${dtype} values find their bin among very many`, () => {
    for (const bins of [4096, 70_001]) assertExactAroundEdges(dtype, [-0.1, 60_000.3], bins);
  });
}

test("decimals lie on their own edges in float32 and float64 alike", () => {
  const tenths = times(10, (k) => k / 10);
  for (const Storage of [Float32Array, Float64Array]) {
    assert.deepEqual(
      [...histogramFixedWidthBins(new Storage(tenths), [0, 1], 10)],
      times(10, (k) => k),
    );
  }
});

test("the defaults are 100 bins and int32 counts", () => {
  assert.deepEqual(
    histogramFixedWidth(
      times(100, (i) => i),
      [0, 100],
    ),
    new Int32Array(100).fill(1),
  );
});

test("counts stay exact past what float32 and 16-bit counters hold", () => {
  for (const Storage of [Uint8Array, Int16Array, Float32Array]) {
    assert.deepEqual(
      histogramFixedWidth(new Storage(2 ** 24 + 1), [0, 1], 2),
      Int32Array.of(2 ** 24 + 1, 0),
    );
  }
});

test("a range may be Dates", () => {
  const days = ["2024-01-01", "2024-01-02", "2024-01-03"].map((text) => new Date(text));
  assert.deepEqual(histogramFixedWidth(days, [days[0], days[2]], 2), Int32Array.of(1, 2));
});

test("compat: tensorflow misplaces values on edges as TensorFlow does", () => {
  assert.deepEqual(histogramFixedWidth([4, 5, 6], [4, 7], 3), Int32Array.of(1, 1, 1));
  assert.deepEqual(
    histogramFixedWidth([4, 5, 6], [4, 7], 3, { compat: "tensorflow" }),
    Int32Array.of(2, 1, 0),
  );
  assert.deepEqual(
    histogramFixedWidthBins([4, 5, 6], [4, 7], 3, { compat: "tensorflow" }),
    Int32Array.of(0, 1, 2),
  );
});

for (const dtype of REAL_TYPES) {
  test(`compat: tensorflow follows its two formulas for ${dtype}`, () => {
    const random = new Random(dtype);
    for (let round = 0; round < 60; round++) {
      const [start, bins] = [random.below(200) / 10 - 5, 1 + random.below(60)];
      const range = [start, start + random.pick([1, 3, 7.7, 100, 2 ** 62])];
      const [lo, hi] = dtype === "float32" ? range.map(Math.fround) : range;
      const step = hi / bins - lo / bins;
      const points = times(bins + 1, (k) => cast(dtype, lo + k * step));
      const values = [
        ...points.flatMap((x) => [x, neighbour(dtype, x, -1), neighbour(dtype, x, 1)]),
        ...generate(dtype, "special", random.pick([5, 5000]), random),
      ];
      const counts = tensorflowCounts(dtype, values, range, bins);
      const options = { compat: "tensorflow", missing: "skip" };
      const args = [flat(dtype, pack(dtype, values)), range, bins, options];
      assertSame(histogramFixedWidth(...args), counts, `for ${bins} bins on ${range}`);
      const want = Int32Array.from(values, (x) => tensorflowBin(dtype, x, range, bins));
      assertSame(histogramFixedWidthBins(...args), want, `for ${bins} bins on ${range}`);
    }
  });
}

test("compat: tensorflow gives no bin past the last, though a 16-bit float rounds their number", () => {
  for (const [dtype, bins] of [
    ["bfloat16", 259],
    ["float16", 2051],
    ["float16", 70_000],
  ]) {
    const ends = flat(dtype, pack(dtype, [-1, 0, 1, 2]));
    const got = histogramFixedWidthBins(ends, [0, 1], bins, { compat: "tensorflow" });
    assert.deepEqual(got, Int32Array.of(0, 0, bins - 1, bins - 1));
  }
});
