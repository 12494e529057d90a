import { readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { run } from "../core/run.js";
import { codeKeys, keyAt, toKeys } from "../input/keys.js";
import { requireOneDimension, requireSameLength, toSource } from "../input/to-source.js";
import { quantilesOfGroup, readQuantiles } from "../select/quantile-arguments.js";
import { collidingKeys, GROUP_QUANTILES, groupRows, sourceOfCodes } from "./grouping.js";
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
  const job = new Job(
    GROUP_QUANTILES,
    toSource(CALLER, "values", values),
    /** @type {any} */ ({}),
  ).filter(given);
  const source = requireOneDimension(toKeys(CALLER, "groups", groups));
  const column = codeKeys(requireSameLength(source, job.values));
  const { codes, counts, firstRows } = groupRows([source], job);
  // The codes of masked rows say so already.
  const grouped = {
    spec: { quantiles, counts },
    mask: undefined,
    groups: sourceOfCodes(CALLER, codes),
  };
  const blocks = run(job.with(grouped));
  const results = new Map();
  for (const row of firstRows.sort()) {
    results.set(keyAt(column, row), quantilesOfGroup(blocks, quantiles, codes[row]));
  }
  if (results.size < counts.length) throw collidingKeys(source);
  return results;
}
