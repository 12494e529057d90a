import { TYPES } from "../core/dtype.js";
import { Chunk } from "./chunk.js";
/** @import { Reader } from "./source.js" */

/** Arrow's decimals, as the nearest doubles: integers of several words, over 10^scale. */
export class DecimalReader {
  type = TYPES.float64;

  /**
   * @param {Reader} words Of uint32, the lowest of each integer first.
   * @param {number} wordsEach
   * @param {number} scale
   */
  constructor(words, wordsEach, scale) {
    this.words = words;
    this.wordsEach = wordsEach;
    this.scale = scale;
  }

  /** @param {number} index */
  at(index) {
    const { words, wordsEach } = this;
    let integer = 0n;
    for (let i = wordsEach - 1; i >= 0; i--) {
      integer = (integer << 32n) + BigInt(words.at(index * wordsEach + i) ?? 0);
    }
    return Number(`${BigInt.asIntN(32 * wordsEach, integer)}e${-this.scale}`);
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { workspace } = chunk;
    const { words, wordsEach, scale } = this;
    const mark = workspace.mark();
    const staged = new Chunk(workspace, words.type, count * wordsEach);
    staged.load(words, start * wordsEach, count * wordsEach);
    workspace.kernels.from_decimals(chunk.address(at), staged.pointer, count, wordsEach, scale);
    workspace.release(mark);
  }
}
