import { labelToName, legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { analyse } from "chardet";
import { setting } from "./report.js";

const WESTERN = "windows-1252";
const ENCODINGS = ["UTF-8", WESTERN, "windows-1250", "windows-1251", "Shift_JIS", "gb18030"];
/** Below this, of chardet's 100, a table of numbers with a few accents could be anything. */
const CONFIDENT = 60;
const SAMPLE_BYTES = 2 ** 12;

/** A byte-order mark overrules the encoding. @param {Uint8Array} bytes @param {import("./report.js").Report} report */
export function decode(bytes, report) {
  // chardet is too slow for a whole file, so it sees the part where that first leaves ASCII.
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let first = 0;
  while (first < words.length && !(words[first] & 0x80808080)) first++;
  const part = bytes.subarray(4 * Math.max(0, first - 64)).subarray(0, SAMPLE_BYTES);
  // It overlooks a character that is cut off, as the last of a whole file is not.
  const matches = analyse(part.length < SAMPLE_BYTES ? Uint8Array.of(...part, 10) : part);
  const names = matches.map(({ name }) => labelToName(name) ?? WESTERN);
  // Unicode is told by its structure, and the others only by how common their letters are.
  const unicode = names.find((name) => name.startsWith("UTF"));
  const best = unicode ?? (matches[0].confidence >= CONFIDENT ? names[0] : WESTERN);
  const likely = [best, ...names.slice(0, 3)];
  const question = unicode || names[0] === WESTERN ? "" : `Are its letters right as ${best}?`;
  const encoding = setting("encoding", "Encoding", [...new Set([...ENCODINGS, ...likely])]);
  return legacyHookDecode(bytes, report.offer(encoding, best, question, likely));
}
