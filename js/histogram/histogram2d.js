import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Tensor } from "../core/results.js";
import { run } from "../core/run.js";
import { reads, reduce } from "../core/tasks.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
import { HISTOGRAM } from "./counting.js";
import { AXIS_OPTIONS, checkCells, readAxis, refuseRuleWithWeights } from "./axis.js";
import { findBins } from "./make-edges.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Data, Histogram2d, Histogram2dOptions } from "../types.js" */

const CALLER = "histogram2d";
const OPTIONS = ["x", "y", "weights", "mask", "missing"];

/** @type {(x: unknown, y: unknown, options: unknown) => Program<any>} */
export function* histogram2dProgram(x, y, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const [xAxis, yAxis] = ["x", "y"].map((name) => {
    const axis = readAxis(
      CALLER,
      readOptions(CALLER, given[name], AXIS_OPTIONS, `options.${name}`),
      `${name}.`,
    );
    return refuseRuleWithWeights(axis, given.weights);
  });
  checkCells(CALLER, "x.bins and y.bins", xAxis.bins, yAxis.bins);
  const values = toSource(CALLER, "x", x);
  const second = toSource(CALLER, "y", y);
  const table = toTable(values, given, second);
  yield reads(table);
  const { bins: xBins, edges: xEdges } = yield* findBins(xAxis, values, table);
  const { bins: yBins, edges: yEdges } = yield* findBins(yAxis, second, table);
  checkCells(CALLER, "x.bins and y.bins", xEdges, yEdges);
  const { counts } = yield reduce(HISTOGRAM, table, { x: xBins, y: yBins });
  const shape = [xEdges.length - 1, yEdges.length - 1];
  return { counts: new Tensor(TYPES.float64, counts, shape), xEdges, yEdges };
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
  return run(histogram2dProgram(x, y, options));
}
