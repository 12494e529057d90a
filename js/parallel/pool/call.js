import { lengthOf } from "../../core/builtins.js";
import { lostMemory } from "../../core/errors.js";
import { ROLES } from "../../core/job.js";
import { newResult } from "../../core/results.js";
import { arraysOf } from "../../input/source.js";
import { pause } from "../waiting.js";
import { isShared, toMessage } from "./requests.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Job } from "../../core/job.js" */
/** @import { Source } from "../../input/source.js" */
/** @import { TypedArray } from "../../types.js" */
/** @import { Work } from "./serve.js" */
/** @import { Workers } from "./workers.js" */

const MAX_SPARE = 32;
const MAX_SPARE_BYTES = 8 * 2 ** 20;

/**
 * Buffers that are back from workers: the page faults of a new one cost more than filling it. Calls
 * share them, and the garbage collector may take them when there are no calls.
 * @type {WeakRef<ArrayBufferLike[]> | undefined}
 */
let stock;

/** One call's use of the workers. */
export class Call {
  #controller = new AbortController();
  /** Aborted once the call has its result or its error. */
  signal = this.#controller.signal;
  #spare = stock?.deref() ?? [];
  /** Each of the job's columns, as it was when the call began. */
  #columns;

  /**
   * @param {Job} job
   * @param {Workers} workers
   */
  constructor(job, workers) {
    this.caller = job.values.caller;
    this.workers = workers;
    stock = new WeakRef(this.#spare);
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

  /** @param {unknown} reason The call rejects with it, unless it has settled. Work that is left is dropped. */
  end(reason) {
    if (!this.signal.aborted) this.workers.cancel(this);
    this.#controller.abort(reason);
  }

  /** Lets other events run if they have waited long. Once the call has ended, it unwinds the work. */
  async pause() {
    await pause();
    this.signal.throwIfAborted();
  }

  /**
   * An array with any contents, whose buffer is added to those that a worker is lent.
   * @type {(type: ElementType, length: number, lent: ArrayBufferLike[]) => TypedArray}
   */
  lend(type, length, lent) {
    const bytes = length * type.size;
    const index = this.#spare.findIndex(({ byteLength: has }) => has >= bytes && has <= 2 * bytes);
    const [spare] = index < 0 ? [] : this.#spare.splice(index, 1);
    const buffer = spare ?? newResult(this.caller, type, length).buffer;
    lent.push(buffer);
    return new type.Array(/** @type {ArrayBuffer} */ (buffer), 0, length);
  }

  /** @param {ArrayBufferLike[]} buffers They were lent, and can be again. */
  keep(buffers) {
    this.#spare.unshift(...buffers.filter(({ byteLength }) => byteLength <= MAX_SPARE_BYTES));
    this.#spare.splice(MAX_SPARE);
  }

  /**
   * Has a worker do some work on a job's columns.
   * @param {Job} job
   * @param {(lent: ArrayBuffer[]) => Work} describeWork Called only when a worker is free.
   * @returns {Promise<TypedArray[]>}
   */
  async send(job, describeWork) {
    const { answer = [], spent = [] } = await this.workers.ask(this, async () => {
      const columns = /** @type {Record<string, any>} */ ({});
      const lent = /** @type {ArrayBuffer[]} */ ([]);
      for (const role of ROLES)
        columns[role] = job[role] && (await toMessage(this, job[role], lent));
      return { columns, work: describeWork(lent), lent };
    });
    this.keep(spent);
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
      if (pending.length > 2 * this.workers.size) await endOldest();
    }
    while (pending.length > 0) await endOldest();
  }
}
