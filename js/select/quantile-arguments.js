import { readChoice } from "../core/arguments.js";
import { listLength } from "../core/builtins.js";
import { refuseDetached, wrongNumber, wrongValue } from "../core/errors.js";
import { MAX_QUANTILES } from "../core/limits.js";
import { METHOD } from "../generated/interface.js";

/**
 * The quantiles that a call asks for.
 * @typedef {object} Quantiles
 * @property {number[] | Float64Array} q
 * @property {boolean} single Whether q was a number rather than an array.
 * @property {number} method
 */

const METHOD_NAMES = /** @type {(keyof typeof METHOD)[]} */ (Object.keys(METHOD));
const FRACTION = "a number from 0 to 1 (0.99 for p99)";

// A typed array is slower to make, but takes no room on the engine's heap.
const MAX_IN_PLAIN_ARRAY = 256;

/**
 * @param {string} caller
 * @param {unknown} q
 * @param {unknown} [methodName]
 * @returns {Quantiles}
 */
export function readQuantiles(caller, q, methodName) {
  const method = METHOD[readChoice(caller, "method", methodName, METHOD_NAMES, "linear")];
  const single = listLength(q) === undefined;
  const given = single ? [q] : /** @type {ArrayLike<unknown>} */ (q);
  const { length } = given;
  if (length === 0) refuseDetached(caller, "q", q);
  if (length > MAX_QUANTILES) throw wrongValue(caller, "q", q, "at most 2^24 numbers");
  const fractions = length > MAX_IN_PLAIN_ARRAY ? new Float64Array(length) : new Array(length);
  for (let i = 0; i < length; i++) {
    const value = given[i];
    if (typeof value === "number" && value >= 0 && value <= 1) fractions[i] = value;
    else throw wrongNumber(caller, single ? "q" : `q[${i}]`, value, FRACTION);
  }
  return { q: fractions, single, method };
}

/**
 * One group's quantiles, as q was given, from a block for each q with an entry for each group.
 * @type {(blocks: Float64Array, quantiles: Quantiles, group: number) => number | Float64Array}
 */
export const quantilesOfGroup = (blocks, { q, single }, group) =>
  single
    ? blocks[group]
    : new Float64Array(q.length).map((_, i) => blocks[(i * blocks.length) / q.length + group]);
