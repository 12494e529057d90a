import { readFlag, readInteger, readOptions } from "../core/arguments.js";
import { decodedType, TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { MAX_INT32 } from "../core/limits.js";
import { newResult, Tensor } from "../core/results.js";
import { run } from "../core/run.js";
import { MISSING } from "../generated/interface.js";
import { br_top_k } from "../generated/wasm.js";
import { sizeOf } from "../input/source.js";
import { asTicks, inMilliseconds } from "../input/ticks.js";
import { requireRows, toSource } from "../input/to-source.js";
import { EXTENT } from "./extent.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Operation } from "../core/job.js" */
/** @import { TimeUnit } from "../input/reader.js" */
/** @import { Data, TopK, TopKOptions, TypedArray } from "../types.js" */

const CALLER = "topK";
const OPTIONS = ["largest", "mask", "missing"];

/** @type {(type: ElementType, best: TypedArray, indices: TypedArray, shape: number[]) => object} */
const tensorsOf = (type, best, indices, shape) => ({
  values: new Tensor(type, best, shape),
  indices: new Tensor(TYPES.int32, indices, shape),
});

/** @type {Operation<{ k: number, largest: boolean, flat: boolean, skips: boolean, unit?: TimeUnit }>} */
export const TOP_K = {
  start({ link, call }, { values: { type }, rows, spec: { k, largest, flat, skips } }) {
    return link(br_top_k)(call, rows, k, largest, !skips, (flat ? decodedType(type) : type).code);
  },
  finish(workspace, results, { values: { type, flat }, spec: { unit } }) {
    const best = workspace.copyArray(results, 0, flat ? decodedType(type) : type);
    const indices = workspace.copyArray(results, 1, TYPES.int32);
    if (!flat) return tensorsOf(type, best, indices, [indices.length]);
    return { values: unit ? inMilliseconds(best, unit) : best, indices };
  },
};

/** @type {(values: unknown, k: unknown, options: unknown) => Job} */
export function topKJob(values, count, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const largest = readFlag(CALLER, "largest", given.largest, true);
  const source = requireRows(toSource(CALLER, "values", values));
  const { type, width, flat } = source;
  const skips = flat || given.mask !== undefined;
  const most = skips ? Number.MAX_SAFE_INTEGER : width;
  const k = Math.min(width, readInteger(CALLER, "k", count, 0, most));
  if (width - 1 > MAX_INT32) {
    throw new RangeError(
      `${CALLER}: values has rows of ${width}, but int32 indices end at ${MAX_INT32} and topK has no int64 form; pass it in parts`,
    );
  }
  if (skips && source.shape.length > 1) {
    throw new TypeError(`${CALLER}: values is a tensor of several rows, but mask needs flat data`);
  }
  const ticks = asTicks(source);
  const spec = { k, largest, flat, skips, unit: ticks?.unit };
  const job = new Job(k > 0 ? TOP_K : EXTENT, ticks?.source ?? source, spec).filter(given);
  if (skips && k > 0) return job;
  if (flat) {
    job.result = { values: newResult(CALLER, decodedType(type), 0), indices: new Int32Array(0) };
    return job;
  }
  const shape = [...source.shape.slice(0, -1), k];
  const outputs = [type, TYPES.int32].map((type) => ({
    data: newResult(CALLER, type, sizeOf(shape)),
    type,
  }));
  job.result = tensorsOf(type, outputs[0].data, outputs[1].data, shape);
  if (k === 0) return job;
  // Among floats, a null counts as NaN and keeps its place.
  job.missing ||= type.floating ? MISSING.skip : MISSING.throw_null;
  job.rows = source.length / width;
  return job.writes(job.result, ...outputs);
}

/**
 * The k largest (or smallest) values and their indices, best first; ties go to the lowest index.
 * @example topK([3, 9, 4, 9], 2).indices // Int32Array [1, 3]
 * @template {Data} Values
 * @param {Values} values
 * @param {number} k
 * @param {TopKOptions} [options]
 * @returns {TopK<Values>}
 */
export function topK(values, k, options) {
  return run(topKJob(values, k, options));
}
