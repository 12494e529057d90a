import { ALPHABET } from "../generated/wasm.js";

/**
 * Undoes `encode` in scripts/wasm/parts-module.js. The build for Node replaces this file.
 * @param {string} text
 */
export function decode(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const first = text.charCodeAt(i);
    const rank = first < 40 ? (first - 36) * 86 + text.charCodeAt(++i) - 40 : first - 40;
    bytes[length++] = ALPHABET[rank];
  }
  return bytes.subarray(0, length);
}
