// Ranges, whose ends may be numbers, bigints or Dates.
import { listLength, timeOf } from "./builtins.js";
import { TYPES } from "./dtype.js";
import { describe, refusal, refuseDetached, wrongKind, wrongValue } from "./errors.js";
/** @import { Workspace } from "./workspace.js" */

/**
 * An end of a range, or an edge. A Date gives its milliseconds.
 * @param {string} caller
 * @param {string} name
 * @param {number} index
 * @param {unknown} value
 * @returns {number | bigint}
 */
export function readBound(caller, name, index, value) {
  const bound = typeof value === "number" || typeof value === "bigint" ? value : timeOf(value);
  if (bound !== undefined && !Number.isNaN(bound)) return bound;
  const wrong = bound === undefined ? wrongKind : wrongValue;
  throw wrong(caller, `${name}[${index}]`, value, "a number, a bigint or a valid Date");
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {any} range
 * @returns {[number | bigint, number | bigint]}
 */
export function readEnds(caller, name, range) {
  const length = listLength(range);
  if (length === undefined) throw wrongKind(caller, name, range, "an array [lo, hi]");
  if (length === 0) refuseDetached(caller, name, range);
  if (length !== 2) throw wrongValue(caller, name, range, "two ends, [lo, hi]");
  return [readBound(caller, name, 0, range[0]), readBound(caller, name, 1, range[1])];
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {readonly (number | bigint)[]} ends
 * @param {string} needed
 */
export const wrongRange = (caller, name, ends, needed) =>
  refusal({ caller, name }, `is [${ends.map(describe).join(", ")}], but ${needed}`);

/**
 * A range that can be divided into bins.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} range
 */
export function readRange(caller, name, range) {
  const ends = readEnds(caller, name, range);
  if (!Number.isFinite(Number(ends[0])) || !Number.isFinite(Number(ends[1]))) {
    throw wrongRange(caller, name, ends, "both ends must be finite");
  }
  if (!(ends[0] < ends[1])) throw wrongRange(caller, name, ends, "lo must be less than hi");
  return ends;
}

/**
 * What a range's bigint ends have beyond their nearest doubles, as a br_range lists it.
 * @type {(workspace: Workspace, range: readonly (number | bigint)[]) => number}
 */
export function restsOf(workspace, range) {
  if (typeof range[0] === "number" && typeof range[1] === "number") return 0;
  const terms = [];
  let rests = range.map((end) => (typeof end === "bigint" ? end : 0n));
  do {
    rests = rests.map((rest) => rest - BigInt(Number(rest)));
    terms.push(...rests.map(Number));
  } while (rests.some(Boolean));
  return terms.length > 2 ? workspace.copyIn(TYPES.float64, terms) : 0;
}
