import { memoryCheck } from "../../input/sharing.js";
import { ROLES } from "../../input/table.js";
import { Buffers } from "./buffers.js";
import { wrap } from "./parcels.js";
import { pause } from "../pause.js";
/** @import { Source } from "../../input/source.js" */
/** @import { Table } from "../../input/table.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Job, Scheduler } from "./scheduler.js" */
/** @import { Order } from "./serve.js" */
/** @import { Turns } from "./turns.js" */

/** One call's use of the workers. */
export class Call {
  /** @type {Set<Job>} */
  #jobs = new Set();

  #ended = false;

  /** @type {Map<Source, () => void>} */
  #memoryChecks = new Map();

  /**
   * @param {string} caller
   * @param {Scheduler} scheduler
   * @param {Turns} turns
   */
  constructor(caller, scheduler, turns) {
    this.turns = turns;
    this.caller = caller;
    this.scheduler = scheduler;
    this.workers = scheduler.size;
    this.buffers = Buffers.current();
  }

  /**
   * Notes the data that the call will read. It must come before the first wait.
   * @param {Table} table
   */
  watch(table) {
    for (const role of ROLES) {
      const source = table[role]?.whole ?? table[role];
      if (source && !this.#memoryChecks.has(source))
        this.#memoryChecks.set(source, memoryCheck(source));
    }
  }

  /** Throws if any of that data has lost memory, which voids the call's result or error. */
  refuseLostMemory() {
    for (const check of this.#memoryChecks.values()) check();
  }

  /** Drops the work that is left, once the call has its result or its error. */
  end() {
    this.#ended = true;
    for (const job of this.#jobs) {
      this.scheduler.cancel(job);
      job.reject(this.#endError());
    }
  }

  // It only unwinds the work: the caller's promise has settled.
  #endError() {
    return new Error(`${this.caller}: the call has ended`);
  }

  /** Lets other events run if they have waited long. It throws once the call has ended. */
  async pause() {
    await pause();
    if (this.#ended) throw this.#endError();
  }

  /**
   * Has a worker carry out an order on some rows.
   * @param {string} name The reduction's or the map's.
   * @param {Table} table
   * @param {(transfer: ArrayBuffer[]) => Order} makeOrder Called only when a worker is free.
   * @returns {Promise<TypedArray[]>}
   */
  send(name, table, makeOrder) {
    if (this.#ended) return Promise.reject(this.#endError());
    const prepare = async () => {
      /** @type {ArrayBuffer[]} */
      const transfer = [];
      const parcels = [];
      for (const role of ROLES) {
        if (table[role]) parcels.push([role, await wrap(this, table[role], transfer)]);
      }
      return { message: { name, parcels, order: makeOrder(transfer), lent: transfer }, transfer };
    };
    /** @type {Job} */
    let job;
    return new Promise((resolve, reject) => {
      /** @type {Job["resolve"]} */
      const receive = ({ answer = [], spent = [] }) => {
        for (const buffer of spent) this.buffers.giveBack(buffer);
        resolve(answer);
      };
      job = { caller: this.caller, prepare, resolve: receive, reject };
      this.#jobs.add(job);
      this.scheduler.submit(job);
    }).finally(() => this.#jobs.delete(job));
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
