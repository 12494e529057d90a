// What the C reports through br_fail, and its wording.
import { FAULT, MAX_BINS } from "../generated/interface.js";
import { valueAt } from "../input/element.js";
import { describe } from "./errors.js";
import { MAX_WORKING_BYTES, needsInt64, outOfMemory } from "./limits.js";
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
};

/** @type {Record<number, (detail: number) => string>} What follows the function's name. */
const BAD_DATA = {
  [FAULT.too_many_groups]: () =>
    "groups must be fewer than 2^24, but the keys make more; group by fewer or coarser keys",
  [FAULT.unrepeatable]: (hasFraction) =>
    `weights ${hasFraction ? "has fractions" : "sums to over 2^53"}, so values cannot be repeated that often; pass { method: "inverted_cdf" }`,
  [FAULT.changed]: () => "the data changed during the call; leave it as it is until the end",
};

/**
 * The error to throw for something that was caught while a job ran.
 * @type {(thrown: unknown, job: Job) => unknown}
 */
export function explain(thrown, job) {
  if (!(thrown instanceof Fault)) return thrown;
  const { what, role, detail } = thrown;
  const { caller } = job.values;
  const own = job.operation.explain?.(thrown, job);
  if (own) return own;
  if (what === FAULT.count_overflow) return needsInt64(caller, "a count of values", "dtype");
  if (what === FAULT.out_of_memory) {
    const refused = "the engine refused to grow its memory";
    return outOfMemory(caller, detail, detail > MAX_WORKING_BYTES ? "the limit is 2 GiB" : refused);
  }
  if (what in BAD_DATA) return new RangeError(`${caller}: ${BAD_DATA[what](detail)}`);
  if (!(what in BAD_ELEMENTS)) return thrown;
  const source = job.column(role);
  return source.badElement(detail, BAD_ELEMENTS[what](valueAt(source, detail - source.origin)));
}
