// Puts strings in order of their UTF-16 code units, by a most-significant-digit radix sort: a few
// units of each string become integer columns for C to rank, and only ties are read any further.
import { TYPES } from "../core/dtype.js";
import { TIES } from "../generated/interface.js";
import { toSource } from "../input/to-source.js";
import { orderJob } from "./order-job.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */

// The code units that a round reads, four to a column.
const WINDOW = 16;
// The engine's sort is quicker for so few strings, and for ties that outlast so many rounds.
const MIN_STRINGS = 200;
const MAX_ROUNDS = 8;

/** @type {(argument: Argument, columns: TypedArray[]) => Int32Array} From 0. */
function denseRanks({ caller, name }, columns) {
  const keys = columns.map((column) => toSource(caller, name, column));
  const spec = { type: TYPES.float64, ties: TIES.dense };
  const ranks = new Int32Array(orderJob(keys, spec).run());
  for (let i = 0; i < ranks.length; i++) ranks[i]--;
  return ranks;
}

/** @type {(strings: string[], rowAt: (place: number) => number, count: number) => Int32Array | undefined} If those rows are in order. */
function ranksIfSorted(strings, rowAt, count) {
  const ranks = new Int32Array(strings.length);
  for (let place = 1, rank = 0; place < count; place++) {
    const before = strings[rowAt(place - 1)];
    const row = rowAt(place);
    if (before < strings[row]) rank++;
    else if (before !== strings[row]) return undefined;
    ranks[row] = rank;
  }
  return ranks;
}

/** @type {(strings: string[]) => number} The least and the greatest share just what all do. */
function commonPrefixLength(strings) {
  let [least, greatest, length] = [strings[0], strings[0], 0];
  for (let i = 1; i < strings.length; i++) {
    const string = strings[i];
    if (string < least) least = string;
    else if (string > greatest) greatest = string;
  }
  while (length < least.length && least[length] === greatest[length]) length++;
  return length;
}

/**
 * Columns that order these rows by their units from `start`. Zeros pad a string that ends, so the
 * last column tells it from one that has zeros there.
 * @type {(strings: string[], rows: number[], start: number) => TypedArray[]}
 */
function windowColumns(strings, rows, start) {
  const { length } = strings;
  const [units, lengths] = [new Uint16Array(WINDOW * length), new Uint8Array(length)];
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const string = strings[row];
    const count = (lengths[row] = Math.min(string.length - start, WINDOW + 1));
    for (let i = 0; i < count && i < WINDOW; i++) {
      units[(i & ~3) * length + 4 * row + (~i & 3)] = string.charCodeAt(start + i);
    }
  }
  const words = [0, 1, 2, 3].map((i) => new BigUint64Array(units.buffer, 8 * i * length, length));
  return [...words, lengths];
}

/**
 * Each string's place among the distinct ones, from 0.
 * @type {(argument: Argument, strings: string[]) => Int32Array}
 */
export function rankStrings(argument, strings) {
  const { length } = strings;
  const falling = strings[0] > strings[length - 1];
  const sorted = ranksIfSorted(strings, (i) => (falling ? length - 1 - i : i), length);
  if (sorted) return sorted;
  /** @type {Int32Array[]} The ranks by the units read so far, if any. */
  let known = [];
  let tied = strings.map((_, i) => i);
  if (length >= MIN_STRINGS) {
    const first = commonPrefixLength(strings);
    // A round ranks every row, which a few ties do not repay.
    for (let round = 0; round < MAX_ROUNDS && tied.length > length / 16; round++) {
      const columns = windowColumns(strings, tied, first + round * WINDOW);
      const [ranks] = (known = [denseRanks(argument, [...known, ...columns])]);
      const sizes = new Int32Array(length);
      for (let i = 0; i < length; i++) sizes[ranks[i]]++;
      tied = tied.filter((row) => columns[4][row] > WINDOW && sizes[ranks[row]] > 1);
      if (tied.length === 0) return ranks;
    }
  }
  tied.sort((a, b) => (strings[a] < strings[b] ? -1 : +(strings[a] !== strings[b])));
  const rest = /** @type {Int32Array} */ (ranksIfSorted(strings, (i) => tied[i], tied.length));
  return known.length > 0 ? denseRanks(argument, [...known, rest]) : rest;
}
