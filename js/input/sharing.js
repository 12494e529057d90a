// Readers as plain objects that a worker can be sent, and back. A reader's fields describe it.
import { lostMemory } from "../core/errors.js";
import { lengthOf, typedArrayName } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { BitReader, CodedReader, NullableReader } from "./arrow-readers.js";
import { DecimalReader } from "./decimal-reader.js";
import { Float64Reader } from "./float64-reader.js";
import { JoinedReader } from "./joined-reader.js";
import { StridedReader } from "./strided-reader.js";
import { TypedReader } from "./typed-reader.js";
/** @import { DataTypeName, TypedArray } from "../types.js" */
/** @import { Reader, Source } from "./source.js" */

/** @typedef {{ kind: number, dtype: DataTypeName, fields: Record<string, any> }} Description */

/** @type {Function[]} The readers that hold no function and no plain array of elements. */
const KINDS = [
  TypedReader,
  BitReader,
  NullableReader,
  CodedReader,
  DecimalReader,
  Float64Reader,
  JoinedReader,
  StridedReader,
];

// Sending a view costs about as much as copying this many elements. A few cost nothing either way.
const ELEMENTS_PER_VIEW = 512;
const FEW_VIEWS = 64;

/** @param {any} value */
const isReader = (value) => typeof value?.read === "function";

/**
 * @param {object} reader
 * @returns {Reader[]}
 */
const readersIn = (reader) =>
  reader instanceof JoinedReader
    ? reader.parts.map((_, part) => reader.readerOf(part))
    : Object.values(reader).filter(isReader);

/**
 * Whether workers can read the elements where they lie. Bitmaps are small, and are always copied.
 * @param {Reader} reader
 * @returns {boolean}
 */
export function isShared(reader) {
  if (reader instanceof TypedReader) {
    const tag = Object.prototype.toString.call(reader.array.buffer);
    // A page that is not isolated can make shared wasm memory, but cannot send it.
    return tag === "[object SharedArrayBuffer]" && globalThis.crossOriginIsolated !== false;
  }
  const scattered =
    reader instanceof JoinedReader &&
    reader.parts.length > Math.max(FEW_VIEWS, reader.length / ELEMENTS_PER_VIEW);
  return !scattered && KINDS.includes(reader.constructor) && readersIn(reader).every(isShared);
}

/**
 * @param {object} fields
 * @param {(value: any) => unknown} change Gets each value, or each entry of one that is a list.
 */
const mapFields = (fields, change) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(change) : change(value),
    ]),
  );

/**
 * @param {Reader} reader
 * @returns {Description}
 */
function describeWhole(reader) {
  const { type, ...fields } = reader;
  return {
    kind: KINDS.indexOf(reader.constructor),
    dtype: type.name,
    fields: mapFields(fields, (value) => (isReader(value) ? describeWhole(value) : value)),
  };
}

/**
 * Describes enough of a shared reader for the elements from `start` up to `end`. It also takes a
 * `packedReader`, whose data can then be transferred.
 * @param {Reader} reader
 * @param {number} start
 * @param {number} end
 */
export const describeRange = (reader, start, end) =>
  describeWhole(reader.within?.(start, end) ?? reader);

/**
 * A reader with the same indices as the one that was described.
 * @param {Description} description
 * @returns {Reader}
 */
export function revive({ kind, dtype, fields }) {
  return Object.assign(
    Object.create(KINDS[kind].prototype),
    { type: TYPES[dtype] },
    mapFields(fields, (value) => (value?.fields ? revive(value) : value)),
  );
}

/**
 * The memory that a reader reads. One whose fields do not show it has `arrays`.
 * @param {Record<string, any>} reader
 * @returns {TypedArray[]}
 */
export const arraysOf = (reader) =>
  reader instanceof TypedReader
    ? [reader.array]
    : (reader.arrays?.() ?? [
        ...Object.values(reader).filter(typedArrayName),
        ...readersIn(reader).flatMap(arraysOf),
      ]);

/**
 * A function that throws if the source has less memory than it has now. A buffer can be transferred
 * or shrunk while a call waits.
 * @param {Source} source
 */
export function memoryCheck({ reader, argument }) {
  const arrays = arraysOf(reader);
  const lengths = arrays.map(lengthOf);
  return () => {
    if (arrays.some((array, i) => lengthOf(array) < lengths[i])) throw lostMemory(argument);
  };
}
