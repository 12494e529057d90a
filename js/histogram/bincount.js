import { readInteger, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { MAX_BINS } from "../core/limits.js";
import { perform } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
/** @import { Program, Reduction, Task } from "../core/tasks.js" */
/** @import { BincountOptions, Data, TypedArray } from "../types.js" */

const CALLER = "bincount";
const OPTIONS = ["minLength", "weights", "mask", "missing"];

/** @type {Reduction<number, TypedArray>} */
const BINCOUNT = {
  name: "bincount",
  begin: ({ kernels, arena }, { values, weights }, minLength) =>
    kernels.br_begin_bincount(arena, values.type.code, minLength, !!weights, values.length),
  finish: (workspace, results) => workspace.copyArray(TYPES.float64, results),
};

/** @type {(values: unknown, options: unknown) => Task} */
function bincountTask(values, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { minLength = 0 } = given;
  const least = readInteger(CALLER, "minLength", minLength, 0, MAX_BINS);
  return reduce(BINCOUNT, toTable(toSource(CALLER, "values", values), given), least);
}

/** @type {(values: unknown, options: unknown) => Program<Float64Array>} */
export function* bincountProgram(values, options) {
  return yield bincountTask(values, options);
}

/**
 * How often each whole number from 0 up occurs, or the sum of its weights.
 * @example bincount([0, 1, 1, 3]) // Float64Array [1, 2, 0, 1]
 * @param {Data} values
 * @param {BincountOptions} [options]
 * @returns {Float64Array}
 */
export function bincount(values, options) {
  return perform(bincountTask(values, options));
}
