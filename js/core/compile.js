// Compiles the embedded wasm. The build for Cloudflare Workers replaces this file.
import { decode } from "./decode.js";
/** @import { Part } from "../generated/wasm.js" */

const ENGINES = "Node 20.19, Chrome 115, Firefox 97, Safari 16.4 or later";
const FORBIDDEN = `compiling WebAssembly is forbidden here; in a page, add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy; for Cloudflare Workers, bundle with the export condition "workerd"`;

/**
 * @param {string} caller
 * @param {Part} part
 */
export function compile(caller, part) {
  const absent = `this engine lacks WebAssembly SIMD; use ${ENGINES}, with WebAssembly enabled`;
  if (typeof WebAssembly !== "object") throw new Error(`${caller}: ${absent}`);
  const bytes = decode(part);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    // Older Chrome compiles only 4 KB at once on the main thread.
    const tooLarge = `this engine refused the wasm's size; use ${ENGINES}`;
    const refused = cause instanceof RangeError ? tooLarge : FORBIDDEN;
    // A policy stops compilation but not validation.
    throw new Error(`${caller}: ${WebAssembly.validate(bytes) ? refused : absent}`, { cause });
  }
}
