// The driver for data that comes in chunks, and can be read again.
import { TYPES } from "../../core/dtype.js";
import { FAULT } from "../../generated/interface.js";
import { commonType, hasValues, inType, standIn } from "../../input/chunk-types.js";
import { toSource } from "../../input/to-source.js";
import { explain, Fault } from "../../core/faults.js";
import { Workspace } from "../../core/workspace.js";
import { begin, feed, finish } from "../../core/batches.js";
import { run } from "../../core/run.js";
import { eachChunk } from "./each-chunk.js";
import { Spool } from "./spool.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Source } from "../../input/source.js" */
/** @import { Table } from "../../input/table.js" */
/** @import { Program, ReduceTask } from "../../core/tasks.js" */

/**
 * @typedef {object} Stream
 * @property {string} caller
 * @property {() => unknown} open
 * @property {number} maxBytes Data of up to this size is held, and read only once.
 * @property {(chunk: Source) => void} [check] Sees every chunk first.
 * @property {AbortSignal} [signal]
 * @property {(progress: { pass: number, bytes: number }) => void} [onProgress]
 */

/** @param {string} caller */
const changedError = (caller) =>
  new RangeError(
    `${caller}: the source changed between passes; open must return a fresh stream of the same values each time`,
  );

/**
 * A program whose tasks are all reductions, part of the way through.
 * @template Result
 */
class Reducing {
  #program;
  /** @type {{ workspace: Workspace, pointer: number, task: ReduceTask } | undefined} */
  #current;

  /**
   * @param {Program<Result>} program
   * @param {string} caller
   */
  constructor(program, caller) {
    this.#program = program;
    this.caller = caller;
    this.step = this.#advance(undefined);
  }

  /** @param {unknown} result Of the last task. */
  #advance(result) {
    this.close();
    const step = this.#program.next(result);
    if (step.done) return step;
    const task = /** @type {ReduceTask} */ (step.value);
    const workspace = Workspace.open(this.caller);
    this.#current = { workspace, pointer: 0, task };
    this.#current.pointer = begin(workspace, task);
    workspace.kernels.br_watch_changes(this.#current.pointer);
    return step;
  }

  /** @param {Source} values */
  add(values) {
    if (!this.#current) return;
    const { workspace, pointer } = this.#current;
    workspace.withScratch((scratch) => feed(workspace, pointer, { values }, scratch));
  }

  endPass() {
    if (!this.#current) return;
    const { workspace, pointer, task } = this.#current;
    if (!workspace.kernels.br_end_pass(pointer))
      this.step = this.#advance(finish(workspace, pointer, task));
  }

  close() {
    this.#current?.workspace.close();
    this.#current = undefined;
  }
}

/**
 * Holds the chunks while they fit, and then gives the program all of them at once. Beyond that, the
 * program gets a stand-in, and each pass of its reductions opens the stream again.
 * @template Result
 * @param {Stream} stream
 * @param {(table: Table) => Program<Result>} programOf
 * @returns {Promise<Result>}
 */
export async function runOnStream(
  { caller, open, maxBytes, check, signal, onProgress },
  programOf,
) {
  const argument = { caller, name: "chunks" };
  /** @type {ElementType | undefined} */
  let type;
  /** @type {Spool | undefined} */
  let spool;
  /** @type {Reducing<Result> | undefined} */
  let reducing;
  const start = () =>
    new Reducing(programOf({ values: standIn(argument, type ?? TYPES.float64) }), caller);

  /** @type {(chunk: Source, pass: number) => ElementType} */
  function widen(chunk, pass) {
    const wider = commonType(type ?? chunk.type, chunk.type);
    if (pass > 1 && wider !== type) throw changedError(caller);
    if (wider) return (type = wider);
    throw new TypeError(
      `${caller}: ${chunk.argument.name} is ${chunk.type.name}, but the chunks before it are ${type?.name}, and no type holds both exactly; give them all one type`,
    );
  }

  /** @type {(chunk: Source, pass: number, bytes: number) => void} */
  function take(chunk, pass, bytes) {
    const before = type;
    const now = widen(chunk, pass);
    if (!before) spool = new Spool(now);
    if (spool && bytes > maxBytes) {
      reducing = start();
      reducing.add(inType(spool.toSource(argument), now));
      spool = undefined;
    } else if (spool && spool.type !== now) {
      const held = inType(spool.toSource(argument), now);
      (spool = new Spool(now)).add(held);
    } else if (before && before !== now) {
      // What was counted in the narrower type is of no use, so this pass only finds the type.
      reducing?.close();
      reducing = undefined;
    }
    (spool ?? reducing)?.add(inType(chunk, now));
  }

  try {
    for (let pass = 1; ; pass++) {
      let bytes = 0;
      let index = 0;
      await eachChunk({ caller, name: "what open returned" }, open, signal, (data) => {
        const chunk = toSource(caller, `chunks[${index++}]`, data);
        check?.(chunk);
        if (chunk.length === 0) return;
        bytes += chunk.length * chunk.type.size;
        if (hasValues(chunk)) take(chunk, pass, bytes);
        onProgress?.({ pass, bytes });
      });
      if (spool || !type) {
        return run(programOf({ values: (spool ?? new Spool(TYPES.float64)).toSource(argument) }));
      }
      if (reducing) reducing.endPass();
      else reducing = start();
      if (reducing.step.done) return reducing.step.value;
    }
  } catch (thrown) {
    const changed = thrown instanceof Fault && thrown.what === FAULT.changed;
    throw changed ? changedError(caller) : explain(thrown, caller);
  } finally {
    reducing?.close();
  }
}
