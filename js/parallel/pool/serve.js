// What a worker does with a request.
import { TYPES } from "../../core/dtype.js";
import { Job, ROLES } from "../../core/job.js";
import { fromPlan, Passes } from "../passes.js";
import { fromMessage, OPERATIONS } from "./requests.js";
/** @import { DataTypeName, TypedArray } from "../../types.js" */
/** @import { ColumnMessage } from "./requests.js" */

/**
 * A pass of a reduction, or else a job with outputs.
 * @typedef {{ plan: Uint8Array } | Pick<Job, "spec" | "missing" | "rows"> & { operation: number, outputs: { data: TypedArray, dtype: DataTypeName }[] }} Work
 * @typedef {{ columns: Record<string, ColumnMessage>, work: Work, lent: ArrayBuffer[] }} Request
 */

/**
 * @typedef {object} Reply
 * @property {TypedArray[]} [answer] The partial, or the outputs.
 * @property {ArrayBuffer[]} [spent]
 * @property {{ name: string, message: string }} [error]
 */

/** @type {(request: Request) => TypedArray[]} */
export function answerTo({ columns, work }) {
  const job = new Job(OPERATIONS[0], fromMessage(columns.values));
  for (const role of ROLES) job[role] = columns[role] && fromMessage(columns[role]);
  if ("plan" in work) {
    const pass = new Passes(job, {}, fromPlan(work.plan));
    try {
      pass.feed(job);
      return [pass.message("partial")];
    } finally {
      pass.close();
    }
  }
  const outputs = work.outputs.map(({ data, dtype }) => ({ data, type: TYPES[dtype] }));
  const result = outputs.map(({ data }) => data);
  return job.with({ ...work, operation: OPERATIONS[work.operation], outputs, result }).run();
}
