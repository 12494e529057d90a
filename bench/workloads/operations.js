/** @import { Input, Work } from "../types.js" */
import { ascending, filled, inputOf } from "../data/inputs.js";
import { histogramWork } from "./histogram.js";
import { medianWork } from "./median.js";
import { searchWork } from "./search.js";

/**
 * A sorted row drawn at random from the input, so that it has the input's distribution.
 * @param {Input} input
 * @param {number} length
 */
export function sortedSample({ dtype, numbers }, length) {
  const present = numbers.filter((x) => !Number.isNaN(x));
  const drawn = filled(present.slice(0, length), (_, r) => present[r.below(present.length)], 4);
  return ascending(inputOf(dtype, drawn));
}

/**
 * The three core operations in their usual form, for the cases that vary only the data.
 * @type {Record<string, { length: number, work(input: Input, options?: object): Work }>}
 */
export const OPERATIONS = {
  histogram: { length: 2 ** 22, work: histogramWork },
  search: { length: 2 ** 20, work: (input) => searchWork(sortedSample(input, 1024), input) },
  median: { length: 2 ** 22, work: (input) => medianWork(input) },
};
