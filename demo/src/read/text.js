import { ReadError } from "./dataset.js";

const CHUNK_BYTES = 2 ** 20;

/** Thrown partway through a file that looked like UTF-8, so that it is read again. */
export class NotUtf8 extends Error {}

/** @param {Uint8Array} head The first bytes of the file. */
export function detectEncoding(head) {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  // Without a byte-order mark, UTF-16 shows as a zero in every other byte.
  const zeros = [0, 0];
  head.forEach((byte, i) => (zeros[i % 2] += Number(byte === 0)));
  if (zeros[1] > head.length / 4 && zeros[0] < zeros[1] / 8) return "utf-16le";
  if (zeros[0] > head.length / 4 && zeros[1] < zeros[0] / 8) return "utf-16be";
  return "utf-8";
}

/** @param {string} head The first characters of the file. */
export function checkIsText(head) {
  const controls = head.replace(/[\t\n\r]|\P{Cc}/gu, "").length;
  if (controls > 2 && controls > head.length / 20) {
    throw new ReadError(
      "It is damaged, or in a binary format that this page does not read. " +
        "Use CSV, TSV, JSON, JSON Lines, Arrow, Parquet or .npy.",
    );
  }
}

/**
 * The file's text in pieces that end at a line end, with "\n" for every kind of line end.
 * @param {Blob} file @param {string} encoding @param {(fraction: number) => void} onProgress
 * @returns {AsyncGenerator<string>}
 */
export async function* textChunks(file, encoding, onProgress) {
  const decoder = new TextDecoder(encoding, { fatal: encoding === "utf-8" });
  let partialLine = "";
  let endedWithReturn = false;
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const bytes = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
    const isLast = start + CHUNK_BYTES >= file.size;
    let text;
    try {
      text = decoder.decode(bytes, { stream: true }) + (isLast ? decoder.decode() : "");
    } catch {
      throw new NotUtf8();
    }
    if (endedWithReturn && text.startsWith("\n")) text = text.slice(1);
    endedWithReturn = text.endsWith("\r");
    text = text.replace(/\r\n?/g, "\n");
    const cut = isLast ? text.length : text.lastIndexOf("\n") + 1;
    if (cut > 0 || isLast) {
      yield withoutFence(partialLine + text.slice(0, cut), start === 0, isLast);
      partialLine = "";
    }
    partialLine += text.slice(cut);
    onProgress(Math.min(1, (start + CHUNK_BYTES) / file.size));
  }
}

/** Text copied from a chat often keeps its code fence. @param {string} text @param {boolean} isFirst @param {boolean} isLast */
function withoutFence(text, isFirst, isLast) {
  const opened = isFirst ? text.replace(/^\s*```\w*(?=\n)/, "") : text;
  return isLast && opened.trimEnd().endsWith("\n```") ? opened.trimEnd().slice(0, -3) : opened;
}
