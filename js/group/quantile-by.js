import { readOptions } from "../core/arguments.js";
import { readWanted } from "../select/quantile-arguments.js";
import { codeKeys, toKeys } from "../input/strings.js";
import { toTable } from "../input/table.js";
import { requireOneDimension, requireSameLength, toSource } from "../input/to-source.js";
import { groupRows, keyAt, quantilesOfGroups, sourceOfCodes } from "./grouping.js";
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
  const wanted = readWanted(CALLER, q, given.method);
  const table = toTable(toSource(CALLER, "values", values), given);
  const source = requireOneDimension(toKeys(CALLER, "groups", groups));
  const column = codeKeys(requireSameLength(source, table.values));
  const { codes, counts, firstRows } = groupRows([source], table);
  // The codes of masked rows say so already.
  const grouped = { ...table, mask: undefined, groups: sourceOfCodes(CALLER, codes) };
  const quantiles = quantilesOfGroups(grouped, counts, wanted);
  const size = counts.length;
  const results = new Map();
  for (const row of firstRows.sort()) {
    const group = codes[row];
    const own = wanted.single
      ? quantiles[group]
      : new Float64Array(wanted.q.length).map((_, i) => quantiles[i * size + group]);
    results.set(keyAt(column, row), own);
  }
  return results;
}
