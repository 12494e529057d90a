import { readChoice, readFlag, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { Job } from "../core/job.js";
import { MAX_INT32 } from "../core/limits.js";
import { refuseOut, writingEach } from "../core/results.js";
import { MISSING } from "../generated/interface.js";
import { singleValue } from "../input/element.js";
import { readerThrough } from "../input/layout.js";
import { Source } from "../input/source.js";
import { requireOneDimension, toSource } from "../input/to-source.js";
import { EXTENT } from "../select/extent.js";
import { inTicks, orderCheckJob, searchJob } from "./searching.js";
/** @import { Data, DigitizeOptions, SearchResult, Sought } from "../types.js" */

const CALLER = "digitize";
const OPTIONS = ["right", "missing", "out"];
const MISSING_CHOICES = ["skip", "throw", "mark"];

/** @param {Source} edges */
function reversed(edges) {
  const { type, length } = edges;
  const layout = { shape: [length], stride: [-1], offset: length - 1 };
  return new Source(edges, type, readerThrough(edges, layout), length);
}

/**
 * The bin of each value among rising or falling edges, or -1 if it is missing.
 * @example digitize([0.2, 6.4, 3], [0, 1, 2.5, 4]) // Int32Array [1, 4, 3]
 * @template {Sought} Values
 * @param {Values} values
 * @param {Data} edges
 * @param {DigitizeOptions} [options]
 * @returns {SearchResult<Values, "int32">}
 */
export function digitize(values, edges, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const left = readFlag(CALLER, "right", given.right, false);
  const single = singleValue(values);
  const source = toSource(CALLER, "values", single === undefined ? values : [single]);
  const bounds = requireOneDimension(toSource(CALLER, "edges", edges));
  if (bounds.length > MAX_INT32) {
    const cause = `has ${bounds.length} entries, but the limit is ${MAX_INT32}`;
    throw refusal(bounds, `${cause}; use searchSorted with int64`);
  }
  const { sorted, values: sought, ticks } = inTicks(bounds, source);
  const flips = orderCheckJob(sorted, true).run();
  const search = { left, digitizes: true, flips, ticks };
  const job = searchJob(flips ? reversed(sorted) : sorted, sought, 1, search);
  const missing = readChoice(CALLER, "missing", given.missing, MISSING_CHOICES, "skip");
  if (missing === "throw") job.check = new Job(EXTENT, source, undefined, MISSING.throw);
  if (single !== undefined) refuseOut(CALLER, given.out);
  const result = writingEach(job, TYPES.int32, given.out).run();
  return single === undefined ? result : result[0];
}
