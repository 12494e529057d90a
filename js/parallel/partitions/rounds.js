// The caller's side: each pass is a round of requests and replies.
import { describe } from "../../core/errors.js";
import { FAULT } from "../../generated/interface.js";
import { pause, unlessAborted, within } from "../waiting.js";
import { expect, explainMessage, fromBase64, seal, toBase64, unseal } from "./messages.js";
import { passesFor } from "./methods.js";
import { nameOf, Schema } from "./schema.js";
/** @import { Progress, Scan } from "../../partitions-types.js" */
/** @import { Method, Reply, Request } from "./protocol.js" */
/** @import { Kind } from "./schema.js" */

/**
 * @typedef {object} Session
 * @property {unknown[]} partitions
 * @property {Scan<any>} scan
 * @property {number} concurrency
 * @property {Method} method
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 */

// Aborted scans get this long to tidy up, since the caller may close its connections at once.
const GRACE_MS = 200;
const CHANGED =
  "changed between rounds; every scan must read the same rows afresh until the call ends";

/**
 * Node's error for a refused connection has only a code, if it tried several addresses.
 * @param {any} thrown
 */
export const reasonOf = (thrown) =>
  [thrown, thrown?.message, thrown?.code].find((text) => text && typeof text === "string") ??
  describe(thrown);

/**
 * Asks every partition, and gives each reply to `take` as it comes.
 * @param {Session} session
 * @param {number} round
 * @param {Pick<Request, "pass" | "keys">} order
 * @param {(index: number, reply: Reply) => void} take
 */
async function askAll(session, round, order, take) {
  const { partitions, scan, concurrency, signal, onProgress } = session;
  const { asked } = session.method;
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
      // A bad element is a RangeError or a TypeError here too, as it is on one machine.
      const Class = [RangeError, TypeError].find((each) => cause instanceof each) ?? Error;
      const problem = `the scan of partition ${index} failed: ${reasonOf(cause)}`;
      throw new Class(`${asked.method}: ${problem}`, { cause });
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

/** @type {(session: Session) => Promise<any>} */
export async function runOnPartitions(session) {
  const { method, partitions, signal } = session;
  signal?.throwIfAborted();
  // All that is kept for a partition: checksums of its rows, and of those that this reduction saw.
  const [ofAll, ofMerged] = [0, 1].map(() => new Float64Array(partitions.length));
  const schema = new Schema(method);

  /** @type {(kind: Kind, reply: Reply) => number} */
  const merge = (kind, { partials: { [nameOf(kind)]: partial } }) =>
    partial ? passesFor(method, kind).merge(fromBase64(partial)) : 0;

  try {
    await askAll(session, 1, {}, (index, reply) => {
      schema.add(`partition ${index}`, reply.found?.kind, reply.found?.keys ?? []);
      ofAll[index] = reply.checksum;
      for (const kind of schema.possibleKinds())
        ofMerged[index] = merge(kind, reply) || ofMerged[index];
    });
    const [{ keys }, [kind]] = [schema, schema.possibleKinds()];
    const passes = passesFor(method, kind, keys);
    let [round, lastReduction] = [1, method.maxGroups ? 0 : passes.reduction];
    if (!method.maxGroups) passes.endPass();
    return await passes.complete(() => {
      const repeats = lastReduction === (lastReduction = passes.reduction);
      const pass = { plan: toBase64(passes.message("plan")), kind };
      return askAll(session, ++round, { pass, keys }, (index, reply) => {
        const seen = merge(kind, reply);
        if (reply.checksum !== ofAll[index] || (repeats && seen !== ofMerged[index])) {
          throw new RangeError(`${method.caller}: partition ${index} ${CHANGED}`);
        }
        ofMerged[index] = seen;
      });
    });
  } finally {
    for (const passes of method.passes.values()) passes.close();
  }
}
