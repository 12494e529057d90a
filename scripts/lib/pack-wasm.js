// Base64 hides byte boundaries from gzip, which costs the script-tag build a sixth of its download.
// There the wasm is spelled with one ASCII character for each common byte, and two for a rare one.
import { pathToFileURL } from "node:url";

const FIRST = "#".charCodeAt(0);
const CHARACTERS = 92;
const COMMON = 90;

/**
 * The source of a module whose `WASM_BASE64` is that of these bytes.
 * @param {Uint8Array} bytes
 */
function packedModule(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const byFrequency = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const codes = Array.from(bytes, (byte) => byFrequency.indexOf(byte)).flatMap((rank) => {
    const rare = rank - COMMON;
    return rare < 0 ? [rank] : [COMMON + Math.floor(rare / CHARACTERS), rare % CHARACTERS];
  });
  const text = Buffer.from(codes.map((code) => FIRST + code)).toString("ascii");
  return `
    function unpack(byFrequency, text) {
      const bytes = new Uint8Array(${bytes.length});
      for (let i = 0, at = 0; i < bytes.length; i++) {
        let rank = text.charCodeAt(at++) - ${FIRST};
        if (rank >= ${COMMON}) {
          rank = ${COMMON} + (rank - ${COMMON}) * ${CHARACTERS} + text.charCodeAt(at++) - ${FIRST};
        }
        bytes[i] = byFrequency.charCodeAt(rank);
      }
      let binary = "";
      for (let at = 0; at < bytes.length; at += 8192) {
        binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
      }
      return binary;
    }
    const binary = unpack(atob("${Buffer.from(byFrequency).toString("base64")}"), ${JSON.stringify(text)});
    export const WASM_BASE64 = btoa(binary);`;
}

/** @type {import("esbuild").Plugin} */
export const packWasm = {
  name: "pack wasm",
  setup: ({ onLoad }) =>
    onLoad({ filter: /generated[\\/]wasm\.js$/ }, async ({ path }) => {
      const { WASM_BASE64 } = await import(pathToFileURL(path).href);
      return { contents: packedModule(Buffer.from(WASM_BASE64, "base64")) };
    }),
};
