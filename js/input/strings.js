// Dictionary encoding of strings. Their codes sort as they do, so that C sees only numbers.
import { describe, elementOf, refusal } from "../core/errors.js";
import { MAX_GROUPS } from "../generated/interface.js";
import { rankStrings } from "../sort/strings.js";
import { kindOf } from "./element-checker.js";
import { allValid, markNull, nullable } from "./source.js";
/** @import { Argument } from "../core/errors.js" */

/** @typedef {{ length: number, at(index: number): unknown }} List */

// V8 hashes a longer string by its length alone, so a Map can afford only a few of those.
const MAX_HASHED_LENGTH = 16_383;
// A cache pays while few strings share a slot, and while it reads few of their characters.
const CACHE_SLOTS = 8192;
const MAX_CACHED = 1024;
const MAX_POSITIONS = 5;

/**
 * Gives the next index in `strings` to a value that `known` lacks, or -1 to a missing one.
 * @type {(argument: Argument, strings: string[], known: Map<unknown, number> | undefined, value: unknown, row: number) => number}
 */
export function addString(argument, strings, known, value, row) {
  if (typeof value !== "string") {
    if (kindOf(value) === "missing") return -1;
    const problem = `is ${describe(value)}, but the first element is a string; convert them all to one kind`;
    throw refusal(elementOf(argument, [], row), problem, TypeError);
  }
  const index = strings.push(value) - 1;
  if (strings.length === MAX_GROUPS) {
    throw refusal(argument, "has 2^24 or more distinct values, but it must have fewer");
  }
  if (value.length <= MAX_HASHED_LENGTH || index < 16) known?.set(value, index);
  return index;
}

/**
 * Turns indices into `strings`, or -1, into codes, in place. `labels` has the string of each code.
 * @param {Argument} argument
 * @param {string[]} strings
 * @param {Int32Array} codes
 */
export function sortCodes(argument, strings, codes) {
  const ranks = rankStrings(argument, strings);
  const labels = strings.slice(0, 1 + ranks.reduce((a, b) => Math.max(a, b), -1));
  for (let i = 0; i < ranks.length; i++) labels[ranks[i]] = strings[i];
  /** @type {Uint8Array | undefined} */
  let validity;
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] >= 0) codes[i] = ranks[codes[i]];
    else markNull((validity ??= allValid(codes.length)), i);
  }
  return { codes, validity, labels, reader: nullable(codes, validity) };
}

/**
 * Adds a position at which two strings of one cache slot differ, if no other will do.
 * @type {(positions: number[], a: string, b: string) => void}
 */
function tellApart(positions, a, b) {
  if (positions.length === MAX_POSITIONS || a.length !== b.length) return;
  if (positions.some((at) => a[at] !== b[at])) return;
  let at = a.length - 1;
  while (a[at] === b[at]) at--;
  positions.push(at);
}

/**
 * A Map finds the repeats. While the strings are few, a cache in front of it is quicker: as gperf
 * does, it hashes only the length and the characters that tell them apart.
 * @param {Argument} argument
 * @param {List} list
 * @param {Int32Array} [rows] The only ones to code.
 */
export function codeStrings(argument, list, rows) {
  const { length } = rows ?? list;
  const codes = new Int32Array(length);
  const cache = new Uint16Array(length < CACHE_SLOTS ? 0 : CACHE_SLOTS);
  const [strings, positions] = /** @type {[string[], number[]]} */ ([[], []]);
  /** @type {Map<unknown, number> | undefined} */
  let known = new Map();
  for (let i = 0, misses = 0, caches = false; i < length; i++) {
    const row = rows ? rows[i] : i;
    const value = Array.isArray(list) ? list[row] : list.at(row);
    let slot = -1;
    if (caches && typeof value === "string") {
      const size = value.length;
      slot = size;
      for (let j = 0; j < positions.length; j++) {
        slot = (slot * 61 + (positions[j] < size ? value.charCodeAt(positions[j]) : 0)) | 0;
      }
      const cached = strings[(codes[i] = cache[(slot &= CACHE_SLOTS - 1)])];
      if (cached === value) continue;
      if (++misses > strings.length + i / 16) tellApart(positions, cached, value);
    }
    let code = known?.get(value);
    if (code === undefined) {
      code = addString(argument, strings, known, value, row);
      caches = cache.length > 0 && strings.length > 0 && strings.length < MAX_CACHED;
      // By the birthday bound, so few repeats mean that over a quarter of the list is distinct.
      // Sorting the repeats is then quicker than finding them.
      const size = known?.size ?? 0;
      if (length < MAX_GROUPS && (i - size + 16) * length < 2 * size ** 2) known = undefined;
    }
    codes[i] = code;
    if (slot >= 0) cache[slot] = code;
  }
  return { ...sortCodes(argument, strings, codes), picked: Boolean(rows) };
}
