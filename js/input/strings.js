// Strings become integer codes that sort as they do, so that C sees only numbers.
import { typedArrayName } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { describe } from "../core/errors.js";
import { MAX_GROUPS, MAX_KEYED_ROWS, tooManyGroups, tooManyKeyedRows } from "../core/limits.js";
import { rankStrings } from "../sort/strings.js";
import { dictionaryCode } from "./arrow-strings.js";
import { kindOf } from "./element-checker.js";
import { isSparse } from "./from-array.js";
import { arrowTypeName, dictionaryReader, isArrowColumn, joinChunks } from "./from-arrow.js";
import { nullable, Source } from "./source.js";
import { requireRows, toSource } from "./to-source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Foreign } from "./from-arrow.js" */

/** @typedef {{ length: number, at(index: number): unknown }} List */

// V8 hashes a longer string by its length alone, so a Map can afford only a few of those.
const MAX_HASHED_LENGTH = 16_383;

/** Gives the strings of one or more lists their codes. */
class Coder {
  /** @type {string[]} Those met, by number. Some may be repeats. */
  #strings = [];
  /** @type {Int32Array[]} */
  #coded = [];

  /** @param {Argument} argument */
  constructor(argument) {
    this.argument = argument;
  }

  /**
   * The list's codes, which `finish` puts in order.
   * @param {List} list
   * @param {Int32Array} [rows] The only ones to code.
   */
  add(list, rows) {
    const { argument } = this;
    const { length } = rows ?? list;
    const strings = this.#strings;
    /** @type {Map<string, number> | undefined} Spares sorting the repeats. */
    let numbers = new Map();
    const codes = new Int32Array(length);
    /** @type {Uint8Array | undefined} */
    let validity;
    for (let i = 0; i < length; i++) {
      const row = rows ? rows[i] : i;
      const value = Array.isArray(list) ? list[row] : list.at(row);
      if (typeof value === "string") {
        let number = numbers?.get(value);
        if (number === undefined) {
          number = strings.push(value) - 1;
          if (number + 1 === MAX_GROUPS) throw tooManyGroups(argument);
          const size = numbers?.size ?? 0;
          if (value.length <= MAX_HASHED_LENGTH || size < 16) numbers?.set(value, number);
          // By the birthday bound, so few repeats mean that over a quarter of the list is distinct.
          if (length < MAX_GROUPS && (i - size + 16) * length < 2 * size ** 2) numbers = undefined;
        }
        codes[i] = number;
      } else if (kindOf(value) === "missing") {
        validity ??= new Uint8Array(Math.ceil(length / 8)).fill(255);
        validity[i >>> 3] &= ~(1 << (i & 7));
      } else {
        throw new TypeError(
          `${argument.caller}: ${argument.name}[${row}] is ${describe(value)}, but the first element is a string; convert them all to one kind`,
        );
      }
    }
    this.#coded.push(codes);
    return new Source(argument, TYPES.int32, nullable(codes, validity), length);
  }

  /** The strings in ascending order. */
  finish() {
    const strings = this.#strings;
    const ranks = rankStrings(this.argument, strings);
    const labels = strings.slice();
    let count = 0;
    for (let i = 0; i < ranks.length; i++) {
      labels[ranks[i]] = strings[i];
      count = Math.max(count, ranks[i] + 1);
    }
    labels.length = count;
    for (const codes of this.#coded) {
      for (let i = 0; i < codes.length; i++) codes[i] = ranks[codes[i]];
    }
    return labels;
  }
}

/**
 * @param {Coder} coder
 * @param {Foreign} column
 */
function codeArrow(coder, column) {
  const { argument } = coder;
  if (arrowTypeName(column.type) !== "Dictionary") {
    const { codes, strings } = dictionaryCode(argument, column);
    return dictionaryReader(argument, codes, codes.length, coder.add(strings));
  }
  /** @type {Map<unknown, Source>} */
  const dictionaries = new Map();
  return joinChunks(argument, column, TYPES.int32, ({ values, dictionary }, length) => {
    const entries = dictionaries.get(dictionary) ?? coder.add([...dictionary]);
    dictionaries.set(dictionary, entries);
    return dictionaryReader(argument, values, length, entries);
  }).reader;
}

/**
 * Whether it is an Arrow column of strings, or a list whose first element that is present is one.
 * A list is an array, or anything with its `length` and `at`, as a data frame's column may be.
 * @param {any} data
 */
function holdsStrings(data) {
  if (isArrowColumn(data)) return arrowTypeName(data.type.dictionary ?? data.type).includes("Utf8");
  if (typeof data !== "object" || typeof data?.at !== "function") return false;
  if ("BYTES_PER_ELEMENT" in data || !Number.isInteger(data.length)) return false;
  const list = Array.isArray(data) && isSparse(data) ? Object.values(data) : data;
  for (let i = 0; i < Math.min(list.length, MAX_KEYED_ROWS); i++) {
    const value = list.at(i);
    if (kindOf(value) !== "missing") return typeof value === "string";
  }
  return false;
}

/**
 * The typed arrays of an Arrow column and of its dictionaries.
 * @param {Foreign} column
 * @returns {any[]}
 */
const buffersOf = (column) =>
  isArrowColumn(column)
    ? column.data.flatMap((/** @type {Foreign} */ chunk) => [
        ...Object.values(chunk ?? {}).filter(typedArrayName),
        ...(chunk?.variadicBuffers ?? chunk?.data ?? []),
        ...buffersOf(chunk?.dictionary),
      ])
    : [];

/**
 * Data to order or group by. Coding strings is slow, so they cannot be read until `codeKeys`.
 * @param {string} caller
 * @param {string} name
 * @param {any} data
 * @param {number} [longest] Strings past this many are refused.
 */
export function toKeys(caller, name, data, longest = Infinity) {
  if (!holdsStrings(data)) return toSource(caller, name, data);
  const length = isArrowColumn(data)
    ? /** @type {Foreign[]} */ (data.data).reduce((rows, chunk) => rows + (chunk?.length || 0), 0)
    : data.length;
  /** @type {any} It stands in for the codes' reader, while the other arguments are checked. */
  const uncoded = { strings: data, parts: buffersOf(data) };
  const source = requireRows(new Source({ caller, name }, TYPES.int32, uncoded, length), longest);
  if (length > MAX_KEYED_ROWS) throw tooManyKeyedRows(source, length);
  return source;
}

/**
 * Makes keys readable. Strings become int32 codes, or nulls, that ascend as `<` orders the strings.
 * `labels` then has the string of each code, and may have some that no row uses.
 * @param {Source} source From `toKeys`.
 * @param {Int32Array} [rows] The only ones that matter. If `picked`, it has just their codes.
 * @returns {{ source: Source, labels?: string[], picked?: boolean }}
 */
export function codeKeys(source, rows) {
  const { strings } = /** @type {any} */ (source.reader);
  if (!strings) return { source };
  const coder = new Coder(source);
  const inBulk = isArrowColumn(strings) && !(rows && rows.length < source.length / 16);
  source.reader = inBulk ? codeArrow(coder, strings) : coder.add(strings, rows).reader;
  return { source, labels: coder.finish(), picked: rows && !inBulk };
}
