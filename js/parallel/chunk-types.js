// Data that comes in chunks, which readers may give in different types.
import { TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { valueAt } from "../input/element.js";
import { NULLS, Source } from "../input/source.js";
import { asFloat64 } from "../input/ticks.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Argument } from "../core/errors.js" */

/**
 * A chunk with no values fits any type.
 * @param {Source} chunk
 */
export function hasValues(chunk) {
  if ("checker" in chunk.reader && chunk.reader.checker.first < 0) return false;
  for (let i = 0; i < chunk.length; i++) if (!Number.isNaN(valueAt(chunk, i) ?? NaN)) return true;
  return false;
}

/**
 * The widest type that holds a type's values exactly, and so holds as many others as can be.
 * @param {ElementType} type
 */
export const widestType = (type) => (type.floating || type.size < 8 ? TYPES.float64 : type);

/**
 * The type that holds both exactly, if there is one.
 * @type {(a: ElementType, b: ElementType) => ElementType | undefined}
 */
export const commonType = (a, b) =>
  a === b ? a : widestType(a) === widestType(b) ? TYPES.float64 : undefined;

/**
 * The same, for an argument that comes after some `others`. It is refused if there is none.
 * @type {(before: ElementType, type: ElementType, argument: Argument, others: string) => ElementType}
 */
export function widen(before, type, argument, others) {
  const common = commonType(before, type);
  if (common) return common;
  const cause = `is ${type.name}, but ${others} are ${before.name}, and no type holds both exactly`;
  throw refusal(argument, `${cause}; give them all one type`, TypeError);
}

/**
 * A column of nulls. With its length infinite, it stands in for data that has not come yet.
 * @type {(argument: Argument, type: ElementType, length?: number) => Source}
 */
export const nullsOf = (argument, type, length = Infinity) =>
  new Source(argument, type, NULLS, length);

/**
 * Values that do not fit the type are missing, or else have changed, which a checksum shows.
 * @type {(chunk: Source, type: ElementType) => Source}
 */
export function inType(chunk, type) {
  if (chunk.type === type) return chunk;
  return type === TYPES.float64 ? asFloat64(chunk) : nullsOf(chunk, type, chunk.length);
}
