// What a worker does with its messages.
import { TYPES } from "../../core/dtype.js";
import { Job, ROLES } from "../../core/job.js";
import { adoptModules } from "../../core/module.js";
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
function answerTo({ columns, work }) {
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

export function serve() {
  /** @type {any} */
  const parent =
    globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;

  parent.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
    if (data.modules) return adoptModules(data.modules);
    try {
      const answer = answerTo(data);
      const buffers = new Set([...answer.map(({ buffer }) => buffer), ...data.lent]);
      parent.postMessage({ answer, spent: [...buffers].slice(answer.length) }, [...buffers]);
    } catch (thrown) {
      // Not every engine can clone an error.
      const { name, message } = /** @type {Error} */ (thrown);
      parent.postMessage({ error: { name, message } });
    }
  });
  parent.addEventListener("messageerror", () => {
    throw new Error("a message from the pool could not be read");
  });
}
