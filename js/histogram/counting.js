// The reduction and the map that every kind of histogram shares, and their axes.
import { TYPES } from "../core/dtype.js";
import { restOf } from "../core/scalars.js";
import { applyMap } from "../core/batches.js";
import { CLOSED } from "../generated/interface.js";
import { exactSteps } from "./exact-steps.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Mapping, Reduction } from "../core/tasks.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Workspace } from "../core/workspace.js" */
/** @import { Closed, TypedArray } from "../types.js" */

/**
 * Bins between edges, which are `reused` if later calls will bring the same array; or equal bins,
 * with exact edges or by TensorFlow's arithmetic: its `step` for counting, or 0 for giving bins.
 * @typedef {{ edges: Float64Array, closed?: Closed, reused?: boolean }} EdgeBins
 * @typedef {{ lo: number | bigint, hi: number | bigint, count: number, step?: number }} EqualBins
 * @typedef {EdgeBins | EqualBins} Bins
 */

/** @type {(workspace: Workspace, type: ElementType, bins: EqualBins, valueCount: number) => number} */
function exactAxis(workspace, type, { lo, hi, count }, valueCount) {
  const { kernels } = workspace;
  const steps = kernels.br_has_short_edges(Number(lo), Number(hi), count)
    ? undefined
    : exactSteps(lo, hi, count, type.floating);
  return kernels.br_exact_axis(
    workspace.arena,
    type.code,
    Number(lo),
    restOf(lo),
    Number(hi),
    restOf(hi),
    count,
    steps ? workspace.copyIn(TYPES.uint64, steps.start) : 0,
    steps ? workspace.copyIn(TYPES.uint64, steps.step) : 0,
    steps?.step.length ?? 0,
    steps?.exponent ?? 0,
    steps?.remainder ?? 0,
    valueCount,
  );
}

/** @type {(workspace: Workspace, type: ElementType, bins: Bins, valueCount: number) => number} */
function newAxis(workspace, type, bins, valueCount) {
  const { kernels, arena } = workspace;
  if ("edges" in bins) {
    const edges = workspace.copyIn(TYPES.float64, bins.edges);
    const closed = CLOSED[bins.closed ?? "as_numpy"];
    return kernels.br_edges_axis(arena, type.code, edges, bins.edges.length, closed, valueCount);
  }
  const { lo, hi, step, count } = bins;
  if (step === undefined) return exactAxis(workspace, type, bins, valueCount);
  if (step > 0) return kernels.br_tensorflow_axis(arena, type.code, Number(lo), step, count);
  return kernels.br_tensorflow_bins_axis(arena, type.code, Number(lo), Number(hi), count);
}

// Beyond this, an axis takes too much memory to keep.
export const MAX_REUSED_BINS = 2 ** 18;
// An axis that may serve many calls is tuned for at least this many values, or else for any number.
const FEW_VALUES = 256;

/**
 * Preparing bins costs as much as counting a thousand values, and many small calls share theirs.
 * @param {Workspace} workspace
 * @param {Source} values
 * @param {Bins} bins
 */
function axisFor(workspace, { type, length }, bins) {
  const keeps =
    "edges" in bins
      ? bins.reused && bins.edges.length <= MAX_REUSED_BINS + 1
      : bins.count <= MAX_REUSED_BINS;
  if (!keeps) return newAxis(workspace, type, bins, length);
  const tunedFor = length > FEW_VALUES ? Infinity : FEW_VALUES;
  const identity =
    "edges" in bins
      ? [bins.edges, type, tunedFor]
      : [bins.lo, bins.hi, bins.count, bins.step, type, tunedFor];
  return workspace.cache.reuse(identity, workspace, (own) => newAxis(own, type, bins, tunedFor));
}

/**
 * @typedef {object} Counting
 * @property {Bins} x
 * @property {Bins} [y] For the table's second column.
 * @property {number} [groupCount] For its groups.
 * @property {ElementType} [countType] int32 or int64, for a result that is the counts alone.
 * @property {TypedArray} [into] For those counts, in place of a new array.
 */

/** @typedef {{ below: number, above: number, missing: number }} Outside */
/** @typedef {Outside & { counts: TypedArray }} Counted */

/** @type {(workspace: Workspace, results: number) => Outside} */
export function outsideOf(workspace, results) {
  const first = workspace.dataOf(results, 1) / 8;
  const { doubles } = workspace;
  return { below: doubles[first], above: doubles[first + 1], missing: doubles[first + 2] };
}

/** @type {Reduction<Counting, Counted | TypedArray>} */
export const HISTOGRAM = {
  name: "histogram",
  begin: (workspace, { values, second, weights }, { x, y, groupCount = 0, countType }) =>
    workspace.kernels.br_begin_histogram(
      workspace.arena,
      axisFor(workspace, values, x),
      y && second ? axisFor(workspace, second, y) : 0,
      groupCount,
      !!weights,
      (countType ?? TYPES.float64).code,
      values.length,
    ),
  finish(workspace, results, _table, { countType, into }) {
    if (countType) return workspace.copyArray(countType, results, 0, into);
    const { below, above, missing } = outsideOf(workspace, results);
    return { counts: workspace.copyArray(TYPES.float64, results), below, above, missing };
  },
};

/** @type {Mapping<{ bins: Bins, marksMissing: boolean }>} Each value's slot; see br_prepare_slots. */
export const SLOTS = {
  name: "slots",
  apply(workspace, task) {
    const { table, spec, items, outputs } = task;
    const axis = axisFor(workspace, table.values, spec.bins);
    const { code } = outputs[0].type;
    const { kernels, arena } = workspace;
    applyMap(
      workspace,
      kernels.br_prepare_slots(arena, axis, code, false, spec.marksMissing, items),
      task,
    );
  },
};
