// The entry `binrank/bullmq`. It imports nothing of BullMQ's, and works on the caller's objects.
import { wrongKind } from "./core/errors.js";
import { reasonOf } from "./parallel/partitions/rounds.js";
import { CALLER, scanOpened } from "./parallel/partitions/scan-partition.js";
import { unlessAborted, within } from "./parallel/waiting.js";
/** @import { JobEvents, JobOutcome, JobQueue, OpenPartition, Scan, ScanProcessor } from "./partitions-types.js" */

// An event is lost if it comes while the connection is down, so a job's state is asked for too.
const POLL_MS = 1000;
// Two minutes of polls outlast a restart of the server.
const MAX_TRIES = 120;
// A job is removed once its reply is read. This is for those whose caller has gone.
const ORPHANS = { age: 3600 };
const SWEEP_MS = 60_000;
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
  if (!job) return { failedReason: "its job is gone: it was removed, or the server lost it" };
  // A job that was retried keeps the reason why it failed before.
  return state === "completed" ? { returnvalue: job.returnvalue } : job;
}

/**
 * Repeats a command while the server is away. Each client has its own errors for that, so any counts.
 * @template Result
 * @param {JobQueue<any>} queue
 * @param {() => Promise<Result>} command
 * @param {AbortSignal} [signal]
 */
async function retried(queue, command, signal) {
  for (let tries = 1; ; tries++) {
    try {
      return await unlessAborted(command(), signal);
    } catch (error) {
      if (queue.closing || tries === MAX_TRIES) throw error;
    }
    // This rejects if the queue could never connect, as when PostgreSQL refuses its login.
    await unlessAborted(queue.waitUntilReady(), signal);
    await unlessAborted(new Promise((resolve) => setTimeout(resolve, POLL_MS)), signal);
  }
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
  let nextSweep = 0;

  /** BullMQ itself removes an orphan only when another job ends in the same state. */
  async function sweep() {
    nextSweep = Date.now() + SWEEP_MS;
    await queue.clean(ORPHANS.age * 1000, 0, "completed");
    await queue.clean(ORPHANS.age * 1000, 0, "failed");
  }

  /** @param {string} jobId */
  async function discard(jobId) {
    // `remove` gives 0 while a worker has the job. On PostgreSQL it also does if the job is gone.
    const remove = async () =>
      (await queue.remove(jobId)) || (await queue.getJobState(jobId)) === "unknown";
    if (await retried(queue, remove)) {
      if (Date.now() >= nextSweep) await sweep();
      // This comes last, since it throws on PostgreSQL.
      await queue.trimEvents(EVENTS_PER_JOB * openJobs);
    } else setTimeout(() => discard(jobId).catch(() => {}), POLL_MS);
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
    // On PostgreSQL, the commands of a closed queue never settle.
    const closed = { failedReason: "its queue was closed" };
    const watch = setInterval(() => queue.closing && end(closed), POLL_MS);
    openJobs++;
    const own = { jobId, removeOnComplete: ORPHANS, removeOnFail: ORPHANS };
    const add = () =>
      queue.add("scan", data, /** @type {JobOptions} */ ({ ...jobOptions, ...own }));
    const poll = () => retried(queue, () => lookUp(queue, jobId), signal);
    // If adding fails again once the server answers, the job itself is at fault.
    const adding = add().catch(() => poll().then(add));
    try {
      await unlessAborted(Promise.race([ended, adding]), signal);
      for (;;) {
        const heard = await unlessAborted(within(POLL_MS, ended), signal);
        const outcome = heard ?? (await Promise.race([ended, poll()]));
        if (outcome) return outcome;
      }
    } finally {
      for (const event of events) queueEvents.off(event, end);
      clearInterval(watch);
      // This clears the timer of the last poll.
      end(undefined);
      openJobs--;
      // If the server is away, that is no reason to fail or to wait.
      const discarding = adding.finally(() => discard(jobId)).catch(() => {});
      await within(POLL_MS, discarding);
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
