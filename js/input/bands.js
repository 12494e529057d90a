// A row of a transposed matrix has an element in each of many cache lines, which the next rows
// share. So a band of rows is read at once, and kept.
import { TYPES } from "../core/dtype.js";
import { packedReader } from "./arrow-readers.js";
import { Chunk } from "./chunk.js";
/** @import { TypedArray } from "../types.js" */
/** @import { Reader } from "./source.js" */
/** @import { Layout, StridedReader } from "./strided-reader.js" */

const MAX_BYTES = 2 ** 24;
// Longer runs of a column would not copy any faster.
const COLUMN_BYTES = 1024;
// Smaller data stays in cache anyway.
const MIN_ELEMENTS = 2 ** 14;

/** @type {WeakMap<Reader, { start: number, end: number, asked: number, data?: TypedArray, copy?: Reader }>} */
const bands = new WeakMap();

/**
 * The number of elements in a band, or 0 if bands would not help.
 * @param {Layout} layout
 * @param {number} length
 * @param {number} size Of an element.
 */
export function bandSizeOf({ shape, stride }, length, size) {
  if (shape.length < 2 || length < MIN_ELEMENTS) return 0;
  const [height, width] = shape.slice(-2);
  const [down, across] = stride.slice(-2).map((step) => Math.abs(step) * size);
  const rows = Math.min(height, COLUMN_BYTES / size, Math.floor(MAX_BYTES / size / width));
  return down <= 16 && across > 16 && rows >= 4 ? rows * width : 0;
}

/**
 * @param {StridedReader} reader
 * @param {Chunk} chunk
 * @param {number} at
 * @param {number} start
 * @param {number} count
 */
export function readByBands(reader, chunk, at, start, count) {
  const { workspace, type } = chunk;
  const { bandSize, layout, length } = reader;
  const band = bands.get(reader) ?? { start: 0, end: 0, asked: 0 };
  bands.set(reader, band);
  band.asked += count;
  for (let index = start; index < start + count;) {
    const [to, rest] = [at + index - start, start + count - index];
    if (!band.copy || index < band.start || index >= band.end) {
      // A sample asks for a little from everywhere, and must not fetch a band each time.
      if (band.asked < bandSize / 64) return reader.readBlocks(chunk, to, index, rest);
      const first = index - (index % layout.shape[layout.shape.length - 1]);
      const size = Math.min(bandSize, length - first);
      const mark = workspace.mark();
      const staged = new Chunk(workspace, type, size).reset(size);
      reader.readBlocks(staged, 0, first, size);
      const data = (band.data ??= new type.Array(bandSize));
      workspace.copyInto(data, 0, type, staged.pointer, size);
      const bits =
        staged.valid && workspace.copyOut(TYPES.uint8, staged.valid, Math.ceil(size / 8));
      const copy = packedReader(type, { data, validity: /** @type {any} */ (bits) });
      workspace.release(mark);
      Object.assign(band, { start: first, end: first + size, asked: 0, copy });
    } else {
      const run = Math.min(rest, band.end - index);
      band.copy.read(chunk, to, index - band.start, run);
      index += run;
    }
  }
}
