import { readChoice, readInteger, readMissing, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { readRange, restsOf, wrongRange } from "../core/ranges.js";
import { keepApart, readIndexType, readOut, writingEach } from "../core/results.js";
import { MAX_BINS } from "../generated/interface.js";
import { br_histogram_fixed_width } from "../generated/wasm.js";
import { unlessTensor } from "../input/tensor-argument.js";
import { toSource } from "../input/to-source.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Operation } from "../core/job.js" */
/** @import { Data, FixedWidthOptions, IndexArray, IndexType, PerValue, Range, TensorArgument } from "../types.js" */

const OPTIONS = ["dtype", "missing", "compat", "out"];
const COMPAT = ["tensorflow"];

/** @typedef {{ range: (number | bigint)[], bins: number, compat: boolean, type: ElementType, out: any }} FixedWidth */

/** @type {Operation<FixedWidth>} Gives bins if the job has an output, and else counts. */
const FIXED_WIDTH = {
  start(workspace, { spec: { range, bins, compat, type } }) {
    const { link, call } = workspace;
    const [lo, hi, rests] = [Number(range[0]), Number(range[1]), restsOf(workspace, range)];
    return link(br_histogram_fixed_width)(call, lo, hi, rests, bins, compat, type.code);
  },
  finish(workspace, results, { spec: { bins, type, out } }) {
    if (out) workspace.copyInto(out, 0, type, workspace.dataOf(results), bins);
    return out ?? workspace.copyArray(results, 0, type);
  },
};

/** @type {(caller: string, type: ElementType, range: (number | bigint)[], bins: number) => number[]} */
function tensorflowRange(caller, type, range, bins) {
  const [lo, hi] = range.map(Number).map(type === TYPES.float32 ? Math.fround : Number);
  const step = hi / bins - lo / bins;
  if (step > 0 && step < Infinity) return [lo, hi];
  const problem = `TensorFlow's step for it is ${step}, which must be positive and finite; leave compat out`;
  throw wrongRange(caller, "valueRange", range, problem);
}

/** @type {(caller: string, ...call: unknown[]) => Job<FixedWidth>} */
function readCall(caller, values, valueRange, nbins, options) {
  const given = readOptions(caller, options, OPTIONS);
  const { out } = given;
  const source = toSource(caller, "values", values);
  const pair = unlessTensor(caller, "valueRange", valueRange, "[2]", out);
  const ends = readRange(caller, "valueRange", pair);
  keepApart(caller, out, "valueRange", valueRange);
  const count = unlessTensor(caller, "nbins", nbins, "[]", out);
  const bins = readInteger(caller, "nbins", count, 1, MAX_BINS);
  const type = readIndexType(caller, "dtype", given.dtype);
  const missing = readMissing(caller, given.missing, "throw");
  const compat = !!readChoice(caller, "compat", given.compat, COMPAT, undefined);
  const range = compat ? tensorflowRange(caller, source.type, ends, bins) : ends;
  return new Job(FIXED_WIDTH, source, { range, bins, compat, type, out }, missing);
}

/** @type {(values: unknown, valueRange: unknown, nbins: unknown, options: unknown) => Job} */
export function fixedWidthJob(values, valueRange, nbins, options) {
  const job = readCall("histogramFixedWidth", values, valueRange, nbins, options);
  const { out, type, bins } = job.spec;
  if (out !== undefined) readOut(job.values.caller, out, type, bins, [job.values]);
  return job;
}

/**
 * Counts values in bins of equal width. Values beyond the range go in the first or last bin.
 * @example histogramFixedWidth([-1, 0, 1.5, 2, 5, 15], [0, 5], 5) // Int32Array [2, 1, 1, 0, 2]
 * @template {IndexType} [Out="int32"]
 * @param {Data} values
 * @param {Range | TensorArgument} valueRange
 * @param {number | TensorArgument} [nbins]
 * @param {FixedWidthOptions<Out>} [options]
 * @returns {IndexArray<Out>}
 */
export function histogramFixedWidth(values, valueRange, nbins = 100, options = undefined) {
  return fixedWidthJob(values, valueRange, nbins, options).run();
}

/**
 * Each value's bin in `histogramFixedWidth`, or -1 for a missing value that is skipped.
 * @example histogramFixedWidthBins([-1, 1.5, 15], [0, 5], 5) // Int32Array [0, 1, 4]
 * @template {Data} Values
 * @template {IndexType} [Out="int32"]
 * @param {Values} values
 * @param {Range | TensorArgument} valueRange
 * @param {number | TensorArgument} [nbins]
 * @param {FixedWidthOptions<Out>} [options]
 * @returns {PerValue<Values, IndexArray<Out>>}
 */
export function histogramFixedWidthBins(values, valueRange, nbins = 100, options = undefined) {
  const job = readCall("histogramFixedWidthBins", values, valueRange, nbins, options);
  return writingEach(job, job.spec.type, job.spec.out).run();
}
