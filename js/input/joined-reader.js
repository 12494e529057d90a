import { TypedReader } from "./typed-reader.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Reader } from "./source.js" */

/**
 * The position of the last of some ascending numbers that is at or before an index, or else 0.
 * @param {number[]} starts
 * @param {number} index
 */
export function lastAtOrBefore(starts, index) {
  let first = 0;
  for (let span = starts.length; span > 1; span -= span >>> 1) {
    if (starts[first + (span >>> 1)] <= index) first += span >>> 1;
  }
  return first;
}

/** Several readers, end to end. */
export class JoinedReader {
  /**
   * @param {ElementType} type
   * @param {(Reader | TypedArray)[]} parts A bare array spares the collector a reader for each.
   * @param {(index: number) => number} lengthOfPart
   * @param {Argument} [argument] If bare arrays are the user's.
   */
  constructor(type, parts, lengthOfPart, argument) {
    this.argument = argument;
    this.type = type;
    this.parts = parts;
    /** @type {number[]} */
    this.starts = new Array(parts.length + 1).fill(0);
    for (let i = 0; i < parts.length; i++) this.starts[i + 1] = this.starts[i] + lengthOfPart(i);
    this.length = this.starts[parts.length];
  }

  /** @param {number} part */
  readerOf(part) {
    const held = this.parts[part];
    return ArrayBuffer.isView(held) ? new TypedReader(this.type, held, 0, this.argument) : held;
  }

  /** @param {number} index */
  partOf(index) {
    return lastAtOrBefore(this.starts, index);
  }

  /** @param {number} index */
  at(index) {
    const part = this.partOf(index);
    return this.readerOf(part).at(index - this.starts[part]);
  }

  /**
   * @param {Chunk} chunk
   * @param {number} at
   * @param {number} start
   * @param {number} count
   */
  read(chunk, at, start, count) {
    for (let done = 0, part = this.partOf(start); done < count; part++) {
      const run = Math.min(count - done, this.starts[part + 1] - start - done);
      if (run > 0)
        this.readerOf(part).read(chunk, at + done, start + done - this.starts[part], run);
      done += run;
    }
  }

  /** @type {NonNullable<Reader["within"]>} */
  within(start, end) {
    const first = this.partOf(start);
    const starts = this.starts.slice(first, this.partOf(end - 1) + 2);
    const parts = starts.slice(0, -1).map((from, i) => {
      /** @type {Reader} */
      const part = this.readerOf(first + i);
      return part.within?.(Math.max(start - from, 0), Math.min(end, starts[i + 1]) - from) ?? part;
    });
    return Object.assign(new JoinedReader(this.type, [], () => 0), { parts, starts });
  }
}
