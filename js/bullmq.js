// The entry `binrank/bullmq`. It imports nothing of BullMQ's, and works on the caller's objects.
import { scanOpened } from "./parallel/partitions/scan-partition.js";
import { wrongKind } from "./core/errors.js";
import { reasonOf } from "./parallel/partitions/failures.js";
import { CALLER } from "./parallel/partitions/scanning.js";
import { within } from "./parallel/partitions/within.js";
import { unlessAborted } from "./parallel/stream/each-chunk.js";
/** @import { JobEvents, JobOutcome, JobQueue, OpenPartition, Scan, ScanProcessor } from "./partitions-types.js" */

// An event is lost if it comes while the connection is down, so a job's state is asked for too.
const POLL_MS = 1000;
// A job is removed once its reply is read. This is for those whose caller has died.
const ORPHANS = { age: 3600 };
// Replies pass through the queue's events, which would keep thousands of them.
const EVENTS_PER_JOB = 8;

/**
 * @param {JobQueue<any>} queue
 * @param {string} jobId
 * @returns {Promise<JobOutcome | undefined>} Nothing if it has not ended.
 */
async function lookUp(queue, jobId) {
  const state = await queue.getJobState(jobId);
  if (!["completed", "failed", "unknown"].includes(state)) return undefined;
  const job = await queue.getJob(jobId);
  if (!job) return { failedReason: "its job is gone: it was removed, or Redis lost it" };
  // A job that was retried keeps the reason why it failed before.
  return state === "completed" ? { returnvalue: job.returnvalue } : job;
}

/** @param {string} reason All that BullMQ passes on of an error. */
function errorOf(reason) {
  const Class = [RangeError, TypeError].find(({ name }) => reason.startsWith(`${name}: `));
  return Class ? new Class(reason.slice(Class.name.length + 2)) : new Error(reason);
}

/**
 * A `scan` for `partitioned`, which adds a job for each partition and awaits its reply.
 * @example partitioned(files, queueScan(queue, queueEvents, { attempts: 3 }))
 * @template JobOptions
 * @param {JobQueue<JobOptions>} queue
 * @param {JobEvents} queueEvents Of the same queue.
 * @param {NoInfer<JobOptions>} [jobOptions] BullMQ's, except for `jobId` and the removal of jobs.
 * @returns {Scan<unknown>} Its partitions must be JSON.
 */
export function queueScan(queue, queueEvents, jobOptions) {
  if (typeof queue?.add !== "function")
    throw wrongKind("queueScan", "queue", queue, "a BullMQ Queue");
  if (typeof queueEvents?.on !== "function" || "add" in queueEvents) {
    throw wrongKind("queueScan", "queueEvents", queueEvents, "the queue's QueueEvents");
  }
  let openJobs = 0;

  /** @param {string} jobId */
  async function discard(jobId) {
    if (await queue.remove(jobId)) await queue.trimEvents(EVENTS_PER_JOB * openJobs);
    // A job cannot be removed while a worker has it, and nobody waits for that.
    else setTimeout(() => discard(jobId).catch(() => {}), POLL_MS);
  }

  /** @type {(data: unknown, signal?: AbortSignal) => Promise<JobOutcome>} */
  async function runJob(data, signal) {
    // Chosen here, so that the listeners come first, and a command that is sent again adds nothing.
    const jobId = crypto.randomUUID();
    const events = [`completed:${jobId}`, `failed:${jobId}`];
    /** @type {(outcome: JobOutcome | undefined) => void} */
    let end = () => {};
    /** @type {Promise<JobOutcome | undefined>} */
    const ended = new Promise((resolve) => (end = resolve));
    for (const event of events) queueEvents.on(event, end);
    openJobs++;
    const own = { jobId, removeOnComplete: ORPHANS, removeOnFail: ORPHANS };
    const adding = queue.add("scan", data, /** @type {JobOptions} */ ({ ...jobOptions, ...own }));
    try {
      await unlessAborted(adding, signal);
      for (;;) {
        const heard = await unlessAborted(within(POLL_MS, ended), signal);
        const outcome = heard ?? (await unlessAborted(lookUp(queue, jobId), signal));
        if (outcome) return outcome;
      }
    } finally {
      for (const event of events) queueEvents.off(event, end);
      // This clears the timer of the last poll.
      end(undefined);
      openJobs--;
      // If Redis is away, that is no reason to fail or to wait: the job is then an orphan.
      await within(
        POLL_MS,
        adding.finally(() => discard(jobId)).catch(() => {}),
      );
    }
  }

  return async (partition, request, { signal } = /** @type {any} */ ({})) => {
    signal?.throwIfAborted();
    const outcome = await runJob({ partition, request }, signal);
    if (outcome.failedReason !== undefined) throw errorOf(outcome.failedReason);
    return outcome.returnvalue;
  };
}

/**
 * The processor for a BullMQ `Worker` that answers `queueScan`'s jobs.
 * @example new Worker("scans", scanProcessor((file) => chunksOf(file)), { connection })
 * @template [Partition=any]
 * @param {OpenPartition<Partition>} open Gives a partition's chunks afresh.
 * @returns {ScanProcessor}
 */
export function scanProcessor(open) {
  if (typeof open !== "function") {
    throw wrongKind("scanProcessor", "open", open, "a function that gives a partition's chunks");
  }
  // BullMQ gives a signal only to a function that has three parameters.
  return async ({ data }, _token, given) => {
    const signal = given ?? new AbortController().signal;
    try {
      return await scanOpened(data?.request, () => open(data.partition, { signal }), signal);
    } catch (cause) {
      // BullMQ passes on only a message, and never ends a job that throws undefined.
      if (!(cause instanceof Error && cause.message)) throw new Error(reasonOf(cause), { cause });
      if (!cause.message.startsWith(`${CALLER}: `)) throw cause;
      // Bad data would be as bad the next time. BullMQ goes by the name, and does not retry this.
      throw Object.assign(new Error(String(cause), { cause }), { name: "UnrecoverableError" });
    }
  };
}
