import lz4 from "lz4js";

const MAGIC = 0x184d2204;
const HAS_DICTIONARY = 1;
const HAS_CONTENT_SIZE = 8;
const HAS_BLOCK_CHECKSUMS = 16;
const IS_STORED = 2 ** 31;

/**
 * Unpacks an LZ4 frame. lz4js does the blocks only: its own reader of frames looks for a block's
 * checksum before the block, and so garbles what Polars writes.
 * @param {Uint8Array} frame @param {Uint8Array} bytes To fill.
 */
export function unpackLz4(frame, bytes) {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const flags = frame[4];
  if (view.getUint32(0, true) !== MAGIC || flags & HAS_DICTIONARY) throw new Error("not plain LZ4");
  let written = 0;
  let at = flags & HAS_CONTENT_SIZE ? 15 : 7;
  for (let word; (word = view.getUint32(at, true)) !== 0;) {
    const block = frame.subarray(at + 4, at + 4 + (word % IS_STORED));
    if (word >= IS_STORED) {
      bytes.set(block, written);
      written += block.length;
    } else written = lz4.decompressBlock(block, bytes, 0, block.length, written);
    at += 4 + block.length + (flags & HAS_BLOCK_CHECKSUMS ? 4 : 0);
  }
  if (written !== bytes.length) throw new Error("an LZ4 frame of the wrong length");
  return bytes;
}
