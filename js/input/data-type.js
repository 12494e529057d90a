import { findType, NAMED_TYPES } from "../core/dtype.js";
import { wrongName, wrongNumber } from "../core/errors.js";
import { kindOf } from "./element-checker.js";
import { PlainArray } from "./plain-array.js";
import { toSource } from "./to-source.js";
/** @import { NamedType } from "../core/dtype.js" */
/** @import { DataTypeRegistry } from "../types.js" */

function refuse() {
  throw new TypeError("DataType: the sets of types are read-only; copy one with new Set()");
}

/**
 * A Set that cannot be changed.
 * @param {RegExp} pattern Matches the members' names.
 */
function typesMatching(pattern) {
  const set = new Set(NAMED_TYPES.filter(({ name }) => pattern.test(name)));
  for (const name of ["add", "delete", "clear"])
    Object.defineProperty(set, name, { value: refuse });
  return Object.freeze(set);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
function readType(caller, name, value) {
  const type = findType(value);
  if (type) return type;
  throw wrongName(caller, name, value, `one of ${NAMED_TYPES.join(", ")}`);
}

/**
 * @param {string} caller
 * @param {unknown[]} types
 * @param {1 | -1} direction
 */
function extreme(caller, types, direction) {
  if (types.length === 0) throw new RangeError(`${caller}: types is empty; pass at least one type`);
  return types
    .map((type, i) => readType(caller, `types[${i}]`, type))
    .reduce((best, type) => ((type.priority - best.priority) * direction > 0 ? type : best));
}

/** @param {unknown} value */
function dataTypeOf(value) {
  if (typeof value === "string") return findType("string");
  const single = ["number", "bigint", "boolean"].includes(typeof value) || kindOf(value) === "Date";
  const { type, reader } = toSource("dataTypeOf", "value", single ? [value] : value);
  // A plain array's elements are checked only as they are read.
  if (reader instanceof PlainArray) {
    for (let i = 0; i < (reader.filled ?? reader).length; i++) reader.at(reader.filled?.[i] ?? i);
  }
  return findType(type.name);
}

/** @param {unknown} cValue */
function fromCValue(cValue) {
  const type = NAMED_TYPES.find((each) => each.cValue === cValue);
  if (type) return type;
  throw wrongNumber("fromCValue", "cValue", cValue, "a TF_DataType code from 1 to 23");
}

/** @param {NamedType} type */
const constantName = ({ name }) => (name === "bool" ? "BOOLEAN" : name.toUpperCase());

/**
 * TensorFlow's 23 types, and ways to look them up.
 * @type {DataTypeRegistry}
 */
export const DataType = /** @type {any} */ (
  Object.freeze({
    ...Object.fromEntries(NAMED_TYPES.map((type) => [constantName(type), type])),
    floatingPointDataTypes: typesMatching(/float/),
    complexDataTypes: typesMatching(/complex/),
    integerDataTypes: typesMatching(/int/),
    quantizedDataTypes: typesMatching(/^q|bfloat/),
    unsignedDataTypes: typesMatching(/uint/),
    numericDataTypes: typesMatching(/float|complex|int/),
    dataTypeOf,
    fromCValue,
    fromName: (/** @type {unknown} */ name) => readType("fromName", "name", name),
    mostPrecise: (/** @type {unknown[]} */ ...types) => extreme("mostPrecise", types, 1),
    leastPrecise: (/** @type {unknown[]} */ ...types) => extreme("leastPrecise", types, -1),
  })
);
