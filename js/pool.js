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
  const run = calls.run.bind(calls);
  /** @type {(name: SearchName) => Pool["searchSorted"]} */
  const search = (name) => (sorted, values, options) =>
    run(name, readSearch, name, sorted, values, options);
  return {
    histogramFixedWidth: (values, valueRange, nbins = 100, options = undefined) =>
      run("histogramFixedWidth", fixedWidthJob, values, valueRange, nbins, options),
    histogram: (values, options) => run("histogram", histogramJob, values, options),
    histogram2d: (x, y, options) => run("histogram2d", histogram2dJob, x, y, options),
    bincount: (values, options) => run("bincount", bincountJob, values, options),
    upperBound: search("upperBound"),
    lowerBound: search("lowerBound"),
    searchSorted: search("searchSorted"),
    nthElement: (input, n, options) => run("nthElement", nthElementJob, input, n, options),
    quantile: (values, q, options) => run("quantile", quantileJob, "quantile", values, q, options),
    median: (values, options) => run("median", quantileJob, "median", values, 0.5, options),
    extent: (values, options) => run("extent", extentJob, values, options),
    topK: (values, k, options) => run("topK", topKJob, values, k, options),
    close: () => calls.close(),
  };
}
