import { readOptions } from "../core/arguments.js";
import { run } from "../core/run.js";
import { reads, reduce } from "../core/tasks.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
import { HISTOGRAM } from "./counting.js";
import { AXIS_OPTIONS, readAxis, refuseRuleWithWeights } from "./axis.js";
import { findBins } from "./make-edges.js";
import { histogramOf } from "./histogram-class.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Data, HistogramOptions } from "../types.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Histogram } from "./histogram-class.js" */

export const HISTOGRAM_OPTIONS = [...AXIS_OPTIONS, "weights", "mask", "missing"];

/** @type {(axis: Axis, table: Table) => Program<Histogram>} */
export function* histogramOfTable(axis, table) {
  if (table.weights) yield reads(table);
  const { bins, edges } = yield* findBins(axis, table.values, table);
  const { counts, below, above, missing } = yield reduce(HISTOGRAM, table, { x: bins });
  return histogramOf({ edges, counts, below, above, missing, closed: axis.closed });
}

/** @type {(values: unknown, options: unknown) => Program<Histogram>} */
export function histogramProgram(values, options) {
  const given = readOptions("histogram", options, HISTOGRAM_OPTIONS);
  const axis = refuseRuleWithWeights(readAxis("histogram", given), given.weights);
  return histogramOfTable(axis, toTable(toSource("histogram", "values", values), given));
}

/**
 * Counts values between edges, as NumPy's histogram does.
 * @example histogram([1, 2, 2, 4], { bins: 3 }).counts // Float64Array [1, 2, 1]
 * @param {Data} values
 * @param {HistogramOptions} [options]
 * @returns {Histogram}
 */
export function histogram(values, options) {
  return run(histogramProgram(values, options));
}
