// Runs operations that need each row in memory at once.
import { resultIn } from "./results.js";
import { Chunk, CHUNK } from "../input/chunk.js";
import { withWorkspace } from "./workspace.js";
/** @import { ElementType } from "./dtype.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Workspace } from "./workspace.js" */
/** @import { TypedArray } from "../types.js" */

// Some readers stage what they read, so a long row comes in pieces.
const PIECE = 16 * CHUNK;

/**
 * @param {Source} source
 * @param {number} longest
 */
export function requireWidth(source, longest) {
  if (source.width <= longest) return source;
  const { caller, name } = source.argument;
  throw new RangeError(
    `${caller}: ${name} has ${source.flat ? "a length" : "rows"} of ${source.width}, but the limit is ${longest}; pass it in parts`,
  );
}

/**
 * Elements [start, start + count) in a new chunk.
 * @param {Workspace} workspace
 * @param {Source} source
 * @param {number} start
 * @param {number} count
 * @param {number} [capacity]
 */
export function loadWhole(workspace, { type, reader }, start, count, capacity = count) {
  const chunk = new Chunk(workspace, type, capacity);
  chunk.count = count;
  for (let at = 0; at < count; at += PIECE) {
    reader.read(chunk, at, start + at, Math.min(PIECE, count - at));
  }
  return chunk;
}

/**
 * Gives `run` all of flat data, or a tensor's rows a few at a time, and joins its results.
 * @param {Source} source
 * @param {ElementType} type The result's.
 * @param {TypedArray | undefined} out
 * @param {(workspace: Workspace, start: number, count: number) => number} run Gives a br_array.
 *   For a tensor, it has `count` elements.
 */
export function overWholeRows(source, type, out, run) {
  const { length, width, flat } = source;
  const { caller } = source.argument;
  if (length === 0) return resultIn(caller, out, type, 0);
  if (flat) {
    return withWorkspace(caller, (workspace) => {
      const array = run(workspace, 0, length) / 4;
      const [data, count] = [workspace.words[array], workspace.words[array + 1]];
      // Quicker for a small result, but it cannot say why a large one is refused.
      if (!out && count <= CHUNK) return workspace.copyOut(type, data, count);
      const result = resultIn(caller, out, type, count);
      workspace.copyInto(result, 0, type, data, count);
      return result;
    });
  }
  const result = resultIn(caller, out, type, length);
  const batch = width * Math.ceil(CHUNK / width);
  return withWorkspace(caller, (workspace) => {
    const mark = workspace.mark();
    for (let start = 0; start < length; start += batch) {
      const count = Math.min(batch, length - start);
      const array = run(workspace, start, count) / 4;
      workspace.copyInto(result, start, type, workspace.words[array], count);
      workspace.release(mark);
    }
    return result;
  });
}
