import { readFlag, readInteger, readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { newResult, Tensor } from "../core/results.js";
import { MISSING } from "../generated/interface.js";
import { br_nth_element } from "../generated/wasm.js";
import { sizeOf } from "../input/source.js";
import { unlessTensor } from "../input/tensor-argument.js";
import { requireRows, toSource } from "../input/to-source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, NthOptions, NthResult, TensorArgument } from "../types.js" */

const CALLER = "nthElement";
const OPTIONS = ["reverse"];

/** @type {Operation<number>} */
export const NTH_ELEMENT = {
  start: ({ link, call }, { rows, spec: rank }) => link(br_nth_element)(call, rows, rank),
  finish: (workspace, results, { values }) =>
    workspace.scalarAt(values.type, workspace.dataOf(results)),
};

/** @type {(input: unknown, n: unknown, options: unknown) => Job} */
export function nthElementJob(input, given, options) {
  const reverse = readFlag(CALLER, "reverse", readOptions(CALLER, options, OPTIONS).reverse, false);
  const source = requireRows(toSource(CALLER, "input", input));
  const { width, type } = source;
  const n = unlessTensor(CALLER, "n", given, "[]");
  if (typeof n === "number" && !(n < width)) {
    const fix = width ? `n must be an integer from 0 to ${width - 1}` : "input must not be empty";
    throw new RangeError(`${CALLER}: n is ${n}, but the rows have ${width} elements; ${fix}`);
  }
  const place = readInteger(CALLER, "n", n, 0, width - 1);
  const job = new Job(NTH_ELEMENT, source, reverse ? width - 1 - place : place, MISSING.throw_null);
  if (source.flat) return job;
  const shape = source.shape.slice(0, -1);
  const data = newResult(CALLER, type, (job.rows = sizeOf(shape)));
  return job.writes(new Tensor(type, data, shape), { data, type });
}

/**
 * The n-th smallest value of each row, counted from 0. NaN is the largest.
 * @example nthElement([7, 1, 4], 0, { reverse: true }) // 7
 * @template {Data} Input
 * @param {Input} input
 * @param {number | TensorArgument} n
 * @param {NthOptions} [options]
 * @returns {NthResult<Input>}
 */
export function nthElement(input, n, options) {
  return nthElementJob(input, n, options).run();
}
