/** @import { Input, NumberArray, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { expect, expectValues, once, PEER_TOLERANCE } from "./checks.js";
import { peer, subject } from "./contenders.js";
import { quantileOfSorted } from "./plain.js";

/**
 * How many of the first `count` entries are below x.
 * @param {Float64Array} sorted
 * @param {number} count
 * @param {number} x
 */
function bisect(sorted, count, x) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Medians of an odd window that is kept sorted: the new value takes the old one's place, and is
 * moved to its own.
 * @param {NumberArray} values
 * @param {number} window
 */
function sortedWindowLoop(values, window) {
  const medians = new Float64Array(values.length);
  const sorted = new Float64Array(window).fill(Infinity);
  for (let i = 0; i < values.length; i++) {
    const x = values[i];
    let at = i < window ? i : bisect(sorted, window, values[i - window]);
    if (window > 200) {
      const place = bisect(sorted, window, x);
      if (place > at) sorted.copyWithin(at, at + 1, place);
      else sorted.copyWithin(place + 1, place, at);
      at = place > at ? place - 1 : place;
    } else {
      for (; at > 0 && sorted[at - 1] > x; at--) sorted[at] = sorted[at - 1];
      for (; at < window - 1 && sorted[at + 1] < x; at++) sorted[at] = sorted[at + 1];
    }
    sorted[at] = x;
    medians[i] = i < window - 1 ? NaN : sorted[window >> 1];
  }
  return medians;
}

/**
 * Compares windows from all over the result with a sort of each.
 * @param {NumberArray} numbers
 * @param {number} q
 * @param {number} first The first output that every contender answers.
 * @param {(index: number) => number} startOf Where an output's window starts.
 */
function spotCheck(numbers, q, first, startOf) {
  const spots = Math.min(200, Math.ceil(2e6 / (first + 1)));
  const indices = Array.from({ length: spots + 1 }, (_, k) =>
    Math.floor(first + (k * (numbers.length - 1 - first)) / spots),
  );
  const expected = once(() =>
    indices.map((i) => {
      const window = numbers.slice(startOf(i), i + 1);
      return quantileOfSorted(window.filter((x) => !Number.isNaN(x)).sort(), q);
    }),
  );
  return (/** @type {Float64Array} */ answer) => {
    expect(answer.length === numbers.length, `${answer.length} values, not ${numbers.length}`);
    const found = indices.map((i) => answer[i]);
    expectValues(found, expected(), PEER_TOLERANCE);
  };
}

/**
 * The loop needs an odd window and no NaN.
 * @param {Input} input
 * @param {number} window
 * @param {{ minCount?: number, out?: Float64Array }} [options]
 * @returns {Work}
 */
export function rollingMedianWork({ data, numbers }, window, options) {
  const settings = { window, ...options };
  const check = spotCheck(numbers, 0.5, window - 1, (i) => i + 1 - window);
  return {
    count: numbers.length,
    contenders: [
      subject(() => binrank.rollingMedian(data, settings), check),
      peer("sorted window", () => sortedWindowLoop(numbers, window), check),
    ],
    native: {
      operation: "rolling_median",
      arrays: { values: numbers },
      parameters: { window },
      check,
    },
  };
}

/**
 * @param {Input} input
 * @param {Float64Array} by Whole numbers that rise.
 * @param {number} window
 * @param {number} q
 * @returns {Work}
 */
export function rollingByWork({ data, numbers }, by, window, q) {
  const check = spotCheck(numbers, q, 0, (i) => bisect(by, i, by[i] - window + 1));
  return {
    count: numbers.length,
    contenders: [subject(() => binrank.rollingQuantile(data, q, { window, by }), check)],
    native: {
      operation: "rolling_by",
      arrays: { values: numbers, by },
      parameters: { window, q },
      check,
    },
  };
}
