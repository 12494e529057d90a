// Shares a job between a pool's workers.
import { ROLES } from "../../core/job.js";
import { BISECTION } from "../../search/searching.js";
import { Passes } from "../passes.js";
import { OPERATIONS } from "./requests.js";
import { MAX_COPIED, ranges } from "./split.js";
/** @import { Job, Output } from "../../core/job.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Call } from "./call.js" */

/** @typedef {Job & { outputs: Output[] }} WritingJob */

// Preparing a sorted entry costs a fraction of a search in a long row.
const ENTRIES_PER_VALUE = 4;
// Each takes a microsecond or two in a row that is too long for the cache.
const BISECTIONS_PER_STEP = 1024;

/** @type {(call: Call, job: Job) => boolean} */
const copiesAny = (call, job) => ROLES.some((role) => job[role] && !call.shares(job[role]));

/** @type {(call: Call, job: Job) => Promise<any>} */
async function reduceOnWorkers(call, job) {
  await call.pause();
  // With no rows there is no sample to plan a pass from, and nothing to share.
  if (job.values.length === 0) return job.run();
  const passes = new Passes(job);
  async function makePass() {
    if (passes.samples) return passes.feed(job);
    const plan = passes.message("plan");
    const [{ size }, { length }] = [call.workers, job.values];
    const parts = ranges(size, length, copiesAny(call, job), passes.setupCost);
    await call.inOrder(parts, async ({ first, count }) => {
      const [partial] = await call.send(job.slice(first, count), () => ({ plan }));
      return () => passes.merge(/** @type {Uint8Array} */ (partial));
    });
    await call.pause();
  }
  return passes.complete(makePass).finally(() => passes.close());
}

/**
 * Copies the outputs of some of a job's items into their places among those of all.
 * @type {(job: WritingJob, items: number, first: number, parts: TypedArray[]) => void}
 */
function place({ outputs }, items, first, parts) {
  outputs.forEach(({ data, blocks = 1 }, i) => {
    const run = parts[i].length / blocks;
    for (let block = 0; block < blocks; block++) {
      const part = /** @type {any} */ (parts[i].subarray(block * run, (block + 1) * run));
      data.set(part, (block * items + first) * (data.length / items / blocks));
    }
  });
}

/**
 * A search of some of a job's items, which writes straight into its output.
 * @type {(job: WritingJob, items: number, first: number, count: number) => WritingJob}
 */
function sliceOfSearch(job, items, first, count) {
  const [{ data, type }] = job.outputs;
  const width = data.length / items;
  const output = { data: data.subarray(first * width, (first + count) * width), type };
  return /** @type {WritingJob} */ (job.slice(first, count).writes(job.result, output));
}

/** @type {(call: Call, job: WritingJob) => Promise<void>} Its items are its rows, or else its values. */
async function writeOnWorkers(call, job) {
  const { operation, values, sorted, rows, spec, missing, outputs } = job;
  const items = rows > 1 ? rows : values.length;
  if (operation === BISECTION && sorted && !call.shares(sorted)) {
    // A worker could reach the rows only through a copy.
    const step = Math.ceil((BISECTIONS_PER_STEP * items) / values.length);
    for (let first = 0; first < items; first += step) {
      await call.pause();
      sliceOfSearch(job, items, first, Math.min(step, items - first)).run();
    }
    return;
  }
  const preparing = operation === BISECTION ? 0 : (sorted?.length ?? 0) / ENTRIES_PER_VALUE;
  const setup = rows > 1 ? 0 : preparing;
  const results = outputs[0].data.length;
  const weight = (Math.max(values.length, results) + preparing - setup) / items;
  const copies = copiesAny(call, job) || 4 * results > values.length;
  const parts = ranges(call.workers.size, items, copies, setup, weight);
  await call.inOrder(parts, async ({ first, count }) => {
    const [slice, length] = [job.slice(first, count), (results / items) * count];
    const work = { operation: OPERATIONS.indexOf(operation), spec, missing, rows: slice.rows };
    const written = await call.send(slice, (lent) => ({
      ...work,
      outputs: outputs.map(({ type }) => ({
        data: call.lend(type, length, lent),
        dtype: type.name,
      })),
    }));
    return () => {
      place(job, items, first, written);
      call.keep(written.map(({ buffer }) => buffer));
    };
  });
}

/** @type {(call: Call, job: WritingJob, row: number) => Promise<void>} Shares one row between the workers. */
async function writeRow(call, job, row) {
  const { operation, outputs, rows } = job;
  if (!operation.finish)
    return writeOnWorkers(call, rows > 1 ? sliceOfSearch(job, rows, row, 1) : job);
  /** @type {typeof operation.finish} */
  const finish = (workspace, results) =>
    outputs.map(({ type }, i) => workspace.copyArray(results, i, type));
  const one = rows > 1 ? job.slice(row, 1) : job;
  const own = one.with({ operation: { ...operation, finish }, result: undefined });
  place(job, rows, row, await reduceOnWorkers(call, own));
}

/** @type {(call: Call, job: Job) => Promise<any>} */
export async function runOnWorkers(call, job) {
  if (job.check) await runOnWorkers(call, job.check);
  if (!job.outputs) return reduceOnWorkers(call, job);
  const { rows, values } = job;
  const writing = /** @type {WritingJob} */ (job);
  if (values.length === 0) return job.result;
  if (rows > 1 && values.length / rows <= MAX_COPIED) await writeOnWorkers(call, writing);
  else await call.inOrder(new Array(rows).keys(), (row) => writeRow(call, writing, row));
  return job.result;
}
