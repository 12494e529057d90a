import { readSignal } from "../../core/arguments.js";
import { Call } from "./call.js";
import { takeSignal } from "./options.js";
import { runOnPool } from "./parallel.js";
import { Scheduler } from "./scheduler.js";
import { Turns } from "./turns.js";
/** @import { Program } from "../../core/tasks.js" */

/** A pool's calls in flight, which an abort or `close` rejects at once. */
export class Calls {
  #scheduler;
  #turns = new Turns();

  /**
   * Each call's `reject`, by its signal: Node warns of a signal with many listeners.
   * @type {Map<AbortSignal | undefined, Map<Call, (reason: unknown) => void>>}
   */
  #bySignal = new Map();

  /** @type {Promise<void> | undefined} */
  #closed;

  /** @param {number} workers */
  constructor(workers) {
    this.#scheduler = new Scheduler(workers);
  }

  /**
   * @param {string} caller
   * @param {unknown} options
   * @param {(options: unknown) => Program<unknown>} programOf Gets the options without `signal`.
   * @returns {Promise<any>}
   */
  async run(caller, options, programOf) {
    if (this.#closed) throw new Error(`${caller}: the pool is closed; call createPool for another`);
    if (/** @type {any} */ (options)?.out !== undefined) {
      throw new TypeError(
        `${caller}: the pool does not take out; leave it out, and use the result`,
      );
    }
    const taken = takeSignal(options);
    const signal = readSignal(caller, taken.signal);
    signal?.throwIfAborted();
    const call = new Call(caller, this.#scheduler, this.#turns);
    const peers = this.#bySignal.get(signal) ?? new Map();
    this.#bySignal.set(signal, peers);
    signal?.addEventListener("abort", this.#onAbort);
    try {
      return await new Promise((resolve, reject) => {
        peers.set(call, reject);
        runOnPool(call, programOf(taken.rest))
          .finally(() => call.refuseLostMemory())
          .then(resolve, reject);
      });
    } finally {
      call.end();
      peers.delete(call);
      if (peers.size === 0) {
        this.#bySignal.delete(signal);
        signal?.removeEventListener("abort", this.#onAbort);
      }
    }
  }

  /** @param {Event} event */
  #onAbort = (event) => {
    const signal = /** @type {AbortSignal} */ (event.target);
    for (const reject of this.#bySignal.get(signal)?.values() ?? []) reject(signal.reason);
  };

  close() {
    for (const peers of this.#bySignal.values()) {
      for (const [{ caller }, reject] of peers) {
        reject(
          new Error(`${caller}: the pool was closed during this call; await it before close()`),
        );
      }
    }
    return (this.#closed ??= this.#scheduler.close());
  }
}
