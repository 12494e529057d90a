/** @import { Context } from "../types.js" */

/**
 * TensorFlow.js on its wasm back end, with SIMD, on one thread.
 * @param {Context} context
 */
async function loadTensorFlow({ origin }) {
  const tf = await import("@tensorflow/tfjs-core");
  const wasm = await import("@tensorflow/tfjs-backend-wasm");
  if (typeof document !== "undefined") wasm.setWasmPaths(`${origin}/tfjs/`);
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js's wasm back end did not load");
  return tf;
}

/**
 * The slower JavaScript peers, which only the main cases time. They take a while to load.
 * @param {Context} context
 */
export async function loadLibraries(context) {
  if (context.alone) return undefined;
  return { d3: await import("d3-array"), tf: await loadTensorFlow(context) };
}

/** @typedef {Awaited<ReturnType<typeof loadLibraries>>} Libraries */
