// From an axis's options, and the data where they leave something open, to its edges.
import { wrongRange } from "../core/arguments.js";
import { MAX_BINS } from "../core/limits.js";
import { reduce } from "../core/tasks.js";
import { withWorkspace } from "../core/workspace.js";
import { EXTENT } from "../select/extent.js";
import { fillGeometric } from "./geometric.js";
import { fillLinear, toDouble, toSingle } from "./linear.js";
import { fillNice, niceSteps, withRoomForEnds } from "./nice.js";
import { roundOutward } from "./round-outward.js";
import { binsByRule } from "./rules.js";
/** @import { Program } from "../core/tasks.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Table } from "../input/table.js" */
/** @import { EdgeBins } from "./counting.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Rounding } from "./linear.js" */

const { MAX_VALUE, MIN_VALUE } = Number;
const SINGLE = { least: 2 ** -149, most: 2 ** 128 - 2 ** 104, epsilon: 2 ** -23 };
const DOUBLE = { least: MIN_VALUE, most: MAX_VALUE, epsilon: 2 ** -52 };

/**
 * @param {Axis} axis
 * @param {number} bins
 */
function checkBins({ caller, prefix, bins: asked }, bins) {
  if (bins <= MAX_BINS) return bins;
  const cause = typeof asked === "string" ? `${prefix}bins is "${asked}", which` : `${prefix}nice`;
  throw new RangeError(
    `${caller}: ${cause} makes ${bins} bins, but the limit is ${MAX_BINS}; give a smaller count of bins`,
  );
}

/**
 * The edges, unless some would be equal.
 * @param {Axis} axis
 * @param {number} bins
 * @param {number[]} range
 * @param {Rounding} working
 * @param {Rounding} final
 * @param {(number | bigint)[]} [extent] Of the values, if it must lie within the bins.
 */
function tryEdges(axis, bins, [lo, hi], working, final, extent) {
  if (!(lo < hi)) return undefined;
  const steps = axis.nice ? niceSteps(lo, hi, bins, working) : undefined;
  const edges = new Float64Array(checkBins(axis, steps?.count ?? bins) + 1);
  if (steps) {
    if (!fillNice(edges, steps, final)) return undefined;
    const roomy = extent ? withRoomForEnds(edges, steps, final, extent, axis.closed) : edges;
    checkBins(axis, roomy.length - 1);
    return roomy;
  }
  const leastStep = axis.range ? 0 : (final === toSingle ? SINGLE : DOUBLE).least;
  const rises = axis.log
    ? fillGeometric(axis.caller, edges, lo, hi, final, leastStep)
    : fillLinear(edges, lo, hi, working, final);
  return rises ? edges : undefined;
}

/**
 * The edges on a range found from the data, which is widened until they are distinct.
 * @param {Axis} axis
 * @param {number} bins
 * @param {number[]} found
 * @param {Rounding} rounding
 * @param {(number | bigint)[] | undefined} extent Before it was rounded, unless there are no values.
 */
function edgesOnFoundRange(axis, bins, found, rounding, extent) {
  const { least, most, epsilon } = rounding === toSingle ? SINGLE : DOUBLE;
  const floor = axis.log ? least : -most;
  /** @type {(lo: number, hi: number) => number[]} */
  const representable = (lo, hi) => [rounding(Math.max(lo, floor)), rounding(Math.min(hi, most))];
  let [lo, hi] = found;
  if (lo === hi)
    [lo, hi] = axis.log ? representable(lo / 2, hi * 2) : representable(lo - 0.5, hi + 0.5);
  let edges = tryEdges(axis, bins, [lo, hi], rounding, rounding, extent);
  const spacing = axis.log ? epsilon : Math.max(least, epsilon * Math.max(-lo, hi));
  for (let pad = (spacing * bins) / 2 || least; !edges; pad *= axis.log ? 2 + pad : 2) {
    const range = axis.log
      ? representable(lo / (1 + pad), hi * (1 + pad))
      : representable(lo - pad, hi + pad);
    // Past where NumPy gives up, so its float32 arithmetic no longer matters.
    edges = tryEdges(axis, bins, range, axis.nice ? rounding : toDouble, rounding, extent);
    if (!edges && pad === Infinity) throw tooNarrow(axis, found, bins);
  }
  return edges;
}

/**
 * @param {Axis} axis
 * @param {(number | bigint)[]} range
 * @param {number} bins
 */
const tooNarrow = ({ caller, prefix }, range, bins) =>
  wrongRange(
    caller,
    `${prefix}range`,
    range,
    `it is too narrow for ${bins} bins with distinct edges; widen it, or use fewer bins`,
  );

/**
 * @param {Axis} axis
 * @param {number} bins
 * @param {[number | bigint, number | bigint]} range
 * @param {Rounding} rounding
 */
function edgesOnGivenRange(axis, bins, range, rounding) {
  const edges = tryEdges(axis, bins, roundOutward(range), toDouble, rounding);
  if (!edges) throw tooNarrow(axis, range, bins);
  return edges;
}

/** @param {Axis} axis It has edges, or a count and a range. */
export function edgesWithoutData(axis) {
  const { bins, range } = axis;
  if (typeof bins === "object") return bins;
  return edgesOnGivenRange(axis, Number(bins), /** @type {[number, number]} */ (range), toDouble);
}

// What a default range holds.
const FINITE = { lo: -MAX_VALUE, hi: MAX_VALUE };
const POSITIVE = { lo: MIN_VALUE, hi: MAX_VALUE };

/** @type {(values: Source) => Rounding} */
const roundingOf = ({ type }) => (type.floating && type.size < 8 ? toSingle : toDouble);

/**
 * A table's weights and other columns do not affect the edges.
 * @param {Axis} axis
 * @param {Source} values
 * @param {Table} table
 * @returns {Program<Float64Array>}
 */
function* findEdges(axis, values, { mask, groups, missing }) {
  if (typeof axis.bins === "object") return axis.bins;
  const rounding = roundingOf(values);
  const rows = { values, mask, groups, missing, within: axis.log ? POSITIVE : FINITE };
  const extent = axis.range ? undefined : yield reduce(EXTENT, rows, undefined);
  const range = axis.range ?? extent ?? (axis.log ? [1, 10] : [0, 1]);
  const working = axis.range ? toDouble : rounding;
  const bins =
    typeof axis.bins === "number"
      ? axis.bins
      : checkBins(
          axis,
          yield* binsByRule(axis.bins, rows, range, { values: rounding, range: working }),
        );
  return axis.range
    ? edgesOnGivenRange(axis, bins, range, rounding)
    : edgesOnFoundRange(axis, bins, roundOutward(range), rounding, extent);
}

// The cache does not count what it holds outside wasm memory.
const MAX_SHARED_BINS = 4096;

/**
 * The bins for one column of a table, and their edges for the result to keep.
 * @param {Axis} axis
 * @param {Source} values
 * @param {Table} table
 * @returns {Program<{ bins: EdgeBins, edges: Float64Array }>}
 */
export function* findBins(axis, values, table) {
  const { caller, bins: count, range, nice, log, closed } = axis;
  if (!range || typeof count !== "number" || count > MAX_SHARED_BINS) {
    const edges = yield* findEdges(axis, values, table);
    return { bins: { edges, closed }, edges };
  }
  // The data has no say in these, so many small calls share them.
  const rounding = roundingOf(values);
  const hasMinusZero = Object.is(range[0], -0) || Object.is(range[1], -0);
  const identity = [range[1], range[0], hasMinusZero, count, nice, log, closed, rounding];
  const make = () => edgesOnGivenRange(axis, count, range, rounding);
  const edges = withWorkspace(caller, (own) => own.cache.reuse(identity, own, make));
  return { bins: { edges, closed, reused: true }, edges: new Float64Array(edges) };
}
