// Columns of apache-arrow and flechette, recognised by their shape and read in place.
import { readInteger } from "../core/arguments.js";
import { viewOf } from "../core/builtins.js";
import { findType, TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { MAX_DECIMAL_SCALE } from "../generated/interface.js";
import { checkedSize, fromTypedArray, joined, nullable, NULLS, Source } from "./source.js";
import { asFloat64, MILLISECOND } from "./ticks.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Argument } from "../core/errors.js" */
/** @import { Bits, Reader } from "./reader.js" */

/** @typedef {Record<string, any>} Foreign An object of either library. */

// By the format's type number.
const TYPE_NAMES = `None Null Int Float Binary Utf8 Bool Decimal Date Time Timestamp Interval List
  Struct Union FixedSizeBinary FixedSizeList Map Duration LargeBinary LargeUtf8 LargeList
  RunEndEncoded BinaryView Utf8View ListView LargeListView`.split(/\s+/);

const TIME_KINDS = ["Date", "Time", "Timestamp", "Duration"];
const DATE_UNITS = [{ times: 86_400_000, over: 1 }, MILLISECOND];
const TIME_UNITS = [{ times: 1e3, over: 1 }, ...[1, 1e3, 1e6].map((over) => ({ times: 1, over }))];

/** @param {Foreign} type */
export const arrowTypeName = (type) =>
  type.typeId === -1 ? "Dictionary" : (TYPE_NAMES[type.typeId] ?? "unknown");

/**
 * @param {Foreign} type
 * @returns {Foreign}
 */
const valueTypeOf = (type) => (type.typeId === -1 ? valueTypeOf(type.dictionary ?? {}) : type);

/** @type {(column: Foreign) => string} That of its entries, if it is a dictionary. */
export const kindOfEntries = ({ type }) => arrowTypeName(type.dictionary ?? type);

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
  const problem = `is an Arrow ${kind} column of ${words} data, but it must hold integers, floats, decimals, bools, dates or times; convert it first`;
  throw refusal(argument, problem, TypeError);
}

const DAMAGED = "is an Arrow column whose buffers do not fit its type and length; read it again";

/** @param {Argument} argument */
export const damagedColumn = (argument) => refusal(argument, DAMAGED, TypeError);

/**
 * @param {Argument} argument
 * @param {unknown} buffer
 * @param {number} needed Elements.
 * @param {ElementType} [type]
 */
export function bufferOf(argument, buffer, needed, type) {
  const typed = fromTypedArray(argument, buffer);
  if (typed && typed.length >= needed && (!type || type.Array === typed.type.Array)) return typed;
  throw damagedColumn(argument);
}

/**
 * The same for wide integers, which each library and version holds in words of its own choice.
 * @type {(argument: Argument, buffer: unknown, needed: number, type: ElementType) => any}
 */
function wordsOf(argument, buffer, needed, type) {
  const { reader, length, type: given } = bufferOf(argument, buffer, 0);
  if (given.floating || length * given.size < needed * type.size) throw damagedColumn(argument);
  return viewOf(type.Array, reader.byteOffset % type.size ? reader.slice() : reader, 0, needed);
}

/**
 * apache-arrow's slices shift `values` but not the bitmaps.
 * @type {(argument: Argument, chunk: Foreign, bits: Uint8Array, length: number) => Bits}
 */
function bitsOf(argument, chunk, bits, length) {
  const offset = chunk.offset ?? 0;
  bufferOf(argument, bits, Math.ceil((offset + length) / 8), TYPES.uint8);
  return { kind: "bits", bits, offset };
}

/**
 * A chunk with its bitmap of nulls, if any, and the number of rows before those that end it with
 * nulls. apache-arrow pads a column by lengthening that bitmap alone.
 * @type {(argument: Argument, chunk: Foreign) => { chunk: Foreign, validity?: Bits, held: number }}
 */
function describeChunk(argument, chunk) {
  const bits = chunk.nullCount === 0 ? undefined : (chunk.nullBitmap ?? chunk.validity);
  if (!bits?.length) return { chunk, validity: undefined, held: chunk.length };
  const validity = bitsOf(argument, chunk, bits, chunk.length);
  let last = validity.offset + chunk.length - 1;
  while (last >= validity.offset && !((bits[Math.floor(last / 8)] >> (last % 8)) & 1)) last--;
  return { chunk, validity, held: last + 1 - validity.offset };
}

/** @type {(argument: Argument, column: Foreign) => ReturnType<typeof describeChunk>[]} */
export const chunksOf = (argument, column) =>
  /** @type {Foreign[]} */ (column.data)
    .filter((chunk) => chunk?.length > 0)
    .map((chunk) => describeChunk(argument, chunk));

/** @typedef {(chunk: Foreign, length: number) => Reader} ChunkReader It leaves the nulls aside. */

/** @type {(argument: Argument, column: Foreign, type: ElementType, readerOf: ChunkReader) => Source} */
export function joinChunks(argument, column, type, readerOf) {
  const whole = joined([], () => 0);
  const { parts, starts } = whole;
  /** @type {(part: Reader, length: number) => unknown} */
  const add = (part, length) => starts.push(starts[parts.push(part) - 1] + length);
  // With many short chunks, the list that chunksOf makes would show.
  for (const chunk of column.data) {
    if (!(chunk?.length > 0)) continue;
    const { validity, held } = describeChunk(argument, chunk);
    if (held > 0) add(nullable(readerOf(chunk, held), validity?.bits, validity?.offset), held);
    if (held < chunk.length) add(NULLS, chunk.length - held);
  }
  const length = checkedSize(argument, starts.slice(-1));
  return new Source(argument, type, parts.length === 1 ? parts[0] : whole, length);
}

/** @type {(argument: Argument, indices: unknown, count: number, entries: Pick<Source, "reader" | "length">) => Reader} */
export function dictionaryReader(argument, indices, count, { reader, length }) {
  const codes = bufferOf(argument, indices, count).reader;
  return { kind: "dictionary", codes, base: reader, length };
}

/** @type {(argument: Argument, arrowType: Foreign, type: ElementType) => ChunkReader} */
function chunkReader(argument, arrowType, type) {
  const kind = arrowTypeName(arrowType);
  if (kind === "Null") return () => NULLS;
  if (kind === "Bool") return (chunk, length) => bitsOf(argument, chunk, chunk.values, length);
  if (kind === "Dictionary") {
    return ({ values, dictionary }, length) =>
      dictionaryReader(argument, values, length, storedValues(argument, dictionary));
  }
  if (TIME_KINDS.includes(kind)) {
    return ({ values }, length) => wordsOf(argument, values, length, type);
  }
  if (kind !== "Decimal") {
    return ({ values }, length) => bufferOf(argument, values, length, type).reader;
  }
  const { bitWidth, scale } = arrowType;
  const width = bitWidth / 32;
  if (![1, 2, 4, 8].includes(width)) throw damagedColumn(argument);
  const limit = MAX_DECIMAL_SCALE;
  readInteger(argument.caller, `${argument.name}.type.scale`, scale, -limit, limit);
  return ({ values }, length) => {
    const base = wordsOf(argument, values, length * width, TYPES.uint32);
    return { kind: "decimal", base, width, scale };
  };
}

/** @type {(argument: Argument, column: Foreign) => Source} Times are still ticks. */
function storedValues(argument, column) {
  const type = elementTypeOf(argument, valueTypeOf(column.type));
  return joinChunks(argument, column, type, chunkReader(argument, column.type, type));
}

/** @type {(argument: Argument, column: Foreign) => Source} */
export function fromArrow(argument, column) {
  const stored = storedValues(argument, column);
  const type = valueTypeOf(column.type);
  const kind = arrowTypeName(type);
  if (!TIME_KINDS.includes(kind)) return stored;
  return asFloat64(stored, (kind === "Date" ? DATE_UNITS : TIME_UNITS)[type.unit] ?? MILLISECOND);
}
