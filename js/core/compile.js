// Compiles the embedded wasm. The build for Cloudflare Workers replaces this file.
import { decode } from "./decode.js";
/** @import { Part } from "../generated/wasm.js" */

const ENGINES = "Node 20.19, Chrome 115, Firefox 97, Safari 16.4 or later";

/**
 * @param {string} caller
 * @param {Part} part
 */
export function compile(caller, part) {
  const absent = `${caller}: this engine lacks WebAssembly SIMD; use ${ENGINES}, with WebAssembly enabled`;
  if (typeof WebAssembly !== "object") throw new Error(absent);
  const bytes = decode(part);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    // A policy stops compilation but not validation.
    if (!WebAssembly.validate(bytes)) throw new Error(absent, { cause });
    // Older Chrome compiles only 4 KB at once on the main thread.
    if (cause instanceof RangeError) {
      throw new Error(`${caller}: this engine refused the wasm's size; use ${ENGINES}`, { cause });
    }
    throw new Error(
      `${caller}: compiling WebAssembly is forbidden here; in a page, add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy; for Cloudflare Workers, bundle with the export condition "workerd"`,
      { cause },
    );
  }
}
