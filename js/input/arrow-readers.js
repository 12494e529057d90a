// Readers of the buffers of one Arrow chunk.
import { lostMemory } from "../core/errors.js";
import { lengthOf, viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { PickedReader } from "./picked-reader.js";
import { TypedReader } from "./typed-reader.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Reader } from "./source.js" */

/** Bit-packed booleans. */
export class BitReader {
  type = TYPES.bool;

  /**
   * @param {Uint8Array} bits
   * @param {number} offset In bits.
   * @param {Argument} [argument] If the bits are the user's.
   */
  constructor(bits, offset, argument) {
    this.argument = argument;
    this.bits = bits;
    this.offset = offset;
  }

  /** @param {number} index */
  at(index) {
    const bit = this.offset + index;
    const byte = this.bits[Math.floor(bit / 8)];
    if (byte === undefined) throw lostMemory(this.argument);
    return (byte >> (bit % 8)) & 1;
  }

  /**
   * The bytes that hold some bits, and where in the first of them they start.
   * @param {number} start
   * @param {number} count
   */
  bytesOf(start, count) {
    const first = Math.floor((this.offset + start) / 8);
    const end = Math.ceil((this.offset + start + count) / 8);
    if (end > lengthOf(this.bits)) throw lostMemory(this.argument);
    const bytes = viewOf(Uint8Array, this.bits, first, end - first);
    return { bytes, skipped: this.offset + start - 8 * first };
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { bytes, skipped } = this.bytesOf(start, count);
    chunk.putBits(at, bytes, skipped, count);
  }

  /**
   * A copy, since posting a view would clone its whole buffer.
   * @param {number} start
   * @param {number} end
   */
  within(start, end) {
    const { bytes, skipped } = this.bytesOf(start, end - start);
    return new BitReader(bytes.slice(), skipped - start);
  }
}

/** Values with a bitmap of those that are not null. */
export class NullableReader {
  /**
   * @param {Reader} values
   * @param {BitReader} validity
   */
  constructor(values, validity) {
    this.type = values.type;
    this.values = values;
    this.validity = validity;
  }

  /** @param {number} index */
  at(index) {
    return this.validity.at(index) ? this.values.at(index) : null;
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    this.values.read(chunk, at, start, count);
    const { bytes, skipped } = this.validity.bytesOf(start, count);
    chunk.putValidity(at, bytes, skipped, count);
  }

  /** @type {NonNullable<Reader["within"]>} */
  within(start, end) {
    const { values, validity } = this;
    return new NullableReader(values.within?.(start, end) ?? values, validity.within(start, end));
  }
}

/**
 * Reads what `pack` gives.
 * @param {Reader["type"]} type
 * @param {{ data: import("../types.js").TypedArray, validity?: Uint8Array }} packed
 */
export function packedReader(type, { data, validity }) {
  const values = new TypedReader(type, data);
  return validity ? new NullableReader(values, new BitReader(validity, 0)) : values;
}

/** Codes into a dictionary. A code that is out of range reads as null. */
export class CodedReader {
  /**
   * @param {Reader} codes
   * @param {{ reader: Reader, length: number }} dictionary
   */
  constructor(codes, { reader, length }) {
    this.type = reader.type;
    this.codes = codes;
    this.entries = reader;
    this.entryCount = length;
  }

  /** @param {number} index */
  locate(index) {
    const code = Number(this.codes.at(index));
    return code >= 0 && code < this.entryCount ? code : null;
  }

  /** @param {number} index */
  at(index) {
    const code = this.locate(index);
    return code === null ? null : this.entries.at(code);
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { codes, entries, entryCount } = this;
    // Copying an entry costs about a hundredth of picking a value.
    if (entryCount <= 64 * count) chunk.putCoded(at, codes, start, count, entries, entryCount);
    else new PickedReader(entries, (index) => this.locate(index)).read(chunk, at, start, count);
  }
}
