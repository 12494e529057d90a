// Where a quantile lies among sorted values, by Hyndman and Fan's definitions in exact arithmetic.
import { decimalFraction, floor, fraction, nearestFloat } from "./exact.js";

/** Each method's alpha and beta, in 24ths. The others start from linear's, which are 1. */
const PLOTTING_POSITIONS = {
  inverted_cdf: [0n, 24n],
  averaged_inverted_cdf: [0n, 24n],
  closest_observation: [0n, 24n],
  interpolated_inverted_cdf: [0n, 24n],
  hazen: [12n, 12n],
  weibull: [0n, 0n],
  median_unbiased: [8n, 8n],
  normal_unbiased: [9n, 9n],
};

/** The weight of the upper value, for the methods that do not interpolate. */
const ROUNDINGS = {
  inverted_cdf: (part) => (part > 0 ? 1 : 0),
  averaged_inverted_cdf: (part) => (part > 0 ? 1 : 0.5),
  closest_observation: (part, low) => (part > 0.5 || (part === 0.5 && low % 2 === 0) ? 1 : 0),
  lower: () => 0,
  higher: (part) => (part > 0 ? 1 : 0),
  midpoint: (part) => (part > 0 ? 0.5 : 0),
  nearest: (part, low) => (part > 0.5 || (part === 0.5 && low % 2 !== 0) ? 1 : 0),
};

/** The place among n values, from 0, as a fraction. */
function placeOf(n, q, method) {
  const written = decimalFraction(String(q));
  const [top, bottom] = written[1] <= 10n ** 15n ? written : fraction(q);
  const [alpha, beta] = PLOTTING_POSITIONS[method] ?? [24n, 24n];
  const unit = 24n * bottom;
  let place = (24n * BigInt(n) + 24n - alpha - beta) * top + (alpha - 24n) * bottom;
  // A q of more than nine places may have been computed, and so be a few ulps off.
  if (written[1] > 10n ** 9n) {
    const half = floor([4n * place + unit, 2n * unit]) * (unit / 2n);
    const distance = Math.abs(nearestFloat("float64", [place - half, unit]));
    if (distance <= Math.min(4 * Number.EPSILON * n * q, 2 ** -10)) place = half;
  }
  return [place, unit];
}

export function isWholeOrHalf(n, q, method) {
  const [place, unit] = placeOf(n, q, method);
  return (2n * place) % unit === 0n;
}

function workOut(n, q, method) {
  const [place, unit] = placeOf(n, q, method);
  const whole = floor([place, unit]);
  const [low, part] = [Number(whole), nearestFloat("float64", [place - whole * unit, unit])];
  const weight = ROUNDINGS[method]?.(part, low) ?? part;
  if (low < 0 || low >= n - 1) return { low: low < 0 ? 0 : n - 1, weight: 0 };
  return weight === 1 ? { low: low + 1, weight: 0 } : { low, weight };
}

let latest = {};

/** The rank from 0 of the value at or below the quantile, and the weight of the next value. */
export function quantileRank(n, q, method) {
  // Rows and windows ask the same many times over.
  if (latest.n !== n || latest.q !== q || latest.method !== method) {
    latest = { n, q, method, rank: workOut(n, q, method) };
  }
  return latest.rank;
}
