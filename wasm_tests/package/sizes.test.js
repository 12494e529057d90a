// What each import adds to a page, minified and gzipped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { bundleOf } from "./bundlers.js";
import { NAMES } from "./names.js";

/** In thousands of bytes. */
const BUDGETS = {
  DataType: 8,
  Histogram: 73,
  argsort: 44,
  argsortBy: 44,
  bincount: 29,
  column: 36,
  digitize: 40,
  extent: 29,
  groupBy: 86,
  histogram: 72,
  histogram2d: 70,
  histogramFixedWidth: 39,
  histogramFixedWidthBins: 39,
  inRange: 27,
  lowerBound: 35,
  median: 60,
  nthElement: 58,
  quantile: 60,
  quantileBy: 57,
  quantileOfStream: 77,
  rank: 44,
  rollingMedian: 42,
  rollingQuantile: 42,
  searchSorted: 35,
  sort: 38,
  take: 10,
  topK: 47,
  upperBound: 35,
  valueCounts: 51,
  "*": 125,
};

const SORTED = Float64Array.from({ length: 200_001 }, (_, i) => i);
const FALLING = SORTED.toReversed();

/** The other bundlers are slow, so they try these few, which are also run. */
const USES = {
  DataType: (DataType) => assert.equal(DataType.fromCValue(1).name, "float32"),
  upperBound: (upperBound) => assert.equal(upperBound(SORTED, FALLING)[0], 200_001),
  histogramFixedWidth: (count) => assert.equal(count(FALLING, [0, 200_000], 2)[0], 100_000),
  sort: (sort) => assert.deepEqual(sort(FALLING), SORTED),
  median: (median) => assert.equal(median(FALLING), 100_000),
  "*": ({ rank }) => assert.equal(rank(FALLING)[0], 200_001),
};

for (const [bundler, names] of Object.entries({
  esbuild: [...NAMES, "*"],
  Vite: Object.keys(USES),
  webpack: Object.keys(USES),
})) {
  for (const name of names) {
    // By default Vite rewrites newer syntax for older browsers, which takes more room.
    const budget = BUDGETS[name] + (bundler === "Vite" ? 2 : 0);
    test(`${bundler} bundles ${name} within ${budget} KB`, async (t) => {
      const bundle = await bundleOf(name, bundler);
      const { length } = gzipSync(bundle, { level: 9 });
      t.diagnostic(`${name}: ${length} bytes gzipped, ${bundle.length} minified`);
      assert.ok(length <= 1000 * budget, `it is ${length} bytes`);
      if (USES[name]) new Function("use", bundle)(USES[name]);
    });
  }
}

test("DataType brings no wasm", async () => {
  assert.match(await bundleOf("sort"), /WebAssembly/);
  assert.doesNotMatch(await bundleOf("DataType"), /WebAssembly/);
});
