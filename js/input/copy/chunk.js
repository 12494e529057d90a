// Copies a range of any reader into wasm memory.
import { lengthOf, viewOf } from "../../core/builtins.js";
import { typeOfArray, TYPES } from "../../core/dtype.js";
import { lostMemory } from "../../core/errors.js";
import { BATCH } from "../../generated/interface.js";
import { lastAtOrBefore, storedAt } from "../element.js";
import { MILLISECOND } from "../ticks.js";
import { putPlainArray } from "./plain-array.js";
import { putStrided } from "./strided.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Argument } from "../../core/errors.js" */
/** @import { Workspace } from "../../core/workspace.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Bits, Dictionary, Nullable, Reader } from "../reader.js" */
/** @import { Source } from "../source.js" */

// A longer range goes in pieces, which bounds the memory that decoding takes.
const PIECE = 16 * BATCH;
// Copying an entry of a dictionary costs about a hundredth of looking one value up.
const ENTRIES_PER_CODE = 64;

/** @type {(argument: Argument, type: ElementType, array: TypedArray, start: number, count: number) => any} */
export function partOf(argument, type, array, start, count) {
  const length = lengthOf(array);
  if (start + count > length) throw lostMemory(argument);
  // Making a view costs more than copying a few elements.
  return count === length ? array : viewOf(type.Array, array, start, count);
}

/** A buffer in wasm memory, with a bit for each element that is not null. */
export class Chunk {
  /**
   * @param {Workspace} workspace
   * @param {Argument} argument Whose elements it gets.
   * @param {ElementType} type
   * @param {number} count
   * @param {number} [pointer] Its buffers, unless it is to have new ones.
   * @param {number} [bits]
   */
  constructor(workspace, argument, type, count, pointer, bits) {
    this.workspace = workspace;
    this.argument = argument;
    this.type = type;
    this.count = count;
    this.pointer = pointer ?? workspace.alloc(count * type.size);
    this.bits = bits ?? workspace.alloc(Math.ceil(count / 8));
    /** `bits` if any element may be null, else 0. */
    this.valid = 0;
  }

  /** @param {number} at */
  address(at) {
    return this.pointer + at * this.type.size;
  }

  /** The bitmap, for marking nulls. */
  validity() {
    if (!this.valid) this.workspace.kernels.fill_bytes(this.bits, 255, Math.ceil(this.count / 8));
    return (this.valid = this.bits);
  }

  /** @returns {any} A copy of the bitmap, if any element may be null. */
  copyValidity() {
    const { workspace, valid, count } = this;
    return valid ? workspace.copyOut(TYPES.uint8, valid, Math.ceil(count / 8)) : undefined;
  }

  /**
   * A chunk for elements that still need decoding.
   * @type {(type: ElementType, count: number) => Chunk}
   */
  stage(type, count) {
    return new Chunk(this.workspace, this.argument, type, count);
  }

  /**
   * Puts a reader's elements [start, start + count) from position `at`. It may spoil later ones.
   * @type {(at: number, reader: Reader, start: number, count: number) => Chunk}
   */
  put(at, reader, start, count) {
    const { workspace, type } = this;
    const { kernels } = workspace;
    if (ArrayBuffer.isView(reader)) {
      workspace.copyTo(type, this.address(at), partOf(this.argument, type, reader, start, count));
    } else if (reader.kind === "array") {
      putPlainArray(this, at, reader, start, count);
    } else if (reader.kind === "strided") {
      putStrided(this, at, reader, start, count);
    } else if (reader.kind === "nulls") {
      this.putEach(at, count, () => null);
    } else if (reader.kind === "bits") {
      kernels.bits_to_bytes(this.address(at), ...this.#stageBits(reader, start, count), count);
    } else if (reader.kind === "nullable") {
      this.put(at, reader.base, start, count);
      kernels.and_bits(this.validity(), at, ...this.#stageBits(reader, start, count), count);
    } else if (reader.kind === "dictionary") {
      this.#putCoded(at, reader, start, count);
    } else if (reader.kind === "decimal") {
      const { base, width, scale } = reader;
      const words = this.stage(TYPES.uint32, count * width);
      words.put(0, base, start * width, count * width);
      kernels.from_decimals(this.address(at), words.pointer, count, width, scale);
    } else if (reader.kind === "converted") {
      const { times, over } = reader.unit ?? MILLISECOND;
      const own = this.stage(TYPES[reader.dtype], count).put(0, reader.base, start, count);
      kernels.to_milliseconds(this.address(at), own.pointer, count, own.type.code, times, over);
      if (own.valid) kernels.and_bits(this.validity(), at, own.valid, 0, count);
    } else {
      const { parts, starts } = reader;
      for (let done = 0, part = lastAtOrBefore(starts, start); done < count; part++) {
        const run = Math.min(count - done, starts[part + 1] - start - done);
        if (run > 0) this.put(at + done, parts[part], start + done - starts[part], run);
        done += run;
      }
    }
    return this;
  }

  /**
   * Puts elements one at a time, for layouts that have no bulk copy.
   * @type {(at: number, count: number, storedOf: (index: number) => number | bigint | null) => void}
   */
  putEach(at, count, storedOf) {
    const first = this.address(at) / this.type.size;
    for (let i = 0; i < count; i++) {
      const stored = storedOf(i);
      if (stored === null) this.putNulls(at + i, 1);
      else this.workspace.view(this.type)[first + i] = stored;
    }
  }

  /**
   * @param {number} at
   * @param {number} nulls A bit for each position from `at` to the next multiple of 32.
   */
  putNulls(at, nulls) {
    const word = (this.validity() >>> 2) + (at >>> 5);
    this.workspace.words[word] &= ~(nulls << (at & 31));
  }

  /** @type {(reader: Bits | Nullable, start: number, count: number) => [address: number, firstBit: number]} */
  #stageBits({ bits, offset }, start, count) {
    const first = Math.floor((offset + start) / 8);
    const length = Math.ceil((offset + start + count) / 8) - first;
    const bytes = partOf(this.argument, TYPES.uint8, bits, first, length);
    return [this.workspace.copyIn(TYPES.uint8, bytes), (offset + start) % 8];
  }

  /** @type {(at: number, reader: Dictionary, start: number, count: number) => void} */
  #putCoded(at, reader, start, count) {
    const { workspace, argument, type } = this;
    const { kernels } = workspace;
    const { length } = reader;
    if (length > ENTRIES_PER_CODE * count) {
      return this.putEach(at, count, (i) => storedAt(argument, reader, start + i));
    }
    const { pointer, valid } = this.stage(type, length).put(0, reader.base, 0, length);
    const codeType = /** @type {ElementType} */ (typeOfArray(reader.codes));
    const codes = this.stage(codeType, count).put(0, reader.codes, start, count);
    const numbers = workspace.alloc(8 * count);
    kernels.to_float64(numbers, codes.pointer, count, codeType.code);
    const [out, found] = [this.address(at), codes.bits];
    kernels.gather_coded(out, found, numbers, count, pointer, valid, length, type.size);
    kernels.and_bits(this.validity(), at, found, 0, count);
  }
}

/**
 * Copies a source's elements from `first` into a buffer, and gives whether it wrote a bit for each.
 * @type {(workspace: Workspace, source: Source, first: number, count: number, pointer: number, bits: number) => boolean}
 */
export function load(workspace, source, first, count, pointer, bits) {
  const { type, reader, origin } = source;
  if (ArrayBuffer.isView(reader)) {
    workspace.copyTo(type, pointer, partOf(source, type, reader, origin + first, count));
    return false;
  }
  const chunk = new Chunk(workspace, source, type, count, pointer, bits);
  const mark = workspace.mark();
  for (let at = 0; at < count; at += PIECE) {
    chunk.put(at, reader, origin + first + at, Math.min(PIECE, count - at));
    workspace.release(mark);
  }
  return chunk.valid !== 0;
}

/**
 * The same for the elements at some places, which are doubles in wasm memory.
 * @type {typeof load}
 */
export function loadSample(workspace, source, places, count, pointer, bits) {
  const { type, reader, origin } = source;
  const indices = workspace.copyOut(TYPES.float64, places, count);
  const chunk = new Chunk(workspace, source, type, count, pointer, bits);
  if (ArrayBuffer.isView(reader)) {
    const [from, to] = [partOf(source, type, reader, origin, source.length), workspace.view(type)];
    // A loop with nothing else in it lets the cache misses overlap.
    for (let i = 0, at = pointer / type.size; i < count; i++) to[at + i] = from[Number(indices[i])];
  } else chunk.putEach(0, count, (i) => storedAt(source, reader, origin + Number(indices[i])));
  return chunk.valid !== 0;
}
