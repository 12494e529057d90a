import { lengthOf, typedArrayName, viewOf } from "../core/builtins.js";
import { ARRAY_TYPES } from "../core/dtype.js";
import { lostMemory, refuseDetached } from "../core/errors.js";
import { decodeScalar } from "../core/scalars.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Source } from "./source.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { ElementType } from "../core/dtype.js" */

/** Consecutive elements of a typed array. */
export class TypedReader {
  /**
   * @param {ElementType} type
   * @param {TypedArray} array Holds the type's bits.
   * @param {number} [offset]
   * @param {Argument} [argument] If the array is the user's.
   */
  constructor(type, array, offset = 0, argument = undefined) {
    this.type = type;
    this.array = array;
    this.offset = offset;
    this.argument = argument;
  }

  /** @param {number} index */
  at(index) {
    const stored = this.array[this.offset + index];
    if (stored === undefined) throw lostMemory(this.argument);
    return decodeScalar(this.type, stored);
  }

  /**
   * @param {Chunk} chunk
   * @param {number} at
   * @param {number} start
   * @param {number} count
   */
  read(chunk, at, start, count) {
    const { type, array } = this;
    const length = lengthOf(array);
    if (this.offset + start + count > length) throw lostMemory(this.argument);
    // Making a view costs more than copying a few elements.
    const part = count === length ? array : viewOf(type.Array, array, this.offset + start, count);
    chunk.workspace.view(type).set(/** @type {any} */ (part), chunk.pointer / type.size + at);
  }
}

/**
 * The typed array that is the whole of a source, if there is one.
 * @param {Source} source
 */
export const wholeArrayOf = ({ reader, length }) =>
  reader instanceof TypedReader &&
  reader.offset === 0 &&
  lengthOf(reader.array) === length &&
  reader.array;

/**
 * The same, if its elements need no decoding.
 * @param {Source} source
 */
export const numbersOf = (source) => source.type.size > 2 && wholeArrayOf(source);

/**
 * A reader of the value as its own type, if it is a typed array.
 * @param {Argument} argument
 * @param {unknown} value
 */
export function typedReaderOf(argument, value) {
  const type = ARRAY_TYPES.get(/** @type {string} */ (typedArrayName(value)));
  if (!type) return undefined;
  const array = /** @type {TypedArray} */ (value);
  const length = lengthOf(array);
  if (length === 0) refuseDetached(argument.caller, argument.name, array);
  const bits = type.half ? viewOf(Uint16Array, array, 0, length) : array;
  return new TypedReader(type, bits, 0, argument);
}
