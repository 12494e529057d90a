import { readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { toSource } from "../input/to-source.js";
import { quantilesOfGroup, readQuantiles } from "../select/quantile-arguments.js";
import { GROUP_QUANTILES, groupValues, sourceOfCodes } from "./grouping.js";
/** @import { Data, Fractions, GroupOf, Groups, QuantileByOptions, QuantileResult } from "../types.js" */

const CALLER = "quantileBy";
const OPTIONS = ["method", "weights", "mask", "missing"];

/**
 * Quantiles for each group, in order of first appearance. A missing group is `null`.
 * @example quantileBy([1, 10, 3], ["a", "b", "a"], 0.5) // Map { "a" => 2, "b" => 10 }
 * @template {Groups} Labels
 * @template {Fractions} Q
 * @param {Data} values
 * @param {Labels} groups
 * @param {Q} q
 * @param {QuantileByOptions} [options]
 * @returns {Map<GroupOf<Labels> | null, QuantileResult<Q>>}
 */
export function quantileBy(values, groups, q, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const quantiles = readQuantiles(CALLER, q, given.method);
  const job = new Job(GROUP_QUANTILES, toSource(CALLER, "values", values)).filter(given);
  const { codes, counts, firstRows, keys } = groupValues(job.values, "groups", groups, job);
  job.groups = sourceOfCodes(CALLER, codes);
  // The codes of masked rows say so already.
  const blocks = job.with({ spec: { quantiles, counts }, mask: undefined }).run();
  const results = new Map();
  for (const row of firstRows.sort()) {
    results.set(keys[0][codes[row]], quantilesOfGroup(blocks, quantiles, codes[row]));
  }
  return results;
}
