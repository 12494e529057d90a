// Compiles the embedded wasm. The build for Cloudflare Workers replaces this file by an import.
import { WASM_HEX } from "../generated/wasm.js";

const ENGINES = "Node 20.19, Chrome 115, Firefox 97, Safari 16.4 or later";

/** @param {number} code Of a character from 0 to 9, or from a to f. */
const digitOf = (code) => (code & 15) + 9 * (code >> 6);

/**
 * An engine's own decoder saves several milliseconds, but a Temporal workflow has none at all.
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decodeHex(text) {
  const engine = /** @type {any} */ (globalThis);
  if (engine.Uint8Array.fromHex) return engine.Uint8Array.fromHex(text);
  if (engine.Buffer) return engine.Buffer.from(text, "hex");
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = 16 * digitOf(text.charCodeAt(2 * i)) + digitOf(text.charCodeAt(2 * i + 1));
  }
  return bytes;
}

/** @param {string} caller */
export function compile(caller) {
  const absent = `${caller}: this engine lacks WebAssembly SIMD; use ${ENGINES}, with WebAssembly enabled`;
  if (typeof WebAssembly !== "object") throw new Error(absent);
  const bytes = decodeHex(WASM_HEX);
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
