// What argsort, argsortBy and rank share: their columns, loaded into an ordering.
import { MAX_ORDERED } from "../core/limits.js";
import { loadWhole, requireWidth } from "../core/whole-rows.js";
import { asTicks } from "../input/float64-reader.js";
import { requireRows } from "../input/to-source.js";
import { codeKeys, toKeys } from "../input/strings.js";
/** @import { Source } from "../input/source.js" */
/** @import { Workspace } from "../core/workspace.js" */

/** @typedef {{ source: Source, descending: boolean }} OrderColumn */

/**
 * Numbers that are in the same order as the data: strings' codes, times' ticks, or the data itself.
 * Only `loadOrdering` can read them.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} data
 */
export function toOrdered(caller, name, data) {
  const source = toKeys(caller, name, data, MAX_ORDERED);
  return requireWidth(requireRows(asTicks(source)?.source ?? source), MAX_ORDERED);
}

/**
 * A br_ordering of elements [start, start + count).
 * @param {Workspace} workspace
 * @param {OrderColumn[]} columns
 * @param {number} start
 * @param {number} count
 * @param {Source} [mask]
 */
export function loadOrdering(workspace, columns, start, count, mask) {
  const { kernels, arena } = workspace;
  // Each column's keys, and what a narrow one is widened from; then the entries.
  let bytes = 8 + (mask?.type.size ?? 0);
  for (const { source } of columns) bytes += source.type.keySize + (source.type.size % 4);
  workspace.reserve(bytes * count);
  for (const { source } of columns) codeKeys(source);
  const ordering = kernels.br_new_ordering(arena, count, columns[0].source.width, columns.length);
  if (mask) {
    const { pointer, valid } = loadWhole(workspace, mask, start, count);
    kernels.br_mask_ordering(ordering, mask.type.code, pointer, valid);
  }
  for (const { source, descending } of columns) {
    const { pointer, valid } = loadWhole(workspace, source, start, count);
    kernels.br_order_by(ordering, source.type.code, pointer, valid, descending);
  }
  return ordering;
}
