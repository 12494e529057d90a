/** @import { Export } from "./interface.js" */

/**
 * Bytes as printable ASCII. The 86 from -3, the prefix of SIMD instructions, are most of wasm's and
 * take one character; the rest take two. Since a byte is always spelt the same, this gzips about a
 * tenth smaller than hex, and a quarter smaller than base64.
 * @param {Uint8Array} bytes
 */
export const encode = (bytes) =>
  Array.from(
    bytes.map((byte) => byte + 3),
    (code) => ["", "%", "&"][Math.floor(code / 86)] + String.fromCharCode(40 + (code % 86)),
  ).join("");

/**
 * The text of a module with each part as a string, and the parts that each export needs.
 * @param {{ users: string[], bytes: Uint8Array }[]} parts
 * @param {Export[]} exports
 */
export function partsModule(parts, exports) {
  const names = parts.map((_, i) => (i === 0 ? "CORE" : `PART_${i}`));
  const strings = parts.map(
    ({ bytes }, i) =>
      `/** @type {string} */\nexport const ${names[i]} = ${JSON.stringify(encode(bytes))};\n`,
  );
  const kernels = exports
    .filter(({ isCore }) => !isCore)
    .map(({ name, signature }, index) => {
      const needed = names.filter((_, i) => i > 0 && parts[i].users.includes(name));
      return `/** @type {Kernel<${signature}>} */
export const ${name} = { index: ${index}, name: "${name}", parts: [${needed.join(", ")}] };
`;
    });
  return `${strings.join("")}
export const PARTS = [${names.join(", ")}];

/**
 * A function of the wasm, and the parts to instantiate after CORE before it is called.
 * @template Signature
 * @typedef {{ index: number, name: string, parts: string[], signature?: Signature }} Kernel
 */

${kernels.join("")}`;
}
