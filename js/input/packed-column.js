// What `column` gives.
import { refusal } from "../core/errors.js";
import { fromTensor } from "./from-tensor.js";
import { fromTypedArray, nullable, Source } from "./source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { DataTypeName, TypedArray } from "../types.js" */

// Recognised by a field, so that a column survives a structured clone or a second copy of the library.
const FORMAT = "binrank column";

/**
 * @param {DataTypeName} dtype
 * @param {TypedArray} data
 * @param {Uint8Array | undefined} validity A bit for each value that is not null.
 * @param {string[]} [labels] For strings, `data` has int32 codes, and this the string of each.
 */
export const packedColumn = (dtype, data, validity, labels) =>
  Object.freeze({ format: FORMAT, length: data.length, dtype, data, validity, labels });

/** @param {Record<string, any>} value */
export const isPackedColumn = (value) => value.format === FORMAT;

/** @type {(argument: Argument, column: Record<string, any>) => Source} */
export function fromPackedColumn(argument, { data, dtype, validity }) {
  const { type, reader, length } = fromTensor(argument, { data, dtype });
  const bits = fromTypedArray(argument, validity);
  if (validity !== undefined && (bits?.type.size !== 1 || bits.length * 8 < length)) {
    throw refusal(argument, "is a damaged column; call column() again", TypeError);
  }
  return new Source(argument, type, nullable(reader, validity), length);
}

/** @type {(argument: Argument, column: Record<string, any>) => Source} Of a column of strings. */
export const codesOf = (argument, column) =>
  fromPackedColumn(argument, { ...column, dtype: "int32" });
