// Edges at round decimals. The arithmetic is on decimal digits, so 0.1 + 0.2 never arises.
/** @import { Closed } from "../types.js" */
/** @import { Rounding } from "./linear.js" */

/**
 * The shortest decimal that rounds to the value, as whole * 10^exponent.
 * @param {number} value
 * @param {Rounding} rounding
 */
function shortestDecimal(value, rounding) {
  let text = value.toExponential();
  for (let digits = 8; digits >= 0; digits--) {
    if (rounding(Number(value.toExponential(digits))) === value) text = value.toExponential(digits);
  }
  const [mantissa, exponent] = text.split("e");
  const [units, decimals = ""] = mantissa.split(".");
  return { whole: BigInt(units + decimals), exponent: Number(exponent) - decimals.length };
}

/**
 * @param {bigint} dividend
 * @param {bigint} divisor Positive.
 */
const floorDivide = (dividend, divisor) =>
  (dividend - (dividend < 0n ? divisor - 1n : 0n)) / divisor;

// A step is at least 2^-24 of the ends' last digit.
const SPARE_DIGITS = 8;

/**
 * The edges are (first + k) * factor * 10^exponent, for k from 0 to `count`.
 * @param {number} lo
 * @param {number} hi
 * @param {number} bins
 * @param {Rounding} rounding Of the type that the ends came from.
 */
export function niceSteps(lo, hi, bins, rounding) {
  const ends = [shortestDecimal(lo, rounding), shortestDecimal(hi, rounding)];
  const unit = Math.min(ends[0].exponent, ends[1].exponent) - SPARE_DIGITS;
  const [low, high] = ends.map(({ whole, exponent }) => whole * 10n ** BigInt(exponent - unit));
  const least = -floorDivide(low - high, BigInt(bins));
  const digits = least.toString().length - 1;
  const ten = 10n ** BigInt(digits);
  const factor = [1n, 2n, 5n].find((each) => each * ten >= least) ?? 10n;
  const first = floorDivide(low, factor * ten);
  const count = Number(-floorDivide(-high, factor * ten) - first);
  return { first, count, factor, exponent: unit + digits };
}

/**
 * Gives up, with false, at an edge that does not rise.
 * @param {Float64Array} edges
 * @param {ReturnType<typeof niceSteps>} steps
 * @param {Rounding} final
 */
export function fillNice(edges, { first, factor, exponent }, final) {
  const start = Number(first * factor);
  const step = Number(factor);
  // One operation on exact operands rounds as parsing the decimal would, and is far faster.
  const exact = Math.abs(exponent) <= 22 && Math.abs(start) + step * edges.length < 2 ** 53;
  const ten = Number(`1e${Math.abs(exponent)}`);
  for (let k = 0; k < edges.length; k++) {
    const digits = start + k * step;
    const edge = !exact
      ? Number(`${(first + BigInt(k)) * factor}e${exponent}`)
      : exponent < 0
        ? digits / ten
        : digits * ten;
    edges[k] = final(Math.max(-Number.MAX_VALUE, Math.min(edge, Number.MAX_VALUE)));
    if (k > 0 && !(edges[k] > edges[k - 1])) return false;
  }
  return true;
}

/**
 * Adds a step if the values reach the outer edge that the bins do not hold.
 * @param {Float64Array} edges
 * @param {ReturnType<typeof niceSteps>} steps
 * @param {Rounding} final
 * @param {(number | bigint)[]} extent
 * @param {Closed | undefined} closed
 */
export function withRoomForEnds(edges, steps, final, [least, most], closed) {
  const upward = closed === "left";
  const open = edges[upward ? steps.count : 0];
  if (!closed || (upward ? most < open : least > open)) return edges;
  const added = new Float64Array(1);
  fillNice(added, { ...steps, first: steps.first + BigInt(upward ? steps.count + 1 : -1) }, final);
  // Nothing finite lies past the largest float.
  if (added[0] === open) added[0] = upward ? Infinity : -Infinity;
  const longer = new Float64Array(edges.length + 1);
  longer.set(edges, upward ? 0 : 1);
  longer.set(added, upward ? edges.length : 0);
  return longer;
}
