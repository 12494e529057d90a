import { readFlag, readMissing, readOptions } from "../core/arguments.js";
import { decodedType } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { MAX_SORTED } from "../core/limits.js";
import { readOut } from "../core/results.js";
import { FAULT } from "../generated/interface.js";
import { br_sort_rows } from "../generated/wasm.js";
import { requireRows, toSource } from "../input/to-source.js";
import { finishRow, runOnRows } from "./rows.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, Sorted, SortOptions } from "../types.js" */
/** @import { Destination } from "./rows.js" */

const CALLER = "sort";
const OPTIONS = ["descending", "missing", "out"];

/** @type {Operation<Destination & { descending: boolean, drops: boolean }>} */
const SORT = {
  start: ({ link, call }, { rows, spec }) =>
    link(br_sort_rows)(call, rows, spec.descending, spec.drops, spec.type.code),
  finish: finishRow,
  explain({ what, detail }, { values }) {
    if (what !== FAULT.null) return undefined;
    const skip = 'pass { missing: "skip" } to leave it out';
    const fix = values.shape.length > 1 ? "use argsort" : skip;
    return values.badElement(detail, `is null, which ${values.type.name} cannot hold; ${fix}`);
  },
};

/**
 * The values in order, with missing ones last. A tensor is sorted along its last dimension.
 * @example sort([3, null, -1]) // Float64Array [-1, 3, NaN]
 * @template {Data} Values
 * @param {Values} values
 * @param {SortOptions} [options]
 * @returns {Sorted<Values>}
 */
export function sort(values, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const descending = readFlag(CALLER, "descending", given.descending, false);
  const source = requireRows(toSource(CALLER, "values", values), MAX_SORTED);
  const missing = readMissing(CALLER, given.missing);
  const drops = given.missing === "skip" && source.shape.length === 1;
  const type = source.flat ? decodedType(source.type) : source.type;
  const out = readOut(CALLER, given.out, type, drops ? undefined : source.length, [source], source);
  return runOnRows(new Job(SORT, source, { type, out, descending, drops }, missing));
}
