/** @import { Export } from "./interface.js" */

/**
 * The 256 bytes, from the commonest to the rarest.
 * @param {number[]} bytes
 */
function byFrequency(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

/**
 * Bytes as printable ASCII: one character for those below 86, and two for the rest. Since a byte is
 * always spelt the same, this gzips about as well as the bytes themselves, a tenth smaller than hex
 * and a quarter smaller than base64. Zero is "a", as the JavaScript around it is mostly lower case.
 * @param {number[]} bytes
 */
const spell = (bytes) =>
  bytes
    .map(
      (byte) =>
        ["", "%", "&"][Math.floor(byte / 86)] + String.fromCharCode(40 + ((byte + 57) % 86)),
    )
    .join("");

/**
 * Stream splitting: the byte after each local.get, local.set or local.tee (0x20 to 0x22) goes into a
 * stream of its own. The code that is left repeats far more, and the two gzip a tenth smaller.
 * A byte that only looks like one of those opcodes does no harm.
 * @param {Uint8Array} bytes
 */
function splitStreams(bytes) {
  /** @type {{ code: number[], locals: number[] }} */
  const streams = { code: [], locals: [] };
  let isLocal = false;
  for (const byte of bytes) {
    (isLocal ? streams.locals : streams.code).push(byte);
    isLocal = !isLocal && byte >= 0x20 && byte <= 0x22;
  }
  return streams;
}

/**
 * A module's code, as ranks in the alphabet, and its indices of locals.
 * @param {Uint8Array} bytes
 * @param {number[]} alphabet
 */
export function encode(bytes, alphabet) {
  const { code, locals } = splitStreams(bytes);
  return [spell(code.map((byte) => alphabet.indexOf(byte))), spell(locals)];
}

/** @param {Uint8Array} whole The uncut module. */
export const alphabetOf = (whole) => byFrequency(splitStreams(whole).code);

/**
 * The text of a module with each part as two strings, and the parts that each export needs.
 * @param {{ users: string[], bytes: Uint8Array }[]} parts
 * @param {Export[]} exports
 * @param {number[]} alphabet
 */
export function partsModule(parts, exports, alphabet) {
  const names = parts.map((_, i) => (i === 0 ? "CORE" : `PART_${i}`));
  const encoded = parts.map(({ bytes }) =>
    encode(bytes, alphabet).map((text) => JSON.stringify(text)),
  );
  // Streams of one kind stay together, where gzip can match one with another.
  const strings = [
    ...encoded.map(([, locals], i) => `const LOCALS_${i} = ${locals};\n`),
    ...encoded.map(
      ([code], i) => `/** @type {Part} */\nexport const ${names[i]} = [${code}, LOCALS_${i}];\n`,
    ),
  ];
  const kernels = exports
    .filter(({ isCore }) => !isCore)
    .map(({ name, signature }, index) => {
      const needed = names.filter((_, i) => i > 0 && parts[i].users.includes(name));
      return `/** @type {Kernel<${signature}>} */
export const ${name} = { index: ${index}, name: "${name}", parts: [${needed.join(", ")}] };
`;
    });
  return `export const ALPHABET = ${JSON.stringify(spell(alphabet))};

/** @typedef {[code: string, locals: string]} Part */

${strings.join("")}
export const PARTS = [${names.join(", ")}];

/**
 * A function of the wasm, and the parts to instantiate after CORE before it is called.
 * @template Signature
 * @typedef {{ index: number, name: string, parts: Part[], signature?: Signature }} Kernel
 */

${kernels.join("")}`;
}
