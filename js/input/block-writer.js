// Moves blocks of rows and columns that lie apart in a reader into a chunk.
import { lostMemory } from "../core/errors.js";
import { lengthOf, viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { Chunk } from "./chunk.js";
import { PickedReader } from "./picked-reader.js";
import { TypedReader } from "./typed-reader.js";
/** @import { Reader } from "./source.js" */

// Costs are in bytes of bulk copying: that of starting a copy, and of picking out one element.
const START_COST = 1024;
const TYPED_PICK_COST = 16;
const OTHER_PICK_COST = 128;
const STAGE_BYTES = 2 ** 16;
// Picking goes this far along each row of a block in turn, so that the next finds its lines cached.
const PICKED_COLUMNS = 256;

/**
 * How far before the first of some elements the lowest lies.
 * @param {number} count
 * @param {number} step
 */
const behind = (count, step) => Math.max(0, (1 - count) * step);

/** Element (r, c) of a block is at first + r * rowStep + c * step. In the chunk it is row-major. */
export class BlockWriter {
  /** @type {import("../types.js").TypedArray | undefined} */
  #words;

  /**
   * @param {Chunk} chunk
   * @param {Reader} base
   * @param {number} rowStep
   * @param {number} step
   * @param {boolean} gapsReadable Whether the elements in between may be read too.
   */
  constructor(chunk, base, rowStep, step, gapsReadable) {
    this.chunk = chunk;
    this.base = base;
    this.rowStep = rowStep;
    this.step = step;
    this.gapsReadable = gapsReadable;
  }

  /**
   * Copies tiles into wasm, gaps and all, and gathers there, unless picking would be cheaper. A
   * tile is some lines, which are its rows or its columns: whichever lie closer together.
   * @param {number} at
   * @param {number} first
   * @param {number} rows
   * @param {number} columns
   * @returns {void}
   */
  put(at, first, rows, columns) {
    const { chunk, base, rowStep, step } = this;
    const { workspace, type } = chunk;
    const down = rows > 1 && Math.abs(rowStep) < Math.abs(step);
    const [near, far] = down ? [rowStep, step] : [step, rows > 1 ? rowStep : 0];
    const room = STAGE_BYTES / type.size;
    const longest = room / (down ? Math.min(columns, 16) : 1) / Math.max(1, Math.abs(near));
    const length = Math.min(down ? rows : columns, Math.ceil(longest));
    const span = (length - 1) * Math.abs(near) + 1;
    const joined = (Math.abs(far) - span) * type.size <= START_COST;
    const pitch = joined ? Math.abs(far) : span;
    const lines = Math.min(down ? columns : rows, Math.floor(room / (pitch || 1)) || 1);
    const staged = (lines - 1) * pitch + span;
    const cost = staged * type.size + START_COST * (joined ? 1 : lines);
    const pickCost = base instanceof TypedReader ? TYPED_PICK_COST : OTHER_PICK_COST;
    if (!this.gapsReadable || cost > (pickCost + 1) * length * lines) {
      return this.#pick(at, first, rows, columns);
    }

    const mark = workspace.mark();
    const stage = new Chunk(workspace, type, staged);
    const [height, width] = down ? [length, lines] : [lines, length];
    const lineStep = joined ? far : span;
    for (let row = 0; row < rows; row += height) {
      for (let column = 0; column < columns; column += width) {
        const [h, w] = [Math.min(height, rows - row), Math.min(width, columns - column)];
        const [each, count] = down ? [h, w] : [w, h];
        const reach = (each - 1) * Math.abs(near) + 1;
        const before = behind(each, near) + behind(count, lineStep);
        const lowest = first + row * rowStep + column * step - before;
        stage.reset((count - 1) * pitch + reach);
        if (joined) base.read(stage, 0, lowest, stage.count);
        else for (let i = 0; i < count; i++) base.read(stage, i * span, lowest + i * far, reach);
        const to = at + row * columns + column;
        const [r, c] = down ? [near, lineStep] : [lineStep, near];
        const { kernels } = workspace;
        kernels.gather_block(
          chunk.address(to),
          columns,
          stage.address(before),
          r,
          c,
          h,
          w,
          type.size,
        );
        if (stage.valid)
          kernels.gather_nulls(chunk.validity(), to, columns, stage.valid, before, r, c, h, w);
      }
    }
    workspace.release(mark);
  }

  /** @type {BlockWriter["put"]} */
  #pick(at, first, rows, columns) {
    const { chunk, base, rowStep, step } = this;
    if (!(base instanceof TypedReader)) {
      const locate = (/** @type {number} */ i) =>
        first + Math.floor(i / columns) * rowStep + (i % columns) * step;
      return new PickedReader(base, locate).read(chunk, at, 0, rows * columns);
    }
    // Integers keep every bit, and need no BigInt.
    const { size } = chunk.type;
    const word = size === 1 ? TYPES.uint8 : size === 2 ? TYPES.uint16 : TYPES.int32;
    const words = size / word.size;
    const last = base.offset + first + behind(rows, -rowStep) + behind(columns, -step);
    if (last >= lengthOf(base.array)) throw lostMemory(base.argument);
    const from = (this.#words ??= viewOf(word.Array, base.array, 0, lengthOf(base.array) * words));
    const to = chunk.workspace.view(word);
    for (let column = 0; column < columns; column += PICKED_COLUMNS) {
      const count = Math.min(PICKED_COLUMNS, columns - column);
      for (let row = 0; row < rows; row++) {
        let out = chunk.address(at + row * columns + column) / word.size;
        let place = (base.offset + first + row * rowStep + column * step) * words;
        for (let i = 0; i < count; i++, place += step * words) {
          to[out++] = from[place];
          if (words === 2) to[out++] = from[place + 1];
        }
      }
    }
  }
}
