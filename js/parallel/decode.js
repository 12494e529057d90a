import { Job } from "../core/job.js";
import { Chunk } from "../input/copy/chunk.js";
/** @import { Workspace } from "../core/workspace.js" */
/** @import { Source } from "../input/source.js" */

/**
 * Decodes a source of modest length into a chunk, which lasts while `take` runs.
 * @type {(source: Source, take: (chunk: Chunk) => unknown) => void}
 */
export function withDecoded(source, take) {
  const { type, reader, origin, length } = source;
  /** @param {Workspace} workspace */
  const start = (workspace) =>
    take(new Chunk(workspace, source, type, length).put(0, reader, origin, length));
  new Job({ start }, source).run();
}
