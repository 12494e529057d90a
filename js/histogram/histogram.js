import { readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { toSource } from "../input/to-source.js";
import { HISTOGRAM_OPTIONS, readAxis } from "./axis-options.js";
import { COUNTING, outsideOf } from "./counting.js";
import { histogramOf } from "./histogram-class.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, HistogramOptions } from "../types.js" */
/** @import { Counting } from "./counting.js" */
/** @import { Histogram } from "./histogram-class.js" */

/** @type {Operation<Counting>} */
export const HISTOGRAM = {
  ...COUNTING,
  finish(workspace, results, { spec: { x } }) {
    // Edges that the data has no say in can be made again, if they are ever asked for.
    const isKnown = typeof x.bins === "object" || (x.range && typeof x.bins === "number");
    const axis = isKnown ? x : { ...x, bins: workspace.copyArray(results, 2) };
    return histogramOf(axis, workspace.copyArray(results), outsideOf(workspace, results));
  },
};

/** @type {(values: unknown, options: unknown) => Job} */
export function histogramJob(values, options) {
  const given = readOptions("histogram", options, HISTOGRAM_OPTIONS);
  const x = readAxis("histogram", given, given.weights);
  return new Job(HISTOGRAM, toSource("histogram", "values", values), { x }).filter(given);
}

/**
 * Counts values between edges.
 * @example histogram([1, 2, 2, 4], { bins: 3 }).counts // Float64Array [1, 2, 1]
 * @param {Data} values
 * @param {HistogramOptions} [options]
 * @returns {Histogram}
 */
export function histogram(values, options) {
  return histogramJob(values, options).run();
}
