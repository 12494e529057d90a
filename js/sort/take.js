// A gather. It stays in JavaScript, since a copy into wasm would cost more than the work.
import { readOptions } from "../core/arguments.js";
import { typedArrayName, viewOf } from "../core/builtins.js";
import { decodedType, TYPES } from "../core/dtype.js";
import { wrongKind, wrongValue } from "../core/errors.js";
import { MAX_INT32, MAX_ORDERED } from "../core/limits.js";
import { resultFor, shapedLike } from "../core/results.js";
import { partOf } from "../input/copy/chunk.js";
import { numbersOf, singleValue, valueAt } from "../input/element.js";
import { isArrowColumn, kindOfEntries } from "../input/from-arrow.js";
import { codesOf, isPackedColumn } from "../input/packed-column.js";
import { requireOneDimension, requireRows, toSource } from "../input/to-source.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Data, Keys, Taken, TakeOptions } from "../types.js" */

const OPTIONS = ["fill", "out"];
// So few rows are still in the cache when their second words are read.
const BLOCK = 256;

/** @type {(index: number) => number} Or else -2, which no call takes. */
const exactInt32 = (index) => ((index | 0) === index ? index : -2);

/** @type {(source: Source, length: number, fill: unknown) => Int32Array} */
function readIndices(source, length, fill) {
  const [numbers, count] = [numbersOf(source), source.length];
  const given = source.type === TYPES.int32 && numbers;
  const rows = given ? viewOf(Int32Array, given, 0, count) : new Int32Array(count);
  for (let i = 0, least = fill === undefined ? 0 : -1; i < count; i++) {
    if (!given) rows[i] = exactInt32(Number((numbers ? numbers[i] : valueAt(source, i)) ?? NaN));
    if (rows[i] >= least && rows[i] < length) continue;
    const fix = rows[i] === -1 ? "pass a fill for it" : `values has ${length} elements`;
    throw source.badElement(i, `is ${valueAt(source, i)}, which is no index of values; ${fix}`);
  }
  return rows;
}

/**
 * Copies elements of one or two words, four at a time so that their cache misses overlap.
 * @type {(to: any, from: any, rows: Int32Array, count: number, words: number) => void}
 */
function gatherWords(to, from, rows, count, words) {
  for (let start = 0; start < count; start += BLOCK) {
    for (let word = 0, end = Math.min(start + BLOCK, count); word < words; word++) {
      for (let i = start, at = i * words + word; i < end; i += 4, at += 4 * words) {
        const a = from[Math.max(rows[i], 0) * words + word];
        const b = from[Math.max(rows[i + 1], 0) * words + word];
        const c = from[Math.max(rows[i + 2], 0) * words + word];
        to[at + 3 * words] = from[Math.max(rows[i + 3], 0) * words + word];
        to[at + 2 * words] = c;
        to[at + words] = b;
        to[at] = a;
      }
    }
  }
}

/**
 * The same for doubles with no index of -1. With fewer steps, more misses overlap.
 * @type {(to: any, from: any, rows: Int32Array, count: number) => void}
 */
function gatherDoubles(to, from, rows, count) {
  for (let i = 0; i < count; i += 4) {
    const a = from[rows[i]];
    const b = from[rows[i + 1]];
    const c = from[rows[i + 2]];
    to[i + 3] = from[rows[i + 3]];
    to[i + 2] = c;
    to[i + 1] = b;
    to[i] = a;
  }
}

/**
 * Copies bits, since V8 slows a loop that has met many classes of array.
 * @type {(result: any, source: any, rows: Int32Array, count: number) => void}
 */
function gather(result, source, rows, count) {
  const { reader, length, type } = source;
  const View = /** @type {any} */ ([Uint8Array, Uint16Array][type.shift] ?? Int32Array);
  const words = Math.ceil(type.size / 4);
  const from = viewOf(View, partOf(source, type, reader, 0, length), 0, length * words);
  const to = viewOf(View, result, 0, count * words);
  if (View === Int32Array) gatherWords(to, from, rows, count, words);
  else for (let i = 0; i < count; i++) to[i] = from[Math.max(rows[i], 0)];
}

/** @type {(fill: unknown, type: ElementType) => number | bigint} As the type's array takes it. */
function readFill(fill, type) {
  const [value, cell] = [singleValue(fill), new type.Array(1)];
  if (value === undefined) throw wrongKind("take", "fill", fill, "a number or a bigint");
  if (type.floating) return Number(value);
  if (Number.isInteger(Number(value))) cell[0] = (type.size === 8 ? BigInt : Number)(value);
  if (cell[0] >= value && cell[0] <= value) return cell[0];
  throw wrongValue("take", "fill", fill, `a value that ${type.name} can hold`);
}

/** @type {(values: any) => ((row: number) => unknown) | undefined} If they give a plain array. */
function readerOfList(values) {
  if (Array.isArray(values)) return (row) => values[row];
  if (typeof values !== "object" || !values || values.BYTES_PER_ELEMENT) return undefined;
  if (isArrowColumn(values)) {
    return kindOfEntries(values).includes("Utf8") ? (row) => values.get(row) : undefined;
  }
  if (!isPackedColumn(values) || !values.labels) return values.at?.bind?.(values);
  const codes = codesOf({ caller: "take", name: "values" }, values);
  return (row) => values.labels[Number(valueAt(codes, row) ?? -1)] ?? null;
}

/**
 * The elements at some indices. Index -1 takes `fill`.
 * @example take(["a", "b", "c"], argsort([30, 10, 20])) // ["b", "c", "a"]
 * @template {Keys | readonly unknown[]} Values
 * @template {Data} Indices
 * @template [Fill=never]
 * @param {Values} values
 * @param {Indices} indices
 * @param {TakeOptions<Values, Fill>} [options]
 * @returns {Taken<Values, Indices, Fill>}
 */
export function take(values, indices, options) {
  const { fill, out } = readOptions("take", options, OPTIONS);
  const at = toSource("take", "indices", indices);
  if (at.type === TYPES.bool) throw wrongKind("take", "indices", indices, "numbers, not booleans");
  const elementAt = readerOfList(values);
  if (elementAt) {
    if (out !== undefined) throw wrongKind("take", "out", out, "left out for a plain array");
    requireRows(requireOneDimension(at), MAX_ORDERED);
    const rows = readIndices(at, /** @type {unknown[]} */ (values).length, fill);
    const list = new Array(rows.length);
    for (let i = 0; i < rows.length; i++) list[i] = rows[i] < 0 ? fill : elementAt(rows[i]);
    return /** @type {any} */ (list);
  }
  const source = requireRows(requireOneDimension(toSource("take", "values", values)), MAX_INT32);
  const Own = at.flat && /** @type {any} */ (globalThis)[typedArrayName(values) ?? ""];
  const type = Own ? { ...source.type, Array: Own } : decodedType(source.type);
  const filler = fill === undefined ? 0 : readFill(fill, type);
  const rows = readIndices(at, source.length, fill);
  const result = resultFor("take", out, type, at.length, [source, at]);
  const decodes = !Own && (source.type.half || type === TYPES.bool);
  const inBulk = !decodes && ArrayBuffer.isView(source.reader) && source.length > 0;
  const copied = inBulk ? rows.length - (rows.length % 4) : 0;
  if (copied > 0 && source.type === TYPES.float64 && fill === undefined) {
    const array = /** @type {Float64Array} */ (source.reader);
    gatherDoubles(result, partOf(source, source.type, array, 0, source.length), rows, copied);
  } else if (copied > 0) gather(result, source, rows, copied);
  for (let i = fill === undefined ? copied : 0; i < rows.length; i++) {
    if (rows[i] >= 0 && i < copied) continue;
    const value = rows[i] < 0 ? filler : valueAt(source, rows[i]);
    if (value !== null || type.floating) result[i] = value ?? NaN;
    else throw source.badElement(rows[i], `is null, which ${type.name} cannot hold; pass an array`);
  }
  return /** @type {any} */ (shapedLike(at, type, result));
}
