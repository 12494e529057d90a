import { TYPES } from "../core/dtype.js";
import { wrongKind } from "../core/errors.js";
import { newResult } from "../core/results.js";
import { ElementChecker } from "./element-checker.js";
import { packedColumn } from "./packed-column.js";
import { allValid, markNull } from "./source.js";
import { addString, sortCodes } from "./strings.js";
/** @import { Argument } from "../core/errors.js" */

/** @typedef {PropertyKey | ((row: any, index: number) => unknown) | undefined} Field */

const NO_ROOM = new Float64Array(0);

/**
 * Copies a field for as long as it is a number, and gives the index at which that ends. In a loop
 * of its own, V8 need not box each double.
 * @param {Float64Array} target
 * @param {number} at Where the first row's belongs.
 * @param {readonly any[]} rows
 * @param {string} field
 * @param {number} from
 */
function copyField(target, at, rows, field, from) {
  let i = from;
  for (; i < rows.length; i++) {
    const row = rows[i];
    if (typeof row !== "object" || row === null) break;
    const value = row[field];
    if (typeof value !== "number") break;
    target[at + i] = value;
  }
  return i;
}

/** Packs plain values as they come, so that none of them stays on the engine's heap. */
export class ColumnBuilder {
  length = 0;
  /** Eight bytes for each value, whatever its kind turns out to be. */
  doubles = NO_ROOM;
  /** @type {BigInt64Array | undefined} The same memory. */
  integers;
  /** @type {Uint8Array | undefined} */
  validity;
  /** @type {string[]} If the values are strings, `doubles` has their indices here. */
  #strings = [];
  #known = new Map();

  /** @param {Argument} argument */
  constructor(argument) {
    this.checker = new ElementChecker(argument, []);
  }

  /** @param {number} capacity */
  reserve(capacity) {
    const { doubles, validity } = this;
    const room = newResult(this.checker.argument.caller, TYPES.float64, capacity);
    this.doubles = /** @type {typeof doubles} */ (room);
    this.doubles.set(doubles);
    this.integers = undefined;
    if (validity) (this.validity = allValid(capacity)).set(validity);
  }

  /**
   * @param {readonly any[]} rows There must be room for them.
   * @param {Field} field
   */
  add(rows, field) {
    const { doubles, checker, length: start } = this;
    const [{ length }, strings, known] = [rows, this.#strings, this.#known];
    let ofNumbers = checker.ofNumbers;
    const named = typeof field === "string";
    for (let i = 0; i < length; i++) {
      if (named && ofNumbers && (i = copyField(doubles, start, rows, field, i)) === length) break;
      const row = rows[i];
      let value = row;
      if (typeof field === "function") value = field(row, start + i);
      else if (field !== undefined && typeof row === "object") value = row?.[field];
      else if (field !== undefined && row !== undefined) {
        throw wrongKind(checker.argument.caller, `rows[${start + i}]`, row, "a record");
      }
      if (ofNumbers && typeof value === "number") doubles[start + i] = value;
      else if (strings.length > 0 || (typeof value === "string" && checker.first < 0)) {
        if (strings.length === 0) doubles.fill(-1, 0, start + i);
        doubles[start + i] =
          known.get(value) ?? addString(checker.argument, strings, known, value, start + i);
      } else {
        this.#put(start + i, checker.decode(value, start + i));
        ofNumbers = checker.ofNumbers;
      }
    }
    this.length += length;
  }

  /**
   * @param {number} index
   * @param {number | bigint | null} value
   */
  #put(index, value) {
    if (typeof value === "bigint") {
      this.checker.admit(value, index);
      (this.integers ??= new BigInt64Array(this.doubles.buffer))[index] = value;
    } else this.doubles[index] = value ?? NaN;
    if (value === null) markNull((this.validity ??= allValid(this.doubles.length)), index);
  }

  finish() {
    const { length, checker, doubles } = this;
    if (this.#strings.length > 0) {
      const numbers = new Int32Array(doubles.subarray(0, length));
      const { codes, validity, labels } = sortCodes(checker.argument, this.#strings, numbers);
      return packedColumn("string", codes, validity, labels);
    }
    const { type } = checker;
    // A NaN that came before the kind was known has no place among integers.
    if (!type.floating) for (let i = 0; i < checker.first; i++) this.#put(i, null);
    const stored = /** @type {any} */ (type === TYPES.bool ? doubles : doubles.buffer);
    const all = type.floating ? doubles : new type.Array(stored);
    const data = all.length > length || length === 0 ? all.slice(0, length) : all;
    return packedColumn(type.name, data, this.validity?.slice(0, Math.ceil(length / 8)));
  }
}
