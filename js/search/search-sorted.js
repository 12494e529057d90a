import { readChoice, readFlag, readOptions, wantsInt64 } from "../core/arguments.js";
import { bisect } from "./bisect.js";
import { lengthOf, typedArrayName } from "../core/builtins.js";
import { shapeText } from "../core/errors.js";
import { MAX_INT32, needsInt64 } from "../core/limits.js";
import { indexType, shapedLike } from "../core/results.js";
import { run } from "../core/run.js";
import { reads } from "../core/tasks.js";
import { singleValue } from "../input/sought.js";
import { sizeOf } from "../input/source.js";
import { requireRows, toSource } from "../input/to-source.js";
import { refuseOut, resultFor } from "../core/out.js";
import { checkOrder, probe, searchRows } from "./searching.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Data, IndexType, SearchOptions, SearchResult, SideOptions, Sought } from "../types.js" */

const OPTIONS = ["outType", "checkSorted", "out"];
const OPTIONS_WITH_SIDE = ["side", ...OPTIONS];
const SIDES = ["left", "right"];

/** @typedef {"upperBound" | "lowerBound" | "searchSorted"} SearchName */

/**
 * How many rows of `sorted` the values pair with.
 * @param {Source} sorted
 * @param {readonly number[]} shape The values'.
 */
function pairedRows(sorted, shape) {
  if (sorted.shape.length === 1) return 1;
  const leading = sorted.shape.slice(0, -1);
  if (`${leading}` !== `${shape.slice(0, -1)}`) {
    throw new RangeError(
      `${sorted.argument.caller}: values has shape ${shapeText(shape)}, but sorted has shape ${shapeText(sorted.shape)}; all dimensions but the last must be equal`,
    );
  }
  return sizeOf(leading);
}

/**
 * @param {SearchName} caller
 * @param {unknown} sortedData
 * @param {unknown} sought
 * @param {unknown} options
 * @returns {Program<any>}
 */
export function* searchProgram(caller, sortedData, sought, options) {
  const given = readOptions(
    caller,
    options,
    caller === "searchSorted" ? OPTIONS_WITH_SIDE : OPTIONS,
  );
  const side = readChoice(
    caller,
    "side",
    given.side,
    SIDES,
    caller === "upperBound" ? "right" : "left",
  );
  const wide = wantsInt64(caller, "outType", given.outType);
  const checks = readFlag(caller, "checkSorted", given.checkSorted, false);
  const sorted = requireRows(toSource(caller, "sorted", sortedData));
  if (!wide && sorted.width > MAX_INT32)
    throw needsInt64(caller, "the length of sorted", "outType");
  const single = singleValue(sought);
  const values = single === undefined ? toSource(caller, "values", sought) : undefined;
  if (checks && values) yield reads({ values });
  if (checks) yield checkOrder(sorted, false);
  const rows = pairedRows(sorted, values?.shape ?? []);
  const left = side === "left";
  if (!values) {
    refuseOut(caller, given.out);
    const index = probe(sorted, 0, sorted.length, /** @type {number} */ (single), { left });
    return wide ? BigInt(index) : index;
  }
  const type = indexType(wide);
  const data = resultFor(caller, given.out, type, values.length, [sorted, values]);
  if (values.length > 0) yield searchRows({ sorted, values }, rows, { left }, { data, type });
  return shapedLike(values, type, data);
}

/** @type {(caller: SearchName, sorted: any, values: unknown, options: unknown) => any} */
function search(caller, sorted, values, options) {
  // One number is found sooner than a program could start.
  if (typeof values === "number" && options === undefined) {
    const width = Array.isArray(sorted)
      ? sorted.length
      : typedArrayName(sorted)
        ? lengthOf(sorted)
        : 0;
    const index = bisect(sorted, width, values, caller !== "upperBound");
    if (index >= 0) return index;
  }
  return run(searchProgram(caller, sorted, values, options));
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
