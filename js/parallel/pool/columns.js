// A column as a worker is sent it: its reader if that is in shared memory, or else a copy.
import { TYPES } from "../../core/dtype.js";
import { partOf } from "../../input/copy/chunk.js";
import { arraysOf, nullable, Source } from "../../input/source.js";
import { withDecoded } from "../decode.js";
import { STEP } from "../waiting.js";
import { MAX_SHARED } from "./split.js";
/** @import { Reader } from "../../input/reader.js" */
/** @import { DataTypeName } from "../../types.js" */
/** @import { Call } from "./call.js" */

/** @typedef {Pick<Source, "caller" | "name" | "reader" | "length" | "dimensions" | "origin"> & { dtype: DataTypeName }} ColumnMessage */

// Sending a view costs about as much as copying this many elements. A few cost nothing either way.
const ELEMENTS_PER_VIEW = 512;
const FEW_VIEWS = 64;

/** @param {ArrayBufferView} array */
const isSendable = ({ buffer }) =>
  // A page that is not isolated can make shared wasm memory, but cannot send it.
  Object.prototype.toString.call(buffer) === "[object SharedArrayBuffer]" &&
  globalThis.crossOriginIsolated !== false;

/**
 * Whether workers can read the elements where they lie. Each message clones whatever else the
 * reader holds, such as a bitmap of nulls, so that must be small.
 * @param {Source} source
 */
export function isShared({ reader, length }) {
  const arrays = arraysOf(reader);
  const cloned = arrays.reduce(
    (sum, each) => sum + (isSendable(each) ? 0 : each.buffer.byteLength),
    0,
  );
  const part = Math.min(length, MAX_SHARED);
  const isFew = arrays.length <= Math.max(FEW_VIEWS, part / ELEMENTS_PER_VIEW);
  return arrays.some(isSendable) && isFew && cloned <= Math.max(part, STEP);
}

/** @type {(source: Source) => Reader} Its reader, with only its own part of a bitmap of nulls. */
function trimmed({ reader, origin, length }) {
  if (ArrayBuffer.isView(reader) || reader.kind !== "nullable") return reader;
  const first = Math.floor((reader.offset + origin) / 8);
  const bits = new Uint8Array(reader.bits.subarray(first, first + Math.ceil(length / 8) + 1));
  return { ...reader, bits, offset: reader.offset - 8 * first };
}

/** @type {(call: Call, source: Source, transfer: ArrayBufferLike[]) => Promise<Reader>} */
async function copyOf(call, source, transfer) {
  const { caller, type, reader, origin, length } = source;
  const data = call.buffers.take(caller, type, length);
  /** @type {Uint8Array | undefined} */
  let validity;
  for (let done = 0; done < length; done += STEP) {
    await call.pause();
    const count = Math.min(STEP, length - done);
    if (ArrayBuffer.isView(reader))
      data.set(partOf(source, type, reader, origin + done, count), done);
    else {
      withDecoded(source.slice(done, count), (chunk) => {
        chunk.workspace.copyInto(data, done, type, chunk.pointer, count);
        if (!chunk.valid) return;
        (validity ??= new Uint8Array(Math.ceil(length / 8)).fill(255)).set(
          chunk.copyValidity(),
          done / 8,
        );
      });
    }
  }
  transfer.push(data.buffer);
  // Its elements keep their indices.
  return { kind: "joined", parts: [nullable(data, validity)], starts: [origin, origin + length] };
}

/** @type {(call: Call, source: Source, transfer: ArrayBufferLike[]) => Promise<ColumnMessage>} */
export async function toMessage(call, source, transfer) {
  const { caller, name, type, length, dimensions, origin } = source;
  const reader = call.shares(source) ? trimmed(source) : await copyOf(call, source, transfer);
  return { caller, name, dtype: type.name, reader, length, dimensions, origin };
}

/** @param {ColumnMessage} column */
export const fromMessage = (column) =>
  new Source(
    column,
    TYPES[column.dtype],
    column.reader,
    column.length,
    column.dimensions,
    column.origin,
  );
