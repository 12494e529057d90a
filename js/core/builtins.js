// Facts about built-in objects that hold for other realms and for subclasses that override things.
/** @import { TypedArray } from "../types.js" */

const typedPrototype = Object.getPrototypeOf(Int8Array.prototype);

/** @param {PropertyKey} key */
const getter = (key) =>
  /** @type {() => any} */ (Object.getOwnPropertyDescriptor(typedPrototype, key)?.get);

const getTag = getter(Symbol.toStringTag);
const getLength = getter("length");
const getBuffer = getter("buffer");
const getByteOffset = getter("byteOffset");
const getByteLength = getter("byteLength");

/**
 * "Float32Array" and so on, or undefined for anything but a typed array.
 * @param {unknown} value
 * @returns {string | undefined}
 */
export const typedArrayName = (value) => getTag.call(value);

/**
 * @param {TypedArray} array
 * @returns {number}
 */
export const lengthOf = (array) => getLength.call(array);

/**
 * The length of an array or a typed array, or undefined for anything else.
 * @type {(value: any) => number | undefined}
 */
export const listLength = (value) =>
  Array.isArray(value) ? value.length : typedArrayName(value) ? lengthOf(value) : undefined;

/**
 * Whether the buffer is gone, or has shrunk past the view. Either makes the array look empty.
 * @param {TypedArray} array
 */
export function isDetached(array) {
  try {
    typedPrototype.at.call(array, 0);
    return false;
  } catch {
    return true;
  }
}

/**
 * Part of an array's memory, read as `View`, whose elements have the same size.
 * @template {TypedArray} Result
 * @param {{ new (buffer: ArrayBuffer, byteOffset: number, length: number): Result, BYTES_PER_ELEMENT: number }} View
 * @param {TypedArray} array
 * @param {number} start
 * @param {number} count
 */
export function viewOf(View, array, start, count) {
  const byteOffset = getByteOffset.call(array) + start * View.BYTES_PER_ELEMENT;
  return new View(getBuffer.call(array), byteOffset, count);
}

/**
 * Whether two arrays have a byte in common.
 * @param {TypedArray} a
 * @param {TypedArray} b
 */
export function overlaps(a, b) {
  if (getBuffer.call(a) !== getBuffer.call(b)) return false;
  const [from, to] = [getByteOffset.call(a), getByteOffset.call(b)];
  return Math.max(from, to) < Math.min(from + getByteLength.call(a), to + getByteLength.call(b));
}

/**
 * A Date's milliseconds, or undefined for anything else.
 * @param {unknown} value
 */
export function timeOf(value) {
  if (typeof value !== "object" || value === null) return undefined;
  try {
    return Date.prototype.getTime.call(value);
  } catch {
    return undefined;
  }
}
