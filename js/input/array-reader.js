import { copyBooleans, copyNumbers, copyWithNulls } from "./copy-numbers.js";
import { ElementChecker } from "./element-checker.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Reader } from "./source.js" */
/** @import { ElementType } from "../core/dtype.js" */

export { kindOf } from "./element-checker.js";

/**
 * Plain arrays of one length, end to end. Elements are checked as they are read, so that a search
 * need not visit them all.
 */
export class ArrayReader {
  /** @type {ElementType | undefined} */
  #type;
  /** @type {boolean | undefined} */
  #gappy;

  /**
   * @param {Argument} argument
   * @param {readonly (readonly unknown[])[]} rows
   * @param {readonly number[]} shape
   * @param {number[]} [filled] The indices that are not holes, if those are few.
   */
  constructor(argument, rows, shape, filled) {
    this.filled = filled;
    this.rows = rows;
    this.width = shape[shape.length - 1];
    this.length = rows.length * this.width;
    /** @type {ElementChecker} */
    this.checker = new ElementChecker(argument, shape);
    for (let i = 0; this.blank && i < (filled ?? this).length; i++) this.at(filled ? filled[i] : i);
  }

  /** Whether every element is missing. */
  get blank() {
    return this.checker.first < 0;
  }

  get type() {
    return this.#type ?? this.#findType();
  }

  #findType() {
    const { checker, filled } = this;
    for (let i = 0; checker.kind === "bigint" && i < (filled ?? this).length; i++) {
      const index = filled ? filled[i] : i;
      const value = this.#element(index);
      if (typeof value === "bigint") checker.admit(value, index);
    }
    return (this.#type = checker.type);
  }

  /** @param {number} index */
  #element(index) {
    if (index < this.width) return this.rows[0][index];
    const row = Math.floor(index / this.width);
    return this.rows[row][index - row * this.width];
  }

  /** @param {number} index */
  at(index) {
    const value = this.#element(index);
    const { checker } = this;
    return typeof value === "number" && checker.ofNumbers ? value : checker.decode(value, index);
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { workspace, type } = chunk;
    const { kind } = this.checker;
    if (kind !== "number" && kind !== "boolean") return chunk.putEach(at, this, start, count);
    const copy = kind === "number" ? copyNumbers : copyBooleans;
    // Once copyNumbers has met an array with nulls, V8 boxes every double that it copies. Where an
    // array holds only unboxed numbers, these searches end at once.
    const row = this.rows[0];
    this.#gappy ??= kind === "number" && (row.indexOf(null) >= 0 || row.indexOf(undefined) >= 0);
    const first = chunk.address(at) / type.size;
    for (let done = 0; done < count;) {
      const target = workspace.view(type);
      let copied = this.#gappy
        ? 0
        : copy(target, first + done, this.rows, this.width, start + done, count - done);
      if (copied === 0 && kind === "number") {
        const rowIndex = Math.floor((start + done) / this.width);
        const column = start + done - rowIndex * this.width;
        const run = Math.min(count - done, this.width - column);
        copied = copyWithNulls(chunk, at + done, this.rows[rowIndex], column, run);
      }
      // An accessor may have called the library and made the memory grow.
      if (copied > 0 && target === workspace.view(type)) done += copied;
      else chunk.putEach(at + done, this, start + done++, 1);
    }
  }
}
