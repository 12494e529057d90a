import { readSignal } from "../../core/arguments.js";
import { Job } from "../../core/job.js";
import { semaphore, unlessAborted } from "../waiting.js";
import { Call } from "./call.js";
import { runOnWorkers } from "./run-on-workers.js";
import { Workers } from "./workers.js";

// Each call that is under way holds wasm memory, of which a browser allows only so much.
const MAX_UNDER_WAY = 32;

/**
 * The options but for `signal`, which only the pool knows. Their getters still get them as `this`.
 * @param {any} options
 */
function withoutSignal(options) {
  const listed = Object.create(null);
  for (const key in options) if (key !== "signal") listed[key] = true;
  return new Proxy(listed, { get: (_, key) => options[key] });
}

/** @param {Call} call */
const closedDuring = ({ caller }) =>
  new Error(`${caller}: the pool was closed during this call; await it before close()`);

/** A pool's calls in flight, which an abort or `close` rejects at once. */
export class Calls {
  #workers;
  #limit = semaphore(MAX_UNDER_WAY);
  /** @type {Map<unknown, Set<Call>>} By their signal, or undefined. They share one listener: Node warns of many. */
  #inFlight = new Map();
  /** @type {Promise<void> | undefined} */
  #closed;

  /** @param {number} workers */
  constructor(workers) {
    this.#workers = new Workers(workers);
  }

  /**
   * @param {string} caller
   * @param {(...call: any[]) => Job | unknown} jobOf It may give the result instead.
   * @param {any[]} args Those of `jobOf`, which end with the options.
   * @returns {Promise<any>}
   */
  async run(caller, jobOf, ...args) {
    const options = args.pop();
    if (this.#closed) throw new Error(`${caller}: the pool is closed; call createPool for another`);
    const noOut = "the pool does not take out; leave it out, and use the result";
    if (options?.out !== undefined) throw new TypeError(`${caller}: ${noOut}`);
    const hasSignal = "signal" in Object(options) && !(Symbol.iterator in options);
    const signal = readSignal(caller, hasSignal ? options.signal : undefined);
    signal?.throwIfAborted();
    const job = jobOf(...args, hasSignal ? withoutSignal(options) : options);
    if (!(job instanceof Job)) return job;
    const call = new Call(job, this.#workers);
    const calls = this.#inFlight.get(signal) ?? new Set();
    this.#inFlight.set(signal, calls.add(call));
    signal?.addEventListener("abort", this.#onAbort);
    const work = () => runOnWorkers(call, job).finally(() => call.refuseLostMemory());
    try {
      // An accessor among the arguments may have aborted the call, or closed the pool.
      if (signal?.aborted || this.#closed) call.end(signal?.reason ?? closedDuring(call));
      return await unlessAborted(this.#limit(work, call.signal), call.signal);
    } finally {
      // After an error, other parts of the work may still be under way.
      call.end(null);
      calls.delete(call);
      if (calls.size === 0) {
        this.#inFlight.delete(signal);
        signal?.removeEventListener("abort", this.#onAbort);
      }
    }
  }

  /** @param {any} event */
  #onAbort = ({ target }) => this.#inFlight.get(target)?.forEach((call) => call.end(target.reason));

  close() {
    for (const calls of this.#inFlight.values())
      for (const call of calls) call.end(closedDuring(call));
    return (this.#closed ??= this.#workers.close());
  }
}
