// Reductions whose passes are made in parts: on the caller's side, and on a worker's.
import { TYPES } from "../../core/dtype.js";
import { fitsFloat64, standIn } from "../../input/chunk-types.js";
import { begin, finish } from "../../core/batches.js";
import { fromBase64, toBase64 } from "./messages.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Workspace } from "../../core/workspace.js" */
/** @import { ReduceTask } from "../../core/tasks.js" */
/** @import { Call, Key, Pass } from "./protocol.js" */
/** @import { Kind } from "./inventory.js" */

// How many counts and keys a pass of a selection may have. In base64 each takes at most 11
// characters, or 12 with groups, so that a reply stays within 1 MiB, or 8 MiB.
const BUDGET = 96_000;
const GROUPED_BUDGET = 640_000;

/**
 * The type that values are counted in. Partitions may differ in theirs, so it is the widest.
 * @param {ElementType} type
 */
export const carrierOf = (type) => (fitsFloat64(type) ? TYPES.float64 : type);

/**
 * Gives a plan or a partial to the C.
 * @template Result
 * @param {Workspace} workspace
 * @param {string} base64
 * @param {(pointer: number, length: number) => Result} read
 */
export function withBytes(workspace, base64, read) {
  const bytes = fromBase64(base64);
  return workspace.withScratch((own) => read(own.copyIn(TYPES.uint8, bytes), bytes.length));
}

/**
 * @param {Workspace} workspace
 * @param {number} array A br_array of bytes.
 */
export const textOf = (workspace, array) =>
  toBase64(/** @type {Uint8Array} */ (workspace.copyArray(TYPES.uint8, array)));

/** A call's program for one kind of rows, part of the way through. */
export class Run {
  /** @type {Pass | undefined} The next, unless the program has ended. */
  pass;
  /** @type {unknown} */
  result;
  /** How many passes this reduction has had. */
  passes = 0;
  reduction = 0;
  #program;
  /** @type {ReduceTask | undefined} */
  #task;

  /**
   * @param {Workspace} workspace It may hold other runs.
   * @param {Call} call
   * @param {Kind} kind
   * @param {Key[]} keys
   */
  constructor(workspace, call, { type, weighted }, keys) {
    this.workspace = workspace;
    const values = standIn({ caller: call.asked.method, name: "values" }, TYPES[type]);
    this.#program = call.program({ values, weights: weighted ? values : undefined }, keys);
    this.#advance(undefined);
  }

  /** @param {unknown} result Of the last task. */
  #advance(result) {
    let step = this.#program.next(result);
    while (step.value?.kind === "reads") step = this.#program.next();
    if (step.done) {
      this.pass = undefined;
      this.result = step.value;
      return;
    }
    const { reduction, table, spec } = /** @type {ReduceTask} */ (step.value);
    const values = standIn(table.values.argument, carrierOf(table.values.type));
    const budget = table.groups ? GROUPED_BUDGET : BUDGET;
    this.#task = {
      kind: "reduce",
      reduction,
      table: { ...table, values },
      spec: { mostCells: budget, mostKept: budget, ...spec },
    };
    this.reduction = begin(this.workspace, this.#task);
    this.workspace.kernels.br_watch_changes(this.reduction);
    this.workspace.kernels.br_spare_messages(this.reduction);
    this.passes = 0;
    this.#plan(this.#task);
  }

  /** @param {ReduceTask} task */
  #plan({ table: { values, weights } }) {
    const plan = textOf(this.workspace, this.workspace.kernels.br_plan(this.reduction));
    this.pass = { plan, type: values.type.name, weighted: !!weights };
  }

  endPass() {
    const { workspace, reduction } = this;
    if (!this.pass || !this.#task) return;
    this.passes++;
    if (workspace.kernels.br_end_pass(reduction)) this.#plan(this.#task);
    else this.#advance(finish(workspace, reduction, this.#task));
  }
}
