// Exact rational arithmetic, for bin edges. A fraction is [numerator, positive denominator].
import { times } from "./random.js";
import { cast, TYPES } from "./types.js";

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

/** The shortest decimal that rounds to a finite value of the type, as text. */
export function shortestDecimal(dtype, x) {
  if (dtype === "float64") return String(x);
  return times(9, (digits) => x.toPrecision(digits + 1)).find(
    (text) => cast(dtype, Number(text)) === x,
  );
}

export const minus = ([a, b], [c, d]) => [a * d - c * b, b * d];
export const over = ([a, b], [c, d]) => [a * d, b * c];
export const floor = ([a, b]) => a / b - (a % b < 0n ? 1n : 0n);
export const ceil = ([a, b]) => -floor([-a, b]);

/** lo + k (hi - lo) / count */
function partWay([a, b], [c, d], k, count) {
  return [a * d * BigInt(count - k) + c * b * BigInt(k), b * d * BigInt(count)];
}

/** The decimals that some ends stand for, if they are short. `written` is their float type. */
export function shortDecimals(range, written = "float64") {
  const decimals = range.map((end) => decimalFraction(shortestDecimal(written, end)));
  const limit = written === "float64" ? 10n ** 8n : 10n ** 6n;
  const isShortAt = (scale) =>
    decimals.every(([a, b]) => (a * scale) % b === 0n && (a < 0n ? -a : a) * scale < limit * b);
  return times(13, (places) => 10n ** BigInt(places)).some(isShortAt) ? decimals : undefined;
}

/** The exact edges of equal bins. Ends that are no short decimals are the binary numbers given. */
export function equalSteps(range, bins, written = "float64") {
  const [lo, hi] = shortDecimals(range, written) ?? range.map(fraction);
  return times(bins + 1, (k) => partWay(lo, hi, k, bins));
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
