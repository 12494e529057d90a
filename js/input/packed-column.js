import { BitReader, NullableReader } from "./arrow-readers.js";
import { lengthOf } from "../core/builtins.js";
import { fromTensor } from "./from-tensor.js";
import { Source } from "./source.js";
import { typedReaderOf } from "./typed-reader.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { DataTypeName, TypedArray } from "../types.js" */

// Recognised by a field, so that a column survives a structured clone or a second copy of the library.
const FORMAT = "binrank column";

/**
 * @param {DataTypeName} dtype
 * @param {TypedArray} data
 * @param {Uint8Array | undefined} validity A bit for each value that is not null.
 */
export const packedColumn = (dtype, data, validity) =>
  Object.freeze({ format: FORMAT, length: data.length, dtype, data, validity });

/** @param {Record<string, any>} value */
export const isPackedColumn = (value) => value.format === FORMAT;

/**
 * @param {Argument} argument
 * @param {Record<string, any>} column
 */
export function fromPackedColumn(argument, { data, dtype, validity }) {
  const values = fromTensor(argument, { data, dtype });
  if (validity === undefined) return values;
  const bits = typedReaderOf(argument, validity);
  if (bits?.type.size !== 1 || lengthOf(bits.array) * 8 < values.length) {
    throw new TypeError(
      `${argument.caller}: ${argument.name} is a damaged column; call column() again`,
    );
  }
  return new Source(
    argument,
    new NullableReader(values.reader, new BitReader(validity, 0, argument)),
    values.length,
  );
}
