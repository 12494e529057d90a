import { ElementChecker } from "./element-checker.js";
/** @import { Argument } from "../core/errors.js" */

/**
 * The reader of plain arrays of one length, end to end. Elements are checked as they are read, so
 * that a search need not visit them all.
 */
export class PlainArray {
  /** @type {"array"} */
  kind = "array";
  /** @type {boolean | undefined} Whether it has nulls, once a copy has looked. */
  hasNulls;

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
    this.checker = new ElementChecker(argument, shape);
    for (let i = 0; this.checker.first < 0 && i < (filled ?? this).length; i++) {
      this.at(filled ? filled[i] : i);
    }
  }

  /** Only a visit to every bigint tells int64 from uint64. */
  typeOfBigints() {
    const { checker, filled } = this;
    for (let i = 0; i < (filled ?? this).length; i++) {
      const index = filled ? filled[i] : i;
      const value = this.#element(index);
      if (typeof value === "bigint") checker.admit(value, index);
    }
    return checker.type;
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
}
