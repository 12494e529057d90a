import { newResult } from "../../core/results.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { TypedArray } from "../../types.js" */

const MAX_KEPT = 32;
const LARGEST_KEPT_BYTES = 8 * 2 ** 20;
const SMALLEST_KEPT_BYTES = 2 ** 16;

/** @type {WeakRef<Buffers> | undefined} */
let latest;

/** Buffers that go to workers and back. The page faults of a new one cost more than filling it. */
export class Buffers {
  /** @type {ArrayBuffer[]} */
  #spare = [];

  /** The stock that calls in flight share. The garbage collector may take it when there are none. */
  static current() {
    const buffers = latest?.deref() ?? new Buffers();
    latest = new WeakRef(buffers);
    return buffers;
  }

  /**
   * An array with any contents, at the start of a buffer that nothing else uses.
   * @param {string} caller
   * @param {ElementType} type
   * @param {number} length
   * @returns {TypedArray}
   */
  take(caller, type, length) {
    const bytes = length * type.size;
    const index = this.#spare.findIndex(
      ({ byteLength }) => byteLength >= bytes && byteLength <= 2 * bytes,
    );
    if (index < 0) return newResult(caller, type, length);
    return new type.Array(this.#spare.splice(index, 1)[0], 0, length);
  }

  /** @param {ArrayBufferLike} buffer */
  giveBack(buffer) {
    if (buffer.byteLength < SMALLEST_KEPT_BYTES || buffer.byteLength > LARGEST_KEPT_BYTES) return;
    this.#spare.unshift(/** @type {ArrayBuffer} */ (buffer));
    this.#spare.splice(MAX_KEPT);
  }
}
