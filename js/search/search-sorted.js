import { readChoice, readFlag, readOptions } from "../core/arguments.js";
import { listLength } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { shapeText } from "../core/errors.js";
import { Job } from "../core/job.js";
import { MAX_INT32, needsInt64 } from "../core/limits.js";
import { readIndexType, refuseOut, writingEach } from "../core/results.js";
import { singleValue } from "../input/element.js";
import { sizeOf } from "../input/source.js";
import { requireRows, toSource } from "../input/to-source.js";
import { bisect } from "./bisect.js";
import { inTicks, orderCheckJob, searchJob, searchRow } from "./searching.js";
/** @import { Source } from "../input/source.js" */
/** @import { Data, IndexType, SearchOptions, SearchResult, SideOptions, Sought } from "../types.js" */

const OPTIONS = ["outType", "checkSorted", "out"];
const WITH_SIDE = ["side", ...OPTIONS];
const SIDES = ["left", "right"];

/** @typedef {"upperBound" | "lowerBound" | "searchSorted"} SearchName */

/**
 * How many rows of `sorted` the values pair with.
 * @param {Source} sorted
 * @param {readonly number[]} shape The values'.
 */
function pairedRows(sorted, shape) {
  if (sorted.flat || sorted.shape.length === 1) return 1;
  const leading = sorted.shape.slice(0, -1);
  if (`${leading}` === `${shape.slice(0, -1)}`) return sizeOf(leading);
  const cause = `values has shape ${shapeText(shape)}, but sorted has shape ${shapeText(sorted.shape)}`;
  throw new RangeError(`${sorted.caller}: ${cause}; all dimensions but the last must be equal`);
}

/**
 * A job, or the index itself for a single value that needs none.
 * @type {(caller: SearchName, sorted: unknown, values: unknown, options: unknown) => Job | number | bigint}
 */
export function readSearch(caller, sortedData, sought, options) {
  const given = readOptions(caller, options, caller === "searchSorted" ? WITH_SIDE : OPTIONS);
  const usual = caller === "upperBound" ? "right" : "left";
  const left = readChoice(caller, "side", given.side, SIDES, usual) === "left";
  const type = readIndexType(caller, "outType", given.outType);
  const wide = type === TYPES.int64;
  const checks = readFlag(caller, "checkSorted", given.checkSorted, false);
  const rows = requireRows(toSource(caller, "sorted", sortedData));
  if (!wide && rows.width > MAX_INT32) throw needsInt64(caller, "the length of sorted", "outType");
  const single = singleValue(sought);
  if (single !== undefined) {
    pairedRows(rows, []);
    refuseOut(caller, given.out);
    const index = searchRow(rows, single, { left });
    const result = wide ? BigInt(index) : index;
    return checks ? orderCheckJob(rows, false).with({ result }) : result;
  }
  const { sorted, values, ticks } = inTicks(rows, toSource(caller, "values", sought));
  const job = searchJob(sorted, values, pairedRows(sorted, values.shape), { left, ticks });
  if (checks) job.check = orderCheckJob(sorted, false);
  return writingEach(job, type, given.out);
}

/** @type {(caller: SearchName, sorted: any, values: unknown, options: unknown) => any} */
function search(caller, sorted, values, options) {
  // One number is found sooner than the arguments could be read.
  if (typeof values === "number" && options === undefined) {
    const index = bisect(sorted, listLength(sorted) ?? 0, values, caller !== "upperBound");
    if (index >= 0) return index;
  }
  const job = readSearch(caller, sorted, values, options);
  return job instanceof Job ? job.run() : job;
}

/**
 * For each value, how many entries of its sorted row are at or below it.
 * @example upperBound([1, 2, 2, 3], [2, 0]) // Int32Array [3, 0]
 * @template {Sought} Values
 * @template {IndexType} [Out="int32"]
 * @param {Data} sorted
 * @param {Values} values
 * @param {SearchOptions<Out>} [options]
 * @returns {SearchResult<Values, Out>}
 */
export function upperBound(sorted, values, options) {
  return search("upperBound", sorted, values, options);
}

/**
 * For each value, how many entries of its sorted row are below it.
 * @example lowerBound([1, 2, 2, 3], 2) // 1
 * @template {Sought} Values
 * @template {IndexType} [Out="int32"]
 * @param {Data} sorted
 * @param {Values} values
 * @param {SearchOptions<Out>} [options]
 * @returns {SearchResult<Values, Out>}
 */
export function lowerBound(sorted, values, options) {
  return search("lowerBound", sorted, values, options);
}

/**
 * `lowerBound`, or `upperBound` with `side: "right"`.
 * @example searchSorted([1, 2, 2, 3], 2, { side: "right" }) // 3
 * @template {Sought} Values
 * @template {IndexType} [Out="int32"]
 * @param {Data} sorted
 * @param {Values} values
 * @param {SideOptions<Out>} [options]
 * @returns {SearchResult<Values, Out>}
 */
export function searchSorted(sorted, values, options) {
  return search("searchSorted", sorted, values, options);
}
