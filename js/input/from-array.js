// Plain and nested arrays.
import { describe, elementName, shapeText } from "../core/errors.js";
import { MAX_RANK, MAX_ROWS } from "../core/limits.js";
import { ArrayReader } from "./array-reader.js";
import { lengthOf, typedArrayName } from "../core/builtins.js";
import { kindOf } from "./element-checker.js";
import { JoinedReader } from "./joined-reader.js";
import { checkedSize, sizeOf, Source } from "./source.js";
import { isSparse, SparseReader } from "./sparse-reader.js";
import { typedReaderOf } from "./typed-reader.js";
/** @import { Argument } from "../core/errors.js" */

/** @param {any} value */
function rowLength(value) {
  if (Array.isArray(value)) return value.length;
  return typedArrayName(value) ? lengthOf(value) : undefined;
}

/**
 * The shape that the first element at each depth implies.
 * @param {readonly unknown[]} array
 */
function leadingShape(array) {
  const shape = [];
  /** @type {any} */
  let first = array;
  for (let length; (length = rowLength(first)) !== undefined && shape.length <= MAX_RANK;) {
    shape.push(length);
    first = first[0];
  }
  return shape;
}

/**
 * Checks that the arrays at some depth have the shape's length, and gives whether all are plain.
 * @param {Argument} argument
 * @param {readonly unknown[]} rows
 * @param {number[]} shape
 * @param {number} depth
 */
function checkRows(argument, rows, shape, depth) {
  const wanted = shape[depth];
  let plain = true;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (Array.isArray(row) && row.length === wanted) continue;
    plain = false;
    const length = rowLength(row);
    if (length === 0) typedReaderOf(argument, row);
    if (length === wanted) continue;
    const Wrong = length === undefined && kindOf(row) === "other" ? TypeError : RangeError;
    throw new Wrong(
      `${argument.caller}: ${elementName(argument.name, shape.slice(0, depth), i)} is ${describe(row)}, but the first row has length ${wanted}; the arrays must be rectangular`,
    );
  }
  return plain;
}

/**
 * @param {Argument} argument
 * @param {readonly unknown[]} rows Some of which are typed arrays.
 * @param {number[]} shape
 */
function typedRows(argument, rows, shape) {
  const type = typedReaderOf(argument, rows[0])?.type;
  const arrays = rows.map((row, i) => {
    const reader = typedReaderOf(argument, row);
    if (reader?.type === type) return reader?.array;
    throw new TypeError(
      `${argument.caller}: ${elementName(argument.name, shape.slice(0, -1), i)} is ${describe(row)}, but the first row is ${describe(rows[0])}; rows must be of one type`,
    );
  });
  return new JoinedReader(
    /** @type {any} */ (type),
    /** @type {any} */ (arrays),
    () => shape[shape.length - 1],
    argument,
  );
}

/**
 * @param {Argument} argument
 * @param {readonly unknown[]} array
 */
function fromNested(argument, array) {
  const shape = leadingShape(array);
  const length = checkedSize(argument, shape);
  if (sizeOf(shape.slice(0, -1)) > MAX_ROWS) {
    throw new RangeError(
      `${argument.caller}: ${argument.name} has shape ${shapeText(shape)}, but nested arrays hold at most 2^26 rows; pass { data, shape } instead`,
    );
  }
  /** @type {readonly any[]} */
  let rows = array;
  for (let depth = 1; depth < shape.length - 1; depth++) {
    checkRows(argument, rows, shape, depth);
    const inner = [];
    for (const outer of rows) for (let i = 0; i < shape[depth]; i++) inner.push(outer[i]);
    rows = inner;
  }
  const reader = checkRows(argument, rows, shape, shape.length - 1)
    ? new ArrayReader(argument, rows, shape)
    : typedRows(argument, rows, shape);
  return new Source(argument, reader, length, shape);
}

/**
 * @param {Argument} argument
 * @param {readonly unknown[]} array
 */
export function fromArray(argument, array) {
  const first = array[0];
  if (typeof first === "object" && rowLength(first) !== undefined)
    return fromNested(argument, array);
  const reader = isSparse(array)
    ? new SparseReader(argument, array)
    : new ArrayReader(argument, [array], [array.length]);
  return new Source(argument, reader, reader.length);
}
