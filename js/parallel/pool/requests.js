// A job as a worker is sent it. A column goes as its reader if that is in shared memory, or else as a copy.
import { TYPES } from "../../core/dtype.js";
import { partOf } from "../../input/copy/chunk.js";
import { allValid, arraysOf, nullable, Source } from "../../input/source.js";
import { BISECTION, SEARCH } from "../../search/searching.js";
import { NTH_ELEMENT } from "../../select/nth-element.js";
import { QUANTILES } from "../../select/quantile.js";
import { TOP_K } from "../../select/top-k.js";
import { withDecoded } from "../decode.js";
import { STEP } from "../waiting.js";
import { MAX_SHARED } from "./split.js";
/** @import { Chunk } from "../../input/copy/chunk.js" */
/** @import { Reader } from "../../input/reader.js" */
/** @import { DataTypeName } from "../../types.js" */
/** @import { Call } from "./call.js" */

/** @typedef {Pick<Source, "caller" | "name" | "reader" | "length" | "dimensions" | "origin"> & { dtype: DataTypeName }} ColumnMessage */

/**
 * Those that a worker runs whole, on some of the rows. Any other comes to it as the plan of a pass.
 * @type {import("../../core/job.js").Operation[]}
 */
export const OPERATIONS = [SEARCH, BISECTION, QUANTILES, NTH_ELEMENT, TOP_K];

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
  const unshared = arrays.filter((array) => !isSendable(array));
  const cloned = unshared.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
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

/** @type {(call: Call, source: Source, lent: ArrayBufferLike[]) => Promise<Reader>} */
async function copyOf(call, source, lent) {
  const { type, reader, origin, length } = source;
  const data = call.lend(type, length, lent);
  /** @type {Uint8Array | undefined} */
  let validity;
  for (let at = 0; at < length; at += STEP) {
    await call.pause();
    const count = Math.min(STEP, length - at);
    /** @param {Chunk} chunk */
    function keep(chunk) {
      chunk.workspace.copyInto(data, at, type, chunk.pointer, count);
      if (chunk.valid) (validity ??= allValid(length)).set(chunk.copyValidity(), at / 8);
    }
    if (ArrayBuffer.isView(reader)) data.set(partOf(source, type, reader, origin + at, count), at);
    else withDecoded(source.slice(at, count), keep);
  }
  // Its elements keep their indices.
  return { kind: "joined", parts: [nullable(data, validity)], starts: [origin, origin + length] };
}

/** @type {(call: Call, source: Source, lent: ArrayBufferLike[]) => Promise<ColumnMessage>} */
export async function toMessage(call, source, lent) {
  const { caller, name, type, length, dimensions, origin } = source;
  const reader = call.shares(source) ? trimmed(source) : await copyOf(call, source, lent);
  return { caller, name, dtype: type.name, reader, length, dimensions, origin };
}

/** @param {ColumnMessage} column */
export const fromMessage = ({ dtype, reader, length, dimensions, origin, ...argument }) =>
  new Source(argument, TYPES[dtype], reader, length, dimensions, origin);
