import { readChoice, readFlag, readOptions } from "../core/arguments.js";
import { TIES } from "../generated/interface.js";
import { order, toOrdered } from "./argsort.js";
/** @import { Keys, PerKey, RankOptions } from "../types.js" */

const CALLER = "rank";
const OPTIONS = ["ties", "descending", "out"];
const TIE_RULES = /** @type {(keyof typeof TIES)[]} */ (Object.keys(TIES));

/**
 * Each value's place in the order, from 1, or NaN if it is missing.
 * @example rank([30, null, 10, 30]) // Float64Array [2.5, NaN, 1, 2.5]
 * @template {Keys} Values
 * @param {Values} values
 * @param {RankOptions} [options]
 * @returns {PerKey<Values, Float64Array>}
 */
export function rank(values, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const ties = TIES[readChoice(CALLER, "ties", given.ties, TIE_RULES, "average")];
  const descending = readFlag(CALLER, "descending", given.descending, false);
  return order([toOrdered(CALLER, "values", values)], [descending], given, ties);
}
