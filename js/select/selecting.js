// Selection of quantiles, or of one rank, from each row of a table.
import { TYPES } from "../core/dtype.js";
import { newResult } from "../core/results.js";
import { applyMap, applyToOne } from "../core/batches.js";
import { each, map, reduce } from "../core/tasks.js";
import { BATCH } from "../generated/interface.js";
import { sliceTable } from "../input/table.js";
import { currentKernels, withWorkspace } from "../core/workspace.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Mapping, Program, Reduction } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Workspace } from "../core/workspace.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Wanted } from "./quantile-arguments.js" */

/** @typedef {Wanted | { rank: number }} Goal */

/**
 * @param {Workspace} workspace
 * @param {Goal} goal
 */
export function newGoal(workspace, goal) {
  const { kernels, arena } = workspace;
  if ("rank" in goal) return kernels.br_rank_query(arena, goal.rank);
  const { q, method } = goal;
  const pointer = workspace.alloc(8 * q.length);
  // `set` is slow to start on a plain array.
  for (let i = 0; i < q.length; i++) workspace.doubles[pointer / 8 + i] = q[i];
  return kernels.br_quantile_query(arena, pointer, q.length, method);
}

/** @type {(goal: Goal, type: ElementType) => ElementType} */
const resultType = (goal, type) => ("rank" in goal ? type : TYPES.float64);

/**
 * @typedef {object} Selection
 * @property {Goal} goal
 * @property {number} [groupCount] For the table's groups.
 * @property {number} [channels] How many rows the values interleave.
 * @property {number} [mostCells] These two bound a pass; see br_begin_selection.
 * @property {number} [mostKept]
 */

/** @type {Reduction<Selection, TypedArray>} A block for each q, with an entry for each group. */
export const SELECTION = {
  name: "selection",
  begin: (
    workspace,
    { values, weights },
    { goal, groupCount = 0, channels = 1, mostCells = 2 ** 26, mostKept = 0 },
  ) =>
    workspace.kernels.br_begin_selection(
      workspace.arena,
      newGoal(workspace, goal),
      values.type.code,
      groupCount,
      channels,
      !!weights,
      values.length,
      mostCells,
      mostKept,
    ),
  finish: (workspace, results, { values }, { goal }) =>
    workspace.copyArray(resultType(goal, values.type), results),
};

/** @type {Mapping<Goal>} */
export const ROW_SELECTIONS = {
  name: "row selections",
  apply(workspace, task) {
    const { table, spec, items } = task;
    const { type, length } = table.values;
    const goal = newGoal(workspace, spec);
    const { kernels, arena } = workspace;
    applyMap(
      workspace,
      kernels.br_prepare_selection(arena, goal, type.code, length / items, items),
      task,
    );
  },
};

/**
 * The result for all of a short table, for less than a program costs to start; or else undefined.
 * @param {Table} table
 * @param {Goal} goal
 * @returns {any} An array for an array of q.
 */
export function selectFromFew(table, goal) {
  const { type, length, argument } = table.values;
  const many = "q" in goal && !goal.single && goal.q.length;
  if (length === 0 || length > BATCH || many === 0) return undefined;
  return withWorkspace(
    argument.caller,
    (workspace) => {
      const { kernels, arena } = workspace;
      const selection = kernels.br_prepare_selection(
        arena,
        newGoal(workspace, goal),
        type.code,
        length,
        1,
      );
      const found = applyToOne(workspace, selection, table);
      return many
        ? workspace.copyOut(TYPES.float64, found, many)
        : workspace.scalarAt(resultType(goal, type), found);
    },
    table,
  );
}

/**
 * A block for each q (for a rank, one), with an entry for each row.
 * @param {Table} table
 * @param {number} rows The table's values are this many rows of one length.
 * @param {Goal} goal
 * @returns {Program<TypedArray>}
 */
export function* selectFromRows(table, rows, goal) {
  const { length, argument } = table.values;
  const type = resultType(goal, table.values.type);
  const blocks = "rank" in goal ? 1 : goal.q.length;
  const copies = currentKernels(argument.caller).br_copies_rows(length / rows, blocks);
  if (rows === 1 && blocks > 0 && !copies) return yield reduce(SELECTION, table, { goal });
  const data = newResult(argument.caller, type, rows * blocks);
  if (data.length === 0) return data;
  if (length === 0) return /** @type {Float64Array} */ (data).fill(NaN);
  yield copies
    ? map(ROW_SELECTIONS, table, goal, rows, [{ data, type, blocks }])
    : each(rows, function* (row) {
        const found = yield reduce(SELECTION, sliceTable(table, rows, row, 1), { goal });
        for (let block = 0; block < blocks; block++) data[block * rows + row] = found[block];
      });
  return data;
}
