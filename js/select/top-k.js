import { readFlag, readInteger, readOptions } from "../core/arguments.js";
import { decodedType, TYPES } from "../core/dtype.js";
import { MAX_INT32 } from "../core/limits.js";
import { newResult, Tensor } from "../core/results.js";
import { applyMap } from "../core/batches.js";
import { perform, run } from "../core/run.js";
import { each, map, reduce } from "../core/tasks.js";
import { BATCH, MISSING } from "../generated/interface.js";
import { asTicks, millisecondsOf } from "../input/float64-reader.js";
import { sizeOf } from "../input/source.js";
import { missingRule, sliceTable } from "../input/table.js";
import { requireRows, toSource } from "../input/to-source.js";
import { checkMissing } from "./extent.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Mapping, Program, Reduction, Task } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Data, TopK, TopKOptions, TypedArray } from "../types.js" */

const CALLER = "topK";
const OPTIONS = ["largest", "missing"];

/** @typedef {{ k: number, largest: boolean, withNaN: boolean, outType: ElementType }} Best */

/** @type {Reduction<Best, { values: TypedArray, indices: TypedArray }>} */
const TOP_K = {
  name: "top k",
  begin: ({ kernels, arena }, { values: { type, origin } }, { k, largest, withNaN, outType }) =>
    kernels.br_begin_top_k(arena, type.code, outType.code, k, largest, withNaN, origin),
  finish: (workspace, results, _table, { outType }) => ({
    values: workspace.copyArray(outType, results),
    indices: workspace.copyArray(TYPES.int32, results, 1),
  }),
};

/** @type {Mapping<{ k: number, largest: boolean }>} */
export const ROW_TOP_K = {
  name: "row top k",
  apply(workspace, task) {
    const { table, spec, items } = task;
    const { type, length } = table.values;
    const { kernels, arena } = workspace;
    const best = kernels.br_prepare_top_k(
      arena,
      type.code,
      spec.k,
      spec.largest,
      length / items,
      items,
    );
    applyMap(workspace, best, task);
  },
};

/** @type {(table: Table, k: number, largest: boolean) => Program<{ values: Tensor, indices: Tensor }>} */
function* bestOfRows(table, k, largest) {
  const { type, width } = table.values;
  const shape = [...table.values.shape.slice(0, -1), k];
  const values = newResult(CALLER, type, sizeOf(shape));
  const indices = newResult(CALLER, TYPES.int32, values.length);
  const rows = values.length / k;
  // Among floats, a null counts as NaN and keeps its place.
  const strict = {
    ...table,
    missing: table.missing || (type.floating ? MISSING.skip : MISSING.throw_null),
  };
  if (rows > 0 && width <= 8 * BATCH) {
    const outputs = [
      { data: values, type },
      { data: indices, type: TYPES.int32 },
    ];
    yield map(ROW_TOP_K, strict, { k, largest }, rows, outputs);
  } else if (rows > 0) {
    const spec = { k, largest, withNaN: true, outType: type };
    yield each(rows, function* (row) {
      const best = yield reduce(TOP_K, sliceTable(strict, rows, row, 1), spec);
      values.set(best.values, row * k);
      indices.set(best.indices, row * k);
    });
  }
  return {
    values: new Tensor(type, values, shape),
    indices: new Tensor(TYPES.int32, indices, shape),
  };
}

/** @type {(values: unknown, k: unknown, options: unknown) => Task | Program<any>} */
function readCall(values, k, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const largest = readFlag(CALLER, "largest", given.largest, true);
  const source = requireRows(toSource(CALLER, "values", values));
  const { width } = source;
  const count = Math.min(
    width,
    readInteger(CALLER, "k", k, 0, source.flat ? Number.MAX_SAFE_INTEGER : width),
  );
  if (width - 1 > MAX_INT32) {
    throw new RangeError(
      `${CALLER}: values has rows of ${width}, but int32 indices end at ${MAX_INT32} and topK has no int64 form; pass it in parts`,
    );
  }
  const table = { values: source, missing: missingRule(CALLER, given.missing) };
  const spec = { k: count, largest, withNaN: false, outType: decodedType(source.type) };
  const ticks = asTicks(source);
  // The usual call is one task, and is spared the cost of a program.
  return source.flat && count > 0 && !ticks
    ? reduce(TOP_K, table, spec)
    : bestOf(table, spec, ticks);
}

/** @type {(table: Table, spec: Best, ticks: ReturnType<typeof asTicks>) => Program<any>} */
function* bestOf(table, spec, ticks) {
  if (spec.k === 0) yield* checkMissing(table);
  if (!table.values.flat) return yield* bestOfRows(table, spec.k, spec.largest);
  if (!ticks || spec.k === 0)
    return { values: new spec.outType.Array(0), indices: new Int32Array(0) };
  const inTicks = { ...table, values: ticks.source };
  const best = yield reduce(TOP_K, inTicks, { ...spec, outType: ticks.source.type });
  const times = Float64Array.from(best.values, (tick) => millisecondsOf(tick, ticks.unit));
  return { values: times, indices: best.indices };
}

/** @type {(values: unknown, k: unknown, options: unknown) => Program<any>} */
export function* topKProgram(values, k, options) {
  const call = readCall(values, k, options);
  return "kind" in call ? yield call : yield* call;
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
  const call = readCall(values, k, options);
  return "kind" in call ? perform(call) : run(call);
}
