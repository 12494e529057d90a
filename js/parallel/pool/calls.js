import { readSignal } from "../../core/arguments.js";
import { Job } from "../../core/job.js";
import { Call } from "./call.js";
import { runOnWorkers } from "./run-on-workers.js";
import { Scheduler } from "./scheduler.js";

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

/** A pool's calls in flight, which an abort or `close` rejects at once. */
export class Calls {
  #scheduler;
  /** @type {Set<{ caller: string, signal?: AbortSignal, start?: () => void, reject: (reason: unknown) => void }>} Oldest first. */
  #inFlight = new Set();
  /** @type {WeakMap<AbortSignal, number>} */
  #callsBySignal = new WeakMap();
  /** @type {Promise<void> | undefined} */
  #closed;

  /** @param {number} workers */
  constructor(workers) {
    this.#scheduler = new Scheduler(workers);
  }

  /**
   * @param {string} caller
   * @param {any} options
   * @param {(options: unknown) => Job | unknown} jobOf It may give the result instead.
   * @returns {Promise<any>}
   */
  async run(caller, options, jobOf) {
    if (this.#closed) throw new Error(`${caller}: the pool is closed; call createPool for another`);
    if (options?.out !== undefined) {
      throw new TypeError(
        `${caller}: the pool does not take out; leave it out, and use the result`,
      );
    }
    const hasSignal = "signal" in Object(options) && !(Symbol.iterator in options);
    const signal = readSignal(caller, hasSignal ? options.signal : undefined);
    signal?.throwIfAborted();
    const job = jobOf(hasSignal ? withoutSignal(options) : options);
    if (!(job instanceof Job)) return job;
    const call = new Call(job, this.#scheduler);
    /** @type {any} */
    let entry;
    if (signal) this.#listen(signal, 1);
    try {
      return await new Promise((resolve, reject) => {
        const start = () =>
          runOnWorkers(call, job)
            .finally(() => call.refuseLostMemory())
            .then(resolve, reject);
        this.#inFlight.add((entry = { caller, signal, start, reject }));
        this.#startOldest();
      });
    } finally {
      call.end();
      this.#inFlight.delete(entry);
      this.#startOldest();
      if (signal) this.#listen(signal, -1);
    }
  }

  #startOldest() {
    let count = 0;
    for (const entry of this.#inFlight) {
      if (++count > MAX_UNDER_WAY) return;
      entry.start?.();
      entry.start = undefined;
    }
  }

  /** @type {(signal: AbortSignal, more: 1 | -1) => void} Its calls share one listener: Node warns of many. */
  #listen(signal, more) {
    const count = (this.#callsBySignal.get(signal) ?? 0) + more;
    this.#callsBySignal.set(signal, count);
    signal[count > 0 ? "addEventListener" : "removeEventListener"]("abort", this.#onAbort);
  }

  /** @param {Event} event */
  #onAbort = ({ target }) => {
    for (const { signal, reject } of this.#inFlight) if (signal === target) reject(signal.reason);
  };

  close() {
    for (const { caller, reject } of this.#inFlight) {
      reject(new Error(`${caller}: the pool was closed during this call; await it before close()`));
    }
    return (this.#closed ??= this.#scheduler.close());
  }
}
