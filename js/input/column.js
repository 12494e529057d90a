import { refusal, wrongKind } from "../core/errors.js";
import { MAX_ROWS } from "../core/limits.js";
import { ColumnBuilder } from "./column-builder.js";
/** @import { Column, Element, PackedScalar } from "../types.js" */

const CALLER = "column";
const ROWS = { caller: CALLER, name: "rows" };
const TOO_MANY = "has more than 2^26 entries, which is the limit; fill a typed array instead";

/** @param {unknown} count */
function checkCount(count) {
  if (typeof count === "number" && count > MAX_ROWS) throw refusal(ROWS, TOO_MANY);
}

/**
 * @param {ColumnBuilder} builder
 * @param {Iterable<unknown>} rows
 * @param {import("./column-builder.js").Field} key
 */
function addEach(builder, rows, key) {
  // Each row is read before the next is asked for, since an iterator may reuse one record.
  const one = [/** @type {unknown} */ (null)];
  for (one[0] of rows) {
    if (builder.length === builder.doubles.length) {
      checkCount(builder.length + 1);
      builder.reserve(Math.max(2 * builder.length, 16));
    }
    builder.add(one, key);
  }
}

/**
 * @template {Element | string} Value
 * @overload
 * @param {Iterable<Value>} rows
 * @returns {Column<PackedScalar<Value>>}
 */
/**
 * @template [Row=any]
 * @template {keyof NonNullable<Row>} [Key=keyof NonNullable<Row>]
 * @overload
 * @param {Iterable<Row>} rows
 * @param {Key} key
 * @returns {Column<PackedScalar<NonNullable<Row>[Key]>>}
 */
/**
 * @template [Row=any]
 * @template {Element | string} [Value=Element]
 * @overload
 * @param {Iterable<Row>} rows
 * @param {(row: Row, index: number) => Value} key
 * @returns {Column<PackedScalar<Value>>}
 */
/**
 * Packs an iterable, or one field of its records, once, for use as data in any number of calls.
 * @example median(column([{ ms: 1 }, {}, { ms: 5 }], "ms")) // 3
 * @param {any} rows
 * @param {any} [key]
 * @returns {Column<any>}
 */
export function column(rows, key) {
  if (typeof rows !== "object" || typeof rows?.[Symbol.iterator] !== "function") {
    throw wrongKind(CALLER, "rows", rows, "an array or another iterable");
  }
  if (!["undefined", "function", "string", "number", "symbol"].includes(typeof key)) {
    throw wrongKind(CALLER, "key", key, "the name of a field, or a function");
  }
  checkCount(rows.length ?? rows.size);
  const builder = new ColumnBuilder(ROWS);
  if (Array.isArray(rows)) {
    builder.reserve(rows.length);
    builder.add(rows, key);
  } else addEach(builder, rows, key);
  return /** @type {any} */ (builder.finish());
}
