// Wasm instances that a call can keep across awaits, which the shared workspace does not allow.
import { MOST_RETAINED_BYTES, Workspace } from "../wasm/workspace.js";
/** @import { Call } from "./call.js" */
/** @import { Scheduler } from "./scheduler.js" */

// A browser allows only about a hundred instances, and each borrower keeps all the workers busy.
const MOST_BORROWERS = 4;

/** @type {WeakMap<Scheduler, { turns: Promise<unknown>[], next: number }>} */
const queues = new WeakMap();

/** @type {Workspace | undefined} */
let spare;

/**
 * @template Result
 * @param {Call} call
 * @param {(workspace: Workspace) => Promise<Result>} work
 */
async function useWorkspace(call, work) {
  await call.pause();
  const workspace = spare ?? new Workspace(call.caller);
  spare = undefined;
  workspace.caller = call.caller;
  const { top } = workspace;
  try {
    return await work(workspace);
  } finally {
    workspace.top = top;
    if (workspace.capacity <= MOST_RETAINED_BYTES) spare = workspace;
  }
}

/**
 * Runs work in a workspace of its own, after the pool's earlier borrowers.
 * @template Result
 * @param {Call} call
 * @param {(workspace: Workspace) => Promise<Result>} work
 */
export function borrowWorkspace(call, work) {
  const queue = queues.get(call.scheduler) ?? { turns: [], next: 0 };
  queues.set(call.scheduler, queue);
  const line = queue.next++ % MOST_BORROWERS;
  const result = Promise.resolve(queue.turns[line]).then(() => useWorkspace(call, work));
  queue.turns[line] = Promise.allSettled([result]).then(() => {});
  return result;
}
