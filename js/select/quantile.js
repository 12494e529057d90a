import { readInteger, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { Job } from "../core/job.js";
import { newResult, Tensor } from "../core/results.js";
import { MAX_CHANNELS } from "../generated/interface.js";
import { br_quantiles } from "../generated/wasm.js";
import { withAxisLast } from "../input/layout.js";
import { sizeOf } from "../input/source.js";
import { requireRows, toSource } from "../input/to-source.js";
import { EXTENT } from "./extent.js";
import { readQuantiles } from "./quantile-arguments.js";
/** @import { Operation } from "../core/job.js" */
/** @import { AxisResult, Data, Fractions, QuantileOptions } from "../types.js" */
/** @import { Quantiles } from "./quantile-arguments.js" */

const OPTIONS = ["method", "axis", "weights", "mask", "missing"];

/**
 * With `groupCount` the job has groups. With `channels`, the values interleave so many rows, whose
 * results have this `shape`.
 * @type {Operation<Quantiles & { groupCount?: number, channels?: number, shape?: number[] }>}
 */
export const QUANTILES = {
  start(workspace, { rows, spec: { q, method, groupCount = 0, channels = 1 } }) {
    const [select, fractions] = [workspace.link(br_quantiles), workspace.copyDoubles(q)];
    return select(workspace.call, rows, fractions, q.length, method, groupCount, channels);
  },
  finish(workspace, results, { spec }) {
    if (spec.shape) return new Tensor(TYPES.float64, workspace.copyArray(results), spec.shape);
    if (!spec.single || spec.groupCount) return workspace.copyArray(results);
    return workspace.doubles[workspace.dataOf(results) >>> 3];
  },
};

/**
 * With no q there is nothing to select, but bad rows are refused all the same.
 * @param {Job<Quantiles>} job
 */
export const unlessEmpty = (job) =>
  job.spec.q.length > 0 ? job : job.with({ operation: EXTENT, result: new Float64Array(0) });

/** @type {(job: Job<Quantiles>, axis: number) => Job} */
function alongAxis(job, axis) {
  const { values, mask, weights, missing, spec } = job;
  const { caller, type, shape } = values;
  if (weights && weights.shape.length > 1 && `${weights.shape}` !== `${shape}`) {
    const rule = `with an axis it must have that of values, [${shape}]`;
    throw refusal(weights, `has the shape [${weights.shape}], but ${rule}`);
  }
  const others = shape.filter((_, i) => i !== axis);
  const [rows, blocks] = [sizeOf(others), spec.q.length];
  const resultShape = spec.single ? others : [blocks, ...others];
  const isLast = sizeOf(shape.slice(axis + 1)) === 1;
  // The channels of an image are counted where they lie, in one pass.
  const isImage = type.size <= 2 && !type.floating && ArrayBuffer.isView(values.reader);
  const interleaves = rows > 1 && rows <= MAX_CHANNELS && sizeOf(shape.slice(0, axis)) === 1;
  const isLong = shape[axis] >= 2 * 256 ** type.size;
  if (isImage && interleaves && isLong && blocks && !mask && !weights) {
    return job.with({ spec: { ...spec, channels: rows, shape: resultShape } });
  }
  const data = newResult(caller, TYPES.float64, rows * blocks);
  const result = new Tensor(TYPES.float64, data, resultShape);
  if (values.length === 0) /** @type {Float64Array} */ (data).fill(NaN);
  if (values.length * blocks === 0) return job.with({ operation: EXTENT, result });
  if (!isLast) {
    // Before the axis moves, so that an error names an element by its own place.
    if (missing || weights) job.check = job.with({ operation: EXTENT });
    job.values = withAxisLast(values, shape, axis);
    job.mask = mask && withAxisLast(mask, shape, axis);
    job.weights = weights && withAxisLast(weights, shape, axis);
  }
  job.rows = rows;
  return job.writes(result, { data, type: TYPES.float64, blocks });
}

/** @type {(caller: string, values: unknown, q: unknown, options: unknown) => Job} */
export function quantileJob(caller, values, q, options) {
  const given = readOptions(caller, options, OPTIONS);
  const source = toSource(caller, "values", values);
  const job = new Job(QUANTILES, source, readQuantiles(caller, q, given.method));
  if (given.axis === undefined) return unlessEmpty(job.filter(given));
  const rank = requireRows(source).shape.length;
  const axis = readInteger(caller, "axis", given.axis, -rank, rank - 1);
  return alongAxis(job.filter(given), (axis + rank) % rank);
}

/**
 * Exact quantiles, skipping missing values.
 * @example quantile([40, 10, 30, 20], [0.5, 1]) // Float64Array [25, 40]
 * @template {Fractions} Q
 * @template {number | undefined} [Axis=undefined]
 * @template {Data} [Values=Data]
 * @param {Values} values
 * @param {Q} q From 0 to 1.
 * @param {QuantileOptions<Axis>} [options]
 * @returns {AxisResult<Q, Axis, Values>}
 */
export function quantile(values, q, options) {
  return quantileJob("quantile", values, q, options).run();
}

/**
 * The quantile at 0.5.
 * @example median([null, 50, 60]) // 55
 * @template {number | undefined} [Axis=undefined]
 * @template {Data} [Values=Data]
 * @param {Values} values
 * @param {QuantileOptions<Axis>} [options]
 * @returns {AxisResult<number, Axis, Values>}
 */
export function median(values, options) {
  return quantileJob("median", values, 0.5, options).run();
}
