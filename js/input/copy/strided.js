// Copies strided data, a block of rows and columns at a time.
import { lengthOf, viewOf } from "../../core/builtins.js";
import { TYPES } from "../../core/dtype.js";
import { lostMemory } from "../../core/errors.js";
import { storedAt } from "../element.js";
import { behind, hasGaps, placeOf } from "../layout.js";
import { nullable, sizeOf } from "../source.js";
/** @import { TypedArray } from "../../types.js" */
/** @import { Reader, Strided } from "../reader.js" */
/** @import { Chunk } from "./chunk.js" */

// Costs are in bytes of bulk copying: that of starting a copy, and of picking out one element.
const START_COST = 1024;
const TYPED_PICK_COST = 16;
const OTHER_PICK_COST = 128;
const STAGE_BYTES = 2 ** 16;
// Picking goes this far along each row of a block in turn, so that the next finds its lines cached.
const PICKED_COLUMNS = 256;

/**
 * Element (r, c) is at first + r * rowStep + c * step in the reader's base.
 * @typedef {{ first: number, rows: number, columns: number, rowStep: number, step: number }} Block
 * @typedef {(chunk: Chunk, at: number, reader: Strided, block: Block) => void} PutBlock
 */

/** @type {PutBlock} */
function pick(chunk, at, { base }, { first, rows, columns, rowStep, step }) {
  const { workspace, argument, type } = chunk;
  if (!ArrayBuffer.isView(base)) {
    return chunk.putEach(at, rows * columns, (i) =>
      storedAt(argument, base, first + Math.floor(i / columns) * rowStep + (i % columns) * step),
    );
  }
  const last = first + behind(rows, -rowStep) + behind(columns, -step);
  if (last >= lengthOf(base)) throw lostMemory(argument);
  // Integers keep every bit, and need no BigInt.
  const word = type.size === 1 ? TYPES.uint8 : type.size === 2 ? TYPES.uint16 : TYPES.int32;
  const words = type.size / word.size;
  const from = viewOf(word.Array, base, 0, lengthOf(base) * words);
  const to = workspace.view(word);
  for (let column = 0; column < columns; column += PICKED_COLUMNS) {
    const count = Math.min(PICKED_COLUMNS, columns - column);
    for (let row = 0; row < rows; row++) {
      let out = chunk.address(at + row * columns + column) / word.size;
      let place = (first + row * rowStep + column * step) * words;
      for (let i = 0; i < count; i++, place += step * words) {
        to[out++] = from[place];
        if (words === 2) to[out++] = from[place + 1];
      }
    }
  }
}

/**
 * Copies tiles into wasm, gaps and all, and gathers there, unless picking would be cheaper. A tile
 * is some lines, which are its rows or its columns: whichever lie closer together.
 * @type {PutBlock}
 */
function putBlock(chunk, at, reader, block) {
  const { workspace, type } = chunk;
  const { kernels } = workspace;
  const { first, rows, columns, rowStep, step } = block;
  const down = rows > 1 && Math.abs(rowStep) < Math.abs(step);
  const [near, far] = down ? [rowStep, step] : [step, rows > 1 ? rowStep : 0];
  const room = STAGE_BYTES / type.size;
  const longest = room / (down ? Math.min(columns, 16) : 1) / Math.max(1, Math.abs(near));
  const length = Math.min(down ? rows : columns, Math.ceil(longest));
  const span = (length - 1) * Math.abs(near) + 1;
  const joined = (Math.abs(far) - span) * type.size <= START_COST;
  const pitch = joined ? Math.abs(far) : span;
  const lines = Math.min(down ? columns : rows, Math.floor(room / (pitch || 1)) || 1);
  const cost = ((lines - 1) * pitch + span) * type.size + START_COST * (joined ? 1 : lines);
  const { base } = reader;
  const isTyped = ArrayBuffer.isView(base);
  const pickCost = (1 + (isTyped ? TYPED_PICK_COST : OTHER_PICK_COST)) * length * lines;
  // The gaps in a plain array may hold anything.
  const picks = cost > pickCost || (!isTyped && hasGaps(reader.layout));
  if (picks) return pick(chunk, at, reader, block);

  const mark = workspace.mark();
  const [height, width] = down ? [length, lines] : [lines, length];
  const lineStep = joined ? far : span;
  const [r, c] = down ? [near, lineStep] : [lineStep, near];
  for (let row = 0; row < rows; row += height) {
    for (let column = 0; column < columns; column += width) {
      const [h, w] = [Math.min(height, rows - row), Math.min(width, columns - column)];
      const [each, count] = down ? [h, w] : [w, h];
      const reach = (each - 1) * Math.abs(near) + 1;
      const before = behind(each, near) + behind(count, lineStep);
      const lowest = first + row * rowStep + column * step - before;
      const tile = chunk.stage(type, (count - 1) * pitch + reach);
      if (joined) tile.put(0, base, lowest, tile.count);
      else for (let i = 0; i < count; i++) tile.put(i * span, base, lowest + i * far, reach);
      const to = at + row * columns + column;
      kernels.gather_block(chunk.address(to), columns, tile.address(before), r, c, h, w, type.size);
      const { valid } = tile;
      if (valid) kernels.gather_nulls(chunk.validity(), to, columns, valid, before, r, c, h, w);
      workspace.release(mark);
    }
  }
}

/** @typedef {(chunk: Chunk, at: number, reader: Strided, start: number, count: number) => void} Put */

/** @type {Put} Puts part of a row, or whole rows of one matrix, at a time. */
function putBlocks(chunk, at, reader, start, count) {
  const { layout } = reader;
  const [width, height = 1] = layout.shape.slice(-2).reverse();
  const [step, rowStep = 0] = layout.stride.slice(-2).reverse();
  for (let done = 0; done < count;) {
    const row = Math.floor((start + done) / width);
    const columns = Math.min(count - done, (row + 1) * width - start - done);
    const whole = Math.min(Math.floor((count - done) / width), height - (row % height));
    const rows = columns < width ? 1 : whole;
    const first = placeOf(layout, start + done);
    putBlock(chunk, at + done, reader, { first, rows, columns, rowStep, step });
    done += rows * columns;
  }
}

// A row of a transposed matrix has an element in each of many cache lines, which the next rows
// share. So a band of rows is read at once, and kept.
const MAX_BAND_BYTES = 2 ** 24;
// Longer runs of a column would not copy any faster.
const COLUMN_BYTES = 1024;
// Smaller data stays in cache anyway.
const MIN_BANDED_LENGTH = 2 ** 14;

/** @type {WeakMap<Strided, { start: number, end: number, data: TypedArray, copy?: Reader }>} */
const bands = new WeakMap();

/** @type {Put} */
export function putStrided(chunk, at, reader, start, count) {
  const { workspace, type } = chunk;
  const { shape, stride } = reader.layout;
  const [height, width] = shape.slice(-2);
  const [down, across] = stride.slice(-2).map((step) => Math.abs(step) * type.size);
  const rows = Math.min(height, COLUMN_BYTES / type.size, MAX_BAND_BYTES / type.size / width) | 0;
  const length = sizeOf(shape);
  const isTransposed = down <= 16 && across > 16 && rows >= 4;
  if (!isTransposed || length < MIN_BANDED_LENGTH || 2 * count >= rows * width) {
    return putBlocks(chunk, at, reader, start, count);
  }
  const band = bands.get(reader) ?? { start: 0, end: 0, data: new type.Array(rows * width) };
  bands.set(reader, band);
  for (let index = start; index < start + count; index = band.end) {
    if (!band.copy || index < band.start || index >= band.end) {
      band.start = index - (index % width);
      band.end = Math.min(band.start + rows * width, length);
      const staged = chunk.stage(type, band.end - band.start);
      putBlocks(staged, 0, reader, band.start, staged.count);
      workspace.copyInto(band.data, 0, type, staged.pointer, staged.count);
      band.copy = nullable(band.data, staged.copyValidity());
    }
    const run = Math.min(start + count, band.end) - index;
    chunk.put(at + index - start, band.copy, index - band.start, run);
  }
}
