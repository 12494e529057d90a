import { readOptions, readSignal } from "../../core/arguments.js";
import { wrongKind } from "../../core/errors.js";
import { answer, CALLER } from "./scanning.js";
import { hasValues } from "../../input/chunk-types.js";
import {
  requireOneDimension,
  requireSameLength,
  toCompanion,
  toSource,
} from "../../input/to-source.js";
import { groupRows, keyAt } from "../../group/grouping.js";
import { readCall } from "./partition-calls.js";
import { codeKeys, toKeys } from "../../input/strings.js";
/** @import { Readers } from "./scanning.js" */
/** @import { Source } from "../../input/source.js" */
/** @import { PartitionChunks } from "../../partitions-types.js" */

const COLUMNS = ["values", "mask", "weights", "groups"];

/**
 * The mask, less the rows of weight 0.
 * @param {Source} weights
 * @param {Source | undefined} mask
 */
function maskOfWeighty({ reader, length }, mask) {
  const kept = new Uint8Array(length);
  for (let i = 0; i < length; i++) {
    if (!mask || mask.reader.at(i)) kept[i] = +(Number(reader.at(i) ?? NaN) !== 0);
  }
  return toSource(CALLER, "mask", kept);
}

/** @type {Readers["readRows"]} */
function readRows(name, chunk, call) {
  // Arrays and Arrow columns only inherit their `values`.
  const hasColumns = Object.hasOwn(Object(chunk), "values");
  const given = hasColumns ? readOptions(CALLER, chunk, COLUMNS, name) : { values: chunk };
  const values = toSource(CALLER, hasColumns ? `${name}.values` : name, given.values);
  let mask = toCompanion(values, `${name}.mask`, given.mask);
  const weights = toCompanion(values, `${name}.weights`, call.weightsOf(given));
  // A chunk with no values fits any kind of rows, so passes that read no weights get it too.
  if (weights && call.dropsWeightless && !hasValues(values)) mask = maskOfWeighty(weights, mask);
  if (!call.mostGroups || values.length === 0) return { values, mask, weights, keys: [] };
  if (given.groups === undefined) {
    throw wrongKind(CALLER, name, chunk, "{ values, groups } for quantileBy");
  }
  const source = requireOneDimension(toKeys(CALLER, `${name}.groups`, given.groups));
  const column = codeKeys(requireSameLength(source, values));
  const { codes, firstRows } = groupRows([source], { mask, weights });
  return { values, mask, weights, codes, keys: Array.from(firstRows, (row) => keyAt(column, row)) };
}

/**
 * Opens the chunks only once the request is known to be good.
 * @type {(request: unknown, open: () => unknown, signal?: AbortSignal) => Promise<string>}
 */
export const scanOpened = (request, open, signal) =>
  answer({ readCall, readRows }, request, open, signal);

/**
 * Reads one partition's chunks once, and gives the reply to a request. It keeps no state.
 * @example const reply = await scanPartition(request, [Float64Array.of(5, 1), [3, null]])
 * @param {string} request
 * @param {PartitionChunks} chunks
 * @param {{ signal?: AbortSignal }} [options]
 * @returns {Promise<string>}
 */
export async function scanPartition(request, chunks, options) {
  const { signal } = readOptions(CALLER, options, ["signal"]);
  if (typeof request !== "string") {
    throw wrongKind(CALLER, "request", request, "the string that scan was given");
  }
  return scanOpened(request, () => chunks, readSignal(CALLER, signal));
}
