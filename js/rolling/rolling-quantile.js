import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { shapedLike, Tensor } from "../core/results.js";
import { CHUNK, Chunk } from "../input/chunk.js";
import { requireRows, toSource } from "../input/to-source.js";
import { withWorkspace } from "../core/workspace.js";
import { keepApart, resultFor } from "../core/out.js";
import { readWanted } from "../select/quantile-arguments.js";
import { readWindow } from "./rolling-window.js";
/** @import { Source } from "../input/source.js" */
/** @import { Workspace } from "../core/workspace.js" */
/** @import { Wanted } from "../select/quantile-arguments.js" */
/** @import { Window } from "./rolling-window.js" */
/** @import { TypedArray, Data, Fractions, PerValue, RollingOptions, RollingResult } from "../types.js" */

const OPTIONS = ["window", "center", "by", "minCount", "method", "out"];

/**
 * Streams the values through the C, and copies out each run of answers as it becomes ready.
 * @param {Workspace} workspace
 * @param {TypedArray} result A block for each q.
 * @param {Source} values
 * @param {Wanted} wanted
 * @param {Window} window
 */
function rollInto(workspace, result, values, wanted, { before, after, minCount, by }) {
  const { kernels, arena } = workspace;
  const { type, reader, length, width } = values;
  const { q, method } = wanted;
  const capacity = Math.min(length, CHUNK);
  const chunk = new Chunk(workspace, type, capacity);
  const stamps = by ? new Chunk(workspace, by.source.type, capacity) : chunk;
  const rolling = kernels.br_begin_rolling(
    arena,
    type.code,
    length,
    width,
    before,
    after,
    minCount,
    method,
    q.length,
  );
  if (by) kernels.br_roll_by_stamps(rolling, stamps.type.code, by.span, by.widestGap);
  for (let start = 0, done = 0; start < length; start += capacity) {
    const count = Math.min(capacity, length - start);
    chunk.load(reader, start, count);
    if (by) stamps.load(by.source.reader, start, count);
    const ready = kernels.br_feed_rolling(
      rolling,
      chunk.pointer,
      chunk.valid,
      stamps.pointer,
      stamps.valid,
      count,
    );
    for (let i = 0; ready > 0 && i < q.length; i++) {
      const answers = kernels.br_rolling_answers(rolling, q[i]);
      workspace.copyInto(result, i * length + done, TYPES.float64, answers, ready);
    }
    done += ready;
  }
}

/**
 * @param {string} caller
 * @param {unknown} data
 * @param {unknown} q
 * @param {unknown} options
 * @returns {any}
 */
function roll(caller, data, q, options) {
  const given = readOptions(caller, options, OPTIONS);
  const values = requireRows(toSource(caller, "values", data));
  const wanted = readWanted(caller, q, given.method);
  keepApart(caller, given.out, "q", q);
  const window = readWindow(values, given);
  const second = window.by?.source;
  const length = wanted.q.length * values.length;
  const result = resultFor(caller, given.out, TYPES.float64, length, [values, second]);
  withWorkspace(caller, (workspace) => rollInto(workspace, result, values, wanted, window), {
    second,
  });
  if (wanted.single) return shapedLike(values, TYPES.float64, result);
  return new Tensor(TYPES.float64, result, [wanted.q.length, ...values.shape]);
}

/**
 * For each value, the exact quantiles of its window, skipping missing values.
 * @example rollingQuantile([7, 1, 4, 2], 1, { window: 2 }) // Float64Array [NaN, 7, 4, 4]
 * @template {Data} Input
 * @template {Fractions} Q
 * @param {Input} values
 * @param {Q} q From 0 to 1.
 * @param {RollingOptions} options
 * @returns {RollingResult<Input, Q>}
 */
export function rollingQuantile(values, q, options) {
  return roll("rollingQuantile", values, q, options);
}

/**
 * The rolling quantile at 0.5.
 * @example rollingMedian([7, 1, 4, 2], { window: 3 }) // Float64Array [NaN, NaN, 4, 2]
 * @template {Data} Input
 * @param {Input} values
 * @param {RollingOptions} options
 * @returns {PerValue<Input, Float64Array>}
 */
export function rollingMedian(values, options) {
  return roll("rollingMedian", values, 0.5, options);
}
