import { histogramFixedWidth, median, upperBound } from "binrank";
import * as d3 from "d3-array";

/** @typedef {{ title: string, runners: Record<string, () => ArrayLike<number>> }} Contest */

// A power of two over [0, 1) makes every edge exact, so that all three must agree.
const BINS = 256;
const SORTED = 1024;

/** The same work, three ways, on `size` random float32 values. @param {number} size @returns {Contest[]} */
export function contests(size) {
  const random = () => Math.floor(Math.random() * 2 ** 24) / 2 ** 24;
  const values = new Float32Array(size).map(random);
  const sorted = new Float32Array(SORTED).map(random).sort();
  const thresholds = Array.from({ length: BINS - 1 }, (_, i) => (i + 1) / BINS);
  const d3Bin = d3.bin().domain([0, 1]).thresholds(thresholds);
  return [
    {
      title: `Histogram, ${BINS} bins`,
      runners: {
        binrank: () => histogramFixedWidth(values, [0, 1], BINS),
        "plain loop": () => countByLoop(values),
        d3: () => d3Bin(values).map((bin) => bin.length),
      },
    },
    {
      title: `Search, among ${SORTED.toLocaleString("en-US")} sorted`,
      runners: {
        binrank: () => upperBound(sorted, values),
        "plain loop": () => searchByLoop(sorted, values),
        d3: () => searchByD3(sorted, values),
      },
    },
    {
      title: "Median",
      runners: {
        binrank: () => [median(values)],
        "plain loop": () => [medianByLoop(values)],
        d3: () => [d3.median(values) ?? NaN],
      },
    },
  ];
}

/** @param {Float32Array} values */
function countByLoop(values) {
  const counts = new Int32Array(BINS);
  for (let i = 0; i < values.length; i++) counts[Math.min(BINS - 1, (values[i] * BINS) | 0)]++;
  return counts;
}

/** @param {Float32Array} sorted @param {Float32Array} values */
function searchByLoop(sorted, values) {
  const indices = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    let lo = 0;
    for (let hi = sorted.length; lo < hi;) {
      const middle = (lo + hi) >>> 1;
      if (sorted[middle] <= values[i]) lo = middle + 1;
      else hi = middle;
    }
    indices[i] = lo;
  }
  return indices;
}

/** @param {Float32Array} sorted @param {Float32Array} values */
function searchByD3(sorted, values) {
  const indices = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) indices[i] = d3.bisectRight(sorted, values[i]);
  return indices;
}

/** Quickselect on a copy: a sort would be an easier rival. @param {Float32Array} values */
function medianByLoop(values) {
  const copy = values.slice();
  const rank = copy.length >> 1;
  for (let lo = 0, hi = copy.length - 1; lo < hi;) {
    const pivot = copy[rank];
    let [i, j] = [lo, hi];
    while (i <= j) {
      while (copy[i] < pivot) i++;
      while (copy[j] > pivot) j--;
      if (i > j) break;
      const swapped = copy[i];
      copy[i++] = copy[j];
      copy[j--] = swapped;
    }
    if (j < rank) lo = i;
    if (rank < i) hi = j;
  }
  if (copy.length % 2) return copy[rank];
  let lower = -Infinity;
  for (let i = 0; i < rank; i++) if (copy[i] > lower) lower = copy[i];
  return (lower + copy[rank]) / 2;
}
