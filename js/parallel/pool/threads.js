// Node's worker_threads and Web Workers, behind one face. Node's modules are looked up at run time,
// so a bundler finds nothing here to resolve.
import { WORKER_SCRIPT } from "./worker-script.js";
/** @import { Reply } from "./serve.js" */

/**
 * @typedef {object} Thread
 * @property {(message: object, transfer: ArrayBuffer[]) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref]
 * @property {() => void} [unref]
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

// Even a file is started from code, since Node refuses a file if the process has --input-type.
const nodeCode = () =>
  typeof WORKER_SCRIPT === "string" ? WORKER_SCRIPT : `import(${JSON.stringify(WORKER_SCRIPT)})`;

/** @param {string} caller */
function newWebWorker(caller) {
  const { Worker } = globalThis;
  const name = "binrank";
  try {
    if (WORKER_SCRIPT instanceof URL) return new Worker(WORKER_SCRIPT, { name, type: "module" });
    workerUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    return new Worker(workerUrl, { name });
  } catch (cause) {
    throw new Error(`${caller}: ${REFUSED}`, { cause });
  }
}

/** @type {(caller: string, onReply: (reply: Reply) => void, onDeath: (problem: string, cause?: unknown) => void) => Thread} */
export function startThread(caller, onReply, onDeath) {
  const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  // The build for Cloudflare has no script, since Node's Worker is only a stub there.
  if (!WORKER_SCRIPT || !(node ?? globalThis.Worker)) {
    throw new Error(`${caller}: this engine has no workers; use the function from "binrank"`);
  }
  if (node) {
    const worker = new node.Worker(nodeCode(), { eval: true });
    for (const event of ["messageerror", "error"])
      worker.on(event, (cause) => onDeath(DIED, cause));
    return worker.on("message", onReply).on("exit", () => onDeath(DIED));
  }
  const worker = newWebWorker(caller);
  worker.addEventListener("message", ({ data }) => onReply(data));
  worker.addEventListener("messageerror", () => onDeath(DIED));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A script that never loaded has no message.
    onDeath(event.message ? DIED : REFUSED, event.message);
  });
  return worker;
}
