// The driver that does everything at once, on the calling thread.
import { lostMemory } from "./errors.js";
import { explain } from "./faults.js";
import { Workspace } from "./workspace.js";
import { begin, feed, feedSample, finish } from "./batches.js";
/** @import { MapTask, Program, ReduceTask, Task } from "./tasks.js" */

/**
 * @param {Workspace} workspace
 * @param {ReduceTask} task
 */
function reduceHere(workspace, task) {
  const { table } = task;
  const reduction = begin(workspace, task);
  do {
    if (!feedSample(workspace, reduction, table)) feed(workspace, reduction, table);
  } while (workspace.kernels.br_end_pass(reduction));
  return finish(workspace, reduction, task);
}

/**
 * @param {Workspace} workspace
 * @param {MapTask} task
 */
function mapHere(workspace, task) {
  const { data } = task.outputs[0];
  const { length } = data;
  task.mapping.apply(workspace, task);
  // Writes to memory that a getter took away are lost in silence.
  if (data.length !== length) throw lostMemory({ caller: workspace.caller, name: "out" });
}

/**
 * Carries one task out. A function that needs no more than one can do without a program.
 * @param {Task} task
 * @returns {any}
 */
export function perform(task) {
  if (task.kind === "reads") return undefined;
  if (task.kind === "each") {
    for (let index = 0; index < task.count; index++) run(task.programOf(index));
    return undefined;
  }
  const { caller } = task.table.values.argument;
  let workspace;
  try {
    workspace = Workspace.open(caller);
    return task.kind === "map" ? mapHere(workspace, task) : reduceHere(workspace, task);
  } catch (thrown) {
    throw explain(thrown, caller, task.table);
  } finally {
    workspace?.close();
  }
}

/**
 * @template Result
 * @param {Program<Result>} program
 * @returns {Result}
 */
export function run(program) {
  let step = program.next();
  while (!step.done) step = program.next(perform(step.value));
  return step.value;
}
