// The functions that the C imports. src/binrank.h describes them.
import { load, loadSample } from "../input/copy/chunk.js";
import { Fault } from "./faults.js";
import { columnOf } from "./job.js";
import { resultIn } from "./results.js";
/** @import { Job, Output } from "./job.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {Workspace & { job: Job & { outputs: Output[] } }} Active */

/**
 * @param {{ active?: Workspace }} instance
 * @returns {Record<string, (...parameters: number[]) => unknown>}
 */
export const hostOf = (instance) => ({
  br_read(column, first, count, pointer, bits) {
    const workspace = /** @type {Active} */ (instance.active);
    return load(workspace, columnOf(workspace.job, column), first, count, pointer, bits);
  },
  br_read_at(column, places, count, pointer, bits) {
    const workspace = /** @type {Active} */ (instance.active);
    return loadSample(workspace, columnOf(workspace.job, column), places, count, pointer, bits);
  },
  br_write(output, first, count, pointer) {
    const workspace = /** @type {Active} */ (instance.active);
    const { data, type } = workspace.job.outputs[output];
    workspace.copyInto(data, first, type, pointer, count);
  },
  br_size_output(count) {
    const { job } = /** @type {Active} */ (instance.active);
    if (job.result) return;
    const { type, out } = job.spec;
    const data = resultIn(job.values.caller, out, type, count);
    job.writes(data, { data, type });
  },
  br_fail(what, role, detail) {
    throw new Fault(what, role, detail);
  },
});
