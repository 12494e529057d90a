// Columns to order or group by. Those that are not numbers, in the order of numbers, become codes.
import { typedArrayName } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { MAX_KEYED_ROWS, tooManyKeyedRows } from "../core/limits.js";
import { dictionaryCode } from "./arrow-strings.js";
import { codeDecimals } from "./decimal-keys.js";
import { codeDictionary, isOrdered } from "./dictionary-keys.js";
import { kindOf } from "./element-checker.js";
import { valueAt } from "./element.js";
import { isSparse } from "./from-array.js";
import { arrowTypeName, isArrowColumn } from "./from-arrow.js";
import { isPackedColumn } from "./packed-column.js";
import { nullable, Source } from "./source.js";
import { codeStrings, sortCodes } from "./strings.js";
import { requireRows, toSource } from "./to-source.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { GroupKey } from "../types.js" */
/** @import { Foreign } from "./from-arrow.js" */

/**
 * @typedef {object} KeyColumn
 * @property {Source} source The keys, or their codes.
 * @property {ElementType} [type] Of the keys, unless they are strings.
 * @property {(code: number) => GroupKey} [keyOf] If they are coded.
 * @property {boolean} [picked] Whether it has only the rows that were asked for.
 */

/** @type {(column: Foreign) => string} */
const kindOfEntries = ({ type }) => arrowTypeName(type.dictionary ?? type);

/**
 * A list needs codes if its first element that is present is a string. A list is an array, or
 * anything with its `length` and `at`, as a data frame's column may be.
 * @param {any} data
 */
function needsCodes(data) {
  if (isArrowColumn(data)) return isOrdered(data.type) || /Utf8|Decimal/.test(kindOfEntries(data));
  if (typeof data?.at !== "function") return data?.dtype === "string" && isPackedColumn(data);
  if (typeof data !== "object" || "BYTES_PER_ELEMENT" in data || !Number.isInteger(data.length))
    return false;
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

/** Stands in for the codes' reader, while the other arguments are checked. */
export class Uncoded {
  /** @param {any} data */
  constructor(data) {
    this.data = data;
  }

  get parts() {
    return buffersOf(this.data);
  }
}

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
  const uncoded = /** @type {any} */ (new Uncoded(data));
  const source = requireRows(new Source({ caller, name }, TYPES.int32, uncoded, length), longest);
  if (length > MAX_KEYED_ROWS) throw tooManyKeyedRows(source, length);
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

/**
 * Makes a source from `toKeys` readable, as numbers in the order of its keys.
 * @param {Source} source
 * @param {Int32Array} [rows] The only ones that matter.
 * @returns {KeyColumn}
 */
export function codeKeys(source, rows) {
  if (!(source.reader instanceof Uncoded)) return { source, type: source.type };
  const { data } = source.reader;
  const isArrow = isArrowColumn(data);
  if (isArrow && !kindOfEntries(data).includes("Utf8")) return codeNumbers(source, data);
  const inBulk =
    isArrow && (isOrdered(data.type) || (rows ?? source).length > bulkCost(data, source.length));
  /** @type {any} */
  let coded;
  if (isPackedColumn(data)) {
    coded = {
      labels: data.labels,
      reader: toSource(source.caller, source.name, { ...data, dtype: "int32" }).reader,
    };
  } else if (!inBulk)
    coded = {
      ...codeStrings(
        source,
        isArrow ? { length: source.length, at: (row) => data.get(row) } : data,
        rows,
      ),
      picked: Boolean(rows),
    };
  else if (!data.type.dictionary) coded = sortCodes(source, ...dictionaryCode(source, data));
  else coded = codeDictionary(source, data, (dictionary) => (index) => dictionary.get(index));
  source.reader = coded.reader ?? nullable(coded.codes, coded.validity);
  return { source, keyOf: (code) => coded.labels[code], picked: coded.picked };
}

/** @type {(column: KeyColumn, row: number) => GroupKey} Null if it is missing. */
export function keyAt({ source, keyOf }, row) {
  const value = valueAt(source, row);
  if (value === null || Number.isNaN(value)) return null;
  if (keyOf) return keyOf(Number(value));
  return typeof value === "number" ? value + 0 : value;
}
