import { TYPES } from "../core/dtype.js";
/** @import { Workspace } from "../core/workspace.js" */

/**
 * What a range's bigint ends have beyond their nearest doubles, as a br_range lists it.
 * @type {(workspace: Workspace, range: readonly (number | bigint)[]) => number}
 */
export function restsOf(workspace, range) {
  if (typeof range[0] === "number" && typeof range[1] === "number") return 0;
  const terms = [];
  let rests = range.map((end) => (typeof end === "bigint" ? end : 0n));
  do {
    rests = rests.map((rest) => rest - BigInt(Number(rest)));
    terms.push(...rests.map(Number));
  } while (rests.some(Boolean));
  return terms.length > 2 ? workspace.copyIn(TYPES.float64, terms) : 0;
}
