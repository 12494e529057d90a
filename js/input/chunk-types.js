// Data that comes in chunks, which readers may give in different types.
import { TYPES } from "../core/dtype.js";
import { asFloat64 } from "./float64-reader.js";
import { Source } from "./source.js";
import { TypedReader } from "./typed-reader.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Argument } from "../core/errors.js" */

/**
 * A chunk with no values fits any type.
 * @param {Source} chunk
 */
export function hasValues({ reader, length }) {
  if ("blank" in reader && reader.blank) return false;
  for (let i = 0; i < length; i++) if (!Number.isNaN(reader.at(i) ?? NaN)) return true;
  return false;
}

/** @param {ElementType} type */
export const fitsFloat64 = (type) => type.floating || type.size < 8;

/**
 * The type that holds both exactly, if there is one.
 * @param {ElementType} a
 * @param {ElementType} b
 */
export const commonType = (a, b) =>
  a === b ? a : fitsFloat64(a) && fitsFloat64(b) ? TYPES.float64 : undefined;

/**
 * @param {Source} chunk
 * @param {ElementType} type Its own, or float64.
 */
export const inType = (chunk, type) => (chunk.type === type ? chunk : asFloat64(chunk));

/**
 * What a program is given in place of data that only its driver can reach. Its length is infinite.
 * @param {Argument} argument
 * @param {ElementType} type
 */
export const standIn = (argument, type) =>
  new Source(argument, new TypedReader(type, new type.Array(0)), Infinity);
