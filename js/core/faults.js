// What the C reports through br_fail, and its wording.
import { valueAt } from "../input/element.js";
import { describe } from "./errors.js";
import { MAX_BINS, MAX_WORKING_BYTES, needsInt64, outOfMemory } from "./limits.js";
import { FAULT } from "../generated/interface.js";
import { columnOf } from "./job.js";
/** @import { Job } from "./job.js" */

/** Unwinds the C. */
export class Fault {
  /**
   * @param {number} what
   * @param {number} role
   * @param {number} detail
   */
  constructor(what, role, detail) {
    this.what = what;
    this.role = role;
    this.detail = detail;
  }
}

const SKIP = 'remove it, or pass { missing: "skip" }';
export const HAS_NO_PLACE = "is null or missing, and has no place in the order; remove it";

/** @type {Record<number, (value: unknown) => string>} What follows an element's name. */
const BAD_ELEMENTS = {
  [FAULT.missing_null]: () => `is missing (null); ${SKIP}`,
  [FAULT.missing_nan]: () => `is missing (NaN); ${SKIP}`,
  [FAULT.null]: () => HAS_NO_PLACE,
  [FAULT.infinite_weight]: () => "is infinite, but weights must be finite",
  [FAULT.negative_weight]: (value) => `is ${describe(value)}, but weights must not be negative`,
  [FAULT.uncountable]: (value) =>
    `is ${describe(value)}, but values must be whole numbers from 0 to ${MAX_BINS - 1}; use histogram for others`,
  [FAULT.falls]: () => "is below the entry before it; sort each row, with NaN last",
  [FAULT.turns]: () => "is out of order; edges must only rise or only fall",
  [FAULT.missing_stamp]: () => "is missing, but every row needs a stamp; remove that row",
  [FAULT.falling_stamp]: () => "is below the stamp before it; sort the rows by their stamps",
  [FAULT.crowded_window]: () => "has over 2^24 rows in its window; pass a shorter window",
};

/** @type {Record<number, (caller: string, detail: number) => Error>} */
const OTHERS = {
  [FAULT.out_of_memory]: (caller, bytes) =>
    // The heap's own needs count towards the limit too.
    bytes > MAX_WORKING_BYTES - 2 ** 26
      ? outOfMemory(caller, bytes, "the limit is 2 GiB")
      : outOfMemory(caller, bytes, "the engine refused to grow its memory"),
  [FAULT.count_overflow]: (caller) => needsInt64(caller, "a count of values", "dtype"),
  [FAULT.too_many_groups]: (caller) =>
    new RangeError(
      `${caller}: groups must be fewer than 2^24, but the keys make more; group by fewer or coarser keys`,
    ),
  [FAULT.unrepeatable]: (caller, hasFraction) =>
    new RangeError(
      `${caller}: weights ${hasFraction ? "has fractions" : "sums to over 2^53"}, so values cannot be repeated that often; pass { method: "inverted_cdf" }`,
    ),
  [FAULT.changed]: (caller) =>
    new RangeError(`${caller}: the data changed during the call; leave it as it is until the end`),
};

/**
 * The error to throw for something that was caught while a job ran.
 * @type {(thrown: unknown, job: Job) => unknown}
 */
export function explain(thrown, job) {
  if (!(thrown instanceof Fault)) return thrown;
  const { what, role, detail } = thrown;
  const own = job.operation.explain?.(thrown, job) ?? OTHERS[what]?.(job.values.caller, detail);
  if (own || !(what in BAD_ELEMENTS)) return own ?? thrown;
  const source = columnOf(job, role);
  return source.badElement(detail, BAD_ELEMENTS[what](valueAt(source, detail - source.origin)));
}
