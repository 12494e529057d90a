// Adds whole arrays of counts to a Histogram's, and compares the edges that they belong to.
import { viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { CHUNK } from "../input/chunk.js";
import { HISTOGRAM, outsideOf } from "./counting.js";
/** @import { Reduction } from "../core/tasks.js" */
/** @import { Workspace } from "../core/workspace.js" */
/** @import { Counting, Outside } from "./counting.js" */

/**
 * Copies part of an array into a new buffer.
 * @type {(workspace: Workspace, array: Float64Array, start: number, count: number) => number}
 */
function copyPart(workspace, array, start, count) {
  const part = count === array.length ? array : viewOf(Float64Array, array, start, count);
  return workspace.copyIn(TYPES.float64, part, count);
}

/**
 * The first index at which two arrays of one length differ, or -1.
 * @type {(workspace: Workspace, own: Float64Array, other: Float64Array) => number}
 */
export function firstUnequal(workspace, own, other) {
  for (let start = 0; start < own.length; start += CHUNK) {
    const count = Math.min(CHUNK, own.length - start);
    const mark = workspace.mark();
    const left = copyPart(workspace, own, start, count);
    const right = copyPart(workspace, other, start, count);
    const found = workspace.kernels.br_first_unequal(left, right, count);
    if (found < count) return start + found;
    workspace.release(mark);
  }
  return -1;
}

/**
 * @param {Workspace} workspace
 * @param {Float64Array} own
 * @param {(start: number, count: number) => number} addressOfMore Gives part of the counts to add.
 */
function addParts(workspace, own, addressOfMore) {
  for (let start = 0; start < own.length; start += CHUNK) {
    const count = Math.min(CHUNK, own.length - start);
    const mark = workspace.mark();
    const sums = copyPart(workspace, own, start, count);
    workspace.kernels.br_add_sums(sums, addressOfMore(start, count), count);
    workspace.copyInto(own, start, TYPES.float64, sums, count);
    workspace.release(mark);
  }
}

/** @type {(workspace: Workspace, own: Float64Array, more: Float64Array) => void} */
export function addCounts(workspace, own, more) {
  addParts(workspace, own, (start, count) => copyPart(workspace, more, start, count));
}

/**
 * A histogram that is added onto some counts, once every row has proved good. `onto` gives them
 * only then, since a getter among the rows may have detached them.
 * @type {Reduction<Counting & { onto: () => Float64Array }, Outside>}
 */
export const ADDED_HISTOGRAM = {
  ...HISTOGRAM,
  finish(workspace, results, _table, { onto }) {
    addParts(workspace, onto(), (start) => workspace.dataOf(results) + start * TYPES.float64.size);
    return outsideOf(workspace, results);
  },
};
