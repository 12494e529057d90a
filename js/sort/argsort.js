import { readFlag, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { wrongKind, wrongValue } from "../core/errors.js";
import { MAX_ORDER_COLUMNS } from "../core/limits.js";
import { shapedLike } from "../core/results.js";
import { overWholeRows } from "../core/whole-rows.js";
import { requireOneDimension, requireSameLength, toCompanion } from "../input/to-source.js";
import { loadOrdering, toOrdered } from "./ordering.js";
import { readOut } from "../core/out.js";
/** @import { ArgsortByOptions, ArgsortOptions, Keys, PerKey } from "../types.js" */
/** @import { OrderColumn } from "./ordering.js" */

const OPTIONS = ["descending", "mask", "out"];
const BY_OPTIONS = ["descending", "mask"];

/**
 * @param {OrderColumn[]} columns
 * @param {Record<string, unknown>} options
 */
function orderOf(columns, options) {
  const first = columns[0].source;
  const mask = toCompanion(first, "mask", options.mask);
  const length = mask ? undefined : first.length;
  const out = readOut(first.argument.caller, options.out, TYPES.int32, length, [first, mask]);
  return overWholeRows(first, TYPES.int32, out, (workspace, start, count) =>
    workspace.kernels.br_argsort(loadOrdering(workspace, columns, start, count, mask)),
  );
}

/**
 * The indices that put the values in order. Equal values keep their order; missing ones come last.
 * @example argsort([30, null, 10]) // Int32Array [2, 0, 1]
 * @template {Keys} Values
 * @param {Values} values
 * @param {ArgsortOptions} [options]
 * @returns {PerKey<Values, Int32Array>}
 */
export function argsort(values, options) {
  const given = readOptions("argsort", options, OPTIONS);
  const descending = readFlag("argsort", "descending", given.descending, false);
  const source = toOrdered("argsort", "values", values);
  if (given.mask !== undefined && !source.flat) {
    throw new TypeError("argsort: values is a tensor, but mask needs flat data");
  }
  const order = orderOf([{ source, descending }], given);
  return /** @type {any} */ (shapedLike(source, TYPES.int32, order));
}

/**
 * @param {unknown} descending
 * @param {number} count Of columns.
 */
function readDirections(descending, count) {
  if (!Array.isArray(descending)) {
    return new Array(count).fill(readFlag("argsortBy", "descending", descending, false));
  }
  if (descending.length !== count) {
    const needed = `a boolean, or one for each of the ${count} columns`;
    throw wrongValue("argsortBy", "descending", descending, needed);
  }
  return Array.from(descending, (each, i) =>
    readFlag("argsortBy", `descending[${i}]`, each, false),
  );
}

/**
 * The indices that put a table's rows in order: by the first column, then by the next, and so on.
 * @example argsortBy([["b", "a", "b"], [2, 9, 1]]) // Int32Array [1, 2, 0]
 * @param {readonly Keys[]} columns
 * @param {ArgsortByOptions} [options]
 * @returns {Int32Array}
 */
export function argsortBy(columns, options) {
  const given = readOptions("argsortBy", options, BY_OPTIONS);
  const needed = `an array of 1 to ${MAX_ORDER_COLUMNS} columns`;
  if (!Array.isArray(columns)) throw wrongKind("argsortBy", "columns", columns, needed);
  if (columns.length < 1 || columns.length > MAX_ORDER_COLUMNS) {
    throw wrongValue("argsortBy", "columns", columns, needed);
  }
  const ordered = readDirections(given.descending, columns.length).map((descending, i) => ({
    source: requireOneDimension(toOrdered("argsortBy", `columns[${i}]`, columns[i])),
    descending,
  }));
  for (const { source } of ordered) requireSameLength(source, ordered[0].source);
  return /** @type {Int32Array} */ (orderOf(ordered, given));
}
