import { readOptions } from "../core/arguments.js";
import { Job } from "../core/job.js";
import { br_extent } from "../generated/wasm.js";
import { toSource } from "../input/to-source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, Extent, MaskOptions } from "../types.js" */

const OPTIONS = ["mask", "missing"];

/** @type {Operation} It is also the cheapest way to refuse the rows that a selection would. */
export const EXTENT = {
  start: ({ link, call }) => link(br_extent)(call),
  finish(workspace, results, { values: { type } }) {
    if (workspace.lengthOf(results) === 0) return [NaN, NaN];
    const ends = workspace.dataOf(results);
    return [workspace.scalarAt(type, ends), workspace.scalarAt(type, ends + type.size)];
  },
};

/** @type {(values: unknown, options: unknown) => Job} */
export function extentJob(values, options) {
  const given = readOptions("extent", options, OPTIONS);
  return new Job(EXTENT, toSource("extent", "values", values)).filter(given);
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
  return extentJob(values, options).run();
}
