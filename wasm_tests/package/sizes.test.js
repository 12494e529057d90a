// What each import adds to a page, minified and gzipped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { bundleOf } from "./bundlers.js";
import { NAMES } from "./names.js";

/** In thousands of bytes. */
const BUDGETS = {
  DataType: 8,
  Histogram: 82,
  argsort: 48,
  argsortBy: 48,
  bincount: 31,
  column: 38,
  digitize: 43,
  extent: 31,
  groupBy: 94,
  histogram: 82,
  histogram2d: 79,
  histogramFixedWidth: 45,
  histogramFixedWidthBins: 45,
  inRange: 30,
  lowerBound: 40,
  median: 70,
  nthElement: 69,
  quantile: 70,
  quantileBy: 62,
  quantileOfStream: 84,
  rank: 48,
  rollingMedian: 44,
  rollingQuantile: 44,
  searchSorted: 40,
  sort: 40,
  take: 11,
  topK: 52,
  upperBound: 40,
  valueCounts: 56,
  "*": 138,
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
    test(`${bundler} bundles ${name} within ${BUDGETS[name]} KB`, async (t) => {
      const bundle = await bundleOf(name, bundler);
      const { length } = gzipSync(bundle, { level: 9 });
      t.diagnostic(`${name}: ${length} bytes gzipped, ${bundle.length} minified`);
      assert.ok(length <= 1000 * BUDGETS[name], `it is ${length} bytes`);
      if (USES[name]) new Function("use", bundle)(USES[name]);
    });
  }
}

test("DataType brings no wasm", async () => {
  assert.match(await bundleOf("sort"), /WebAssembly/);
  assert.doesNotMatch(await bundleOf("DataType"), /WebAssembly/);
});
