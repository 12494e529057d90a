// The driver for data that lies elsewhere: each pass is a round of requests and replies.
import { FAULT } from "../../generated/interface.js";
import { explain } from "../../core/faults.js";
import { Workspace } from "../../core/workspace.js";
import { pause } from "../pause.js";
import { unlessAborted } from "../stream/each-chunk.js";
import { failedScan } from "./failures.js";
import { expect, explainMessage, seal, unseal } from "./messages.js";
import { Run, withBytes } from "./parts.js";
import { nameOf, Inventory } from "./inventory.js";
import { within } from "./within.js";
/** @import { Progress, Scan } from "../../partitions-types.js" */
/** @import { Call, Key, Reply, Request } from "./protocol.js" */
/** @import { Kind } from "./inventory.js" */

/**
 * @typedef {object} Session
 * @property {unknown[]} partitions
 * @property {Scan<any>} scan
 * @property {number} concurrency
 * @property {Call} call
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 */

// Aborted scans get this long to tidy up, since the caller may close its connections at once.
const GRACE_MS = 200;

/**
 * Asks every partition, and gives each reply to `take` as it comes.
 * @param {Session} session
 * @param {number} round
 * @param {Pick<Request, "pass" | "keys">} order
 * @param {(index: number, reply: Reply) => void} take
 */
async function askAll(
  { partitions, scan, concurrency, call, signal, onProgress },
  round,
  order,
  take,
) {
  const { asked } = call;
  const total = partitions.length;
  const nonce = Math.random().toString(36).slice(2);
  const indices = partitions.keys();
  // A signal for each scan, since Node warns of many listeners on one.
  /** @type {Set<AbortController>} */
  const running = new Set();
  let [done, stopped] = [0, false];

  /** @param {number} index */
  async function ask(index) {
    const id = `${nonce}/${index}`;
    const request = seal("request", { id, asked, ...order });
    const controller = new AbortController();
    let message;
    running.add(controller);
    try {
      message = await scan(partitions[index], request, { signal: controller.signal });
    } catch (cause) {
      throw failedScan(asked.method, index, cause);
    } finally {
      running.delete(controller);
    }
    await pause();
    if (stopped) return;
    try {
      const reply = unseal("reply", message);
      expect(reply.id === id, FAULT.other_plan);
      take(index, reply);
    } catch (thrown) {
      throw explainMessage(thrown, asked.method, `the reply for partition ${index}`);
    }
    onProgress?.({ round, done: ++done, total });
  }

  async function lane() {
    for (const index of indices) if (!stopped && !signal?.aborted) await ask(index);
  }

  const lanes = Array.from({ length: Math.min(concurrency, total) }, lane);
  try {
    await unlessAborted(Promise.all(lanes), signal);
  } catch (error) {
    stopped = true;
    for (const controller of running) controller.abort(error);
    await within(GRACE_MS, Promise.allSettled(lanes));
    throw error;
  }
}

/**
 * @param {Session} session
 * @param {Workspace} workspace
 */
async function runRounds(session, workspace) {
  const { call, partitions } = session;
  const caller = call.asked.method;
  // All that is kept for a partition: digests of its rows, and of those that this reduction saw.
  const [digests, merged] = [0, 1].map(() => new Float64Array(partitions.length));

  /** @type {(run: Run, partial: string | undefined) => number} */
  const merge = ({ reduction }, partial) =>
    partial === undefined
      ? 0
      : withBytes(workspace, partial, (bytes, length) =>
          workspace.kernels.br_merge(reduction, bytes, length),
        );

  const inventory = new Inventory(caller, call);
  /** @type {Map<string, Run>} */
  const runs = new Map();
  /** @type {(kind: Kind, keys: Key[]) => Run} */
  function runFor(kind, keys) {
    const run = runs.get(nameOf(kind)) ?? new Run(workspace, call, kind, keys);
    runs.set(nameOf(kind), run);
    return run;
  }

  await askAll(session, 1, {}, (index, { digest, partials, found }) => {
    inventory.add(`partition ${index}`, found?.kind, found?.keys ?? []);
    digests[index] = digest;
    for (const kind of inventory.possibleKinds()) {
      const partial = partials[nameOf(kind)];
      if (partial) merged[index] = merge(runFor(kind, []), partial);
    }
  });
  const { keys } = inventory;
  const run = runFor(inventory.possibleKinds()[0], keys);
  if (!call.mostGroups) run.endPass();

  for (let round = 2; run.pass; round++) {
    await askAll(session, round, { pass: run.pass, keys }, (index, { digest, partials }) => {
      const seen = merge(run, partials.pass);
      if (digest !== digests[index] || (run.passes > 0 && seen !== merged[index])) {
        throw new RangeError(
          `${caller}: partition ${index} changed between rounds; every scan must read the same rows afresh until the call ends`,
        );
      }
      merged[index] = seen;
    });
    run.endPass();
  }
  return run.result;
}

/**
 * @param {Session} session
 * @returns {Promise<any>}
 */
export async function runOnPartitions(session) {
  const caller = session.call.asked.method;
  session.signal?.throwIfAborted();
  const workspace = Workspace.open(caller);
  try {
    return await runRounds(session, workspace);
  } catch (thrown) {
    throw explain(thrown, caller);
  } finally {
    workspace.close();
  }
}
