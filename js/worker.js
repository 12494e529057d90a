// What each of the pool's workers runs.
import { adoptModules } from "./core/module.js";
import { answerTo } from "./parallel/pool/serve.js";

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
