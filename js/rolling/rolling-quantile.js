import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { keepApart, resultFor, shapedLike, Tensor } from "../core/results.js";
import { FAULT } from "../generated/interface.js";
import { br_rolling_quantiles } from "../generated/wasm.js";
import { requireRows, toSource } from "../input/to-source.js";
import { readQuantiles } from "../select/quantile-arguments.js";
import { readWindow } from "./rolling-window.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Quantiles } from "../select/quantile-arguments.js" */
/** @import { Data, Fractions, PerValue, RollingOptions, RollingResult } from "../types.js" */
/** @import { Window } from "./rolling-window.js" */

const OPTIONS = ["window", "center", "by", "minCount", "method", "out"];

/** @type {Record<number, string>} */
const BAD_STAMPS = {
  [FAULT.missing_stamp]: "is missing, but every row needs a stamp; remove that row",
  [FAULT.falling_stamp]: "is below the stamp before it; sort the rows by their stamps",
  [FAULT.crowded_window]: "has over 2^24 rows in its window; pass a shorter window",
};

/** @type {Operation<{ quantiles: Quantiles, window: Window }>} */
const ROLLING_QUANTILES = {
  start(workspace, { values, spec: { quantiles, window } }) {
    const { q, method } = quantiles;
    const { before, after, minCount, span, widestGap } = window;
    const [roll, fractions] = [workspace.link(br_rolling_quantiles), workspace.copyDoubles(q)];
    const { call } = workspace;
    roll(call, values.width, fractions, q.length, method, before, after, minCount, span, widestGap);
  },
  explain: ({ what, role, detail }, job) =>
    what in BAD_STAMPS ? job.column(role).badElement(detail, BAD_STAMPS[what]) : undefined,
};

/** @type {(caller: string, values: unknown, q: unknown, options: unknown) => any} */
function roll(caller, data, q, options) {
  const given = readOptions(caller, options, OPTIONS);
  const values = requireRows(toSource(caller, "values", data));
  const quantiles = readQuantiles(caller, q, given.method);
  keepApart(caller, given.out, "q", q);
  const window = readWindow(values, given);
  const job = new Job(ROLLING_QUANTILES, values, { quantiles, window });
  job.second = window.stamps;
  const [type, blocks] = [TYPES.float64, quantiles.q.length];
  const answers = resultFor(caller, given.out, type, blocks * values.length, [values, job.second]);
  const result = quantiles.single
    ? shapedLike(values, type, answers)
    : new Tensor(type, answers, [blocks, ...values.shape]);
  return job.writes(result, { data: answers, type, blocks }).run();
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
