import { compiledModules } from "../../core/module.js";
import { startThread } from "./threads.js";
/** @import { Reply, Request } from "./serve.js" */
/** @import { Thread } from "./threads.js" */

/**
 * @typedef {object} Task
 * @property {string} caller
 * @property {() => Promise<Request>} prepare Called only when a worker is free, so that a task in
 *   the queue holds no copy of its data.
 * @property {Promise<Reply>} reply
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** @typedef {{ thread: Thread, task?: Task, deadline?: ReturnType<typeof setTimeout> }} WorkerSlot */

// A cancelled task that takes longer is stopped along with its worker. Most end well before.
const GRACE_MS = 200;

/** @type {Record<string, ErrorConstructor>} */
const ERRORS = { RangeError, TypeError };

/** Hands tasks, in order, to workers that each run one at a time. */
export class Scheduler {
  /** @type {Set<Task>} */
  #queue = new Set();
  /** @type {Set<WorkerSlot>} */
  #slots = new Set();
  /** @type {Set<Promise<unknown>>} */
  #stopping = new Set();

  /** @param {number} size The most workers. */
  constructor(size) {
    this.size = size;
  }

  /** @type {(caller: string, prepare: Task["prepare"]) => Task} */
  submit(caller, prepare) {
    const task = /** @type {Task} */ ({ caller, prepare });
    task.reply = new Promise((resolve, reject) => Object.assign(task, { resolve, reject }));
    this.#queue.add(task);
    this.#dispatch();
    return task;
  }

  /** @param {Task} task */
  cancel(task) {
    task.reject(new Error(`${task.caller}: the call has ended`));
    this.#queue.delete(task);
    const slot = [...this.#slots].find((each) => each.task === task);
    if (slot) slot.deadline = setTimeout(() => this.#retire(slot), GRACE_MS);
  }

  async close() {
    this.size = 0;
    for (const slot of this.#slots) this.#retire(slot);
    await Promise.all(this.#stopping);
  }

  #dispatch() {
    for (const task of this.#queue) {
      const idle = [...this.#slots].find((slot) => !slot.task);
      if (this.size === 0 || (!idle && this.#slots.size === this.size)) return;
      this.#queue.delete(task);
      this.#send(idle, task);
    }
  }

  /** @param {string} caller */
  #addSlot(caller) {
    const modules = compiledModules(caller);
    /** @type {WorkerSlot} */
    const slot = {
      thread: startThread(caller, {
        onMessage: (reply) => {
          const { error } = reply;
          if (error) slot.task?.reject(new (ERRORS[error.name] ?? Error)(error.message));
          else slot.task?.resolve(reply);
          this.#release(slot);
        },
        onDeath: (problem, cause) => {
          slot.task?.reject(new Error(`${slot.task.caller}: ${problem}`, { cause }));
          this.#retire(slot);
        },
      }),
    };
    slot.thread.post({ modules }, []);
    this.#slots.add(slot);
    return slot;
  }

  /** @type {(idle: WorkerSlot | undefined, task: Task) => Promise<void>} */
  async #send(slot, task) {
    try {
      slot ??= this.#addSlot(task.caller);
      slot.task = task;
      slot.thread.keepAlive(true);
      const request = await task.prepare();
      if (slot.task === task) slot.thread.post(request, request.lent);
    } catch (error) {
      task.reject(error);
      if (slot) this.#release(slot);
    }
  }

  /** @param {WorkerSlot} slot */
  #release(slot) {
    clearTimeout(slot.deadline);
    slot.task = undefined;
    if (this.#slots.has(slot)) slot.thread.keepAlive(false);
    this.#dispatch();
  }

  /** @param {WorkerSlot} slot Its worker is stopped. The next task that finds none idle starts another. */
  #retire(slot) {
    if (!this.#slots.delete(slot)) return;
    const stopped = slot.thread.stop().finally(() => this.#stopping.delete(stopped));
    this.#stopping.add(stopped);
    this.#release(slot);
  }
}
