import { wrongKind } from "../core/errors.js";
import { lengthOf } from "../core/builtins.js";
import { fromArray } from "./from-array.js";
import { fromArrow, isArrowColumn } from "./from-arrow.js";
import { fromTensor } from "./from-tensor.js";
import { fromPackedColumn, isPackedColumn } from "./packed-column.js";
import { checkedLength, Source } from "./source.js";
import { typedReaderOf } from "./typed-reader.js";

/**
 * Recognises data of any form.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} data
 * @returns {Source}
 */
export function toSource(caller, name, data) {
  const argument = { caller, name };
  const typed = typedReaderOf(argument, data);
  if (typed) return new Source(argument, typed, checkedLength(argument, lengthOf(typed.array)));
  if (Array.isArray(data)) return fromArray(argument, data);
  if (typeof data === "object" && data !== null) {
    if (isArrowColumn(data)) return fromArrow(argument, data);
    if ("schema" in data && "getChild" in data) {
      throw wrongKind(caller, name, data, "one column of that Arrow table: use getChild(name)");
    }
    if (isPackedColumn(data)) return fromPackedColumn(argument, data);
    if ("data" in data || "dataSync" in data) return fromTensor(argument, data);
  }
  throw wrongKind(
    caller,
    name,
    data,
    "a typed array, an array, a tensor, an Arrow column or a column()",
  );
}

/**
 * @param {Source} source
 * @param {Source} values
 */
export function requireSameLength(source, values) {
  if (source.length === values.length) return source;
  const { caller, name } = source.argument;
  throw new RangeError(
    `${caller}: ${name} has ${source.length} entries, but ${values.argument.name} has ${values.length}; it must have one for each`,
  );
}

/**
 * Optional data with an entry for each value: a mask or weights.
 * @param {Source} values
 * @param {string} name
 * @param {unknown} data
 */
export function toCompanion(values, name, data) {
  if (data === undefined) return undefined;
  return requireSameLength(toSource(values.argument.caller, name, data), values);
}

/** @param {Source} source */
export function requireOneDimension(source) {
  if (source.shape.length === 1) return source;
  const { caller, name } = source.argument;
  throw new RangeError(
    `${caller}: ${name} has ${source.shape.length} dimensions, but it must have one`,
  );
}

/** @param {Source} source */
export function requireRows(source) {
  if (source.flat || source.shape.length > 0) return source;
  const { caller, name } = source.argument;
  throw new RangeError(`${caller}: ${name} has rank 0, but it must have at least one dimension`);
}
