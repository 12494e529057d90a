/** @import { NumberArray } from "../types.js" */

/**
 * @param {boolean} condition
 * @param {string} complaint
 */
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
 * @param {ArrayLike<number | bigint>} actual
 * @param {ArrayLike<number>} expected
 * @param {number} [tolerance]  Relative, or absolute below 1.
 */
export function expectValues(actual, expected, tolerance = 0) {
  expect(actual.length === expected.length, `${actual.length} values, not ${expected.length}`);
  for (let i = 0; i < expected.length; i++) {
    const allowed = tolerance * Math.max(1, Math.abs(expected[i]));
    if (!(Math.abs(Number(actual[i]) - expected[i]) <= allowed)) {
      throw new Error(`value ${i} is ${actual[i]}, not ${expected[i]}`);
    }
  }
}

/**
 * The last bin whose lower edge is at or below x. Arithmetic only says where to start looking.
 * @param {Float64Array} edges
 * @param {number} x
 */
export function binByEdges(edges, x) {
  const last = edges.length - 2;
  const guess = Math.floor(((x - edges[0]) / (edges[last + 1] - edges[0])) * last);
  let bin = Math.max(0, Math.min(guess, last));
  while (bin > 0 && x < edges[bin]) bin--;
  while (bin < last && x >= edges[bin + 1]) bin++;
  return bin;
}

/**
 * @param {NumberArray} numbers  NaN is left out.
 * @param {Float64Array} edges
 */
export function countByEdges(numbers, edges) {
  const counts = new Float64Array(edges.length - 1);
  for (let i = 0; i < numbers.length; i++) {
    if (!Number.isNaN(numbers[i])) counts[binByEdges(edges, numbers[i])]++;
  }
  return counts;
}

/**
 * How near an edge a value must be for a peer's rounding to be allowed to move it across.
 * @param {Float64Array} edges
 */
export const edgeSlack = (edges) => (edges[edges.length - 1] - edges[0]) * 2 ** -22;

/**
 * Checks of counts: `exact` for binrank, and `near` for peers that round edges in their own way.
 * @param {NumberArray} numbers
 * @param {Float64Array} edges
 */
export function countChecks(numbers, edges) {
  const expected = once(() => countByEdges(numbers, edges));
  /** @param {number} shift */
  const shifted = (shift) => edges.map((edge) => edge + shift * edgeSlack(edges));
  const bounds = once(() => [-1, 1].map((shift) => countByEdges(numbers, shifted(shift))));
  return {
    exact: (/** @type {ArrayLike<number>} */ counts) => expectValues(counts, expected()),
    near(/** @type {ArrayLike<number>} */ counts) {
      const [fewest, most] = bounds();
      expect(counts.length === most.length, `${counts.length} bins, not ${most.length}`);
      for (let bin = 0, low = 0, total = 0, high = 0; bin < most.length; bin++) {
        [low, total, high] = [low + fewest[bin], total + counts[bin], high + most[bin]];
        if (!(low <= total && total <= high)) {
          throw new Error(`${total} values up to bin ${bin}, not ${low} to ${high}`);
        }
      }
    },
  };
}

/**
 * Checks upper bounds against their definition. `sorted` holds no NaN.
 * @param {ArrayLike<number>} ranks
 * @param {NumberArray} sorted
 * @param {NumberArray} queries
 */
export function expectUpperBounds(ranks, sorted, queries) {
  expect(ranks.length === queries.length, `${ranks.length} ranks, not ${queries.length}`);
  for (let i = 0; i < queries.length; i++) {
    const [rank, x] = [ranks[i], Number.isNaN(queries[i]) ? Infinity : queries[i]];
    if (!((rank === 0 || sorted[rank - 1] <= x) && (rank === sorted.length || x < sorted[rank]))) {
      throw new Error(`${rank} is not the upper bound of query ${i}`);
    }
  }
}

/**
 * Checks each row's element of the given rank by counting the elements below and equal to it.
 * @param {ArrayLike<number | bigint>} picks
 * @param {NumberArray} numbers
 * @param {number} width
 * @param {number} rank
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
    if (!(below <= rank && rank < upTo))
      throw new Error(`${pick} lacks rank ${rank} in row ${row}`);
  }
}

/**
 * The linear quantile, rounded as NumPy rounds it.
 * @param {(rank: number) => number} valueOfRank
 * @param {number} length
 * @param {number} q
 */
export function interpolate(valueOfRank, length, q) {
  const rank = Math.floor((length - 1) * q);
  const weight = (length - 1) * q - rank;
  const [a, b] = [valueOfRank(rank), valueOfRank(Math.min(rank + 1, length - 1))];
  return weight < 0.5 ? a + (b - a) * weight : b - (b - a) * (1 - weight);
}

/**
 * @param {NumberArray} numbers
 * @param {number[]} qs
 */
export function quantilesBySort(numbers, qs) {
  const sorted = numbers.slice().sort();
  return qs.map((q) => interpolate((rank) => sorted[rank], sorted.length, q));
}
