// Undoes `encode` in scripts/wasm/parts-module.js. The build for Node replaces this file.
import { ALPHABET } from "../generated/wasm.js";
/** @import { Part } from "../generated/wasm.js" */

/** @param {string} text */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const first = text.charCodeAt(i);
    const high = first < 40 ? (first - 36) * 86 : 0;
    bytes[length++] = high + ((text.charCodeAt(high ? ++i : i) - 11) % 86);
  }
  return bytes.subarray(0, length);
}

/** @param {Part} part */
export function decode(part) {
  const [alphabet, ranks, locals] = [ALPHABET, ...part].map(bytesOf);
  const bytes = new Uint8Array(ranks.length + locals.length);
  for (let i = 0, j = 0, at = 0; at < bytes.length; i++) {
    const byte = (bytes[at++] = alphabet[ranks[i]]);
    if (byte >= 0x20 && byte <= 0x22) bytes[at++] = locals[j++];
  }
  return bytes;
}
