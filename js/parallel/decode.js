import { Job } from "../core/job.js";
import { run } from "../core/run.js";
import { Chunk, load } from "../input/copy/chunk.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Source } from "../input/source.js" */

/** @type {Operation<(chunk: Chunk) => unknown>} */
const DECODE = {
  start(workspace, { values, spec: take }) {
    const chunk = new Chunk(workspace, values, values.type, values.length);
    if (load(workspace, values, 0, chunk.count, chunk.pointer, chunk.bits))
      chunk.valid = chunk.bits;
    take(chunk);
  },
};

/**
 * Decodes a source of modest length into a chunk, which lasts while `take` runs.
 * @type {(source: Source, take: (chunk: Chunk) => unknown) => void}
 */
export const withDecoded = (source, take) => run(new Job(DECODE, source, take));
