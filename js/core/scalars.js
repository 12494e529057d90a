import { TYPES } from "./dtype.js";
/** @import { ElementType } from "./dtype.js" */

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** @param {number} bits */
function decodeFloat16(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (fraction + 1024) * (1 << (exponent - 1)) : fraction)) / 0x1000000;
}

/**
 * The value that a stored element stands for.
 * @param {ElementType} type
 * @param {number | bigint} stored
 */
export function decodeScalar(type, stored) {
  if (type === TYPES.bool) return stored ? 1 : 0;
  if (!type.half) return stored;
  if (type === TYPES.float16) return decodeFloat16(Number(stored));
  singleBits[0] = Number(stored) << 16;
  return single[0];
}

/**
 * What a number or a bigint has beyond its nearest double. C takes an exact bound as those two.
 * @param {number | bigint} bound
 */
export function restOf(bound) {
  if (typeof bound === "number") return 0;
  const nearest = Number(bound);
  return Number.isFinite(nearest) ? Number(bound - BigInt(nearest)) : -Math.sign(nearest);
}
