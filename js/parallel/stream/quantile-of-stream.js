import { readOptions, readSignal } from "../../core/arguments.js";
import { wrongKind, wrongNumber } from "../../core/errors.js";
import { runOnStream } from "./streaming.js";
import { run } from "../../core/run.js";
import { reduce } from "../../core/tasks.js";
import { missingRule } from "../../input/table.js";
import { checkMissing } from "../../select/extent.js";
import { asAsked, readWanted } from "../../select/quantile-arguments.js";
import { selectFromRows, SELECTION } from "../../select/selecting.js";
/** @import { Stream } from "./streaming.js" */
/** @import { Fractions, OpenChunks, QuantileResult, StreamOptions } from "../../types.js" */

const CALLER = "quantileOfStream";
const OPTIONS = ["method", "missing", "maxBytes", "signal", "onProgress"];

/**
 * @param {unknown} open
 * @param {unknown} q
 * @param {unknown} options
 */
function readCall(open, q, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { maxBytes = 64 * 2 ** 20, onProgress } = given;
  if (typeof open !== "function")
    throw wrongKind(CALLER, "open", open, "a function that returns the chunks afresh");
  if (typeof maxBytes !== "number" || !(maxBytes >= 0)) {
    throw wrongNumber(CALLER, "maxBytes", maxBytes, "a number of bytes, 0 or more");
  }
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw wrongKind(CALLER, "onProgress", onProgress, "a function");
  }
  const wanted = readWanted(CALLER, q, given.method);
  const missing = missingRule(CALLER, given.missing);
  const signal = readSignal(CALLER, given.signal);
  /** @type {Stream["check"]} */
  const check = (values) => run(checkMissing({ values, missing }));
  const stream = /** @type {Stream} */ ({
    caller: CALLER,
    open,
    maxBytes,
    check,
    signal,
    onProgress,
  });
  return { wanted, stream };
}

/**
 * The exact quantiles of data that is too large to hold, in a few passes over it.
 * @example await quantileOfStream(() => [Float64Array.of(5), Float64Array.of(1, 3)], 0.5) // 3
 * @template {Fractions} Q
 * @param {OpenChunks} open Called once for each pass.
 * @param {Q} q
 * @param {StreamOptions} [options]
 * @returns {Promise<QuantileResult<Q>>}
 */
export async function quantileOfStream(open, q, options) {
  const { wanted, stream } = readCall(open, q, options);
  const results = await runOnStream(stream, function* (table) {
    const { length, type } = table.values;
    if (length < Infinity) return yield* selectFromRows(table, 1, wanted);
    // Selecting among kept keys takes as much again, and the first chunks may not be collected yet.
    const mostKept = Math.min(stream.maxBytes / 4, 2 ** 28) / type.keySize;
    return yield reduce(SELECTION, table, { goal: wanted, mostKept });
  });
  return asAsked(wanted, results);
}
