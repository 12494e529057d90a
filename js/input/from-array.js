// Plain and nested arrays.
import { listLength } from "../core/builtins.js";
import { describe, elementOf, refusal, shapeText } from "../core/errors.js";
import { MAX_RANK, MAX_ROWS } from "../core/limits.js";
import { kindOf } from "./element-checker.js";
import { PlainArray } from "./plain-array.js";
import { checkedSize, fromTypedArray, joined, sizeOf, Source } from "./source.js";
/** @import { Argument } from "../core/errors.js" */

/** @type {(argument: Argument, rows: readonly any[], shape?: number[], filled?: number[]) => Source} */
function fromPlainRows(argument, rows, shape, filled) {
  const reader = new PlainArray(argument, rows, shape ?? [rows[0].length], filled);
  const source = new Source(argument, reader.checker.type, reader, reader.length, shape);
  if (reader.checker.kind !== "bigint") return source;
  // Finding their type takes a pass, which a search for a few values never asks for.
  /** @type {Source["type"] | undefined} */
  let type;
  return Object.defineProperty(source, "type", { get: () => (type ??= reader.typeOfBigints()) });
}

/**
 * The shape that the first element at each depth implies.
 * @type {(value: any, depth?: number) => number[]}
 */
function leadingShape(value, depth = 0) {
  const length = depth > MAX_RANK ? undefined : listLength(value);
  return length === undefined ? [] : [length, ...leadingShape(value[0], depth + 1)];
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
    const length = listLength(row);
    if (length === 0) fromTypedArray(argument, row);
    if (length === wanted) continue;
    const Wrong = length === undefined && kindOf(row) === "other" ? TypeError : RangeError;
    const cause = `is ${describe(row)}, but the first row has length ${wanted}`;
    const element = elementOf(argument, shape.slice(0, depth), i);
    throw refusal(element, `${cause}; the arrays must be rectangular`, Wrong);
  }
  return plain;
}

/**
 * @param {Argument} argument
 * @param {readonly unknown[]} rows Some of which are typed arrays.
 * @param {number[]} shape
 */
function fromTypedRows(argument, rows, shape) {
  const type = fromTypedArray(argument, rows[0])?.type;
  const arrays = rows.map((row, i) => {
    const typed = fromTypedArray(argument, row);
    if (typed?.type === type) return typed?.reader;
    const problem = `is ${describe(row)}, but the first row is ${describe(rows[0])}; rows must be of one type`;
    throw refusal(elementOf(argument, shape.slice(0, -1), i), problem, TypeError);
  });
  const reader = joined(/** @type {any} */ (arrays), () => shape[shape.length - 1]);
  return new Source(argument, /** @type {any} */ (type), reader, sizeOf(shape), shape);
}

/**
 * @param {Argument} argument
 * @param {readonly unknown[]} array
 */
function fromNested(argument, array) {
  const shape = leadingShape(array);
  checkedSize(argument, shape);
  if (sizeOf(shape.slice(0, -1)) > MAX_ROWS) {
    const cause = `has shape ${shapeText(shape)}, but nested arrays hold at most 2^26 rows`;
    throw refusal(argument, `${cause}; pass { data, shape } instead`);
  }
  /** @type {readonly any[]} */
  let rows = array;
  for (let depth = 1; depth < shape.length - 1; depth++) {
    checkRows(argument, rows, shape, depth);
    const inner = [];
    for (const outer of rows) for (let i = 0; i < shape[depth]; i++) inner.push(outer[i]);
    rows = inner;
  }
  const arePlain = checkRows(argument, rows, shape, shape.length - 1);
  return arePlain ? fromPlainRows(argument, rows, shape) : fromTypedRows(argument, rows, shape);
}

const MIN_SPARSE_LENGTH = 2 ** 22;

/**
 * Whether a long array looks to be mostly holes. Visiting billions of those would take minutes.
 * @param {readonly unknown[]} array
 */
export const isSparse = (array) =>
  array.length >= MIN_SPARSE_LENGTH &&
  [0.13, 0.29, 0.47, 0.61, 0.79, 0.97].every((part) => !(Math.floor(part * array.length) in array));

/** @param {readonly unknown[]} array */
const filledIndices = (array) =>
  Object.keys(array)
    .map(Number)
    .filter((index) => index in array && index >>> 0 === index);

/** @type {(argument: Argument, array: readonly unknown[]) => Source} */
export const fromFlatArray = (argument, array) =>
  fromPlainRows(argument, [array], undefined, isSparse(array) ? filledIndices(array) : undefined);

/** @type {(argument: Argument, array: readonly unknown[]) => Source} */
export function fromArray(argument, array) {
  const first = array[0];
  const isNested = typeof first === "object" && listLength(first) !== undefined;
  return isNested ? fromNested(argument, array) : fromFlatArray(argument, array);
}
