import { TYPES } from "../core/dtype.js";
import { PADDING } from "../generated/interface.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Reader } from "./source.js" */
/** @import { Workspace } from "../core/workspace.js" */

/** Elements that are streamed at a time: few enough to stay in cache from the copy to the kernel. */
export const CHUNK = 4096;

// A longer load goes in pieces, which bounds the memory that readers take for staging.
const LONGEST_READ = 2 ** 22;

/** A buffer in wasm memory that readers fill, with a bit for each element that is not null. */
export class Chunk {
  /**
   * @param {Workspace} workspace
   * @param {ElementType} type
   * @param {number} capacity
   */
  constructor(workspace, type, capacity) {
    this.workspace = workspace;
    this.type = type;
    // One allocation for both, since small calls feel each crossing into wasm.
    const bytes = Math.ceil((capacity * type.size) / 16) * 16 + PADDING;
    this.pointer = workspace.alloc(bytes + Math.ceil(capacity / 8));
    this.bits = this.pointer + bytes;
    /** `bits` if any element may be null, else 0. */
    this.valid = 0;
    this.count = 0;
  }

  /** @param {number} count How many elements readers are about to put. */
  reset(count) {
    this.valid = 0;
    this.count = count;
    return this;
  }

  /**
   * @param {Reader} reader
   * @param {number} start
   * @param {number} count
   */
  load(reader, start, count) {
    this.reset(count);
    for (let at = 0; at < count; at += LONGEST_READ) {
      reader.read(this, at, start + at, Math.min(LONGEST_READ, count - at));
    }
    return this;
  }

  /** The position of the first null, or -1. */
  firstNull() {
    if (!this.valid) return -1;
    const position = this.workspace.kernels.first_clear_bit(this.valid, 0, this.count);
    return position < this.count ? position : -1;
  }

  /** @param {number} at */
  address(at) {
    return this.pointer + at * this.type.size;
  }

  /** The bitmap, for a reader that has nulls to mark. */
  validity() {
    if (!this.valid) this.workspace.kernels.fill_bytes(this.bits, 255, Math.ceil(this.count / 8));
    return (this.valid = this.bits);
  }

  /**
   * Puts what `reader.at` gives.
   * @param {number} at
   * @param {Pick<Reader, "at">} reader
   * @param {number} start
   * @param {number} count
   */
  putEach(at, reader, start, count) {
    const first = this.pointer / this.type.size + at;
    for (let i = 0; i < count; i++) {
      const value = reader.at(start + i);
      if (value === null) this.putNulls(at + i, 1);
      else this.workspace.view(this.type)[first + i] = value;
    }
  }

  /**
   * @param {number} at
   * @param {number} nulls A bit for each position from `at` to the next multiple of 32.
   */
  putNulls(at, nulls) {
    this.workspace.words[(this.validity() >>> 2) + (at >>> 5)] &= ~(nulls << (at & 31));
  }

  /**
   * @param {number} at
   * @param {Uint8Array} bitmap
   * @param {number} start In bits.
   * @param {number} count
   */
  putBits(at, bitmap, start, count) {
    const mark = this.workspace.mark();
    const staged = this.workspace.copyIn(TYPES.uint8, bitmap);
    this.workspace.kernels.bits_to_bytes(this.address(at), staged, start, count);
    this.workspace.release(mark);
  }

  /**
   * Makes null the elements whose bit is clear.
   * @param {number} at
   * @param {Uint8Array} bitmap
   * @param {number} start In bits.
   * @param {number} count
   */
  putValidity(at, bitmap, start, count) {
    const mark = this.workspace.mark();
    const staged = this.workspace.copyIn(TYPES.uint8, bitmap);
    this.keepValid(at, staged, start, count);
    this.workspace.release(mark);
  }

  /**
   * The same, for a bitmap in wasm memory.
   * @param {number} at
   * @param {number} bitmap
   * @param {number} start In bits.
   * @param {number} count
   */
  keepValid(at, bitmap, start, count) {
    this.workspace.kernels.and_bits(this.validity(), at, bitmap, start, count);
  }

  /**
   * @param {number} at
   * @param {Reader} codeReader
   * @param {number} start
   * @param {number} count
   * @param {Reader} reader Of the dictionary.
   * @param {number} length Of the dictionary.
   */
  putCoded(at, codeReader, start, count, reader, length) {
    const { workspace, type } = this;
    const { kernels } = workspace;
    const mark = workspace.mark();
    const entries = new Chunk(workspace, type, length).load(reader, 0, length);
    const codes = new Chunk(workspace, codeReader.type, count).load(codeReader, start, count);
    const numbers = workspace.alloc(8 * count);
    kernels.to_float64(numbers, codes.pointer, count, codes.type.code);
    const found = codes.bits;
    kernels.gather_coded(
      this.address(at),
      found,
      numbers,
      count,
      entries.pointer,
      entries.valid,
      length,
      type.size,
    );
    this.keepValid(at, found, 0, count);
    workspace.release(mark);
  }
}
