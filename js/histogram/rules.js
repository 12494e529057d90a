// NumPy's rules for the number of bins, with its order of operations.
import { TYPES } from "../core/dtype.js";
import { reduce } from "../core/tasks.js";
import { currentKernels } from "../core/workspace.js";
import { EXTENT } from "../select/extent.js";
import { readWanted } from "../select/quantile-arguments.js";
import { selectFromRows } from "../select/selecting.js";
/** @import { Program, Reduction } from "../core/tasks.js" */
/** @import { Table } from "../input/table.js" */
/** @import { BinRule, TypedArray } from "../types.js" */
/** @import { Rounding } from "./linear.js" */

/** @param {number} value */
const cubeRoot = (value, inverse = false) =>
  currentKernels("histogram").br_cube_root(value, inverse);

/** @param {number} value */
function nearestPowerOfTwo(value) {
  const exponent = Math.min(1000, Math.round(Math.abs(Math.log2(value))));
  const power = Number(1n << BigInt(exponent));
  return value < 1 ? 1 / power : power;
}

/** @type {Reduction<{ least: number, most: number, centre: number, scale: number }, TypedArray>} */
const MOMENTS = {
  name: "moments",
  begin: ({ kernels, arena }, { values }, { least, most, centre, scale }) =>
    kernels.br_begin_moments(arena, values.type.code, least, most, centre, scale),
  finish: (workspace, results) => workspace.copyArray(TYPES.float64, results),
};

/**
 * What the rules need to know of the values. Lengths are scaled, so that none overflows.
 * @typedef {{ span: number, count: number, deviation: number, third: number, interquartile: number }} Spread
 */

/**
 * Measures only what the rule needs.
 * @param {BinRule} rule
 * @param {Table} table
 * @param {{ least: number, most: number, scale: number }} ends
 * @param {number} span
 * @returns {Program<Spread>}
 */
function* measureSpread(rule, table, ends, span) {
  const { least, scale } = ends;
  const [count, sum] = yield reduce(MOMENTS, table, { ...ends, centre: least });
  const spread = { span, count, deviation: NaN, third: NaN, interquartile: NaN };
  if (rule === "scott" || rule === "doane") {
    const centre = (least * scale + sum / count) / scale;
    /** @type {Float64Array} */
    const sums = yield reduce(MOMENTS, table, { ...ends, centre });
    const [, shift, second, third] = sums.map((each) => each / count);
    // The mean was rounded, which matters for large numbers that lie close together.
    spread.deviation = Math.sqrt(Math.max(0, second - shift * shift));
    spread.third = third - 3 * shift * second + 2 * shift * shift * shift;
  } else if (rule === "fd" || rule === "auto") {
    const quartiles = readWanted(table.values.argument.caller, [0.25, 0.75]);
    const [low, high] = yield* selectFromRows(table, 1, quartiles);
    spread.interquartile = Number(high) * scale - Number(low) * scale;
  }
  return spread;
}

/** @type {Record<BinRule, (spread: Spread) => number>} */
const WIDTHS = {
  sqrt: ({ span, count }) => span / Math.sqrt(count),
  sturges: ({ span, count }) => span / (Math.log2(count) + 1),
  rice: ({ span, count }) => span / (2 * cubeRoot(count)),
  scott: ({ count, deviation }) => cubeRoot((24 * Math.sqrt(Math.PI)) / count) * deviation,
  fd: ({ count, interquartile }) => 2 * interquartile * cubeRoot(count, true),
  auto: (spread) =>
    Math.min(WIDTHS.sturges(spread), Math.max(WIDTHS.fd(spread), WIDTHS.sqrt(spread) / 2)),
  doane({ span, count, deviation, third }) {
    if (count <= 2 || deviation === 0) return 0;
    const skew = Math.abs(third / deviation / deviation / deviation);
    const error = Math.sqrt((6 * (count - 2)) / ((count + 1) * (count + 3)));
    return span / (1 + Math.log2(count) + Math.log2(1 + skew / error));
  },
};

/** @typedef {[number | bigint, number | bigint]} Ends */

/** @type {(ends: Ends, scale: number, rounding: Rounding) => number} */
const scaledSpan = ([lo, hi], scale, rounding) =>
  typeof lo === "bigint" && typeof hi === "bigint"
    ? Number(hi - lo) * scale
    : rounding(Number(hi) * scale - Number(lo) * scale);

/**
 * @param {BinRule} rule
 * @param {Table} rows
 * @param {Ends} range
 * @param {{ values: Rounding, range: Rounding }} rounding Of the arithmetic on each.
 * @returns {Program<number>}
 */
export function* binsByRule(rule, rows, range, rounding) {
  // The edges will be rounded like this too.
  const [lo, hi] = range.map((end) => (typeof end === "number" ? rounding.values(end) : end));
  const table = { ...rows, within: { lo, hi } };
  /** @type {Ends | undefined} */
  const extent = yield reduce(EXTENT, table, undefined);
  if (!extent || extent[0] === extent[1]) return 1;
  const [least, most] = extent.map(Number);
  const size = Math.max(Math.abs(least), Math.abs(most));
  const scale = size > 1e60 || size < 1e-60 ? nearestPowerOfTwo(1 / size) : 1;
  const span = scaledSpan(extent, scale, rounding.values);
  const width = WIDTHS[rule](yield* measureSpread(rule, table, { least, most, scale }, span));
  if (!(width > 0)) return 1;
  const step = rows.values.type.floating ? width : Math.max(1, width);
  return Math.max(1, Math.ceil(scaledSpan(range, scale, rounding.range) / step));
}
