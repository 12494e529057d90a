// Single elements of a source.
import { timeOf } from "../core/builtins.js";
import { decodeScalar, TYPES } from "../core/dtype.js";
import { lostMemory } from "../core/errors.js";
import { placeOf } from "./layout.js";
import { millisecondsOf } from "./ticks.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Source } from "./source.js" */

/**
 * The position of the last of some ascending numbers that is at or before an index, or else 0.
 * @type {(starts: number[], index: number) => number}
 */
export function lastAtOrBefore(starts, index) {
  let first = 0;
  for (let span = starts.length; span > 1; span -= span >>> 1) {
    if (starts[first + (span >>> 1)] <= index) first += span >>> 1;
  }
  return first;
}

/**
 * An element as its type's array holds it.
 * @type {(argument: Argument, reader: Reader, index: number) => number | bigint | null}
 */
export function storedAt(argument, reader, index) {
  if (!ArrayBuffer.isView(reader)) return encodedAt(argument, reader, index);
  if (reader[index] === undefined) throw lostMemory(argument);
  return reader[index];
}

/**
 * Apart from `storedAt`, so that an engine can inline the typed array's case.
 * @type {(argument: Argument, reader: Exclude<Reader, ArrayBufferView>, index: number) => number | bigint | null}
 */
function encodedAt(argument, reader, index) {
  switch (reader.kind) {
    case "array":
      return reader.at(index);
    case "nulls":
      return null;
    case "bits":
    case "nullable": {
      const place = reader.offset + index;
      const byte = Number(storedAt(argument, reader.bits, Math.floor(place / 8)));
      const bit = (byte >> (place % 8)) & 1;
      if (reader.kind === "bits") return bit;
      return bit ? storedAt(argument, reader.base, index) : null;
    }
    case "dictionary": {
      const code = Number(storedAt(argument, reader.codes, index));
      return code >= 0 && code < reader.length ? storedAt(argument, reader.base, code) : null;
    }
    case "decimal": {
      const { base, width, scale } = reader;
      let integer = 0n;
      for (let i = width - 1; i >= 0; i--) {
        integer = (integer << 32n) + BigInt(storedAt(argument, base, index * width + i) ?? 0);
      }
      return Number(`${BigInt.asIntN(32 * width, integer)}e${-scale}`);
    }
    case "converted": {
      const stored = storedAt(argument, reader.base, index);
      if (stored === null) return null;
      return millisecondsOf(decodeScalar(TYPES[reader.dtype], stored), reader.unit);
    }
    case "joined": {
      const part = lastAtOrBefore(reader.starts, index);
      return storedAt(argument, reader.parts[part], index - reader.starts[part]);
    }
    case "strided":
      return storedAt(argument, reader.base, placeOf(reader.layout, index));
  }
}

/** @type {(source: Source, index: number) => number | bigint | null} */
export function valueAt(source, index) {
  const stored = storedAt(source, source.reader, source.origin + index);
  return typeof stored === "number" ? decodeScalar(source.type, stored) : stored;
}

/**
 * The typed array that a source starts, if there is one and its elements need no decoding.
 * @param {Source} source
 */
export const numbersOf = (source) =>
  ArrayBuffer.isView(source.reader) && source.type.size > 2 && !source.origin && source.reader;

/**
 * The number that an argument stands for if it is a single value, and not data.
 * @param {unknown} value
 */
export function singleValue(value) {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "boolean") return Number(value);
  if (value === null) return NaN;
  // Asking for the time of anything but a Date throws inside, which is slow.
  const isRecord = typeof value === "object" && !ArrayBuffer.isView(value);
  return isRecord && "getTime" in value ? timeOf(value) : undefined;
}
