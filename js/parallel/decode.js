import { Job } from "../core/job.js";
import { Chunk } from "../input/copy/chunk.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Source } from "../input/source.js" */

/** @type {Operation<(chunk: Chunk) => unknown>} */
const DECODE = {
  start(workspace, { values, spec: take }) {
    const { type, reader, origin, length } = values;
    take(new Chunk(workspace, values, type, length).put(0, reader, origin, length));
  },
};

/**
 * Decodes a source of modest length into a chunk, which lasts while `take` runs.
 * @type {(source: Source, take: (chunk: Chunk) => unknown) => void}
 */
export const withDecoded = (source, take) => new Job(DECODE, source, take).run();
