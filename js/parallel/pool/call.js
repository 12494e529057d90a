import { lengthOf } from "../../core/builtins.js";
import { lostMemory } from "../../core/errors.js";
import { ROLES } from "../../core/job.js";
import { arraysOf } from "../../input/source.js";
import { pause } from "../waiting.js";
import { Buffers } from "./buffers.js";
import { isShared, toMessage } from "./columns.js";
/** @import { Job } from "../../core/job.js" */
/** @import { Source } from "../../input/source.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Scheduler, Task } from "./scheduler.js" */
/** @import { Work } from "./serve.js" */

/** One call's use of the workers. */
export class Call {
  /** @type {Set<Task>} */
  #tasks = new Set();
  #ended = false;
  #scheduler;
  /** Each of the job's columns, as it was when the call began. */
  #columns;
  buffers = Buffers.current();

  /**
   * @param {Job} job
   * @param {Scheduler} scheduler
   */
  constructor(job, scheduler) {
    this.caller = job.values.caller;
    this.#scheduler = scheduler;
    this.workers = scheduler.size;
    this.#columns = ROLES.flatMap((role) => job[role] ?? []).map((source) => {
      const arrays = arraysOf(source.reader);
      return { source, arrays, lengths: arrays.map(lengthOf), shared: isShared(source) };
    });
  }

  /** @param {Source} source One of the job's columns, or a view of one. */
  shares({ name }) {
    return this.#columns.some(({ source, shared }) => shared && source.name === name);
  }

  /** A buffer can be transferred or shrunk while a call waits, which voids its result or error. */
  refuseLostMemory() {
    for (const { source, arrays, lengths } of this.#columns) {
      if (arrays.some((array, i) => lengthOf(array) < lengths[i])) throw lostMemory(source);
    }
  }

  /** Drops the work that is left, once the call has its result or its error. */
  end() {
    this.#ended = true;
    for (const task of this.#tasks) this.#scheduler.cancel(task);
  }

  /** Lets other events run if they have waited long. Once the call has ended, it unwinds the work. */
  async pause() {
    await pause();
    this.#refuseIfEnded();
  }

  #refuseIfEnded() {
    if (this.#ended) throw new Error(`${this.caller}: the call has ended`);
  }

  /**
   * Has a worker do some work on a job's columns.
   * @param {Job} job
   * @param {(transfer: ArrayBuffer[]) => Work} describeWork Called only when a worker is free.
   * @returns {Promise<TypedArray[]>}
   */
  async send(job, describeWork) {
    this.#refuseIfEnded();
    const task = this.#scheduler.submit(this.caller, async () => {
      /** @type {ArrayBuffer[]} */
      const lent = [];
      /** @type {Record<string, any>} */
      const columns = {};
      for (const role of ROLES)
        if (job[role]) columns[role] = await toMessage(this, job[role], lent);
      return { columns, work: describeWork(lent), lent };
    });
    this.#tasks.add(task);
    const { answer = [], spent = [] } = await task.reply.finally(() => this.#tasks.delete(task));
    for (const buffer of spent) this.buffers.giveBack(buffer);
    return answer;
  }

  /**
   * Starts work on a few parts at a time. Each may give a last step; those are taken in order, so
   * that sums do not depend on timing and the first bad element is the one that is named.
   * @template Part
   * @param {Iterable<Part>} parts
   * @param {(part: Part) => Promise<(() => unknown) | void>} start
   */
  async inOrder(parts, start) {
    /** @type {ReturnType<typeof start>[]} */
    const pending = [];
    const endOldest = async () => {
      const lastStep = await pending.shift();
      await this.pause();
      if (lastStep) lastStep();
    };
    for (const part of parts) {
      const started = start(part);
      // Its failure is reported in its turn.
      started.catch(() => {});
      pending.push(started);
      // Enough to keep the workers busy, and few enough that other calls get their turn.
      if (pending.length > 2 * this.workers) await endOldest();
    }
    while (pending.length > 0) await endOldest();
  }
}
