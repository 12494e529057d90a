// Exact rational arithmetic, for bin edges. A fraction is [numerator, positive denominator].
import { TYPES } from "./types.js";

/** The exact value of a finite number or a bigint. */
export function fraction(x) {
  if (typeof x === "bigint") return [x, 1n];
  let shift = 0n;
  for (; !Number.isInteger(x); x *= 2 ** 16) shift += 16n;
  return [BigInt(x), 1n << shift];
}

/** The exact value of a decimal text such as "1.5e-7". */
export function decimalFraction(text) {
  const [, whole, decimals = "", exponent = "0"] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(text);
  const power = BigInt(Number(exponent) - decimals.length);
  const digits = BigInt(whole + decimals);
  return power < 0n ? [digits, 10n ** -power] : [digits * 10n ** power, 1n];
}

export const minus = ([a, b], [c, d]) => [a * d - c * b, b * d];
export const over = ([a, b], [c, d]) => [a * d, b * c];
export const floor = ([a, b]) => a / b - (a % b < 0n ? 1n : 0n);
export const ceil = ([a, b]) => -floor([-a, b]);

/** lo + k (hi - lo) / count */
export function partWay([a, b], [c, d], k, count) {
  return [a * d * BigInt(count - k) + c * b * BigInt(k), b * d * BigInt(count)];
}

/** The float32 or float64 nearest to a fraction, ties to even. */
export function nearestFloat(dtype, [a, b]) {
  if (a <= 0n) return a ? -nearestFloat(dtype, [-a, b]) : 0;
  const { digits, tiny, max } = TYPES[dtype];
  const inUnits = (e) => (e < 0 ? [a << BigInt(-e), b] : [a, b << BigInt(e)]);
  let exponent = a.toString(2).length - b.toString(2).length - digits;
  if (floor(inUnits(exponent)) >> BigInt(digits)) exponent++;
  exponent = Math.max(exponent, Math.log2(tiny));
  const [top, bottom] = inUnits(exponent);
  const [units, excess] = [top / bottom, 2n * (top % bottom) - bottom];
  const rounded = Number(units + (excess > 0n ? 1n : excess === 0n ? units % 2n : 0n));
  const result = rounded * 2 ** exponent;
  return result > max ? Infinity : result;
}
