// Columns of apache-arrow and flechette, recognised by their shape and read in place.
import { BitReader, CodedReader, NullableReader } from "./arrow-readers.js";
import { readInteger } from "../core/arguments.js";
import { lengthOf, viewOf } from "../core/builtins.js";
import { findType, TYPES } from "../core/dtype.js";
import { MAX_DECIMAL_SCALE } from "../generated/interface.js";
import { DecimalReader } from "./decimal-reader.js";
import { Float64Reader, MILLISECOND } from "./float64-reader.js";
import { JoinedReader } from "./joined-reader.js";
import { PickedReader } from "./picked-reader.js";
import { checkedLength, Source } from "./source.js";
import { TypedReader, typedReaderOf } from "./typed-reader.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Reader } from "./source.js" */

/** @typedef {Record<string, any>} Foreign An object of either library. */

// By the format's type number.
const TYPE_NAMES = `None Null Int Float Binary Utf8 Bool Decimal Date Time Timestamp Interval List
  Struct Union FixedSizeBinary FixedSizeList Map Duration LargeBinary LargeUtf8 LargeList
  RunEndEncoded BinaryView Utf8View ListView LargeListView`.split(/\s+/);

const TIME_KINDS = ["Date", "Time", "Timestamp", "Duration"];
const DATE_UNITS = [{ times: 86_400_000, over: 1 }, MILLISECOND];
const TIME_UNITS = [
  { times: 1e3, over: 1 },
  MILLISECOND,
  { times: 1, over: 1e3 },
  { times: 1, over: 1e6 },
];

/** @param {Foreign} type */
export const arrowTypeName = (type) =>
  type.typeId === -1 ? "Dictionary" : (TYPE_NAMES[type.typeId] ?? "unknown");

/**
 * @param {Foreign} type
 * @returns {Foreign}
 */
const valueTypeOf = (type) => (type.typeId === -1 ? valueTypeOf(type.dictionary ?? {}) : type);

/** @param {any} value */
export const isArrowColumn = (value) =>
  typeof value?.type?.typeId === "number" && Array.isArray(value.data);

/**
 * For times, that of their ticks.
 * @param {Argument} argument
 * @param {Foreign} type Not a dictionary.
 * @returns {ElementType}
 */
function elementTypeOf(argument, type) {
  const kind = arrowTypeName(type);
  if (kind === "Bool") return TYPES.bool;
  if (kind === "Null" || kind === "Decimal") return TYPES.float64;
  if (TIME_KINDS.includes(kind)) {
    const wide = kind === "Date" ? type.unit === 1 : kind !== "Time" || type.bitWidth === 64;
    return wide ? TYPES.int64 : TYPES.int32;
  }
  const number =
    (kind === "Float" && findType(`float${16 << type.precision}`)) ||
    (kind === "Int" && findType(`${(type.isSigned ?? type.signed) ? "" : "u"}int${type.bitWidth}`));
  if (number) return TYPES[number.name];
  const words = kind.includes("Utf8") ? "string" : kind.toLowerCase();
  throw new TypeError(
    `${argument.caller}: ${argument.name} is an Arrow ${kind} column of ${words} data, but it must hold integers, floats, decimals, bools, dates or times; convert it first`,
  );
}

/** @param {Argument} argument */
export const damagedColumn = ({ caller, name }) =>
  new TypeError(
    `${caller}: ${name} is an Arrow column whose buffers do not fit its type and length; read it again`,
  );

/**
 * @param {Argument} argument
 * @param {unknown} buffer
 * @param {number} needed Elements.
 * @param {ElementType} [type]
 */
export function bufferOf(argument, buffer, needed, type) {
  const typed = typedReaderOf(argument, buffer);
  if (!typed || lengthOf(typed.array) < needed || (type && type.Array !== typed.type.Array)) {
    throw damagedColumn(argument);
  }
  return !type || type === typed.type ? typed : new TypedReader(type, typed.array, 0, argument);
}

/**
 * The same for wide integers, which each library and version holds in words of its own choice.
 * @param {Argument} argument
 * @param {unknown} buffer
 * @param {number} needed
 * @param {ElementType} type
 */
function wordsOf(argument, buffer, needed, type) {
  const { array, type: given } = bufferOf(argument, buffer, 0);
  if (given.floating || lengthOf(array) * given.size < needed * type.size)
    throw damagedColumn(argument);
  const aligned = array.byteOffset % type.size ? array.slice() : array;
  return new TypedReader(type, viewOf(type.Array, aligned, 0, needed), 0, argument);
}

/**
 * apache-arrow's slices shift `values` but not the bitmaps.
 * @param {Argument} argument
 * @param {Foreign} chunk
 * @param {Uint8Array} bitmap
 */
function bitsOf(argument, chunk, bitmap) {
  const offset = chunk.offset ?? 0;
  bufferOf(argument, bitmap, Math.ceil((offset + chunk.length) / 8), TYPES.uint8);
  return new BitReader(bitmap, offset, argument);
}

/**
 * @param {Argument} argument
 * @param {Foreign} chunk
 */
export function validityOf(argument, chunk) {
  const bitmap = chunk.nullCount === 0 ? undefined : (chunk.nullBitmap ?? chunk.validity);
  return bitmap?.length ? bitsOf(argument, chunk, bitmap) : undefined;
}

/**
 * @param {Argument} argument
 * @param {Foreign} chunk
 * @param {Reader} values
 */
function withNulls(argument, chunk, values) {
  const validity = validityOf(argument, chunk);
  return validity ? new NullableReader(values, validity) : values;
}

/**
 * A dictionary-coded chunk.
 * @param {Argument} argument
 * @param {Foreign} chunk
 * @param {{ reader: Reader, length: number }} dictionary
 */
export function codedReader(argument, chunk, dictionary) {
  const codes = bufferOf(argument, chunk.values, chunk.length);
  return withNulls(argument, chunk, new CodedReader(codes, dictionary));
}

/**
 * @param {Argument} argument
 * @param {Foreign} arrowType Not a dictionary.
 * @param {ElementType} type
 * @returns {(chunk: Foreign) => Reader} Leaves the nulls aside.
 */
function valuesReader(argument, arrowType, type) {
  const kind = arrowTypeName(arrowType);
  if (kind === "Null")
    return () => new PickedReader(new TypedReader(type, new type.Array(0)), () => null);
  if (kind === "Bool") return (chunk) => bitsOf(argument, chunk, chunk.values);
  if (kind !== "Decimal") {
    const readerOf = TIME_KINDS.includes(kind) ? wordsOf : bufferOf;
    return (chunk) => readerOf(argument, chunk.values, chunk.length, type);
  }
  const { bitWidth, scale } = arrowType;
  if (![32, 64, 128, 256].includes(bitWidth)) throw damagedColumn(argument);
  const limit = MAX_DECIMAL_SCALE;
  readInteger(argument.caller, `${argument.name}.type.scale`, scale, -limit, limit);
  return ({ values, length }) => {
    const words = wordsOf(argument, values, (length * bitWidth) / 32, TYPES.uint32);
    return new DecimalReader(words, bitWidth / 32, scale);
  };
}

/**
 * The chunks of a column, each read by `readerOf`, as one source.
 * @param {Argument} argument
 * @param {Foreign} column
 * @param {ElementType} type
 * @param {(chunk: Foreign) => Reader} readerOf
 */
export function joinChunks(argument, column, type, readerOf) {
  /** @type {Foreign[]} */
  const chunks = column.data.filter((/** @type {Foreign} */ chunk) => chunk?.length > 0);
  const parts = chunks.map((chunk) => {
    const part = readerOf(chunk);
    return part instanceof TypedReader && part.offset === 0 ? part.array : part;
  });
  const reader = new JoinedReader(type, parts, (i) => chunks[i].length, argument);
  return new Source(argument, reader, checkedLength(argument, reader.length));
}

/**
 * @param {Argument} argument
 * @param {Foreign} column
 * @returns {Source}
 */
function storedValues(argument, column) {
  const type = elementTypeOf(argument, valueTypeOf(column.type));
  if (arrowTypeName(column.type) === "Dictionary") {
    return joinChunks(argument, column, type, (chunk) =>
      codedReader(argument, chunk, storedValues(argument, chunk.dictionary)),
    );
  }
  const valuesOf = valuesReader(argument, column.type, type);
  return joinChunks(argument, column, type, (chunk) => withNulls(argument, chunk, valuesOf(chunk)));
}

/**
 * @param {Argument} argument
 * @param {Foreign} column
 */
export function fromArrow(argument, column) {
  const stored = storedValues(argument, column);
  const type = valueTypeOf(column.type);
  const kind = arrowTypeName(type);
  if (!TIME_KINDS.includes(kind)) return stored;
  const unit = (kind === "Date" ? DATE_UNITS : TIME_UNITS)[type.unit] ?? MILLISECOND;
  return new Source(argument, new Float64Reader(stored.reader, unit), stored.length);
}
