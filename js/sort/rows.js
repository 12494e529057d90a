// What sort, argsort and rank share: C holds a whole row at a time.
import { resultIn, Tensor } from "../core/results.js";
import { BATCH } from "../generated/interface.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Job, Operation } from "../core/job.js" */
/** @import { TypedArray } from "../types.js" */

/** @typedef {{ type: ElementType, out?: TypedArray }} Destination The result's. */

/**
 * Copies out a single row, whose length a mask or missing values may have changed.
 * @type {NonNullable<Operation["finish"]>}
 */
export function finishRow(workspace, results, { values, spec: { type, out } }) {
  const count = workspace.lengthOf(results);
  // Quicker for a small result, but it cannot say why a large one is refused.
  if (!out && count <= BATCH) return workspace.copyArray(results, 0, type);
  const data = resultIn(values.caller, out, type, count);
  workspace.copyInto(data, 0, type, workspace.dataOf(results), count);
  return data;
}

/** @type {(job: Job) => any} A tensor's result is a tensor. */
export function runOnRows(job) {
  const { caller, dimensions, length, width } = job.values;
  const { type, out } = job.spec;
  if (!dimensions || dimensions.length === 1) {
    const row = job.run();
    return dimensions ? new Tensor(type, row, [row.length]) : row;
  }
  const data = resultIn(caller, out, type, length);
  job.rows = length && length / width;
  return job.writes(new Tensor(type, data, dimensions), { data, type }).run();
}
