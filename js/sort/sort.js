import { readFlag, readOptions, refusesMissing } from "../core/arguments.js";
import { decodedType } from "../core/dtype.js";
import { MAX_SORTED } from "../core/limits.js";
import { shapedLike } from "../core/results.js";
import { run } from "../core/run.js";
import { loadWhole, overWholeRows, requireWidth } from "../core/whole-rows.js";
import { missingRule } from "../input/table.js";
import { requireRows, toSource } from "../input/to-source.js";
import { checkMissing } from "../select/extent.js";
import { readOut } from "../core/out.js";
/** @import { Data, Sorted, SortOptions } from "../types.js" */

const CALLER = "sort";
const OPTIONS = ["descending", "missing", "out"];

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
  const source = requireWidth(requireRows(toSource(CALLER, "values", values)), MAX_SORTED);
  const { type, flat, width } = source;
  const missing = missingRule(CALLER, given.missing);
  if (missing) run(checkMissing({ values: source, missing }));
  const drops = flat && !refusesMissing(CALLER, given.missing, "throw");
  const outType = flat ? decodedType(type) : type;
  const length = drops ? undefined : source.length;
  const out = readOut(CALLER, given.out, outType, length, [source], source);
  const sorted = overWholeRows(source, outType, out, (workspace, start, count) => {
    const chunk = loadWhole(workspace, source, start, count, (count * outType.size) / type.size);
    const at = drops || type.floating ? -1 : chunk.firstNull();
    if (at >= 0) {
      const fix = flat ? 'pass { missing: "skip" } to leave it out' : "use argsort";
      throw source.badElement(start + at, `is null, which ${type.name} cannot hold; ${fix}`);
    }
    return workspace.kernels.br_sort(
      workspace.arena,
      type.code,
      chunk.pointer,
      chunk.valid,
      count,
      width,
      descending,
      drops,
      outType.code,
    );
  });
  return /** @type {any} */ (shapedLike(source, type, sorted));
}
