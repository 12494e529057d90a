// Recognises data of any form, and checks how the data of one call fit together.
import { wrongKind } from "../core/errors.js";
import { fromArray } from "./from-array.js";
import { fromArrow, isArrowColumn } from "./from-arrow.js";
import { fromTensor } from "./from-tensor.js";
import { fromTypedArray } from "./from-typed-array.js";
import { fromPackedColumn, isPackedColumn } from "./packed-column.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Source } from "./source.js" */

/** @type {(argument: Argument, data: unknown) => Source} */
function fromOther(argument, data) {
  const { caller, name } = argument;
  if (Array.isArray(data)) return fromArray(argument, data);
  if (typeof data === "object" && data !== null) {
    if (isArrowColumn(data)) return fromArrow(argument, data);
    if ("schema" in data && "getChild" in data) {
      throw wrongKind(caller, name, data, "one column of that Arrow table: use getChild(name)");
    }
    if (isPackedColumn(data)) return fromPackedColumn(argument, data);
    if ("data" in data || "dataSync" in data) return fromTensor(argument, data);
  }
  const needed = "a typed array, an array, a tensor, an Arrow column or a column()";
  throw wrongKind(caller, name, data, needed);
}

/** @type {(caller: string, name: string, data: unknown) => Source} */
export const toSource = (caller, name, data) =>
  fromTypedArray({ caller, name }, data) ?? fromOther({ caller, name }, data);

/** @type {(source: Source, values: Source) => Source} */
export function requireSameLength(source, values) {
  if (source.length === values.length) return source;
  throw new RangeError(
    `${source.caller}: ${source.name} has ${source.length} entries, but ${values.name} has ${values.length}; it must have one for each`,
  );
}

/**
 * Optional data with an entry for each value, such as a mask.
 * @type {(values: Source, name: string, data: unknown) => Source | undefined}
 */
export const toCompanion = (values, name, data) =>
  data === undefined ? undefined : requireSameLength(toSource(values.caller, name, data), values);

/** @param {Source} source */
export function requireOneDimension(source) {
  const { caller, name, shape } = source;
  if (shape.length === 1) return source;
  throw new RangeError(`${caller}: ${name} has ${shape.length} dimensions, but it must have one`);
}

/**
 * @param {Source} source
 * @param {number} [longest] The most elements that a row may have.
 */
export function requireRows(source, longest = Infinity) {
  const { caller, name, flat, width } = source;
  if (source.dimensions?.length === 0) {
    throw new RangeError(`${caller}: ${name} has rank 0, but it must have at least one dimension`);
  }
  if (width <= longest) return source;
  throw new RangeError(
    `${caller}: ${name} has ${flat ? "a length" : "rows"} of ${width}, but the limit is ${longest}; pass it in parts`,
  );
}
