// Long inputs, which are counted two values to an increment.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bincount, histogram, histogramFixedWidth, median } from "../../js/index.js";
import { assertSame } from "../support/compare.js";
import { binAmong, fixedWidthBins, fixedWidthEdges } from "../support/oracles.js";
import { Random, times } from "../support/random.js";
import { cast, neighbour, pack } from "../support/types.js";

// Odd, and enough for the largest table of pairs.
const LENGTH = 750_001;

/** Draws from `common`, and with the given chance from `rare`. It counts how often each is drawn. */
function draw(dtype, common, rare, chance, random) {
  const distinct = [...common, ...rare];
  const repeats = distinct.map(() => 0);
  const packed = pack(dtype, distinct);
  const data = new packed.constructor(LENGTH).map(() => {
    const isRare = random.float() < chance;
    const [first, count] = isRare ? [common.length, rare.length] : [0, common.length];
    const index = first + Math.floor(random.float() * count);
    repeats[index]++;
    return packed[index];
  });
  const countIn = (bin, bins) => repeats.reduce((sum, n, i) => sum + (bins[i] === bin ? n : 0), 0);
  return { data, distinct, countIn };
}

for (const dtype of ["float32", "float64"]) {
  test(`long ${dtype} is counted rightly, with few or many values at edges or NaN`, () => {
    const random = new Random(dtype);
    const range = [-1.5, 9.5];
    // On both sides of each change in a fraction's bits, and of the largest table.
    for (const bins of [1, 2, 50, 116, 117, 236, 237, 322, 324, 325]) {
      const edges = fixedWidthEdges(dtype, range, bins);
      const common = times(500, () => cast(dtype, 13 * random.float() - 2.5));
      const beside = edges.flatMap((x) => [x, neighbour(dtype, x, -1), neighbour(dtype, x, 1)]);
      const rare = [...beside, ...times(bins, () => NaN), -NaN, Infinity, -Infinity];
      const chance = bins === 50 ? 0.5 : 0.002;
      const { data, distinct, countIn } = draw(dtype, common, rare, chance, random);
      const clamped = fixedWidthBins(distinct, edges);
      assertSame(
        histogramFixedWidth(data, range, bins, { missing: "skip" }),
        Int32Array.from({ length: bins }, (_, bin) => countIn(bin, clamped)),
        `for ${bins} bins`,
      );
      const closed = random.pick(["left", "right"]);
      const found = histogram(data, { bins, range, closed });
      const met = Array.from(found.edges, (edge) => cast(dtype, edge));
      const places = distinct.map((x) => binAmong(met, x, closed));
      assert.deepEqual(
        [found.below, ...found.counts, found.above, found.missing],
        ["below", ...times(bins, (bin) => bin), "above", "missing"].map((bin) =>
          countIn(bin, places),
        ),
        `for ${bins} bins closed on the ${closed}`,
      );
    }
  });
}

test("no count is lost when the pairs are added up partway through", () => {
  const values = new Float32Array(2 ** 24 + 10_000).map((_, i) => (i % 3) + 0.5);
  const each = (values.length - 2) / 3;
  assertSame(histogramFixedWidth(values, [0, 3], 3), Int32Array.of(each + 1, each + 1, each));
});

test("no count is lost in a run of nearly 2^24 equal values", () => {
  const values = new Float32Array(2 ** 24 + 10_000).fill(0.3).fill(0.8, 2 ** 24 - 5);
  assertSame(histogramFixedWidth(values, [0, 1], 2), Int32Array.of(2 ** 24 - 5, 10_005));
});

test("stretches of one value among others are counted rightly", () => {
  for (const Type of [Float32Array, Float64Array, Uint8Array]) {
    const random = new Random(Type.name);
    const want = new Int32Array(100);
    const values = new Type(LENGTH).map((_, i) => {
      const bin = Math.floor(i / 30_011) % 2 ? 7 : Math.floor(100 * random.float());
      want[bin]++;
      return bin + 0.5;
    });
    assertSame(histogramFixedWidth(values, [0, 100], 100), want, Type.name);
  }
});

test("long bytes are counted rightly, signed or not", () => {
  for (const [dtype, lowest] of Object.entries({ uint8: 0, int8: -128 })) {
    const all = times(256, (i) => lowest + i);
    const { data, countIn } = draw(dtype, all, [], 0, new Random(dtype));
    const want = all.map((value) => countIn(value, all));
    assertSame(histogramFixedWidth(data, [lowest, lowest + 256], 256), Int32Array.from(want));
    assert.equal(median(data), data.toSorted()[LENGTH >> 1]);
    if (lowest === 0) assert.deepEqual([...bincount(data)], want);
  }
});
