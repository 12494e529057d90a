// A public function is a program: a generator that reads its arguments, yields tasks, gets back
// their results, and returns its own. A driver carries the tasks out, and knows no operation.
/** @import { ElementType } from "./dtype.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Workspace } from "./workspace.js" */
/** @import { TypedArray } from "../types.js" */

/**
 * @template Result
 * @typedef {Generator<Task, Result, any>} Program
 */

/** @typedef {ReduceTask | MapTask | EachTask | ReadsTask} Task */

/**
 * The JavaScript side of a reduction in C. Both functions run on the calling thread.
 * @template Spec, Result
 * @typedef {object} Reduction
 * @property {string} name
 * @property {(workspace: Workspace, table: Table, spec: Spec) => number} begin
 * @property {(workspace: Workspace, results: number, table: Table, spec: Spec) => Result} finish
 *   Copies out what br_finish gave.
 */

/** @typedef {{ kind: "reduce", reduction: Reduction<any, any>, table: Table, spec: any }} ReduceTask */

/**
 * @template Spec, Result
 * @param {Reduction<Spec, Result>} reduction
 * @param {Table} table
 * @param {Spec} spec
 * @returns {ReduceTask}
 */
export const reduce = (reduction, table, spec) => ({ kind: "reduce", reduction, table, spec });

/**
 * The JavaScript side of a map. It may run on a worker, for any range of the items.
 * @template Spec
 * @typedef {object} Mapping
 * @property {string} name
 * @property {(workspace: Workspace, task: MapTask<Spec>) => void} apply Usually by `applyMap`.
 * @property {boolean} [sharesSorted] Whether all the items look in one sorted row.
 * @property {boolean} [probes] Whether it reads so little of `sorted` that a copy would not pay.
 */

/**
 * A result of a map: `blocks` equal parts, each with the same number of entries for every item.
 * @typedef {{ data: TypedArray, type: ElementType, blocks?: number }} Output
 */

/**
 * @template [Spec=any]
 * @typedef {object} MapTask
 * @property {"map"} kind
 * @property {Mapping<Spec>} mapping
 * @property {Table} table
 * @property {Spec} spec It must survive a structured clone.
 * @property {number} items At least 1.
 * @property {Output[]} outputs They are filled in.
 */

/**
 * @template Spec
 * @param {Mapping<Spec>} mapping
 * @param {Table} table
 * @param {Spec} spec
 * @param {number} items
 * @param {Output[]} outputs
 * @returns {MapTask}
 */
export const map = (mapping, table, spec, items, outputs) => ({
  kind: "map",
  mapping,
  table,
  spec,
  items,
  outputs,
});

/** @typedef {{ kind: "each", count: number, programOf: (index: number) => Program<void> }} EachTask */

/**
 * Programs that do not depend on each other, and so may overlap.
 * @param {number} count
 * @param {EachTask["programOf"]} programOf
 * @returns {EachTask}
 */
export const each = (count, programOf) => ({ kind: "each", count, programOf });

/** @typedef {{ kind: "reads", table: Table }} ReadsTask */

/**
 * Comes first if the first task does not read every column. A driver that waits can then tell if
 * one loses its memory meanwhile.
 * @param {Table} table
 * @returns {ReadsTask}
 */
export const reads = (table) => ({ kind: "reads", table });
