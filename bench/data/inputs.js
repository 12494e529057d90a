/** @import { Input, NumberArray } from "../types.js" */
import { cast, flat, isHalf, pack, Random, times, TYPES, unpack } from "./support.js";

/**
 * @template {{ length: number, [index: number]: number }} T
 * @param {T} array
 * @param {(index: number, random: Random) => number} valueAt
 */
export function filled(array, valueAt, seed = 1) {
  const random = new Random(seed);
  for (let i = 0; i < array.length; i++) array[i] = valueAt(i, random);
  return array;
}

/** @type {(length: number, distinct: number, seed?: number) => Int32Array} */
export const randomKeys = (length, distinct, seed) =>
  filled(new Int32Array(length), (_, random) => random.below(distinct), seed);

/** @type {(length: number, seed?: number) => Float64Array} From 0 to 1. */
export const fractions = (length, seed) =>
  filled(new Float64Array(length), (_, random) => random.float(), seed);

/** @type {(values: NumberArray, length: number) => NumberArray[]} */
export const chunksOf = (values, length) =>
  times(Math.ceil(values.length / length), (i) => values.subarray(i * length, (i + 1) * length));

/** @param {string} dtype Of 8 or 16 bits. */
export function valuesByBits(dtype) {
  const { Storage } = TYPES[dtype];
  const everyPattern = filled(new Storage(256 ** Storage.BYTES_PER_ELEMENT), (bits) => bits);
  return Float32Array.from(unpack(dtype, everyPattern));
}

/**
 * @param {string} dtype
 * @param {NumberArray} values  They must fit the type.
 * @returns {Input}
 */
export function inputOf(dtype, values) {
  const { Storage } = TYPES[dtype];
  let [stored, numbers] = /** @type {[any, NumberArray]} */ ([values, values]);
  if (isHalf(dtype)) {
    numbers = filled(new Float32Array(values.length), (i) => cast(dtype, values[i]));
    stored = pack(dtype, numbers);
  } else if (dtype.endsWith("int64")) {
    stored = new Storage(values.length);
    for (let i = 0; i < values.length; i++) stored[i] = BigInt(values[i]);
  } else if (!(values instanceof Storage)) {
    numbers = stored = new Storage(values);
  }
  return { dtype, stored, numbers, data: flat(dtype, stored) };
}

/**
 * Normally distributed values. Integers spread over their type's range, or over 41 bits of it.
 * @param {string} dtype
 * @param {number} length
 */
export function normalInput(dtype, length, seed = 1) {
  const { Storage, isFloat } = TYPES[dtype];
  const values = new (isHalf(dtype) || dtype.endsWith("int64") ? Float64Array : Storage)(length);
  const half = dtype === "bool" ? 1 : 2 ** Math.min(8 * Storage.BYTES_PER_ELEMENT - 1, 40);
  const centre = dtype === "bool" || dtype.includes("uint") ? half : 0;
  /** @param {number} x */
  const whole = (x) => Math.floor(centre + half * Math.max(-1, Math.min(x / 5, 0.999)));
  filled(values, (_, random) => (isFloat ? random.normal() : whole(random.normal())), seed);
  return inputOf(dtype, values);
}

/** @param {Input} input */
export const ascending = ({ dtype, numbers }) => inputOf(dtype, numbers.slice().sort());

/** @type {(input: Input) => Input} The same values in a plain array. */
export function plain({ dtype, numbers }) {
  // `times` pushes, which keeps the array packed: the loop's best case.
  const array = times(numbers.length, (i) => numbers[i]);
  return { dtype, numbers, data: array, stored: array };
}
