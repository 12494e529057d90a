import { ArrayReader } from "./array-reader.js";
import { lastAtOrBefore } from "./joined-reader.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Reader } from "./source.js" */

const SHORTEST_SPARSE = 2 ** 22;

/**
 * Whether a long array looks to be mostly holes. Visiting billions of those would take minutes.
 * @param {readonly unknown[]} array
 */
export const isSparse = (array) =>
  array.length >= SHORTEST_SPARSE &&
  [0.13, 0.29, 0.47, 0.61, 0.79, 0.97].every((part) => !(Math.floor(part * array.length) in array));

/** An array that is read through a list of the indices that it has. */
export class SparseReader extends ArrayReader {
  /**
   * @param {Argument} argument
   * @param {readonly unknown[]} array
   */
  constructor(argument, array) {
    const indices = Object.keys(array)
      .map(Number)
      .filter((index) => index in array && index >>> 0 === index);
    super(argument, [array], [array.length], indices);
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const indices = this.filled ?? [];
    let next = lastAtOrBefore(indices, start);
    if (indices[next] < start) next++;
    const present = new Uint8Array(Math.ceil(count / 8));
    for (let place; (place = indices[next++] - start) < count;) {
      chunk.putEach(at + place, this, start + place, 1);
      present[place >>> 3] |= 1 << (place & 7);
    }
    chunk.putValidity(at, present, 0, count);
  }
}
