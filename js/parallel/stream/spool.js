import { CHUNK, Chunk } from "../../input/chunk.js";
import { JoinedReader } from "../../input/joined-reader.js";
import { Source } from "../../input/source.js";
import { withWorkspace } from "../../core/workspace.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Argument } from "../../core/errors.js" */
/** @import { TypedArray } from "../../types.js" */

const LONGEST_BLOCK = 65536;

/** A copy of a stream's values but for the nulls, in blocks that grow however its chunks are cut. */
export class Spool {
  /** @type {TypedArray[]} */
  #blocks = [];
  /** What the last block can still take. */
  #room = 0;
  length = 0;

  /** @param {ElementType} type */
  constructor(type) {
    this.type = type;
  }

  /** @param {Source} values Of its type. */
  add({ argument, reader, length }) {
    const { type } = this;
    withWorkspace(argument.caller, (workspace) => {
      const chunk = new Chunk(workspace, type, Math.min(CHUNK, length));
      for (let start = 0; start < length; start += CHUNK) {
        const { pointer, valid, count } = chunk.load(
          reader,
          start,
          Math.min(CHUNK, length - start),
        );
        const present = valid
          ? workspace.kernels.br_drop_nulls(pointer, valid, count, type.code)
          : count;
        this.#append(workspace.window(type, pointer, present));
      }
    });
  }

  /** @param {TypedArray} elements */
  #append(elements) {
    for (let done = 0; done < elements.length;) {
      if (this.#room === 0) {
        this.#room = Math.min(LONGEST_BLOCK, Math.max(this.length, elements.length));
        this.#blocks.push(new this.type.Array(this.#room));
      }
      const block = this.#blocks[this.#blocks.length - 1];
      const part = elements.subarray(done, done + this.#room);
      block.set(/** @type {any} */ (part), block.length - this.#room);
      this.#room -= part.length;
      done += part.length;
      this.length += part.length;
    }
  }

  /** @param {Argument} argument */
  toSource(argument) {
    const reader = new JoinedReader(this.type, this.#blocks, (i) => this.#blocks[i].length);
    return new Source(argument, reader, this.length);
  }
}
