// The entry `binrank/pool`.
import { bincountProgram } from "./histogram/bincount.js";
import { extentProgram } from "./select/extent.js";
import { fixedWidthProgram } from "./histogram/histogram-fixed-width.js";
import { histogramProgram } from "./histogram/histogram.js";
import { histogram2dProgram } from "./histogram/histogram2d.js";
import { nthElementProgram } from "./select/nth-element.js";
import { quantileProgram } from "./select/quantile.js";
import { searchProgram } from "./search/search-sorted.js";
import { topKProgram } from "./select/top-k.js";
import { readInteger, readOptions } from "./core/arguments.js";
import { Calls } from "./parallel/pool/calls.js";
import { coreCount } from "./parallel/pool/threads.js";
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
    calls.run(name, options, (rest) => searchProgram(name, sorted, values, rest));
  /** @type {Pool} */
  const pool = {
    histogramFixedWidth: (values, valueRange, nbins = 100, options = undefined) =>
      calls.run("histogramFixedWidth", options, (rest) =>
        fixedWidthProgram(values, valueRange, nbins, rest),
      ),
    histogram: (values, options) =>
      calls.run("histogram", options, (rest) => histogramProgram(values, rest)),
    histogram2d: (x, y, options) =>
      calls.run("histogram2d", options, (rest) => histogram2dProgram(x, y, rest)),
    bincount: (values, options) =>
      calls.run("bincount", options, (rest) => bincountProgram(values, rest)),
    upperBound: search("upperBound"),
    lowerBound: search("lowerBound"),
    searchSorted: search("searchSorted"),
    nthElement: (input, n, options) =>
      calls.run("nthElement", options, (rest) => nthElementProgram(input, n, rest)),
    quantile: (values, q, options) =>
      calls.run("quantile", options, (rest) => quantileProgram("quantile", values, q, rest)),
    median: (values, options) =>
      calls.run("median", options, (rest) => quantileProgram("median", values, 0.5, rest)),
    extent: (values, options) =>
      calls.run("extent", options, (rest) => extentProgram(values, rest)),
    topK: (values, k, options) =>
      calls.run("topK", options, (rest) => topKProgram(values, k, rest)),
    close: () => calls.close(),
  };
  return pool;
}
