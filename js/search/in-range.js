import { readEnds, readOptions, wrongRange } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { wrongName } from "../core/errors.js";
import { applyMap } from "../core/batches.js";
import { perform } from "../core/run.js";
import { map } from "../core/tasks.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
import { keepApart, resultFor } from "../core/out.js";
/** @import { Mapping } from "../core/tasks.js" */
/** @import { Data, InRangeOptions, Range } from "../types.js" */

const CALLER = "inRange";
const OPTIONS = ["closed", "mask", "missing", "out"];
/** @type {unknown[]} */
const CLOSED_CHOICES = [false, true, "left", "right"];

/** @type {Mapping<void>} */
const KEPT_ROWS = {
  name: "kept rows",
  apply(workspace, task) {
    const { code } = task.table.values.type;
    applyMap(workspace, workspace.kernels.br_prepare_mask(workspace.arena, code, task.items), task);
  },
};

/**
 * A mask with 1 where `lo <= x < hi` and the given mask holds. `closed` chooses other ends.
 * @example inRange([1, 2, 3], [2, 3]) // Uint8Array [0, 1, 0]
 * @param {Data} values
 * @param {Range} range
 * @param {InRangeOptions} [options]
 * @returns {Uint8Array}
 */
export function inRange(values, range, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { closed = false } = given;
  if (!CLOSED_CHOICES.includes(closed)) {
    throw wrongName(CALLER, "closed", closed, 'true, false, "left" or "right"');
  }
  const source = toSource(CALLER, "values", values);
  const [lo, hi] = readEnds(CALLER, "range", range);
  if (lo > hi) throw wrongRange(CALLER, "range", [lo, hi], "lo must not be above hi");
  keepApart(CALLER, given.out, "range", range);
  const table = toTable(source, given);
  table.within = { lo, hi, openBelow: closed === "right", openAbove: !closed || closed === "left" };
  const { mask } = table;
  const data = resultFor(CALLER, given.out, TYPES.bool, source.length, [source, mask], mask);
  if (data.length > 0)
    perform(map(KEPT_ROWS, table, undefined, data.length, [{ data, type: TYPES.bool }]));
  return /** @type {Uint8Array} */ (data);
}
