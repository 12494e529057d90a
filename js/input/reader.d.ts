// A reader says where some elements lie and how they are encoded. It is plain data, so that a worker
// can be sent one. element.js reads one element of it, and copy/chunk.js a range.
import type { DataTypeName, TypedArray } from "../types.js";
import type { PlainArray } from "./plain-array.js";

/** A typed array is its own reader. */
export type Reader =
  | TypedArray
  | PlainArray
  | Nulls
  | Bits
  | Nullable
  | Dictionary
  | Decimal
  | Converted
  | Joined
  | Strided;

export interface Nulls {
  kind: "nulls";
}

/** Bit-packed booleans, from bit `offset`. */
export interface Bits {
  kind: "bits";
  bits: Uint8Array;
  offset: number;
}

/** Null where the bit is clear. */
export interface Nullable extends Omit<Bits, "kind"> {
  kind: "nullable";
  base: Reader;
}

/** Codes into the `length` entries of `base`. A code that is out of range reads as null. */
export interface Dictionary {
  kind: "dictionary";
  codes: TypedArray;
  base: Reader;
  length: number;
}

/** Integers of `width` words each, the lowest first, over 10^scale. They read as float64. */
export interface Decimal {
  kind: "decimal";
  base: Uint32Array;
  width: number;
  scale: number;
}

/** Milliseconds are ticks * times / over, where one of the two is 1. */
export interface TimeUnit {
  times: number;
  over: number;
}

/** Elements of `dtype` as float64: as milliseconds, if they are the ticks of a unit. */
export interface Converted {
  kind: "converted";
  base: Reader;
  dtype: DataTypeName;
  unit?: TimeUnit;
}

/** Part i has the elements from starts[i] up to starts[i + 1]. */
export interface Joined {
  kind: "joined";
  parts: Reader[];
  starts: number[];
}

export interface Layout {
  shape: readonly number[];
  stride: readonly number[];
  offset: number;
}

export interface Strided {
  kind: "strided";
  base: Reader;
  /** With as few dimensions as `given` allows. */
  layout: Layout;
  given: Layout;
}
