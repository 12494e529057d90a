// The one table of types. `DataType` is its public face.
import { DTYPE } from "../generated/interface.js";
import { typedArrayName } from "./builtins.js";
/** @import { DataTypeName, TypedArrayConstructor } from "../types.js" */

/**
 * A type that the kernels compute on.
 * @typedef {object} ElementType
 * @property {DataTypeName} name
 * @property {number} code The kernels' code for how its bits are read.
 * @property {TypedArrayConstructor} Array What holds its bits.
 * @property {number} size In bytes.
 * @property {number} shift Its binary logarithm.
 * @property {boolean} floating
 * @property {boolean} narrow Whether it is a float of up to 32 bits.
 * @property {boolean} half Whether it is a 16-bit float, held as bits.
 */

/** @type {[DataTypeName, number, number | null, number, (keyof typeof DTYPE)?, TypedArrayConstructor?][]} */
const TABLE = [
  // name, TensorFlow's code, bytes, priority, how C reads it, array
  ["bool", 10, 1, 0, "bool", Uint8Array],
  ["quint8", 12, 1, 10, "uint8", Uint8Array],
  ["uint8", 4, 1, 20, "uint8", Uint8Array],
  ["qint8", 11, 1, 30, "int8", Int8Array],
  ["int8", 6, 1, 40, "int8", Int8Array],
  ["quint16", 16, 2, 50, "uint16", Uint16Array],
  ["uint16", 17, 2, 60, "uint16", Uint16Array],
  ["qint16", 15, 2, 70, "int16", Int16Array],
  ["int16", 5, 2, 80, "int16", Int16Array],
  ["uint32", 22, 4, 85, "uint32", Uint32Array],
  ["qint32", 13, 4, 90, "int32", Int32Array],
  ["int32", 3, 4, 100, "int32", Int32Array],
  ["uint64", 23, 8, 105, "uint64", BigUint64Array],
  ["int64", 9, 8, 110, "int64", BigInt64Array],
  ["bfloat16", 14, 2, 200, "bfloat16", Uint16Array],
  ["float16", 19, 2, 210, "float16", Uint16Array],
  ["float32", 1, 4, 220, "float32", Float32Array],
  ["float64", 2, 8, 230, "float64", Float64Array],
  ["complex64", 8, 8, 240],
  ["complex128", 18, 16, 250],
  ["string", 7, null, 1000],
  ["resource", 20, null, -1],
  ["variant", 21, null, -1],
];

/** One of the 23 types. */
export class NamedType {
  /** @param {[DataTypeName, number, number | null, number, ...unknown[]]} row */
  constructor([name, cValue, byteSize, priority]) {
    /** @readonly */
    this.name = name;
    /** @readonly */
    this.cValue = cValue;
    /** @readonly */
    this.byteSize = byteSize;
    /** @readonly */
    this.priority = priority;
    Object.freeze(this);
  }

  toString() {
    return this.name;
  }
}

export const NAMED_TYPES = TABLE.map((row) => new NamedType(row));

/** The real types, by name. */
export const TYPES = /** @type {Record<DataTypeName, ElementType>} */ (
  Object.fromEntries(
    TABLE.flatMap(([name, , size, , readAs, Array]) => {
      if (!readAs) return [];
      const floating = readAs.includes("float");
      const narrow = floating && size !== 8;
      const half = floating && size === 2;
      const shift = 31 - Math.clz32(Number(size));
      return [[name, { name, code: DTYPE[readAs], Array, size, shift, floating, narrow, half }]];
    }),
  )
);

/** @type {Record<string, string>} */
const ALIASES = { float: "float32", double: "float64", half: "float16", boolean: "bool" };

/**
 * The type with this name, or the one that this object is. Another copy of the library's, or a
 * structured clone, will do.
 * @param {unknown} value
 */
export function findType(value) {
  if (typeof value === "string") {
    const name = value.toLowerCase().replace(/^dt_/, "");
    return NAMED_TYPES.find((type) => type.name === name || type.name === ALIASES[name]);
  }
  const other = /** @type {Partial<NamedType> | undefined} */ (value);
  return NAMED_TYPES.find((type) => type.cValue === other?.cValue && type.name === other.name);
}

/** @type {Map<string | undefined, ElementType>} By the name of the array's class. */
const ARRAY_TYPES = new Map([
  ["Uint8ClampedArray", TYPES.uint8],
  ["Float16Array", TYPES.float16],
  ...Object.values(TYPES)
    .filter((type) => type.Array.name.toLowerCase().replace("big", "") === `${type.name}array`)
    .map((type) => /** @type {const} */ ([type.Array.name, type])),
]);

/** @type {{ name?: string, type?: ElementType }} */
let latest = {};

/**
 * The type of a typed array, or undefined for anything else.
 * @type {(value: unknown) => ElementType | undefined}
 */
export function typeOfArray(value) {
  const name = typedArrayName(value);
  // Calls mostly bring one kind after another of the same, and a lookup is a tenth of a small call.
  if (name !== latest.name) latest = { name, type: ARRAY_TYPES.get(name) };
  return latest.type;
}

/**
 * What holds the type's values as numbers rather than bits.
 * @param {ElementType} type
 */
export const decodedType = (type) => (type.half ? TYPES.float32 : type);

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** @param {number} bits */
function decodeFloat16(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (fraction + 1024) * (1 << (exponent - 1)) : fraction)) / 0x1000000;
}

/**
 * The value that a stored element stands for.
 * @param {ElementType} type
 * @param {number | bigint} stored
 */
export function decodeScalar(type, stored) {
  if (!type.half) return type.code === DTYPE.bool ? +!!stored : stored;
  if (type === TYPES.float16) return decodeFloat16(Number(stored));
  singleBits[0] = Number(stored) << 16;
  return single[0];
}

/**
 * What an edge or an end is to float32 and 16-bit floats, so that a float32 0.7 lies on the edge 0.7.
 * @param {number | bigint} edge
 */
export function asFloat32Edge(edge) {
  const rounded = Math.fround(Number(edge));
  return rounded !== 0 && Number.isFinite(rounded) ? rounded : edge;
}
