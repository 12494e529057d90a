/** @import { Export } from "./interface.js" */

/**
 * The 256 bytes, from the commonest to the rarest.
 * @param {Uint8Array} bytes
 */
function byFrequency(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

/**
 * Bytes as printable ASCII: one character for the first 86 of an alphabet, and two for the rest.
 * Since a byte is always spelt the same, this gzips about as well as the bytes themselves, a tenth
 * smaller than hex and a quarter smaller than base64.
 * @param {Uint8Array} bytes
 * @param {number[]} alphabet
 */
export const encode = (bytes, alphabet) =>
  Array.from(bytes, (byte) => {
    const rank = alphabet.indexOf(byte);
    return ["", "%", "&"][Math.floor(rank / 86)] + String.fromCharCode(40 + (rank % 86));
  }).join("");

/**
 * The text of a module with each part as a string, and the parts that each export needs.
 * @param {{ users: string[], bytes: Uint8Array }[]} parts
 * @param {Export[]} exports
 */
export function partsModule(parts, exports) {
  const alphabet = byFrequency(Buffer.concat(parts.map(({ bytes }) => bytes)));
  const names = parts.map((_, i) => (i === 0 ? "CORE" : `PART_${i}`));
  const strings = parts.map(
    ({ bytes }, i) =>
      `/** @type {string} */\nexport const ${names[i]} = ${JSON.stringify(encode(bytes, alphabet))};\n`,
  );
  const kernels = exports
    .filter(({ isCore }) => !isCore)
    .map(({ name, signature }, index) => {
      const needed = names.filter((_, i) => i > 0 && parts[i].users.includes(name));
      return `/** @type {Kernel<${signature}>} */
export const ${name} = { index: ${index}, name: "${name}", parts: [${needed.join(", ")}] };
`;
    });
  return `export const ALPHABET = [${alphabet.join(", ")}];

${strings.join("")}
export const PARTS = [${names.join(", ")}];

/**
 * A function of the wasm, and the parts to instantiate after CORE before it is called.
 * @template Signature
 * @typedef {{ index: number, name: string, parts: string[], signature?: Signature }} Kernel
 */

${kernels.join("")}`;
}
