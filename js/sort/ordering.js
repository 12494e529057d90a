// What argsort, argsortBy and rank share: rows in the order of their columns of keys.
import { TYPES } from "../core/dtype.js";
import { MAX_ORDERED } from "../core/limits.js";
import { readOut } from "../core/results.js";
import { codeKeys, isUncoded, toKeys } from "../input/keys.js";
import { asTicks } from "../input/ticks.js";
import { requireRows, toCompanion } from "../input/to-source.js";
import { orderJob } from "./order-job.js";
import { runOnRows } from "./rows.js";
/** @import { Source } from "../input/source.js" */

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
