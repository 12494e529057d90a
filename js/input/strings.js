// Strings become integer codes that sort as they do, so that C sees only numbers.
import { typedArrayName } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { describe } from "../core/errors.js";
import { MAX_GROUPS, MAX_KEYED_ROWS, tooManyGroups, tooManyKeyedRows } from "../core/limits.js";
import { dictionaryCode } from "./arrow-strings.js";
import { kindOf } from "./element-checker.js";
import { isSparse } from "./from-array.js";
import { arrowTypeName, dictionaryReader, isArrowColumn, joinChunks } from "./from-arrow.js";
import { nullable, Source } from "./source.js";
import { requireRows, toSource } from "./to-source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Foreign } from "./from-arrow.js" */

/** @typedef {{ length: number, at(index: number): unknown }} List */

/** Gives the strings of one or more lists their codes. */
class Coder {
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** @type {Int32Array[]} */
  #coded = [];

  /** @param {Argument} argument */
  constructor(argument) {
    this.argument = argument;
  }

  /**
   * The list's codes, which `finish` puts in order.
   * @param {List} list
   */
  add(list) {
    const { argument } = this;
    const { length } = list;
    const numbers = this.#numbers;
    const codes = new Int32Array(length);
    /** @type {Uint8Array | undefined} */
    let validity;
    for (let i = 0; i < length; i++) {
      const value = Array.isArray(list) ? list[i] : list.at(i);
      if (typeof value === "string") {
        let number = numbers.get(value);
        if (number === undefined) numbers.set(value, (number = numbers.size));
        if (number + 1 === MAX_GROUPS) throw tooManyGroups(argument);
        codes[i] = number;
      } else if (kindOf(value) === "missing") {
        validity ??= new Uint8Array(Math.ceil(length / 8)).fill(255);
        validity[i >>> 3] &= ~(1 << (i & 7));
      } else {
        throw new TypeError(
          `${argument.caller}: ${argument.name}[${i}] is ${describe(value)}, but the first element is a string; convert them all to one kind`,
        );
      }
    }
    this.#coded.push(codes);
    return new Source(argument, TYPES.int32, nullable(codes, validity), length);
  }

  /** The strings in ascending order. */
  finish() {
    const labels = [...this.#numbers.keys()].sort();
    const ranks = new Int32Array(labels.length);
    labels.forEach((label, rank) => (ranks[Number(this.#numbers.get(label))] = rank));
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
 * @returns {{ source: Source, labels?: string[] }}
 */
export function codeKeys(source) {
  const { strings } = /** @type {any} */ (source.reader);
  if (!strings) return { source };
  const coder = new Coder(source);
  source.reader = isArrowColumn(strings) ? codeArrow(coder, strings) : coder.add(strings).reader;
  return { source, labels: coder.finish() };
}
