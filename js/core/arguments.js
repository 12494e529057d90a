// Readers of the arguments that are not data.
import { MISSING } from "../generated/interface.js";
import { refusal, wrongKind, wrongName, wrongNumber } from "./errors.js";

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
    if (known.includes(key)) continue;
    const problem = `has the unknown option "${key}"; the options are ${known.join(", ")}`;
    throw refusal({ caller, name }, problem, TypeError);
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
 * @param {any} value
 * @param {readonly Choice[]} choices
 * @param {Fallback} fallback
 * @returns {Choice | Fallback}
 */
export function readChoice(caller, name, value, choices, fallback) {
  if (value === undefined) return fallback;
  if (choices.includes(value)) return value;
  throw wrongName(caller, name, value, `one of "${choices.join('", "')}"`);
}

/** @type {("skip" | "throw")[]} */
const MISSING_CHOICES = ["skip", "throw"];

/** @type {(caller: string, missing: unknown, fallback?: "skip" | "throw") => number} One of MISSING. */
export const readMissing = (caller, missing, fallback = "skip") =>
  MISSING[readChoice(caller, "missing", missing, MISSING_CHOICES, fallback)];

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
  throw wrongNumber(caller, name, value, `an integer from ${least} to ${most}`);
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
