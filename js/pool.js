// The entry `binrank/pool`.
import { readInteger, readOptions } from "./core/arguments.js";
import { bincountJob } from "./histogram/bincount.js";
import { fixedWidthJob } from "./histogram/histogram-fixed-width.js";
import { histogramJob } from "./histogram/histogram.js";
import { histogram2dJob } from "./histogram/histogram2d.js";
import { Calls } from "./parallel/pool/calls.js";
import { coreCount } from "./parallel/pool/threads.js";
import { readSearch } from "./search/search-sorted.js";
import { extentJob } from "./select/extent.js";
import { nthElementJob } from "./select/nth-element.js";
import { quantileJob } from "./select/quantile.js";
import { topKJob } from "./select/top-k.js";
/** @import { SearchName } from "./search/search-sorted.js" */
/** @import { Pool, PoolOptions } from "./pool-types.js" */

const MAX_WORKERS = 1024;

/**
 * Workers that share large calls between them. They start when they are first needed.
 * @example await createPool().median(Float32Array.of(7, 1, 4)) // 4
 * @param {PoolOptions} [options]
 * @returns {Pool}
 */
export function createPool(options) {
  const { workers = coreCount() } = readOptions("createPool", options, ["workers"]);
  const calls = new Calls(readInteger("createPool", "workers", workers, 1, MAX_WORKERS));
  /** @type {(name: SearchName) => Pool["searchSorted"]} */
  const search = (name) => (sorted, values, options) =>
    calls.run(name, options, (rest) => readSearch(name, sorted, values, rest));
  return {
    histogramFixedWidth: (values, valueRange, nbins = 100, options = undefined) =>
      calls.run("histogramFixedWidth", options, (rest) =>
        fixedWidthJob(values, valueRange, nbins, rest),
      ),
    histogram: (values, options) =>
      calls.run("histogram", options, (rest) => histogramJob(values, rest)),
    histogram2d: (x, y, options) =>
      calls.run("histogram2d", options, (rest) => histogram2dJob(x, y, rest)),
    bincount: (values, options) =>
      calls.run("bincount", options, (rest) => bincountJob(values, rest)),
    upperBound: search("upperBound"),
    lowerBound: search("lowerBound"),
    searchSorted: search("searchSorted"),
    nthElement: (input, n, options) =>
      calls.run("nthElement", options, (rest) => nthElementJob(input, n, rest)),
    quantile: (values, q, options) =>
      calls.run("quantile", options, (rest) => quantileJob("quantile", values, q, rest)),
    median: (values, options) =>
      calls.run("median", options, (rest) => quantileJob("median", values, 0.5, rest)),
    extent: (values, options) => calls.run("extent", options, (rest) => extentJob(values, rest)),
    topK: (values, k, options) => calls.run("topK", options, (rest) => topKJob(values, k, rest)),
    close: () => calls.close(),
  };
}
