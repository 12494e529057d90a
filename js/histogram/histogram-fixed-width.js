import {
  readChoice,
  readFiniteRange,
  readInteger,
  readOptions,
  wantsInt64,
  wrongRange,
} from "../core/arguments.js";
import { MAX_BINS } from "../core/limits.js";
import { TYPES } from "../core/dtype.js";
import { indexType, shapedLike } from "../core/results.js";
import { perform } from "../core/run.js";
import { map, reduce } from "../core/tasks.js";
import { missingRule } from "../input/table.js";
import { toSource } from "../input/to-source.js";
import { HISTOGRAM, SLOTS } from "./counting.js";
import { keepApart, resultFor } from "../core/out.js";
/** @import { Program, Task } from "../core/tasks.js" */
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Data, FixedWidthOptions, IndexArray, IndexType, PerValue, Range } from "../types.js" */

const OPTIONS = ["dtype", "missing", "compat", "out"];
const COMPAT = ["tensorflow"];

/**
 * @param {string} caller
 * @param {ElementType} type
 * @param {(number | bigint)[]} range
 * @param {number} bins
 */
function tensorflowRule(caller, type, range, bins) {
  const [lo, hi] = range.map((end) =>
    type === TYPES.float32 ? Math.fround(Number(end)) : Number(end),
  );
  const step = hi / bins - lo / bins;
  if (!(step > 0 && step < Infinity)) {
    throw wrongRange(
      caller,
      "valueRange",
      range,
      `TensorFlow's step for it is ${step}, which must be positive and finite; leave compat out`,
    );
  }
  return { lo, hi, count: bins, step };
}

/**
 * @param {string} caller
 * @param {unknown} values
 * @param {unknown} valueRange
 * @param {unknown} nbins
 * @param {unknown} options
 */
function readCall(caller, values, valueRange, nbins, options) {
  const { dtype, missing, compat, out } = readOptions(caller, options, OPTIONS);
  const source = toSource(caller, "values", values);
  const range = readFiniteRange(caller, "valueRange", valueRange);
  keepApart(caller, out, "valueRange", valueRange);
  const count = readInteger(caller, "nbins", nbins, 1, MAX_BINS);
  const type = indexType(wantsInt64(caller, "dtype", dtype));
  const table = { values: source, missing: missingRule(caller, missing, "throw") };
  const bins = readChoice(caller, "compat", compat, COMPAT, undefined)
    ? tensorflowRule(caller, source.type, range, count)
    : { lo: range[0], hi: range[1], count, step: undefined };
  return { table, bins, type, out };
}

/** @type {(values: unknown, valueRange: unknown, nbins: unknown, options: unknown) => Task} */
function fixedWidthTask(values, valueRange, nbins, options) {
  const caller = "histogramFixedWidth";
  const { table, bins, type, out } = readCall(caller, values, valueRange, nbins, options);
  const into = out === undefined ? out : resultFor(caller, out, type, bins.count, [table.values]);
  return reduce(HISTOGRAM, table, { x: bins, countType: type, into });
}

/** @type {(values: unknown, valueRange: unknown, nbins: unknown, options: unknown) => Program<any>} */
export function* fixedWidthProgram(values, valueRange, nbins, options) {
  return yield fixedWidthTask(values, valueRange, nbins, options);
}

/**
 * Counts values in bins of equal width. Values beyond the range go in the first or last bin.
 * @example histogramFixedWidth([-1, 0, 1.5, 2, 5, 15], [0, 5], 5) // Int32Array [2, 1, 1, 0, 2]
 * @template {IndexType} [Out="int32"]
 * @param {Data} values
 * @param {Range} valueRange
 * @param {number} [nbins]
 * @param {FixedWidthOptions<Out>} [options]
 * @returns {IndexArray<Out>}
 */
export function histogramFixedWidth(values, valueRange, nbins = 100, options = undefined) {
  return perform(fixedWidthTask(values, valueRange, nbins, options));
}

/**
 * Each value's bin in `histogramFixedWidth`, or -1 for a missing value that is skipped.
 * @example histogramFixedWidthBins([-1, 1.5, 15], [0, 5], 5) // Int32Array [0, 1, 4]
 * @template {Data} Values
 * @template {IndexType} [Out="int32"]
 * @param {Values} values
 * @param {Range} valueRange
 * @param {number} [nbins]
 * @param {FixedWidthOptions<Out>} [options]
 * @returns {PerValue<Values, IndexArray<Out>>}
 */
export function histogramFixedWidthBins(values, valueRange, nbins = 100, options = undefined) {
  const caller = "histogramFixedWidthBins";
  const { table, bins, type, out } = readCall(caller, values, valueRange, nbins, options);
  // TensorFlow gives bins by another formula than it counts by, which has no step.
  bins.step &&= 0;
  const { length } = table.values;
  const data = resultFor(caller, out, type, length, [table.values]);
  if (length > 0)
    perform(map(SLOTS, table, { bins, marksMissing: true }, length, [{ data, type }]));
  return /** @type {any} */ (shapedLike(table.values, type, data));
}
