// The operation behind histogram, histogram2d, groups.histogram and Histogram.add.
import { TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { Job } from "../core/job.js";
import { restsOf, wrongRange } from "../core/ranges.js";
import { withWorkspace } from "../core/workspace.js";
import { BIN_RULE, CLOSED, FAULT, MAX_BINS, SPACING } from "../generated/interface.js";
import { br_axis_of_edges, br_axis_of_range, br_edges, br_histogram } from "../generated/wasm.js";
import { NULLS, Source } from "../input/source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Workspace } from "../core/workspace.js" */
/** @import { Axis } from "./axis-options.js" */

/**
 * @typedef {object} Counting
 * @property {Axis} x
 * @property {Axis} [y] For the job's second column.
 * @property {number} [groupCount] For its groups.
 * @property {boolean} [narrow] Whether the values were narrow floats, if they come in another type.
 */

const NO_RANGE = [NaN, NaN];

/** @type {(workspace: Workspace, axis: Axis, narrow: boolean) => number} Its br_axis. */
function describeAxis(workspace, { bins, range, nice, log, closed, serial }, narrow) {
  const { link, call } = workspace;
  const end = closed ? CLOSED[closed] : CLOSED.as_numpy;
  if (typeof bins === "object") {
    const edges = workspace.copyIn(TYPES.float64, bins);
    return link(br_axis_of_edges)(call, edges, bins.length, serial, end, narrow);
  }
  const ends = range ?? NO_RANGE;
  const [lo, hi, rests] = [Number(ends[0]), Number(ends[1]), restsOf(workspace, ends)];
  const count = typeof bins === "number" ? bins : 0;
  const rule = typeof bins === "number" ? 0 : BIN_RULE[bins];
  const spacing = nice ? SPACING.nice : log ? SPACING.log : SPACING.linear;
  return link(br_axis_of_range)(call, lo, hi, rests, count, rule, spacing, end, narrow);
}

/** @type {Operation<Counting>} Each user adds its own `finish`. */
export const COUNTING = {
  start(workspace, { values, second, spec }) {
    const x = describeAxis(workspace, spec.x, spec.narrow ?? values.type.narrow);
    const y = spec.y && second ? describeAxis(workspace, spec.y, second.type.narrow) : 0;
    return workspace.link(br_histogram)(workspace.call, x, y, spec.groupCount ?? 0);
  },
  explain({ what, role, detail }, { spec: { x, y } }) {
    const { caller, prefix, bins, range } = (role && y) || x;
    if (what === FAULT.too_narrow) {
      const problem = `it is too narrow for ${detail} bins with distinct edges; widen it, or use fewer bins`;
      if (range) return wrongRange(caller, `${prefix}range`, range, problem);
      return new RangeError(`${caller}: ${prefix}range is that of the data, but ${problem}`);
    }
    if (what === FAULT.too_many_bins) {
      const cause = typeof bins === "string" ? `bins is "${bins}", which` : "nice";
      const problem = `makes ${detail} bins, but the limit is ${MAX_BINS}; give a smaller count of bins`;
      return refusal({ caller, name: prefix + cause }, problem);
    }
    if (what !== FAULT.too_many_cells) return undefined;
    const cells = `${Math.floor(detail / (2 * MAX_BINS))} by ${detail % (2 * MAX_BINS)} cells`;
    const problem = `make ${cells}, but the limit is ${MAX_BINS} in all; use fewer bins`;
    return refusal({ caller, name: y ? "x.bins and y.bins" : "the groups and bins" }, problem);
  },
};

/** @type {(workspace: Workspace, results: number) => { below: number, above: number, missing: number }} */
export function outsideOf(workspace, results) {
  const first = workspace.dataOf(results, 1) / 8;
  const { doubles } = workspace;
  return { below: doubles[first], above: doubles[first + 1], missing: doubles[first + 2] };
}

/** @type {(axis: Axis) => Float64Array} For an axis that has edges, or a count and a range. */
export function edgesOf(axis) {
  if (typeof axis.bins === "object") return axis.bins;
  const none = new Source({ caller: axis.caller, name: "values" }, TYPES.float64, NULLS, 0);
  return withWorkspace(new Job(COUNTING, none, { x: axis }), (workspace) =>
    workspace.copyArray(workspace.link(br_edges)(describeAxis(workspace, axis, false))),
  );
}
