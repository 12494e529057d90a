// Readers of the arguments that are not data.
import { MISSING } from "../generated/interface.js";
import { timeOf } from "./builtins.js";
import { findType } from "./dtype.js";
import {
  describe,
  refuseDetached,
  wrongKind,
  wrongName,
  wrongNumber,
  wrongValue,
} from "./errors.js";

/** @type {Record<string, unknown>} */
export const NO_OPTIONS = Object.freeze({});

/**
 * @param {string} caller
 * @param {unknown} options
 * @param {readonly string[]} known
 * @param {string} [name]
 * @returns {Record<string, unknown>}
 */
export function readOptions(caller, options, known, name = "options") {
  if (options === undefined) return NO_OPTIONS;
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw wrongKind(caller, name, options, `an object with any of ${known.join(", ")}`);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(
        `${caller}: ${name} has the unknown option "${key}"; the options are ${known.join(", ")}`,
      );
    }
  }
  return /** @type {Record<string, unknown>} */ (options);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {boolean} fallback
 */
export function readFlag(caller, name, value, fallback) {
  if (value === undefined) return fallback;
  if (typeof value !== "boolean") throw wrongKind(caller, name, value, "true or false");
  return value;
}

/**
 * @template {string} Choice
 * @template {Choice | undefined} Fallback
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {readonly Choice[]} choices
 * @param {Fallback} fallback
 * @returns {Choice | Fallback}
 */
export function readChoice(caller, name, value, choices, fallback) {
  if (value === undefined) return fallback;
  const choice = /** @type {Choice} */ (value);
  if (choices.includes(choice)) return choice;
  const needed = `one of ${choices.map((each) => `"${each}"`).join(", ")}`;
  throw wrongName(caller, name, value, needed);
}

/** @type {("skip" | "throw")[]} */
const MISSING_CHOICES = ["skip", "throw"];

/** @type {(caller: string, missing: unknown, fallback?: "skip" | "throw") => number} One of MISSING. */
export const readMissing = (caller, missing, fallback = "skip") =>
  readChoice(caller, "missing", missing, MISSING_CHOICES, fallback) === "throw"
    ? MISSING.throw
    : MISSING.skip;

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
export function readInteger(caller, name, value, least, most) {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value + 0;
  }
  const needed = `an integer from ${least} to ${most}`;
  throw wrongNumber(caller, name, value, needed);
}

/**
 * Whether a result is asked for as int64 rather than int32.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function wantsInt64(caller, name, value) {
  if (value === undefined) return false;
  const type = findType(value)?.name;
  if (type === "int32" || type === "int64") return type === "int64";
  throw wrongName(caller, name, type ?? value, '"int32" or "int64"');
}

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
 * @param {unknown} range
 * @returns {[number | bigint, number | bigint]}
 */
export function readEnds(caller, name, range) {
  if (!Array.isArray(range) && !(ArrayBuffer.isView(range) && "length" in range)) {
    throw wrongKind(caller, name, range, "an array [lo, hi]");
  }
  const ends = /** @type {ArrayLike<unknown>} */ (range);
  if (ends.length !== 2) {
    refuseDetached(caller, name, range);
    throw wrongValue(caller, name, range, "two ends, [lo, hi]");
  }
  return [readBound(caller, name, 0, ends[0]), readBound(caller, name, 1, ends[1])];
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {readonly (number | bigint)[]} ends
 * @param {string} needed
 */
export function wrongRange(caller, name, ends, needed) {
  return new RangeError(`${caller}: ${name} is [${ends.map(describe).join(", ")}], but ${needed}`);
}

/**
 * A range that can be divided into bins.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} range
 */
export function readFiniteRange(caller, name, range) {
  const ends = readEnds(caller, name, range);
  if (!Number.isFinite(Number(ends[0])) || !Number.isFinite(Number(ends[1]))) {
    throw wrongRange(caller, name, ends, "both ends must be finite");
  }
  if (!(ends[0] < ends[1])) throw wrongRange(caller, name, ends, "lo must be less than hi");
  return ends;
}

/**
 * @param {string} caller
 * @param {any} signal
 * @returns {AbortSignal | undefined}
 */
export function readSignal(caller, signal) {
  if (signal === undefined || (signal?.throwIfAborted && signal.addEventListener)) return signal;
  throw wrongKind(caller, "signal", signal, "an AbortSignal");
}

/** @type {(caller: string, name: string, value: any) => any} An option that is a function, if given. */
export function readCallback(caller, name, value) {
  if (value === undefined || typeof value === "function") return value;
  throw wrongKind(caller, name, value, "a function");
}
