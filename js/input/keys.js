// Columns to order or group by. Those that are not numbers, in the order of numbers, become codes.
import { typedArrayName } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { checkKeyedRows, MAX_KEYED_ROWS } from "../core/limits.js";
import { dictionaryCode } from "./arrow-strings.js";
import { codeDecimals } from "./decimal-keys.js";
import { codeDictionary, isOrdered } from "./dictionary-keys.js";
import { kindOf } from "./element-checker.js";
import { valueAt } from "./element.js";
import { isSparse } from "./from-array.js";
import { isArrowColumn, kindOfEntries } from "./from-arrow.js";
import { codesOf, isPackedColumn } from "./packed-column.js";
import { Source } from "./source.js";
import { codeStrings, sortCodes } from "./strings.js";
import { requireRows, toSource } from "./to-source.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { GroupKey } from "../types.js" */
/** @import { Foreign } from "./from-arrow.js" */
/** @import { Reader } from "./reader.js" */

/**
 * @typedef {object} KeyColumn
 * @property {Source} source The keys, or their codes.
 * @property {ElementType} [type] Of the keys, unless they are strings.
 * @property {(code: number) => GroupKey} [keyOf] If they are coded.
 * @property {boolean} [picked] Whether it has only the rows that were asked for.
 */

/**
 * A list needs codes if its first element that is present is a string. A list is an array, or
 * anything with its `length` and `at`, as a data frame's column may be.
 * @param {any} data
 */
function needsCodes(data) {
  if (isArrowColumn(data)) return isOrdered(data.type) || /Utf8|Decimal/.test(kindOfEntries(data));
  if (typeof data?.at !== "function") return data?.dtype === "string" && isPackedColumn(data);
  const isOther = typeof data !== "object" || "BYTES_PER_ELEMENT" in data;
  if (isOther || !Number.isInteger(data.length)) return false;
  const list = Array.isArray(data) && isSparse(data) ? Object.values(data) : data;
  for (let i = 0; i < Math.min(list.length, MAX_KEYED_ROWS); i++) {
    const value = list.at(i);
    if (kindOf(value) !== "missing") return typeof value === "string";
  }
  return false;
}

/** @type {(column: Foreign, seen?: Set<unknown>) => any[]} The typed arrays of an Arrow column and of its dictionaries. */
const buffersOf = (column, seen = new Set()) =>
  (isArrowColumn(column) ? column.data : [])
    .filter((/** @type {Foreign} */ chunk) => chunk && !seen.has(chunk) && seen.add(chunk))
    .flatMap((/** @type {Foreign} */ chunk) => [
      ...Object.values(chunk).filter(typedArrayName),
      ...(chunk.variadicBuffers ?? chunk.data ?? []),
      ...buffersOf(chunk.dictionary, seen),
    ]);

/** @param {Source} source */
export const isUncoded = ({ reader }) => "uncoded" in reader;

/**
 * Data to order or group by. Coding is slow, so it cannot be read until `codeKeys`.
 * @param {string} caller
 * @param {string} name
 * @param {any} data
 * @param {number} [longest] More rows than this are not coded, but refused.
 */
export function toKeys(caller, name, data, longest = Infinity) {
  if (!needsCodes(data)) return toSource(caller, name, data);
  const length = isArrowColumn(data)
    ? /** @type {Foreign[]} */ (data.data).reduce((rows, chunk) => rows + (chunk?.length || 0), 0)
    : data.length;
  // It stands in for the codes, while `out` and the other arguments are checked.
  const uncoded = /** @type {any} */ ({ uncoded: data, arrays: () => buffersOf(data) });
  const source = requireRows(new Source({ caller, name }, TYPES.int32, uncoded, length), longest);
  checkKeyedRows(source, length);
  return source;
}

/** @type {(column: Foreign, length: number) => number} Of coding it all, counted in single rows. */
const bulkCost = ({ data }, length) => length / 16 + (data.at(-1)?.dictionary?.length ?? 0) / 256;

/** @type {(source: Source, data: Foreign) => KeyColumn} Decimals, or an ordered dictionary of numbers. */
function codeNumbers(source, data) {
  const { caller, name } = source;
  const numbers = toSource(caller, name, data);
  if (isOrdered(data.type)) {
    const { reader, labels } = codeDictionary(source, data, (dictionary) => {
      const entries = codeKeys(toKeys(caller, name, dictionary));
      return (index) => keyAt(entries, index);
    });
    source.reader = reader;
    return { source, type: numbers.type, keyOf: (code) => labels[code] };
  }
  const coded = codeDecimals(numbers, data.type.dictionary ?? data.type);
  Object.assign(source, { type: numbers.type, reader: coded?.ranks ?? numbers.reader });
  return { source, type: numbers.type, keyOf: coded?.keyOf };
}

/** @type {(source: Source, data: any, rows?: Int32Array) => { reader: Reader, labels: GroupKey[], picked?: boolean }} */
function codeText(source, data, rows) {
  const { length } = source;
  if (isPackedColumn(data)) return { reader: codesOf(source, data).reader, labels: data.labels };
  if (!isArrowColumn(data)) return codeStrings(source, data, rows);
  const areFew = !isOrdered(data.type) && (rows ?? source).length <= bulkCost(data, length);
  if (areFew) return codeStrings(source, { length, at: (row) => data.get(row) }, rows);
  if (!data.type.dictionary) return sortCodes(source, ...dictionaryCode(source, data));
  return codeDictionary(source, data, (dictionary) => (index) => dictionary.get(index));
}

/**
 * Makes a source from `toKeys` readable, as numbers in the order of its keys.
 * @param {Source} source
 * @param {Int32Array} [rows] The only ones that matter.
 * @returns {KeyColumn}
 */
export function codeKeys(source, rows) {
  if (!isUncoded(source)) return { source, type: source.type };
  const { uncoded: data } = /** @type {any} */ (source.reader);
  if (isArrowColumn(data) && !kindOfEntries(data).includes("Utf8"))
    return codeNumbers(source, data);
  const { reader, labels, picked } = codeText(source, data, rows);
  source.reader = reader;
  return { source, keyOf: (code) => labels[code], picked };
}

/** @type {(column: KeyColumn, row: number) => GroupKey} Null if it is missing. */
export function keyAt({ source, keyOf }, row) {
  const value = valueAt(source, row);
  if (value === null || Number.isNaN(value)) return null;
  if (keyOf) return keyOf(Number(value));
  return typeof value === "number" ? value + 0 : value;
}
