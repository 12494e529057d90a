/** @import { NumberArray } from "../types.js" */
import { fixedWidthEdges, quantileRank, tally } from "../data/support.js";

/** Peers may interpolate in float32, or in another order. */
export const PEER_TOLERANCE = 1e-6;

/** @type {(condition: boolean, complaint: string) => void} */
export function expect(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

/**
 * Puts off an oracle's work until some contender is checked against it.
 * @template T
 * @param {() => T} compute
 * @returns {() => T}
 */
export function once(compute) {
  /** @type {T | undefined} */
  let value;
  return () => (value ??= compute());
}

/**
 * @param {ArrayLike<any>} actual
 * @param {ArrayLike<number | string>} expected
 * @param {number} [tolerance]  Relative, or absolute below 1.
 */
export function expectValues(actual, expected, tolerance = 0) {
  expect(actual.length === expected.length, `${actual.length} values, not ${expected.length}`);
  for (let i = 0; i < expected.length; i++) {
    const [got, want] = [actual[i], expected[i]];
    if (got === want || Object.is(got, want)) continue;
    const allowed = tolerance * Math.max(1, Math.abs(+want));
    expect(Math.abs(Number(got) - +want) <= allowed, `value ${i} is ${got}, not ${want}`);
  }
}

/** @type {(numbers: NumberArray, qs: number[]) => number[]} */
export function exactQuantiles(numbers, qs) {
  const sorted = numbers.slice().sort();
  return qs.map((q) => {
    const { low, weight } = quantileRank(sorted.length, q, "linear");
    return weight ? sorted[low] + (sorted[low + 1] - sorted[low]) * weight : sorted[low];
  });
}

/**
 * Only the rounding of the rank and of the interpolation may differ.
 * @type {(actual: ArrayLike<unknown>, expected: number[]) => void}
 */
export const expectQuantiles = (actual, expected) => expectValues(actual, expected, 1e-11);

/** @type {(dtype: string, range: number[], bins: number) => Float64Array} */
export const exactEdges = (dtype, range, bins) =>
  Float64Array.from(fixedWidthEdges(dtype, range, bins), Number);

/**
 * How near an edge a value must be for a peer's rounding to be allowed to move it across.
 * @param {Float64Array} edges
 */
export const edgeSlack = (edges) => (edges[edges.length - 1] - edges[0]) * 2 ** -22;

/**
 * Checks of counts: `exact` for binrank, and `near` for peers that round edges in their own way.
 * @param {NumberArray} numbers  NaN is left out, and outliers go in the end bins.
 * @param {Float64Array} edges
 */
export function countChecks(numbers, edges) {
  /** @param {number} shift */
  const count = (shift) => {
    const shifted = edges.map((edge) => edge + shift * edgeSlack(edges));
    const { counts, below, above } = tally(shifted, numbers);
    counts[0] += below;
    counts[counts.length - 1] += above;
    return counts;
  };
  const [expected, bounds] = [once(() => count(0)), once(() => [-1, 1].map(count))];
  return {
    exact: (/** @type {ArrayLike<number>} */ counts) => expectValues(counts, expected()),
    near(/** @type {ArrayLike<number>} */ counts) {
      const [fewest, most] = bounds();
      expect(counts.length === most.length, `${counts.length} bins, not ${most.length}`);
      for (let bin = 0, low = 0, total = 0, high = 0; bin < most.length; bin++) {
        [low, total, high] = [low + fewest[bin], total + counts[bin], high + most[bin]];
        expect(low <= total && total <= high, `${total} up to bin ${bin}, not ${low} to ${high}`);
      }
    },
  };
}

/**
 * Checks each row's element of the given rank by counting the elements below and equal to it.
 * @type {(picks: ArrayLike<unknown>, numbers: NumberArray, width: number, rank: number) => void}
 */
export function expectRank(picks, numbers, width, rank) {
  expect(picks.length * width === numbers.length, `${picks.length} rows is the wrong number`);
  for (let row = 0; row < picks.length; row++) {
    const pick = Number(picks[row]);
    let [below, upTo] = [0, 0];
    for (let i = row * width; i < (row + 1) * width; i++) {
      below += +(numbers[i] < pick);
      upTo += +(numbers[i] <= pick);
    }
    expect(below <= rank && rank < upTo, `${pick} lacks rank ${rank} in row ${row}`);
  }
}
