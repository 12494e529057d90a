// What calls give back: typed arrays, scalars and tensors.
import { lengthOf } from "./builtins.js";
import { refuseDetached } from "./errors.js";
import { outOfMemory } from "./limits.js";
import { decodeScalar, TYPES } from "./dtype.js";
/** @import { DataTypeName, TypedArray } from "../types.js" */
/** @import { ElementType } from "./dtype.js" */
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
  throw new RangeError(
    `${caller}: out has ${lengthOf(out)} elements, but it must have the result's ${length}`,
  );
}

/**
 * A result with an entry for each of the source's values, in its shape.
 * @param {Source} source
 * @param {ElementType} type
 * @param {TypedArray} data
 */
export const shapedLike = (source, type, data) =>
  source.flat ? data : new Tensor(type, data, source.shape);

/** @param {boolean} wide */
export const indexType = (wide) => (wide ? TYPES.int64 : TYPES.int32);
