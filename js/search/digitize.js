import { readChoice, readFlag, readOptions } from "../core/arguments.js";
import { MAX_INT32 } from "../core/limits.js";
import { TYPES } from "../core/dtype.js";
import { shapedLike } from "../core/results.js";
import { singleValue } from "../input/sought.js";
import { Source } from "../input/source.js";
import { readerThrough } from "../input/strided-reader.js";
import { perform, run } from "../core/run.js";
import { MISSING } from "../generated/interface.js";
import { requireOneDimension, toSource } from "../input/to-source.js";
import { checkMissing } from "../select/extent.js";
import { refuseOut, resultFor } from "../core/out.js";
import { checkOrder, probe, searchRows } from "./searching.js";
/** @import { Data, DigitizeOptions, SearchResult, Sought } from "../types.js" */

const CALLER = "digitize";
const OPTIONS = ["right", "missing", "out"];
const MISSING_CHOICES = ["skip", "throw", "mark"];

/**
 * The edges in rising order, and whether they were given the other way.
 * @param {unknown} data
 */
function readRisingEdges(data) {
  const edges = requireOneDimension(toSource(CALLER, "edges", data));
  const { length, reader, argument } = edges;
  if (length > MAX_INT32) {
    throw new RangeError(
      `${CALLER}: edges has ${length} entries, but the limit is ${MAX_INT32}; use searchSorted with int64`,
    );
  }
  if (!perform(checkOrder(edges, true))) return { sorted: edges, falling: false };
  const reversed = readerThrough(reader, { shape: [length], stride: [-1], offset: length - 1 });
  return { sorted: new Source(argument, reversed, length), falling: true };
}

/**
 * The bin of each value among rising or falling edges, as NumPy's digitize gives it.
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
  const { sorted, falling } = readRisingEdges(edges);
  const missing = readChoice(CALLER, "missing", given.missing, MISSING_CHOICES, "skip");
  if (missing === "throw") run(checkMissing({ values: source, missing: MISSING.throw }));
  const side = { left, flips: falling, marks: missing === "mark" };
  if (single !== undefined) {
    refuseOut(CALLER, given.out);
    return /** @type {any} */ (probe(sorted, 0, sorted.length, single, side));
  }
  const data = resultFor(CALLER, given.out, TYPES.int32, source.length, [source, sorted]);
  const output = { data, type: TYPES.int32 };
  if (source.length > 0) perform(searchRows({ sorted, values: source }, 1, side, output));
  return /** @type {any} */ (shapedLike(source, TYPES.int32, data));
}
