// The arrays and tensors that calls give back: new ones, or the caller's own `out`.
import { arraysOf } from "../input/source.js";
import { lengthOf, overlaps, typedArrayName } from "./builtins.js";
import { decodeScalar, findType, TYPES } from "./dtype.js";
import { refusal, refuseDetached, wrongKind, wrongName } from "./errors.js";
import { outOfMemory } from "./limits.js";
/** @import { DataTypeName, TypedArray } from "../types.js" */
/** @import { ElementType } from "./dtype.js" */
/** @import { Job } from "./job.js" */
/** @import { Source } from "../input/source.js" */

/** A row-major result. */
export class Tensor {
  /**
   * @param {ElementType} type
   * @param {TypedArray} data
   * @param {readonly number[]} shape
   */
  constructor(type, data, shape) {
    this.data = data;
    this.shape = [...shape];
    /** @type {DataTypeName} */
    this.dtype = type.name;
  }

  /** Nested arrays of numbers or bigints; at rank 0, the scalar. */
  toArray() {
    const { data, shape, dtype } = this;
    let next = 0;
    /** @type {(axis: number) => unknown} */
    const nest = (axis) =>
      axis === shape.length
        ? decodeScalar(TYPES[dtype], data[next++])
        : Array.from({ length: shape[axis] }, () => nest(axis + 1));
    return nest(0);
  }
}

/**
 * @param {string} caller
 * @param {ElementType} type
 * @param {number} length
 * @returns {TypedArray}
 */
export function newResult(caller, type, length) {
  try {
    return new type.Array(length);
  } catch (cause) {
    throw outOfMemory(caller, length * type.size, "the engine refused a result so large", cause);
  }
}

/**
 * `out` if there is one, or else a new array.
 * @param {string} caller
 * @param {TypedArray | undefined} out
 * @param {ElementType} type
 * @param {number} length
 */
export function resultIn(caller, out, type, length) {
  if (!out) return newResult(caller, type, length);
  if (lengthOf(out) === length) return out;
  refuseDetached(caller, "out", out);
  const problem = `has ${lengthOf(out)} elements, but it must have the result's ${length}`;
  throw refusal({ caller, name: "out" }, problem);
}

/**
 * A result with an entry for each of the source's values, in its shape.
 * @param {Source} source
 * @param {ElementType} type
 * @param {TypedArray} data
 */
export const shapedLike = (source, type, data) =>
  source.flat ? data : new Tensor(type, data, source.shape);

/**
 * The type that counts or indices are asked for in.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function readIndexType(caller, name, value) {
  const type = value === undefined ? "int32" : findType(value)?.name;
  if (type === "int32" || type === "int64") return TYPES[type];
  throw wrongName(caller, name, type ?? value, '"int32" or "int64"');
}

/**
 * Checks `out` before any work is done.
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

/** @type {(job: Job, type: ElementType, out: unknown) => Job} Its result has an entry for each value. */
export function writingEach(job, type, out) {
  const { values, sorted } = job;
  const data = resultFor(values.caller, out, type, values.length, [values, sorted]);
  return job.writes(shapedLike(values, type, data), { data, type });
}
