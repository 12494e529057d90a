// Copies a source into typed arrays.
import { newResult } from "../core/results.js";
import { CHUNK, Chunk } from "./chunk.js";
import { withWorkspace } from "../core/workspace.js";
/** @import { Source } from "./source.js" */
/** @import { TypedArray } from "../types.js" */

/**
 * Every element in its place, and a bit for each that is not null if any may be.
 * @param {Source} source
 * @param {(type: Source["type"], length: number) => TypedArray} [allocate]
 */
export function pack(
  source,
  allocate = (type, length) => newResult(source.argument.caller, type, length),
) {
  const { type, length, argument } = source;
  const data = allocate(type, length);
  return withWorkspace(argument.caller, (workspace) => {
    const chunk = new Chunk(workspace, type, Math.min(CHUNK, length));
    /** @type {Uint8Array | undefined} */
    let validity;
    for (let start = 0; start < length; start += CHUNK) {
      const count = Math.min(CHUNK, length - start);
      const { pointer, valid } = chunk.load(source.reader, start, count);
      workspace.copyInto(data, start, type, pointer, count);
      if (!valid) continue;
      validity ??= new Uint8Array(Math.ceil(length / 8)).fill(255);
      validity.set(workspace.bytes.subarray(valid, valid + Math.ceil(count / 8)), start / 8);
    }
    return { data, validity };
  });
}
