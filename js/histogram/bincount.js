import { readInteger, readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { MAX_BINS } from "../generated/interface.js";
import { br_bincount } from "../generated/wasm.js";
import { toSource } from "../input/to-source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { BincountOptions, Data } from "../types.js" */

const CALLER = "bincount";
const OPTIONS = ["minLength", "weights", "mask", "missing"];

/** @type {Operation<number>} */
const BINCOUNT = {
  start: ({ link, call }, { spec: minLength }) => link(br_bincount)(call, minLength),
  finish: (workspace, results) => workspace.copyArray(results),
};

/** @type {(values: unknown, options: unknown) => Job} */
export function bincountJob(values, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { minLength = 0 } = given;
  const least = readInteger(CALLER, "minLength", minLength, 0, MAX_BINS);
  return new Job(BINCOUNT, toSource(CALLER, "values", values), least).filter(given);
}

/**
 * How often each whole number from 0 up occurs, or the sum of its weights.
 * @example bincount([0, 1, 1, 3]) // Float64Array [1, 2, 0, 1]
 * @param {Data} values
 * @param {BincountOptions} [options]
 * @returns {Float64Array}
 */
export function bincount(values, options) {
  return bincountJob(values, options).run();
}
