import { readFlag, readInteger, readOptions } from "../core/arguments.js";
import { Tensor } from "../core/results.js";
import { decodeScalar } from "../core/scalars.js";
import { run } from "../core/run.js";
import { MISSING } from "../generated/interface.js";
import { sizeOf } from "../input/source.js";
import { requireRows, toSource } from "../input/to-source.js";
import { selectFromFew, selectFromRows } from "./selecting.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Data, NthOptions, NthResult } from "../types.js" */

const CALLER = "nthElement";
const OPTIONS = ["reverse"];

/** @typedef {{ table: Table, goal: { rank: number } }} Call */

/** @type {(input: unknown, n: unknown, options: unknown) => Call} */
function readCall(input, n, options) {
  const reverse = readFlag(CALLER, "reverse", readOptions(CALLER, options, OPTIONS).reverse, false);
  const source = requireRows(toSource(CALLER, "input", input));
  const { width } = source;
  if (typeof n === "number" && !(n < width)) {
    const fix =
      width > 0 ? `n must be an integer from 0 to ${width - 1}` : "input must not be empty";
    throw new RangeError(`${CALLER}: n is ${n}, but the rows have ${width} elements; ${fix}`);
  }
  const place = readInteger(CALLER, "n", n, 0, width - 1);
  const table = { values: source, missing: MISSING.throw_null };
  return { table, goal: { rank: reverse ? width - 1 - place : place } };
}

/** @type {(call: Call) => Program<any>} */
function* select({ table, goal }) {
  const source = table.values;
  const shape = source.shape.slice(0, -1);
  const data = yield* selectFromRows(table, sizeOf(shape), goal);
  return source.flat ? decodeScalar(source.type, data[0]) : new Tensor(source.type, data, shape);
}

/** @type {(input: unknown, n: unknown, options: unknown) => Program<any>} */
export const nthElementProgram = (input, n, options) => select(readCall(input, n, options));

/**
 * The n-th smallest value of each row, counted from 0. NaN is the largest.
 * @example nthElement([7, 1, 4], 0, { reverse: true }) // 7
 * @template {Data} Input
 * @param {Input} input
 * @param {number} n
 * @param {NthOptions} [options]
 * @returns {NthResult<Input>}
 */
export function nthElement(input, n, options) {
  const call = readCall(input, n, options);
  const found = call.table.values.flat ? selectFromFew(call.table, call.goal) : undefined;
  return found ?? run(select(call));
}
