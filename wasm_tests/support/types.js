// The real types as the tests see them. A "scalar" is the exact JavaScript value of an element:
// a bigint for the 64-bit integers, otherwise a number.
import { times } from "./random.js";

const integer = (Storage, signed) => {
  const bits = BigInt(Storage.BYTES_PER_ELEMENT * 8);
  const scalar = bits === 64n ? BigInt : Number;
  const [min, max] = signed
    ? [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n]
    : [0n, 2n ** bits - 1n];
  return { Storage, scalar, min: scalar(min), max: scalar(max) };
};

/** `digits` counts the significand's bits; `tiny` is the smallest subnormal. */
const float = (Storage, Bits, digits, maxExponent) => {
  const max = (2 - 2 ** (1 - digits)) * 2 ** maxExponent;
  const tiny = 2 ** (1 - maxExponent) * 2 ** (1 - digits);
  return { Storage, Bits, scalar: Number, isFloat: true, digits, tiny, min: -max, max };
};

export const TYPES = {
  bool: { ...integer(Uint8Array, false), max: 1 },
  int8: integer(Int8Array, true),
  uint8: integer(Uint8Array, false),
  int16: integer(Int16Array, true),
  uint16: integer(Uint16Array, false),
  int32: integer(Int32Array, true),
  uint32: integer(Uint32Array, false),
  int64: integer(BigInt64Array, true),
  uint64: integer(BigUint64Array, false),
  float16: float(Uint16Array, Uint16Array, 11, 15),
  bfloat16: float(Uint16Array, Uint16Array, 8, 127),
  float32: float(Float32Array, Uint32Array, 24, 127),
  float64: float(Float64Array, BigUint64Array, 53, 1023),
  qint8: integer(Int8Array, true),
  quint8: integer(Uint8Array, false),
  qint16: integer(Int16Array, true),
  quint16: integer(Uint16Array, false),
  qint32: integer(Int32Array, true),
};

export const ALL_TYPES = Object.keys(TYPES);
/** Without the quantized types, which compute as their storage. */
export const REAL_TYPES = ALL_TYPES.filter((dtype) => !dtype.startsWith("q"));

export const isHalf = (dtype) => dtype.endsWith("float16");
export const isMissing = (x) => x === null || x !== x;
export const isFiniteScalar = (x) => typeof x === "bigint" || Number.isFinite(x);
/** The float type whose precision a type's values have beside an edge. */
export const edgeType = (dtype) => (isHalf(dtype) || dtype === "float32" ? "float32" : "float64");

/** Edges, or the ends of a range, as data of the type meets them. */
export function asMet(dtype, edges) {
  return Array.from(edges, (edge) => {
    const single = edgeType(dtype) === "float32" && Math.fround(Number(edge));
    return single && Number.isFinite(single) ? single : edge;
  });
}

/** Every value of a 16-bit float, indexed by its bits, and the way back. */
function halfTable({ digits, tiny }) {
  const hidden = 2 ** (digits - 1);
  const decoded = times(65536, (bits) => {
    const [exponent, fraction] = [(bits & 0x7fff) >> (digits - 1), bits % hidden];
    if (exponent === 0x7fff >> (digits - 1) && fraction) return NaN;
    if (exponent === 0x7fff >> (digits - 1)) return bits >> 15 ? -Infinity : Infinity;
    const magnitude = (exponent ? (hidden + fraction) * 2 ** (exponent - 1) : fraction) * tiny;
    return bits >> 15 ? -magnitude : magnitude;
  });
  const bitsOf = new Map(decoded.map((x, bits) => [x, bits]));
  return { decoded, encode: (x) => (x === 0 ? (1 / x < 0 ? 0x8000 : 0) : bitsOf.get(x)) };
}
const HALVES = { float16: halfTable(TYPES.float16), bfloat16: halfTable(TYPES.bfloat16) };

/** A scalar of the type close to `x`; integers saturate. */
export function cast(dtype, x) {
  const { isFloat, scalar, min, max, digits, tiny } = TYPES[dtype];
  if (!isFloat) {
    if (!(x > min) || x >= max) return x >= max ? max : min;
    return scalar(typeof x === "bigint" ? x : Math.round(x) + 0);
  }
  const number = Number(x);
  if (dtype === "float32") return Math.fround(number);
  if (dtype === "float64" || !Number.isFinite(number)) return number;
  const unit = Math.max(tiny, 2 ** (Math.floor(Math.log2(Math.abs(number))) + 1 - digits));
  const rounded = Math.round(number / unit) * unit;
  return Math.abs(rounded) > max ? rounded * Infinity : rounded;
}

/** Scalars to storage. NaNs get both signs, and quiet and signalling payloads. */
export function pack(dtype, scalars) {
  const { Storage, Bits, isFloat, digits } = TYPES[dtype];
  const storage = new Storage(isHalf(dtype) ? scalars.map(HALVES[dtype].encode) : scalars);
  if (!isFloat || !scalars.includes(NaN)) return storage;
  const sign = 1n << BigInt(Storage.BYTES_PER_ELEMENT * 8 - 1);
  const lowest = sign - (1n << BigInt(digits - 1)) + 1n;
  const payloads = [
    lowest,
    sign - 1n,
    sign | lowest,
    sign | (sign - 1n),
    lowest | (1n << BigInt(digits - 2)),
  ];
  const nans = dtype === "float64" ? payloads : payloads.map(Number);
  const bits = new Bits(storage.buffer);
  scalars.forEach((x, i) => x !== x && (bits[i] = nans[i % nans.length]));
  return storage;
}

/** Storage to scalars. */
export function unpack(dtype, storage) {
  return times(storage.length, (i) =>
    isHalf(dtype) ? HALVES[dtype].decoded[storage[i]] : storage[i],
  );
}

/** Storage as flat input: named where its class does not tell the type. */
export function flat(dtype, storage) {
  return isHalf(dtype) || /^(bool|q)/.test(dtype) ? { data: storage, dtype } : storage;
}

/** The next scalar of the type above (1) or below (-1) the scalar `x`, where there is one. */
export function neighbour(dtype, x, direction) {
  const { isFloat, scalar, tiny, Bits } = TYPES[dtype];
  if (!isFloat) return cast(dtype, x + scalar(direction));
  if (x === 0 || x !== x || x === direction * Infinity) return x === 0 ? direction * tiny : x;
  const storage = pack(dtype, [x]);
  const step = x > 0 ? direction : -direction;
  new Bits(storage.buffer)[0] += dtype === "float64" ? BigInt(step) : step;
  return unpack(dtype, storage)[0];
}

/** The values at which arithmetic on the type goes wrong first. */
export function specialValues(dtype) {
  const { isFloat, min, max, tiny } = TYPES[dtype];
  const ends = [min, max, neighbour(dtype, min, 1), neighbour(dtype, max, -1), 0, 1, -1];
  const more = isFloat
    ? [NaN, Infinity, -Infinity, -0, tiny, -tiny, 2 ** 31, 2 ** 63, 2 ** 64, -(2 ** 63)]
    : [127, 128, 2 ** 15, 2 ** 24 + 1, 2 ** 31 - 1, 2 ** 31, 2n ** 53n + 1n, 2n ** 63n];
  return [...ends, ...more].map((x) => cast(dtype, x));
}
