import { compiledModules } from "../../core/module.js";
import { semaphore } from "../waiting.js";
import { startThread } from "./threads.js";
/** @import { Call } from "./call.js" */
/** @import { Reply, Request } from "./serve.js" */

// A worker that stays longer on a call that has ended is stopped. Most finish well before.
const GRACE_MS = 200;

/** @type {Record<string, ErrorConstructor>} */
const ERRORS = { RangeError, TypeError };

/** One worker, which answers one request at a time. */
class WorkerSlot {
  /** @type {Call | undefined} The one that it is busy with. */
  call;
  /** @type {Promise<unknown> | undefined} */
  stopped;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  deadline;
  /** @type {{ resolve: (reply: Reply) => void, reject: (reason: unknown) => void } | undefined} */
  #pending;

  /**
   * @param {string} caller
   * @param {Set<WorkerSlot>} slots It is among them until it has stopped.
   */
  constructor(caller, slots) {
    const modules = compiledModules(caller);
    this.thread = startThread(caller, (reply) => this.#pending?.resolve(reply), this.stop);
    this.thread.postMessage({ modules }, []);
    this.slots = slots.add(this);
  }

  /** @type {(call: Call, prepare: () => Promise<Request>) => Promise<Reply>} */
  async ask(call, prepare) {
    const send = (/** @type {Request} */ request) => this.thread.postMessage(request, request.lent);
    this.call = call;
    // Only a busy worker keeps Node alive.
    this.thread.ref?.();
    try {
      /** @type {Reply} */
      const reply = await new Promise((resolve, reject) => {
        this.#pending = { resolve, reject };
        prepare().then(send).catch(reject);
      });
      if (reply.error) throw new (ERRORS[reply.error.name] ?? Error)(reply.error.message);
      return reply;
    } finally {
      clearTimeout(this.deadline);
      this.call = this.#pending = undefined;
      if (!this.stopped) this.thread.unref?.();
    }
  }

  /** @type {(problem?: string, cause?: unknown) => Promise<unknown>} Also the listener for its death. */
  stop = (problem = "the call has ended", cause = undefined) => {
    this.#pending?.reject(new Error(`${this.call?.caller}: ${problem}`, { cause }));
    this.stopped ??= Promise.resolve(this.thread.terminate()).then(() => this.slots.delete(this));
    return this.stopped;
  };
}

/** Hands requests, in order, to workers, which start when they are needed. */
export class Workers {
  /** @type {Set<WorkerSlot>} */
  #slots = new Set();
  #limit;

  /** @param {number} size The most at a time. */
  constructor(size) {
    this.size = size;
    this.#limit = semaphore(size);
  }

  /** @type {WorkerSlot["ask"]} `prepare` waits for a free worker, so a request that waits holds no copy. */
  ask(call, prepare) {
    return this.#limit(() => {
      call.signal.throwIfAborted();
      const idle = [...this.#slots].find((slot) => !slot.call && !slot.stopped);
      return (idle ?? new WorkerSlot(call.caller, this.#slots)).ask(call, prepare);
    });
  }

  /** @param {Call} call It has ended. */
  cancel(call) {
    const busy = [...this.#slots].filter((slot) => slot.call === call);
    for (const slot of busy) slot.deadline = setTimeout(() => slot.stop(), GRACE_MS);
  }

  async close() {
    await Promise.all([...this.#slots].map((slot) => slot.stop()));
  }
}
