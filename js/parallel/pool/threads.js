// Node's worker_threads and Web Workers, behind one face. Node's modules are looked up at run time,
// so a bundler finds nothing here to resolve.
import { WORKER_SCRIPT } from "./worker-script.js";
/** @import { Reply } from "./serve.js" */

/**
 * @typedef {object} Thread
 * @property {(message: object, transfer: ArrayBuffer[]) => void} post
 * @property {(busy: boolean) => void} keepAlive Whether the process must wait for it.
 * @property {() => Promise<unknown>} stop
 */

/**
 * @typedef {object} Listeners
 * @property {(reply: Reply) => void} onMessage
 * @property {(problem: string, cause?: unknown) => void} onDeath
 */

const DIED = "a worker stopped before it answered; the pool replaces it, so call again";
const REFUSED =
  "a worker could not start; if there is a Content-Security-Policy, add blob: to its worker-src";

/** @type {string | undefined} */
let workerUrl;

export const coreCount = () =>
  globalThis.process?.getBuiltinModule?.("node:os").availableParallelism() ??
  globalThis.navigator?.hardwareConcurrency ??
  1;

/**
 * @param {import("node:worker_threads").Worker} worker
 * @param {Listeners} listeners
 * @returns {Thread}
 */
function nodeThread(worker, { onMessage, onDeath }) {
  worker.on("message", onMessage);
  worker.on("messageerror", (cause) => onDeath(DIED, cause));
  worker.on("error", (cause) => onDeath(DIED, cause));
  worker.on("exit", () => onDeath(DIED));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  };
}

/**
 * @param {Worker} worker
 * @param {Listeners} listeners
 * @returns {Thread}
 */
function webThread(worker, { onMessage, onDeath }) {
  worker.addEventListener("message", ({ data }) => onMessage(data));
  worker.addEventListener("messageerror", () => onDeath(DIED));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A script that never loaded has no message.
    onDeath(event.message ? DIED : REFUSED, event.message);
  });
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive() {},
    stop: async () => worker.terminate(),
  };
}

// Even a file is started from code, since Node refuses a file if the process has --input-type.
const nodeCode = () =>
  typeof WORKER_SCRIPT === "string" ? WORKER_SCRIPT : `import(${JSON.stringify(WORKER_SCRIPT)})`;

function newWebWorker() {
  const name = "binrank";
  if (typeof WORKER_SCRIPT !== "string")
    return new globalThis.Worker(WORKER_SCRIPT, { name, type: "module" });
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  return new globalThis.Worker(workerUrl, { name });
}

/**
 * @param {string} caller
 * @param {Listeners} listeners
 */
export function startThread(caller, listeners) {
  const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  // The build for Cloudflare has no script, since Node's Worker is only a stub there.
  if (!WORKER_SCRIPT || !(node ?? globalThis.Worker)) {
    throw new Error(`${caller}: this engine has no workers; use the function from "binrank"`);
  }
  if (node) return nodeThread(new node.Worker(nodeCode(), { eval: true }), listeners);
  try {
    return webThread(newWebWorker(), listeners);
  } catch (cause) {
    throw new Error(`${caller}: ${REFUSED}`, { cause });
  }
}
