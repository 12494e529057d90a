// Recognises data of any form, and checks how the data of one call fit together.
import { refusal, wrongKind, wrongValue } from "../core/errors.js";
import { fromArray } from "./from-array.js";
import { fromArrow, isArrowColumn } from "./from-arrow.js";
import { fromTensor } from "./from-tensor.js";
import { fromPackedColumn, isPackedColumn } from "./packed-column.js";
import { fromTypedArray } from "./source.js";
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
  const cause = `has ${source.length} entries, but ${values.name} has ${values.length}`;
  throw refusal(source, `${cause}; it must have one for each`);
}

/**
 * Optional data with an entry for each value, such as a mask.
 * @type {(values: Source, name: string, data: unknown) => Source | undefined}
 */
export const toCompanion = (values, name, data) =>
  data === undefined ? undefined : requireSameLength(toSource(values.caller, name, data), values);

/** @param {Source} source */
export function requireOneDimension(source) {
  if (source.shape.length === 1) return source;
  throw refusal(source, `has ${source.shape.length} dimensions, but it must have one`);
}

/**
 * @param {Source} source
 * @param {number} [longest] The most elements that a row may have.
 */
export function requireRows(source, longest = Infinity) {
  const { dimensions, flat, width } = source;
  if (dimensions?.length === 0)
    throw refusal(source, "has rank 0, but it must have at least one dimension");
  if (width <= longest) return source;
  const cause = `has ${flat ? "a length" : "rows"} of ${width}, but the limit is ${longest}`;
  throw refusal(source, `${cause}; pass it in parts`);
}

/**
 * A table's columns: from one to `most`, of one dimension and one length.
 * @type {(caller: string, columns: unknown, most: number, needed: string, read: typeof toSource) => Source[]}
 */
export function readColumns(caller, columns, most, needed, read) {
  if (!Array.isArray(columns)) throw wrongKind(caller, "columns", columns, needed);
  if (!columns.length || columns.length > most)
    throw wrongValue(caller, "columns", columns, needed);
  const sources = [...columns].map((data, i) => read(caller, `columns[${i}]`, data));
  return sources.map((source) => requireSameLength(requireOneDimension(source), sources[0]));
}

/** @param {Source} source For a function whose mask would leave rows of different lengths. */
export function requireFlatForMask(source) {
  const problem = "is a tensor of several rows, but mask needs flat data";
  if (source.shape.length > 1) throw refusal(source, problem, TypeError);
}
