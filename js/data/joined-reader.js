/** @import { Chunk } from "../wasm/chunk.js" */
/** @import { ElementType } from "./element-types.js" */
/** @import { Reader } from "./source.js" */

/** Several readers, end to end. */
export class JoinedReader {
  /**
   * @param {ElementType} type
   * @param {Reader[]} parts
   * @param {(index: number) => number} lengthOfPart
   */
  constructor(type, parts, lengthOfPart) {
    this.type = type;
    this.parts = parts;
    this.starts = [0];
    parts.forEach((_, i) => this.starts.push(this.starts[i] + lengthOfPart(i)));
    this.length = this.starts[parts.length];
  }

  /**
   * The last part that starts at or before an element.
   * @param {number} index
   */
  partOf(index) {
    let first = 0;
    for (let span = this.parts.length; span > 1; span -= span >>> 1) {
      if (this.starts[first + (span >>> 1)] <= index) first += span >>> 1;
    }
    return first;
  }

  /** @param {number} index */
  at(index) {
    const part = this.partOf(index);
    return this.parts[part].at(index - this.starts[part]);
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
      if (run > 0) this.parts[part].read(chunk, at + done, start + done - this.starts[part], run);
      done += run;
    }
  }
}
