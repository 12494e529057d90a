// A column as a worker is sent it: a view of shared memory, or else a copy.
import { viewOf } from "../../core/builtins.js";
import { pack } from "../../input/pack.js";
import { packedReader } from "../../input/arrow-readers.js";
import { describeRange, isShared, revive } from "../../input/sharing.js";
import { readerFrom, sliceOf } from "../../input/slice.js";
import { Source } from "../../input/source.js";
import { TypedReader } from "../../input/typed-reader.js";
import { STEP } from "../pause.js";
/** @import { Argument } from "../../core/errors.js" */
/** @import { Description } from "../../input/sharing.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Call } from "./call.js" */

/**
 * @typedef {object} Parcel
 * @property {Argument} argument
 * @property {readonly number[]} shape Of the whole that it is a slice of.
 * @property {number} origin Where it starts in that.
 * @property {number} length
 * @property {Description} reader
 * @property {number} first Where it starts in the reader.
 */

/** @param {Source} source */
export const isInSharedMemory = (source) => isShared((source.whole ?? source).reader);

/**
 * Copies a source into `target`, and returns the bits of those elements that are not null, if any is.
 * @param {Source} source
 * @param {TypedArray} target
 */
function copyStep(source, target) {
  const { reader, type, length } = source;
  if (!(reader instanceof TypedReader)) return pack(source, () => target).validity;
  target.set(/** @type {any} */ (viewOf(type.Array, reader.array, reader.offset, length)));
  return undefined;
}

/**
 * @param {Call} call
 * @param {Source} source
 */
async function copyOf(call, source) {
  const { length } = source;
  const data = call.buffers.take(call.caller, source.type, length);
  /** @type {Uint8Array | undefined} */
  let validity;
  for (let done = 0; done < length; done += STEP) {
    await call.pause();
    const count = Math.min(STEP, length - done);
    const bits = copyStep(sliceOf(source, done, count), data.subarray(done, done + count));
    if (bits) (validity ??= new Uint8Array(Math.ceil(length / 8)).fill(255)).set(bits, done / 8);
  }
  return { data, validity };
}

/**
 * @param {Call} call
 * @param {Source} source
 * @param {ArrayBufferLike[]} transfer Gets the buffers that the worker can take over.
 * @returns {Promise<Parcel>}
 */
export async function wrap(call, source, transfer) {
  const { argument, origin, length } = source;
  const { shape, reader } = source.whole ?? source;
  const place = { argument, shape, origin, length };
  if (length > 0 && isShared(reader)) {
    return { ...place, reader: describeRange(reader, origin, origin + length), first: origin };
  }
  const copy = await copyOf(call, source);
  transfer.push(copy.data.buffer);
  if (copy.validity) transfer.push(copy.validity.buffer);
  return { ...place, reader: describeRange(packedReader(source.type, copy), 0, length), first: 0 };
}

/** @param {Parcel} parcel */
export function unwrap({ argument, shape, origin, length, reader, first }) {
  const whole = new Source(
    argument,
    readerFrom(revive(reader), first - origin),
    origin + length,
    shape,
  );
  return sliceOf(whole, origin, length);
}
