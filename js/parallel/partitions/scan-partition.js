import { readOptions, readSignal } from "../../core/arguments.js";
import { wrongKind } from "../../core/errors.js";
import { groupValues } from "../../group/grouping.js";
import { valueAt } from "../../input/element.js";
import { toCompanion, toSource } from "../../input/to-source.js";
import { hasValues } from "../chunk-types.js";
import { eachChunk } from "../each-chunk.js";
import { pause } from "../waiting.js";
import { explainMessage, seal, unseal } from "./messages.js";
import { Scanning } from "./scanning.js";
/** @import { Source } from "../../input/source.js" */
/** @import { PartitionChunks } from "../../partitions-types.js" */
/** @import { Method } from "./protocol.js" */
/** @import { Rows } from "./scanning.js" */

export const CALLER = "scanPartition";
const COLUMNS = ["values", "mask", "weights", "groups"];

/**
 * The mask, less the rows of weight 0.
 * @param {Source} weights
 * @param {Source | undefined} mask
 */
function maskOfWeighty(weights, mask) {
  const kept = new Uint8Array(weights.length);
  for (let i = 0; i < kept.length; i++) {
    if (!mask || valueAt(mask, i)) kept[i] = +(Number(valueAt(weights, i) ?? NaN) !== 0);
  }
  return toSource(CALLER, "mask", kept);
}

/** @type {(name: string, chunk: unknown, method: Method) => Rows} */
function readRows(name, chunk, method) {
  // Arrays and Arrow columns only inherit their `values`.
  const hasColumns = Object.hasOwn(Object(chunk), "values");
  const given = hasColumns ? readOptions(CALLER, chunk, COLUMNS, name) : { values: chunk };
  const values = toSource(CALLER, hasColumns ? `${name}.values` : name, given.values);
  let mask = toCompanion(values, `${name}.mask`, given.mask);
  const weights = toCompanion(values, `${name}.weights`, method.weightsOf(given));
  // A chunk with no values fits any kind of rows, so passes that read no weights get it too.
  if (weights && method.dropsWeightless && !hasValues(values)) mask = maskOfWeighty(weights, mask);
  if (!method.maxGroups || values.length === 0) return { values, mask, weights, keys: [] };
  if (given.groups === undefined) {
    throw wrongKind(CALLER, name, chunk, "{ values, groups } for quantileBy");
  }
  const { codes, keys } = groupValues(values, `${name}.groups`, given.groups, { mask, weights });
  return { values, mask, weights, codes, keys: keys[0] };
}

/**
 * Opens the chunks only once the request is known to be good.
 * @type {(request: unknown, open: () => unknown, signal?: AbortSignal) => Promise<string>}
 */
export async function scanOpened(request, open, signal) {
  let scanning;
  try {
    const own = (scanning = new Scanning(CALLER, unseal("request", request)));
    let index = 0;
    await eachChunk({ caller: CALLER, name: "chunks" }, open, signal, (chunk) => {
      const name = `chunks[${index++}]`;
      const rows = readRows(name, chunk, own.method);
      return rows.values.length > 0 ? own.add(name, rows, signal) : pause();
    });
    return seal("reply", own.reply());
  } catch (thrown) {
    throw explainMessage(thrown, CALLER, "request");
  } finally {
    scanning?.close();
  }
}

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
