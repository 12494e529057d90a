// Runs a job on the calling thread. C loops over the data, and reads it through host.js.
import { explain } from "./faults.js";
import { currentInstance, retireIfLarge } from "./instance.js";
import { Workspace } from "./workspace.js";
/** @import { Job } from "./job.js" */

/**
 * Gives work a workspace whose call describes the job, and words what goes wrong in it.
 * @template Result
 * @param {Job} job
 * @param {(workspace: Workspace, job: Job) => Result} work
 */
export function withWorkspace(job, work, instance = currentInstance(job.values.caller)) {
  // An accessor among one call's data may make another call, which then needs its own memory.
  const outer = instance.active;
  let workspace;
  try {
    workspace = outer ? new Workspace(instance) : (instance.usual ??= new Workspace(instance));
    instance.active = workspace;
    return work(workspace.open(job), job);
  } catch (thrown) {
    workspace?.unwind();
    throw explain(thrown, job);
  } finally {
    instance.active = outer;
    workspace?.close();
    retireIfLarge(instance);
  }
}

/** @type {(workspace: Workspace, job: Job) => unknown} */
function complete(workspace, job) {
  const results = job.operation.start(workspace, job);
  return job.result ?? job.operation.finish?.(workspace, results, job);
}

/** @type {(job: Job) => any} */
export function run(job) {
  if (job.check) run(job.check);
  return withWorkspace(job, complete);
}
