import { readInteger, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Tensor } from "../core/results.js";
import { run } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { MISSING } from "../generated/interface.js";
import { sizeOf, Source } from "../input/source.js";
import { withAxisLast } from "../input/strided-reader.js";
import { toTable, withEachColumn } from "../input/table.js";
import { requireRows, toSource } from "../input/to-source.js";
import { TypedReader } from "../input/typed-reader.js";
import { currentKernels } from "../core/workspace.js";
import { checkMissing, EXTENT } from "./extent.js";
import { asAsked, readWanted } from "./quantile-arguments.js";
import { selectFromFew, selectFromRows, SELECTION } from "./selecting.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { AxisResult, Data, Fractions, QuantileOptions, TypedArray } from "../types.js" */
/** @import { Wanted } from "./quantile-arguments.js" */

const OPTIONS = ["method", "axis", "weights", "mask", "missing"];

/** @type {(table: Table) => Program<void>} Throws at the first row that a selection would refuse. */
function* checkRows(table) {
  if (table.weights) yield reduce(EXTENT, table, undefined);
  else yield* checkMissing(table);
}

/** @type {(table: Table, axis: number, rows: number, wanted: Wanted) => Program<TypedArray>} */
function* alongAxis(table, axis, rows, wanted) {
  const { shape, type, reader, argument } = table.values;
  if (sizeOf(shape.slice(axis + 1)) === 1) return yield* selectFromRows(table, rows, wanted);
  // The channels of an image are counted where they lie, in one pass.
  const interleaved =
    sizeOf(shape.slice(0, axis)) === 1 &&
    !table.mask &&
    !table.weights &&
    reader instanceof TypedReader;
  if (
    interleaved &&
    wanted.q.length > 0 &&
    currentKernels(argument.caller).br_takes_channels(type.code, rows, shape[axis])
  ) {
    return yield reduce(SELECTION, table, { goal: wanted, channels: rows });
  }
  // Before the axis moves, so that an error names an element by its own place.
  yield* checkRows(table);
  const turned = withEachColumn(
    { ...table, missing: MISSING.skip },
    (source) =>
      new Source(source.argument, withAxisLast(source.reader, shape, axis), source.length),
  );
  return yield* selectFromRows(turned, rows, wanted);
}

/** @typedef {{ table: Table, wanted: Wanted, rank: number, axis: number }} Call `rank` is 0 without an axis. */

/** @type {(caller: string, values: unknown, q: unknown, options: unknown) => Call} */
function readCall(caller, values, q, options) {
  const given = readOptions(caller, options, OPTIONS);
  const source = toSource(caller, "values", values);
  const wanted = readWanted(caller, q, given.method);
  const rank = given.axis === undefined ? 0 : requireRows(source).shape.length;
  const axis = rank && (readInteger(caller, "axis", given.axis, -rank, rank - 1) + rank) % rank;
  return { table: toTable(source, given), wanted, rank, axis };
}

/** @type {(call: Call) => Program<any>} */
function* select({ table, wanted, rank, axis }) {
  const source = table.values;
  if (wanted.q.length === 0) yield* checkRows(table);
  if (rank === 0) return asAsked(wanted, yield* selectFromRows(table, 1, wanted));
  const weighed = table.weights?.shape;
  if (weighed && weighed.length > 1 && `${weighed}` !== `${source.shape}`) {
    throw new RangeError(
      `${source.argument.caller}: weights has the shape [${weighed}], but with an axis it must have that of values, [${source.shape}]`,
    );
  }
  const shape = source.shape.filter((_, i) => i !== axis);
  const data = yield* alongAxis(table, axis, sizeOf(shape), wanted);
  return new Tensor(TYPES.float64, data, wanted.single ? shape : [wanted.q.length, ...shape]);
}

/** @type {(caller: string, values: unknown, q: unknown, options: unknown) => Program<any>} */
export const quantileProgram = (caller, values, q, options) =>
  select(readCall(caller, values, q, options));

/** @param {Call} call */
const selectHere = (call) =>
  (call.rank ? undefined : selectFromFew(call.table, call.wanted)) ?? run(select(call));

/**
 * Exact quantiles, skipping missing values.
 * @example quantile([40, 10, 30, 20], [0.5, 1]) // Float64Array [25, 40]
 * @template {Fractions} Q
 * @template {number | undefined} [Axis=undefined]
 * @param {Data} values
 * @param {Q} q From 0 to 1.
 * @param {QuantileOptions<Axis>} [options]
 * @returns {AxisResult<Q, Axis>}
 */
export function quantile(values, q, options) {
  return selectHere(readCall("quantile", values, q, options));
}

/**
 * The quantile at 0.5.
 * @example median([null, 50, 60]) // 55
 * @template {number | undefined} [Axis=undefined]
 * @param {Data} values
 * @param {QuantileOptions<Axis>} [options]
 * @returns {AxisResult<number, Axis>}
 */
export function median(values, options) {
  return selectHere(readCall("median", values, 0.5, options));
}
