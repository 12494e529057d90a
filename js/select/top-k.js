import { readFlag, readInteger, readOptions } from "../core/arguments.js";
import { decodedType, TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { Job } from "../core/job.js";
import { MAX_INT32 } from "../core/limits.js";
import { newResult, Tensor } from "../core/results.js";
import { MISSING } from "../generated/interface.js";
import { br_top_k } from "../generated/wasm.js";
import { sizeOf } from "../input/source.js";
import { asTicks, inMilliseconds } from "../input/ticks.js";
import { requireFlatForMask, requireRows, toSource } from "../input/to-source.js";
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
    const cause = `has rows of ${width}, but int32 indices end at ${MAX_INT32}`;
    throw refusal(source, `${cause} and topK has no int64 form; pass it in parts`);
  }
  if (skips) requireFlatForMask(source);
  const ticks = asTicks(source);
  const spec = { k, largest, flat, skips, unit: ticks?.unit };
  const job = new Job(k > 0 ? TOP_K : EXTENT, ticks?.source ?? source, spec).filter(given);
  if (skips && k > 0) return job;
  const shape = [...source.shape.slice(0, -1), k];
  const types = [flat ? decodedType(type) : type, TYPES.int32];
  const outputs = types.map((type) => ({ data: newResult(CALLER, type, sizeOf(shape)), type }));
  const [best, indices] = outputs.map(({ data }) => data);
  job.result = flat ? { values: best, indices } : tensorsOf(type, best, indices, shape);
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
  return topKJob(values, k, options).run();
}
