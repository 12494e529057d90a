/**
 * Undoes `encode` in scripts/wasm/parts-module.js. The build for Node replaces this file.
 * @param {string} text
 */
export function decode(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 40) bytes[length] = (code - 36) * 86;
    else bytes[length++] += code - 43;
  }
  return bytes.subarray(0, length);
}
