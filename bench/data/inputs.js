/** @import { Input, NumberArray } from "../types.js" */
import { filled, normals } from "./random.js";

/** @type {Record<string, any>} */
const ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  uint64: BigUint64Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** The types that only a `dtype` beside the data can name, and their storage. */
const TAGGED = /** @type {Record<string, any>} */ ({
  float16: Uint16Array,
  bfloat16: Uint16Array,
  bool: Uint8Array,
  quint8: Uint8Array,
  qint8: Int8Array,
  quint16: Uint16Array,
  qint16: Int16Array,
  qint32: Int32Array,
});

export const REAL_TYPES = [...Object.keys(ARRAYS), ...Object.keys(TAGGED)];

/** @param {string} dtype */
export const isHalf = (dtype) => dtype.endsWith("float16");

/**
 * The value of every bit pattern of an 8- or 16-bit type.
 * @param {string} dtype
 * @returns {Float32Array}
 */
export function valuesByBits(dtype) {
  const Storage = ARRAYS[dtype] ?? TAGGED[dtype];
  const length = 256 ** Storage.BYTES_PER_ELEMENT;
  if (dtype === "bfloat16") {
    return new Float32Array(filled(new Uint32Array(length), (bits) => bits << 16).buffer);
  }
  if (dtype !== "float16") return new Float32Array(filled(new Storage(length), (bits) => bits));
  return filled(new Float32Array(length), (bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    if (exponent === 31 && fraction) return NaN;
    const finite = exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
    return (bits >> 15 ? -1 : 1) * (exponent === 31 ? Infinity : finite);
  });
}

/**
 * Cuts float32 values down to a 16-bit float's bits.
 * @param {Float32Array} floats
 * @param {string} dtype
 */
function toHalves(floats, dtype) {
  const words = new Uint32Array(floats.buffer);
  return filled(new Uint16Array(words.length), (i) => {
    if (dtype === "bfloat16") return words[i] >>> 16;
    const magnitude = ((words[i] & 0x7fffffff) >>> 13) - ((127 - 15) << 10);
    return ((words[i] >>> 31) << 15) | Math.max(magnitude, 0);
  });
}

/**
 * @param {string} dtype
 * @param {NumberArray} values  They must fit the type.
 * @returns {Input}
 */
export function inputOf(dtype, values) {
  const Storage = ARRAYS[dtype] ?? TAGGED[dtype];
  let [stored, numbers] = /** @type {[any, NumberArray]} */ ([values, values]);
  if (isHalf(dtype)) {
    const decoded = valuesByBits(dtype);
    stored = toHalves(new Float32Array(values), dtype);
    numbers = filled(new Float32Array(values.length), (i) => decoded[stored[i]]);
  } else if (dtype.endsWith("int64")) {
    stored = new Storage(values.length);
    for (let i = 0; i < values.length; i++) stored[i] = BigInt(values[i]);
  } else if (!(values instanceof Storage)) {
    numbers = stored = new Storage(values);
  }
  return { dtype, stored, numbers, data: dtype in TAGGED ? { data: stored, dtype } : stored };
}

/**
 * Normally distributed values. Integers spread over their type's range, or over 41 bits of it.
 * @param {string} dtype
 * @param {number} length
 */
export function normalInput(dtype, length, seed = 1) {
  const normal = normals(seed);
  const Storage = ARRAYS[dtype] ?? TAGGED[dtype];
  const wide = isHalf(dtype) || dtype.endsWith("int64");
  const values = new (wide ? Float64Array : Storage)(length);
  if (dtype.includes("float")) return inputOf(dtype, filled(values, normal));
  const half = dtype === "bool" ? 1 : 2 ** Math.min(8 * Storage.BYTES_PER_ELEMENT - 1, 40);
  const centre = dtype === "bool" || dtype.includes("uint") ? half : 0;
  filled(values, () => Math.floor(centre + half * Math.max(-1, Math.min(normal() / 5, 0.999))));
  return inputOf(dtype, values);
}

/**
 * Whole-numbered ends that hold every value, since some peers drop outliers and others clamp them.
 * @param {Input} input
 * @returns {[number, number]}
 */
export function coveringRange({ numbers }) {
  let [lo, hi] = [Infinity, -Infinity];
  for (let i = 0; i < numbers.length; i++) {
    if (numbers[i] < lo) lo = numbers[i];
    if (numbers[i] > hi) hi = numbers[i];
  }
  return [Math.floor(lo), Math.floor(hi) + 1];
}

/** @param {Input} input */
export const ascending = ({ dtype, numbers }) => inputOf(dtype, numbers.slice().sort());

/**
 * The same values in a SharedArrayBuffer.
 * @param {Input} input
 */
export function shared({ dtype, stored }) {
  const copy = new ARRAYS[dtype](new SharedArrayBuffer(stored.byteLength));
  copy.set(stored);
  return inputOf(dtype, copy);
}

/**
 * The same values in a plain array.
 * @param {Input} input
 * @returns {Input}
 */
export function plain({ dtype, numbers }) {
  // Pushing keeps the array packed, which is the loop's best case.
  const array = [];
  for (let i = 0; i < numbers.length; i++) array.push(numbers[i]);
  return { dtype, numbers, data: array, stored: array };
}
