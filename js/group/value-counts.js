import { readOptions } from "../core/arguments.js";
import { decodedType, TYPES } from "../core/dtype.js";
import { randomSeed } from "../core/limits.js";
import { perform } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { asTicks, millisecondsOf } from "../input/float64-reader.js";
import { toTable } from "../input/table.js";
import { codeKeys, toKeys } from "../input/strings.js";
/** @import { Reduction } from "../core/tasks.js" */
/** @import { Groups, ValueCounts, WeightOptions } from "../types.js" */

const CALLER = "valueCounts";
const OPTIONS = ["mask", "weights", "missing"];

/** @type {Reduction<void, { values: unknown, counts: unknown, missing: number }>} */
const VALUE_COUNTS = {
  name: "value counts",
  begin: ({ kernels, arena }, { values: { type, length }, weights }) =>
    kernels.br_begin_value_counts(
      arena,
      type.code,
      decodedType(type).code,
      !!weights,
      length,
      randomSeed(),
    ),
  finish: (workspace, results, { values }) => ({
    values: workspace.copyArray(decodedType(values.type), results),
    counts: workspace.copyArray(TYPES.float64, results, 1),
    missing: workspace.doubles[workspace.dataOf(results, 2) / 8],
  }),
};

/**
 * The distinct values in ascending order, how often each occurs, and how many rows are missing.
 * @example valueCounts(["b", "a", "b"]) // { values: ["a", "b"], counts: Float64Array [1, 2], missing: 0 }
 * @template {Groups} Values
 * @param {Values} values
 * @param {WeightOptions} [options]
 * @returns {ValueCounts<Values>}
 */
export function valueCounts(values, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const source = toKeys(CALLER, "values", values);
  const ticks = asTicks(source);
  const table = toTable(ticks?.source ?? source, given);
  const { labels } = codeKeys(source);
  const result = perform(reduce(VALUE_COUNTS, table, undefined));
  const found = result.values;
  if (labels) result.values = Array.from(found, (code) => labels[code]);
  if (ticks) {
    result.values = new Float64Array(found.length).map((_, i) =>
      millisecondsOf(found[i], ticks.unit),
    );
  }
  return result;
}
