import { readOptions } from "../core/arguments.js";
import { perform } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
/** @import { Program, Reduction, Task } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Data, Extent, MaskOptions } from "../types.js" */

const OPTIONS = ["mask", "missing"];

/** @type {Reduction<void, [number | bigint, number | bigint] | undefined>} */
export const EXTENT = {
  name: "extent",
  begin: ({ kernels, arena }, { values, weights }) =>
    kernels.br_begin_extent(arena, values.type.code, !!weights),
  finish(workspace, results, { values: { type } }) {
    if (workspace.lengthOf(results) === 0) return undefined;
    const ends = workspace.dataOf(results);
    return [workspace.scalarAt(type, ends), workspace.scalarAt(type, ends + type.size)];
  },
};

/**
 * Applies a table's rule for missing values, where no other task would read its rows in order.
 * @param {Table} table
 * @returns {Program<void>}
 */
export function* checkMissing(table) {
  if (table.missing) yield reduce(EXTENT, { ...table, weights: undefined }, undefined);
  if (table.missing && table.weights) {
    yield reduce(EXTENT, { ...table, values: table.weights, weights: undefined }, undefined);
  }
}

/** @type {(values: unknown, options: unknown) => Task} */
function extentTask(values, options) {
  const given = readOptions("extent", options, OPTIONS);
  return reduce(EXTENT, toTable(toSource("extent", "values", values), given), undefined);
}

/** @type {(values: unknown, options: unknown) => Program<any>} */
export function* extentProgram(values, options) {
  return (yield extentTask(values, options)) ?? [NaN, NaN];
}

/**
 * The smallest and largest value, skipping missing ones; NaN for both if there are none.
 * @example extent([3, null, 1]) // [1, 3]
 * @template {Data} Values
 * @param {Values} values
 * @param {MaskOptions} [options]
 * @returns {Extent<Values>}
 */
export function extent(values, options) {
  return perform(extentTask(values, options)) ?? [NaN, NaN];
}
