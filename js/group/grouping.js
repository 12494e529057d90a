// What groupBy and quantileBy share.
import { TYPES } from "../core/dtype.js";
import { MAX_KEYED_ROWS, randomSeed, tooManyKeyedRows } from "../core/limits.js";
import { feed } from "../core/batches.js";
import { perform } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { Source } from "../input/source.js";
import { TypedReader } from "../input/typed-reader.js";
import { withWorkspace } from "../core/workspace.js";
import { newGoal } from "../select/selecting.js";
/** @import { Reduction } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Wanted } from "../select/quantile-arguments.js" */

/** @typedef {{ codes: Int32Array, counts: Float64Array, firstRows: Uint32Array }} Grouping */

/**
 * @param {Source[]} columns Of one length.
 * @param {Pick<Table, "mask" | "weights">} presence Rows that are masked or weigh 0 have no group.
 * @returns {Grouping}
 */
export function groupRows(columns, { mask, weights }) {
  const { argument, length } = columns[0];
  if (length > MAX_KEYED_ROWS) throw tooManyKeyedRows(argument, length);
  return withWorkspace(
    argument.caller,
    (workspace) => {
      const { kernels } = workspace;
      const grouping = kernels.br_begin_grouping(workspace.arena, length, randomSeed());
      const mark = workspace.mark();
      for (const values of columns) {
        const split = kernels.br_begin_split(grouping, values.type.code, !!weights);
        feed(workspace, split, { values, mask, weights });
        kernels.br_finish(split);
        workspace.release(mark);
      }
      const results = kernels.br_finish_grouping(grouping);
      return /** @type {Grouping} */ ({
        codes: workspace.copyArray(TYPES.int32, results),
        counts: workspace.copyArray(TYPES.float64, results, 1),
        firstRows: workspace.copyArray(TYPES.uint32, results, 2),
      });
    },
    { weights },
  );
}

/**
 * The key of a row: its string, its number or bigint, or null.
 * @param {{ source: Source, labels?: string[] }} column
 * @param {number} row
 */
export function keyAt({ source, labels }, row) {
  const value = source.reader.at(row);
  if (value === null || Number.isNaN(value)) return null;
  if (labels) return labels[Number(value)];
  return typeof value === "number" ? value + 0 : value;
}

/**
 * @param {string} caller
 * @param {Int32Array} codes
 */
export const sourceOfCodes = (caller, codes) =>
  new Source(
    { caller, name: "each column of keys" },
    new TypedReader(TYPES.int32, codes),
    codes.length,
  );

/** @type {Reduction<{ goal: Wanted, counts: Float64Array }, unknown>} */
const GROUP_QUANTILES = {
  name: "group quantiles",
  begin: (workspace, { values, weights }, { goal, counts }) =>
    workspace.kernels.br_begin_group_quantiles(
      workspace.arena,
      newGoal(workspace, goal),
      values.type.code,
      workspace.copyIn(TYPES.float64, counts),
      counts.length,
      !!weights,
    ),
  finish: (workspace, results) => workspace.copyArray(TYPES.float64, results),
};

/**
 * A block for each q, with an entry for each group.
 * @param {Table} table With groups.
 * @param {Float64Array} counts
 * @param {Wanted} goal
 * @returns {Float64Array}
 */
export const quantilesOfGroups = (table, counts, goal) =>
  counts.length > 0
    ? perform(reduce(GROUP_QUANTILES, table, { goal, counts }))
    : new Float64Array(0);
