import { readFlag, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { wrongValue } from "../core/errors.js";
import { MAX_ORDER_COLUMNS, MAX_ORDERED } from "../core/limits.js";
import { readOut } from "../core/results.js";
import { codeKeys, isUncoded, toKeys } from "../input/keys.js";
import { asTicks } from "../input/ticks.js";
import { readColumns, requireFlatForMask, requireRows, toCompanion } from "../input/to-source.js";
import { orderJob } from "./order-job.js";
import { runOnRows } from "./rows.js";
/** @import { Source } from "../input/source.js" */
/** @import { ArgsortByOptions, ArgsortOptions, Keys, PerKey } from "../types.js" */

const OPTIONS = ["descending", "mask", "out"];
const BY_OPTIONS = ["descending", "mask"];

/**
 * Numbers that are in the same order as the data: strings' codes, times' ticks, or the data itself.
 * @type {(caller: string, name: string, data: unknown) => Source}
 */
export function toOrdered(caller, name, data) {
  const source = toKeys(caller, name, data, MAX_ORDERED);
  return requireRows(asTicks(source)?.source ?? source, MAX_ORDERED);
}

/**
 * The indices that put the rows in order or, with a rule for ties, their ranks.
 * @type {(keys: Source[], descending: boolean[], options: Record<string, unknown>, ties?: number) => any}
 */
export function order(keys, descending, options, ties) {
  const [first] = keys;
  const mask = toCompanion(first, "mask", options.mask);
  const type = ties === undefined ? TYPES.int32 : TYPES.float64;
  const length = mask ? undefined : first.length;
  const out = readOut(first.caller, options.out, type, length, [first, mask]);
  // Coding strings is slow, so only those that the mask keeps are coded.
  const picks = mask && keys.some(isUncoded);
  const kept = picks ? orderJob([], { type }, mask).run() : undefined;
  const picked = keys.map((key) => codeKeys(key, kept).picked);
  return runOnRows(orderJob(keys, { type, out, descending, picked, ties }, mask));
}

/**
 * The indices that put the values in order. Equal values keep their order; missing ones come last.
 * @example argsort([30, null, 10]) // Int32Array [2, 0, 1]
 * @template {Keys} Values
 * @param {Values} values
 * @param {ArgsortOptions} [options]
 * @returns {PerKey<Values, Int32Array>}
 */
export function argsort(values, options) {
  const given = readOptions("argsort", options, OPTIONS);
  const descending = readFlag("argsort", "descending", given.descending, false);
  const source = toOrdered("argsort", "values", values);
  if (given.mask !== undefined) requireFlatForMask(source);
  return order([source], [descending], given);
}

/**
 * @param {unknown} descending
 * @param {number} count Of columns.
 */
function readDirections(descending, count) {
  /** @type {(name: string, value: unknown) => boolean} */
  const read = (name, value) => readFlag("argsortBy", name, value, false);
  if (!Array.isArray(descending)) return new Array(count).fill(read("descending", descending));
  const needed = `a boolean, or one for each of the ${count} columns`;
  if (descending.length !== count) throw wrongValue("argsortBy", "descending", descending, needed);
  return Array.from(descending, (each, i) => read(`descending[${i}]`, each));
}

/**
 * The indices that put a table's rows in order: by the first column, then by the next, and so on.
 * @example argsortBy([["b", "a", "b"], [2, 9, 1]]) // Int32Array [1, 2, 0]
 * @param {readonly Keys[]} columns
 * @param {ArgsortByOptions} [options]
 * @returns {Int32Array}
 */
export function argsortBy(columns, options) {
  const given = readOptions("argsortBy", options, BY_OPTIONS);
  const needed = `an array of 1 to ${MAX_ORDER_COLUMNS} columns`;
  const keys = readColumns("argsortBy", columns, MAX_ORDER_COLUMNS, needed, toOrdered);
  const indices = order(keys, readDirections(given.descending, keys.length), given);
  return keys[0].flat ? indices : indices.data;
}
