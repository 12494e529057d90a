import { readOptions } from "../core/arguments.js";
import { decodedType } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { randomSeed } from "../core/limits.js";
import { br_value_counts } from "../generated/wasm.js";
import { codeKeys, toKeys } from "../input/keys.js";
import { asTicks, inMilliseconds } from "../input/ticks.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Groups, ValueCounts, WeightOptions } from "../types.js" */

const CALLER = "valueCounts";
const OPTIONS = ["mask", "weights", "missing"];

/** @type {Operation} */
const VALUE_COUNTS = {
  start: ({ link, call }, { values }) =>
    link(br_value_counts)(call, decodedType(values.type).code, randomSeed()),
  finish: (workspace, results, { values }) => ({
    values: workspace.copyArray(results, 0, decodedType(values.type)),
    counts: workspace.copyArray(results, 1),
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
  const job = new Job(VALUE_COUNTS, ticks?.source ?? source).filter(given);
  const { keyOf, type } = codeKeys(source);
  const result = job.run();
  if (keyOf) {
    /** @type {any[]} */
    const keys = Array.from(result.values, keyOf);
    const isList = !type || (type.floating && keys.some((key) => typeof key === "bigint"));
    result.values = isList ? keys : new (decodedType(type).Array)(/** @type {any} */ (keys));
  }
  if (ticks) result.values = inMilliseconds(result.values, ticks.unit);
  return result;
}
