import { readChoice } from "../core/arguments.js";
import { refuseDetached, wrongNumber, wrongValue } from "../core/errors.js";
import { MAX_QUANTILES } from "../core/limits.js";
import { METHOD } from "../generated/interface.js";

/**
 * The quantiles that a call asks for.
 * @typedef {object} Wanted
 * @property {number[] | Float64Array} q
 * @property {boolean} single Whether q was a number rather than an array.
 * @property {number} method
 */

const METHOD_NAMES = /** @type {(keyof typeof METHOD)[]} */ (Object.keys(METHOD));

// A typed array is slower to make, but takes no room on the engine's heap.
const MAX_IN_PLAIN_ARRAY = 256;

/**
 * @param {string} caller
 * @param {unknown} q
 * @param {unknown} [methodName]
 * @returns {Wanted}
 */
export function readWanted(caller, q, methodName) {
  const method = METHOD[readChoice(caller, "method", methodName, METHOD_NAMES, "linear")];
  const single = !Array.isArray(q) && !(ArrayBuffer.isView(q) && "length" in q);
  const given = single ? [q] : /** @type {ArrayLike<unknown>} */ (q);
  const { length } = given;
  if (length === 0) refuseDetached(caller, "q", q);
  if (length > MAX_QUANTILES) throw wrongValue(caller, "q", q, "at most 2^24 numbers");
  const fractions = length > MAX_IN_PLAIN_ARRAY ? new Float64Array(length) : new Array(length);
  for (let i = 0; i < length; i++) {
    const value = given[i];
    if (typeof value !== "number" || !(value >= 0 && value <= 1)) {
      const name = single ? "q" : `q[${i}]`;
      throw wrongNumber(caller, name, value, "a number from 0 to 1 (0.99 for p99)");
    }
    fractions[i] = value;
  }
  return { q: fractions, single, method };
}

/**
 * One row's quantiles, as a number or an array according to how q was given.
 * @param {Wanted} wanted
 * @param {ArrayLike<unknown>} results
 * @returns {any}
 */
export const asAsked = (wanted, results) => (wanted.single ? results[0] : results);
