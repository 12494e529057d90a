// Data of any form, as the rest of the library sees it.
import { lengthOf, viewOf } from "../core/builtins.js";
import { typeOfArray } from "../core/dtype.js";
import { elementOf, refusal, refuseDetached, shapeText } from "../core/errors.js";
import { MAX_ELEMENTS, MAX_RANK } from "../core/limits.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Joined, Reader } from "./reader.js" */

/** An argument's elements, in row-major order. */
export class Source {
  /**
   * @param {Argument} argument
   * @param {ElementType} type
   * @param {Reader} reader
   * @param {number} length
   * @param {readonly number[]} [dimensions] Flat data has none.
   * @param {number} [origin] Where a slice starts in the reader. Its dimensions are the whole's.
   */
  constructor({ caller, name }, type, reader, length, dimensions, origin = 0) {
    this.caller = caller;
    this.name = name;
    this.type = type;
    this.reader = reader;
    this.length = length;
    this.dimensions = dimensions;
    this.origin = origin;
  }

  get flat() {
    return this.dimensions === undefined;
  }

  /** @returns {readonly number[]} */
  get shape() {
    return this.dimensions ?? [this.length];
  }

  /** The length of a row along the last dimension. */
  get width() {
    return this.dimensions ? (this.dimensions.at(-1) ?? 1) : this.length;
  }

  /** @type {(start: number, length: number) => Source} */
  slice(start, length) {
    return new Source(this, this.type, this.reader, length, this.dimensions, this.origin + start);
  }

  /**
   * @param {number} index From the start of the whole.
   * @param {string} problem
   */
  badElement(index, problem) {
    return refusal(elementOf(this, this.shape, index), problem);
  }
}

/**
 * Undefined for anything but a typed array.
 * @type {(argument: Argument, value: any) => (Source & { reader: TypedArray }) | undefined}
 */
export function fromTypedArray(argument, value) {
  const type = typeOfArray(value);
  if (!type) return undefined;
  const length = lengthOf(value);
  if (length === 0) refuseDetached(argument.caller, argument.name, value);
  if (length > MAX_ELEMENTS) checkedSize(argument, [length]);
  const bits = type.half ? viewOf(Uint16Array, value, 0, length) : value;
  return /** @type {any} */ (new Source(argument, type, bits, length));
}

/** @type {Reader} */
export const NULLS = { kind: "nulls" };

/**
 * Several readers, end to end.
 * @type {(parts: Reader[], lengthOfPart: (index: number) => number) => Joined}
 */
export function joined(parts, lengthOfPart) {
  const starts = new Array(parts.length + 1).fill(0);
  for (let i = 0; i < parts.length; i++) starts[i + 1] = starts[i] + lengthOfPart(i);
  return { kind: "joined", parts, starts };
}

/** @type {(base: Reader, bits: Uint8Array | undefined, offset?: number) => Reader} */
export const nullable = (base, bits, offset = 0) =>
  bits ? { kind: "nullable", base, bits, offset } : base;

/**
 * The typed arrays that a reader reads.
 * @type {(reader: any) => any[]}
 */
export function arraysOf(reader) {
  if (ArrayBuffer.isView(reader)) return [reader];
  const inner = reader.arrays?.() ?? reader.parts ?? [reader.base, reader.bits, reader.codes];
  return inner.filter(Boolean).flatMap(arraysOf);
}

/** @param {readonly number[]} shape */
export const sizeOf = (shape) => shape.reduce((size, length) => (length ? size * length : 0), 1);

/**
 * Checks a shape against the limits, and gives its number of elements.
 * @param {Argument} argument
 * @param {readonly number[]} shape
 */
export function checkedSize(argument, shape) {
  if (shape.length > MAX_RANK) {
    const cause = `has more than ${MAX_RANK} dimensions or contains itself`;
    throw refusal(argument, `${cause}, but its rank must be at most ${MAX_RANK}`);
  }
  const size = sizeOf(shape);
  if (size <= MAX_ELEMENTS) return size;
  const limit = "one call takes at most 2^33 elements";
  throw refusal(argument, `has shape ${shapeText(shape)}, but ${limit}; pass it in parts`);
}

/** @type {(length: number) => Uint8Array} A bitmap with no nulls. */
export const allValid = (length) => new Uint8Array(Math.ceil(length / 8)).fill(255);

/** @type {(bits: Uint8Array, index: number) => unknown} */
export const markNull = (bits, index) => (bits[index >>> 3] &= ~(1 << (index & 7)));
