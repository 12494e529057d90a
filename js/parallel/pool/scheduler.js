import { Fault } from "../../core/faults.js";
import { compiledModule } from "../../core/module.js";
import { startThread } from "./threads.js";
/** @import { Thread } from "./threads.js" */
/** @import { Reply } from "./serve.js" */

/**
 * @typedef {object} Job
 * @property {string} caller
 * @property {() => Promise<{ message: object, transfer: ArrayBuffer[] }>} prepare Called only when
 *   a worker is free, so that a job in the queue holds no copy of its data.
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** @typedef {{ thread: Thread, job?: Job, deadline?: ReturnType<typeof setTimeout> }} Seat */

// A cancelled task that takes longer is stopped along with its worker. Most end well before.
const GRACE_MS = 200;

/** @type {Record<string, ErrorConstructor>} */
const ERRORS = { RangeError, TypeError };

/** Hands jobs, in order, to workers that each run one at a time. */
export class Scheduler {
  /** @type {Set<Job>} */
  #queue = new Set();

  /** @type {Set<Seat>} */
  #seats = new Set();

  /** @type {Set<Promise<unknown>>} */
  #stopping = new Set();

  #closed = false;

  /** @param {number} size The most workers. */
  constructor(size) {
    this.size = size;
  }

  /** @param {Job} job */
  submit(job) {
    this.#queue.add(job);
    this.#dispatch();
  }

  /** @param {Job} job */
  cancel(job) {
    if (this.#queue.delete(job)) return;
    const seat = [...this.#seats].find((each) => each.job === job);
    if (seat) seat.deadline = setTimeout(() => this.#retire(seat), GRACE_MS);
  }

  async close() {
    this.#closed = true;
    for (const seat of this.#seats) this.#retire(seat);
    await Promise.all(this.#stopping);
  }

  #dispatch() {
    if (this.#closed) return;
    for (const job of this.#queue) {
      const idle = [...this.#seats].find((seat) => !seat.job);
      if (!idle && this.#seats.size === this.size) return;
      this.#queue.delete(job);
      try {
        this.#send(idle ?? this.#addSeat(job.caller), job);
      } catch (error) {
        job.reject(error);
      }
    }
  }

  /** @param {string} caller */
  #addSeat(caller) {
    const module = compiledModule(caller);
    /** @type {Seat} */
    const seat = {
      thread: startThread(caller, {
        onMessage: (reply) => this.#receive(seat, reply),
        onDeath: (problem, cause) => {
          seat.job?.reject(new Error(`${seat.job.caller}: ${problem}`, { cause }));
          this.#retire(seat);
        },
      }),
    };
    seat.thread.post({ module }, []);
    this.#seats.add(seat);
    return seat;
  }

  /**
   * @param {Seat} seat
   * @param {Job} job
   */
  async #send(seat, job) {
    seat.job = job;
    seat.thread.keepAlive(true);
    try {
      const { message, transfer } = await job.prepare();
      if (seat.job === job) seat.thread.post(message, transfer);
    } catch (error) {
      job.reject(error);
      this.#release(seat);
    }
  }

  /**
   * @param {Seat} seat
   * @param {Reply} reply
   */
  #receive(seat, reply) {
    const { fault, error } = reply;
    if (fault) seat.job?.reject(new Fault(fault.what, fault.role, fault.detail));
    else if (error) seat.job?.reject(new (ERRORS[error.name] ?? Error)(error.message));
    else seat.job?.resolve(reply);
    this.#release(seat);
  }

  /** @param {Seat} seat */
  #release(seat) {
    if (!this.#seats.has(seat)) return;
    clearTimeout(seat.deadline);
    seat.job = undefined;
    seat.thread.keepAlive(false);
    this.#dispatch();
  }

  /**
   * Stops a worker. The next job that finds none idle starts another.
   * @param {Seat} seat
   */
  #retire(seat) {
    if (!this.#seats.delete(seat)) return;
    clearTimeout(seat.deadline);
    seat.job = undefined;
    const stopped = seat.thread.stop().finally(() => this.#stopping.delete(stopped));
    this.#stopping.add(stopped);
    this.#dispatch();
  }
}
