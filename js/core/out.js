// The option `out`: the caller's own array for a result.
import { overlaps, typedArrayName } from "./builtins.js";
import { wrongKind } from "./errors.js";
import { newResult, resultIn } from "./results.js";
import { arraysOf } from "../input/source.js";
/** @import { ElementType } from "./dtype.js" */
/** @import { Source } from "../input/source.js" */
/** @import { TypedArray } from "../types.js" */

/**
 * Checks the option before any work is done.
 * @param {string} caller
 * @param {any} out
 * @param {ElementType} type The result's.
 * @param {number | undefined} length The result's, unless only the work can tell it.
 * @param {readonly (Source | undefined)[]} inputs
 * @param {Source} [replaced] The input whose very array `out` may be.
 * @returns {TypedArray | undefined}
 */
export function readOut(caller, out, type, length, inputs, replaced) {
  if (out === undefined) return undefined;
  const replaces = replaced?.type.Array === type.Array && replaced.reader === out;
  if (!replaces && typedArrayName(out) !== type.Array.name) {
    throw wrongKind(caller, "out", out, `of the result's class, ${type.Array.name}`);
  }
  for (const input of inputs) {
    if (!input || (replaces && input === replaced)) continue;
    for (const array of arraysOf(input.reader)) keepApart(caller, out, input.name, array);
  }
  return length === undefined ? out : resultIn(caller, out, type, length);
}

/**
 * Refuses an `out` that would overwrite an argument. Only typed arrays can overlap.
 * @param {string} caller
 * @param {any} out
 * @param {string} name
 * @param {any} argument
 */
export function keepApart(caller, out, name, argument) {
  if (typedArrayName(out) && typedArrayName(argument) && overlaps(argument, out)) {
    throw new RangeError(`${caller}: out shares memory with ${name}; pass a separate array`);
  }
}

/**
 * `out` once it is checked, or else a new array.
 * @param {string} caller
 * @param {unknown} out
 * @param {ElementType} type
 * @param {number} length
 * @param {readonly (Source | undefined)[]} inputs
 * @param {Source} [replaced]
 */
export const resultFor = (caller, out, type, length, inputs, replaced) =>
  readOut(caller, out, type, length, inputs, replaced) ?? newResult(caller, type, length);

/**
 * For a search of a single value, whose result is no array.
 * @param {string} caller
 * @param {unknown} out
 */
export function refuseOut(caller, out) {
  if (out !== undefined) throw wrongKind(caller, "out", out, "left out for a single value");
}
