// The functions that the C imports. src/binrank.h describes them.
import { load, loadSample } from "../input/copy/chunk.js";
import { Fault } from "./faults.js";
import { resultIn } from "./results.js";
/** @import { Job, Output } from "./job.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {Workspace & { job: Job & { outputs: Output[] } }} Active That of the call that is running. */

/** @type {(instance: { active: Active }) => Record<string, (...parameters: number[]) => unknown>} */
export const hostOf = (instance) => ({
  br_read: (column, first, count, pointer, bits) =>
    load(instance.active, instance.active.job.column(column), first, count, pointer, bits),
  br_read_at: (column, places, count, pointer, bits) =>
    loadSample(instance.active, instance.active.job.column(column), places, count, pointer, bits),
  br_write(output, first, count, pointer) {
    const { data, type } = instance.active.job.outputs[output];
    instance.active.copyInto(data, first, type, pointer, count);
  },
  br_size_output(count) {
    const { job } = instance.active;
    if (job.result) return;
    const data = resultIn(job.values.caller, job.spec.out, job.spec.type, count);
    job.writes(data, { data, type: job.spec.type });
  },
  br_fail(what, role, detail) {
    throw new Fault(what, role, detail);
  },
});
