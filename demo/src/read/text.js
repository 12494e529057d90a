import { readCsv } from "./csv.js";
import { ReadError } from "./dataset.js";
import { decode } from "./encoding.js";
import { hasJsonLines, readJson } from "./json.js";

/** @import { OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */

const JSON_START =
  /^\s*(?:\{\s*["}]|\[\s*(?:[[{"\]]|(?:-?\d[\d.e+-]*|null|true|false|NaN)\s*[,\]]))/i;
/** A declaration or a root's tag, which a name such as <DATE> in a header is not. */
const MARKUP_START = /^\s*<(?:[!?]|html|svg|table|[^<>]+>(?:\s*\n\s*)?<|[^<>]+\/>)/i;

/** Reads CSV or JSON. @param {Blob & { name?: string }} file @param {Report} report @param {OnProgress} onProgress */
export async function read(file, report, onProgress) {
  const decoded = decode(new Uint8Array(await file.arrayBuffer()), report);
  let text = decoded.replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  // Text copied from a chat often keeps its code fence.
  if (/^\s*```/.test(text)) text = text.replace(/^\s*```\w*(?=\n)|\n```\s*$/g, "");
  const head = text.slice(0, 4096);
  if (head.replace(/[\t\n]|\P{Cc}/gu, "").length > Math.max(2, head.length / 20)) {
    throw new ReadError("It is in a binary format that this page does not read. Save it as CSV.");
  }
  if (!/[^\s,;|"]/.test(text)) throw new ReadError("It is empty.");
  if (MARKUP_START.test(head) || (/^\s*</.test(head) && /<\/[^<>]+>\s*$/.test(text.slice(-200)))) {
    throw new ReadError("It is a web page or XML, not a table of data.");
  }
  const isNamedJson = /\.(?:json|jsonl|ndjson)$/i.test(file.name ?? "");
  const isJson = JSON_START.test(head) || hasJsonLines(head) || isNamedJson;
  return (isJson ? readJson : readCsv)(text, report, onProgress);
}
