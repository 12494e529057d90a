import { listLength, timeOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { describe, elementOf, refusal } from "../core/errors.js";
/** @import { Argument } from "../core/errors.js" */

const MAX_INT64 = 2n ** 63n - 1n;
const NOT_SINGLE = "a single value belongs there; arrays must be rectangular";
const NOT_NUMERIC = "elements must be numbers, bigints, booleans or Dates; convert it first";

/** @typedef {"number" | "bigint" | "boolean" | "Date"} Kind */

/**
 * @param {unknown} value
 * @returns {Kind | "missing" | "other"}
 */
export function kindOf(value) {
  if (typeof value === "number") return Number.isNaN(value) ? "missing" : "number";
  if (value === null || value === undefined) return "missing";
  if (typeof value === "bigint") return "bigint";
  if (typeof value === "boolean") return "boolean";
  const time = timeOf(value);
  if (time === undefined) return "other";
  return Number.isNaN(time) ? "missing" : "Date";
}

/** The rules for plain values. The first that is present sets the kind that all must have. */
export class ElementChecker {
  /**
   * @param {Argument} argument
   * @param {readonly number[]} shape
   */
  constructor(argument, shape) {
    this.argument = argument;
    this.shape = shape;
    /** @type {Kind} */
    this.kind = "number";
    /** The index of the first value that is present, or -1. */
    this.first = -1;
    this.anyNegative = false;
    this.anyPastInt64 = false;
  }

  /** Whether any number is known to need no check. */
  get ofNumbers() {
    return this.kind === "number" && this.first >= 0;
  }

  /** The type that holds every value so far. */
  get type() {
    if (this.kind === "bigint") return this.anyPastInt64 ? TYPES.uint64 : TYPES.int64;
    return this.kind === "boolean" ? TYPES.bool : TYPES.float64;
  }

  /**
   * @param {unknown} value
   * @param {number} index
   * @returns {number | bigint | null}
   */
  decode(value, index) {
    const time = this.kind === "Date" ? timeOf(value) : undefined;
    if (time !== undefined) return time;
    const kind = kindOf(value);
    if (kind === "missing") {
      const holdsNaN = this.kind === "number" || this.kind === "Date";
      return holdsNaN && value !== null && value !== undefined ? NaN : null;
    }
    if (this.first < 0 && kind !== "other") {
      this.kind = kind;
      this.first = index;
    }
    if (kind === this.kind)
      return typeof value === "bigint" ? value : (timeOf(value) ?? Number(value));
    if (listLength(value) !== undefined) throw this.#refusal(value, index, NOT_SINGLE);
    const mixed = `the first element is a ${this.kind}; convert them all to one kind`;
    throw this.#refusal(value, index, kind === "other" ? NOT_NUMERIC : mixed, TypeError);
  }

  /**
   * Every bigint must pass through here before `type` is asked for.
   * @param {bigint} value
   * @param {number} index
   */
  admit(value, index) {
    // Most are told apart by two comparisons, which make no new bigint.
    if (value >= 0n && value <= MAX_INT64) return;
    this.anyNegative ||= value < 0n;
    this.anyPastInt64 ||= BigInt.asIntN(64, value) !== value;
    if (this.anyPastInt64 && (this.anyNegative || BigInt.asUintN(64, value) !== value)) {
      throw this.#refusal(value, index, "bigints must all fit int64 or all fit uint64");
    }
  }

  /** @type {(value: unknown, index: number, rule: string, Class?: ErrorConstructor) => Error} */
  #refusal(value, index, rule, Class) {
    const element = elementOf(this.argument, this.shape, index);
    return refusal(element, `is ${describe(value)}, but ${rule}`, Class);
  }
}
