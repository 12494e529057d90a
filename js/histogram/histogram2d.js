import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { Tensor } from "../core/results.js";
import { requireSameLength, toSource } from "../input/to-source.js";
import { AXIS_OPTIONS, readAxis } from "./axis-options.js";
import { COUNTING } from "./counting.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, Histogram2d, Histogram2dOptions } from "../types.js" */

const CALLER = "histogram2d";
const OPTIONS = ["x", "y", "weights", "mask", "missing"];

/** @type {Operation} */
const HISTOGRAM_2D = {
  ...COUNTING,
  finish(workspace, results) {
    const [xEdges, yEdges] = [workspace.copyArray(results, 2), workspace.copyArray(results, 3)];
    const shape = [xEdges.length - 1, yEdges.length - 1];
    const counts = new Tensor(TYPES.float64, workspace.copyArray(results), shape);
    return { counts, xEdges, yEdges };
  },
};

/** @type {(x: unknown, y: unknown, options: unknown) => Job} */
export function histogram2dJob(x, y, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  /** @param {string} name */
  function axisOf(name) {
    const own = readOptions(CALLER, given[name], AXIS_OPTIONS, `options.${name}`);
    return readAxis(CALLER, own, given.weights, `${name}.`);
  }
  const axes = { x: axisOf("x"), y: axisOf("y") };
  const job = new Job(HISTOGRAM_2D, toSource(CALLER, "x", x), axes);
  job.second = requireSameLength(toSource(CALLER, "y", y), job.values);
  return job.filter(given);
}

/**
 * Counts pairs of values in a grid of bins.
 * @example histogram2d([0, 1], [0, 1], { x: { bins: 2 }, y: { bins: 2 } }).counts.toArray() // [[1, 0], [0, 1]]
 * @param {Data} x
 * @param {Data} y
 * @param {Histogram2dOptions} [options]
 * @returns {Histogram2d}
 */
export function histogram2d(x, y, options) {
  return histogram2dJob(x, y, options).run();
}
