import { br_drop_nulls } from "../generated/wasm.js";
import { joined, Source } from "../input/source.js";
import { withDecoded } from "./decode.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */

const LONGEST_BLOCK = 65536;

/** A copy of a stream's values but for the nulls, in blocks that grow however its chunks are cut. */
export class StreamBuffer {
  /** @type {TypedArray[]} */
  #blocks = [];
  /** What the last block can still take. */
  #room = 0;
  #length = 0;

  /** @param {ElementType} type */
  constructor(type) {
    this.type = type;
  }

  /** @param {Source} values Of its type. */
  add(values) {
    for (let done = 0, count; done < values.length; done += count) {
      if (this.#room === 0) {
        this.#room = Math.min(LONGEST_BLOCK, Math.max(this.#length, values.length - done));
        this.#blocks.push(new this.type.Array(this.#room));
      }
      const block = this.#blocks[this.#blocks.length - 1];
      count = Math.min(this.#room, values.length - done);
      withDecoded(values.slice(done, count), ({ workspace, type, pointer, valid, count }) => {
        const kept = valid
          ? workspace.link(br_drop_nulls)(pointer, valid, count, type.code)
          : count;
        workspace.copyInto(block, block.length - this.#room, type, pointer, kept);
        this.#room -= kept;
        this.#length += kept;
      });
    }
    return this;
  }

  /** @param {Argument} argument */
  toSource(argument) {
    const reader = joined(this.#blocks, (i) => this.#blocks[i].length);
    return new Source(argument, this.type, reader, this.#length);
  }
}
