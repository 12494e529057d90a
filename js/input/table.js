// The columns that an operation reads, and the rules for which rows it sees.
import { refusesMissing } from "../core/arguments.js";
import { MISSING } from "../generated/interface.js";
import { sliceOf } from "./slice.js";
import { requireSameLength, toCompanion } from "./to-source.js";
/** @import { Source } from "./source.js" */

/**
 * The values from lo to hi. It holds lo unless `openBelow`, and hi unless `openAbove`.
 * @typedef {{ lo: number | bigint, hi: number | bigint, openBelow?: boolean, openAbove?: boolean }} Interval
 */

/**
 * Every column but `sorted` has an entry for each value.
 * @typedef {object} Table
 * @property {Source} values
 * @property {Source} [second]
 * @property {Source} [weights]
 * @property {Source} [groups] int32 codes from 0. A row with a negative or null one is absent.
 * @property {Source} [mask]
 * @property {Source} [sorted] The rows that a search looks in.
 * @property {number} [missing] One of MISSING; by default, `skip`.
 * @property {Interval} [within] Rows with other values are absent, as masked ones are.
 */

/** In the order of their numbers in ROLE. */
export const ROLES = /** @type {const} */ ([
  "values",
  "second",
  "weights",
  "groups",
  "mask",
  "sorted",
]);

/**
 * @param {string} caller
 * @param {unknown} missing The option.
 * @param {"skip" | "throw"} [fallback]
 */
export const missingRule = (caller, missing, fallback) =>
  refusesMissing(caller, missing, fallback) ? MISSING.throw : MISSING.skip;

/**
 * Joins values with the options `mask`, `weights` and `missing`, which every summary reads alike.
 * @param {Source} values
 * @param {Record<string, unknown>} options
 * @param {Source} [second]
 * @returns {Table}
 */
export const toTable = (values, { mask, weights, missing }, second) => ({
  values,
  second: second && requireSameLength(second, values),
  mask: toCompanion(values, "mask", mask),
  weights: toCompanion(values, "weights", weights),
  missing: missingRule(values.argument.caller, missing),
  // Adding a key to a spread copy takes V8 microseconds.
  groups: undefined,
});

/**
 * @param {Table} table
 * @param {(source: Source, role: (typeof ROLES)[number]) => Source} change
 * @returns {Table}
 */
export function withEachColumn(table, change) {
  const changed = { ...table };
  for (const role of ROLES) {
    const source = table[role];
    if (source) changed[role] = change(source, role);
  }
  return changed;
}

/**
 * Some of the equal items that a table's columns are made of: single rows, or the rows of a tensor.
 * @param {Table} table
 * @param {number} items How many it has.
 * @param {number} first
 * @param {number} count
 */
export const sliceTable = (table, items, first, count) =>
  count === items
    ? table
    : withEachColumn(table, (source) => {
        const width = source.length / items;
        return sliceOf(source, first * width, count * width);
      });
