import { readChoice, readOptions } from "../core/arguments.js";
import { describe, wrongKind } from "../core/errors.js";
import { asAsked, readWanted } from "../select/quantile-arguments.js";
import { typedArrayName } from "../core/builtins.js";
import { perform } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { singleValue } from "../input/sought.js";
import { toTable } from "../input/table.js";
import { toSource } from "../input/to-source.js";
import { withWorkspace } from "../core/workspace.js";
import { AXIS_OPTIONS, readAxis } from "./axis.js";
import { densities, estimateQuantiles } from "./estimate.js";
import { edgesWithoutData } from "./make-edges.js";
import { fromStored, toStored } from "./histogram-json.js";
import { addIfFew, addValue, spacingOf } from "./histogram-in-place.js";
import { addCounts, ADDED_HISTOGRAM, firstUnequal } from "./histogram-merge.js";
/** @import { Outside } from "./counting.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Spacing } from "./histogram-in-place.js" */
/** @import { Contents } from "./histogram-json.js" */
/** @import { Data, EmptyHistogramOptions, EstimateOptions, Fractions, HistogramJSON, QuantileResult, WeightOptions } from "../types.js" */

const ADD_OPTIONS = ["weights", "mask", "missing"];
const QUANTILE_OPTIONS = ["outside"];
const FIELDS = ["edges", "counts", "below", "above", "missing", "closed"];

// Only this module can pass it, to make a histogram from finished contents.
const CONTENTS = Symbol("contents");

/** Counts between edges, which more values or other histograms can be added to. */
export class Histogram {
  /** @type {Contents} */
  #contents;
  /** @type {Spacing | undefined} */
  #spacing;

  /**
   * An empty histogram.
   * @example new Histogram({ bins: 4, range: [0, 1] }).add([0.1, 0.9]).counts // [1, 0, 0, 1]
   * @param {EmptyHistogramOptions} options Edges, or a count and a range.
   */
  constructor(options) {
    const given = /** @type {{ [CONTENTS]?: Contents }} */ (options)?.[CONTENTS];
    this.#contents = given ?? emptyContents(readEmptyAxis(options));
    const count = FIELDS.length - (this.closed ? 0 : 1);
    for (let i = 0; i < count; i++) Object.defineProperty(this, FIELDS[i], OWN_GETTERS[i]);
  }

  /** The bins' ends: one more than there are bins. */
  get edges() {
    return this.#contents.edges;
  }

  /** The rows, or the sum of their weights, in each bin. */
  get counts() {
    return this.#contents.counts;
  }

  /** The rows, or the sum of their weights, below the first edge. */
  get below() {
    return this.#contents.below;
  }

  /** The rows, or the sum of their weights, above the last edge. */
  get above() {
    return this.#contents.above;
  }

  /** The rows whose value or weight was missing. */
  get missing() {
    return this.#contents.missing;
  }

  /** The end of every bin that belongs to it; undefined for NumPy's bins. */
  get closed() {
    return this.#contents.closed;
  }

  /**
   * The contents, unless the edges or the counts have been transferred to a worker.
   * @param {string} caller
   */
  #intact(caller) {
    const { edges, counts } = this.#contents;
    if (counts.length !== edges.length - 1)
      toSource(caller, "this histogram", counts.length ? edges : counts);
    return this.#contents;
  }

  /**
   * Counts one more value, or many.
   * @param {Data | number | bigint | Date} values
   * @param {WeightOptions} [options]
   */
  add(values, options) {
    const caller = "Histogram.add";
    const contents = this.#intact(caller);
    const { edges, closed } = contents;
    const spacing = (this.#spacing ??= spacingOf(edges));
    const single = values === null || typeof values === "boolean" ? undefined : singleValue(values);
    if (single !== undefined && options === undefined) {
      addValue(contents, spacing, single, 1);
      return this;
    }
    const given = readOptions(caller, options, ADD_OPTIONS);
    const data = single === undefined ? values : [single];
    const table = toTable(toSource(caller, "values", data), given);
    // A getter among the options may have detached a buffer.
    this.#intact(caller);
    const x = { edges, closed, reused: true };
    if (!addIfFew(contents, spacing, table, x)) {
      const spec = { x, onto: () => this.#intact(caller).counts };
      return this.#addOutside(perform(reduce(ADDED_HISTOGRAM, table, spec)));
    }
    this.#intact(caller);
    return this;
  }

  /**
   * Adds the counts of a histogram with the same edges and the same `closed`.
   * @param {Histogram} other
   */
  merge(other) {
    const caller = "Histogram.merge";
    const more = contentsOf(other);
    const { edges, counts } = this.#intact(caller);
    if (!more)
      throw wrongKind(caller, "other", other, "a Histogram; Histogram.fromJSON reads a stored one");
    const theirs = more.edges;
    if (theirs.length !== edges.length)
      throw otherEdges(`other has ${theirs.length} edges, but this one has ${edges.length}`);
    const odd = withWorkspace(caller, (workspace) => firstUnequal(workspace, edges, theirs));
    if (odd >= 0)
      throw otherEdges(`other.edges[${odd}] is ${theirs[odd]}, but this one's is ${edges[odd]}`);
    if (more.closed !== this.closed) {
      throw new RangeError(
        `${caller}: other.closed is ${describe(more.closed)}, but this one's is ${describe(this.closed)}; make both with the same closed`,
      );
    }
    withWorkspace(caller, (workspace) => addCounts(workspace, counts, more.counts));
    return this.#addOutside(more);
  }

  /** @param {Outside} more */
  #addOutside({ below, above, missing }) {
    this.#contents.below += below;
    this.#contents.above += above;
    this.#contents.missing += missing;
    return this;
  }

  /**
   * The counts, scaled to integrate to 1 between the edges.
   * @returns {Float64Array}
   */
  density() {
    const { edges, counts } = this.#intact("Histogram.density");
    return densities(edges, counts);
  }

  /**
   * Estimates quantiles from the counts, linearly within a bin.
   * @template {Fractions} Q
   * @param {Q} q
   * @param {EstimateOptions} [options]
   * @returns {QuantileResult<Q>}
   */
  quantile(q, options) {
    const caller = "Histogram.quantile";
    const { outside } = readOptions(caller, options, QUANTILE_OPTIONS);
    const countsOutside =
      readChoice(caller, "outside", outside, ["ignore", "count"], "ignore") === "count";
    const wanted = readWanted(caller, q);
    const { edges, counts, below, above } = this.#intact(caller);
    const ranked = countsOutside
      ? { edges, counts, below, above }
      : { edges, counts, below: 0, above: 0 };
    // A typed array takes longer to allocate than one estimate does to make.
    const estimates = wanted.single ? [NaN] : new Float64Array(wanted.q.length);
    return asAsked(wanted, estimateQuantiles(estimates, ranked, wanted.q));
  }

  /**
   * A record for each bin, as plotting libraries take them.
   * @returns {{ x0: number, x1: number, count: number }[]}
   */
  toRows() {
    const { edges, counts } = this.#intact("Histogram.toRows");
    return Array.from(counts, (count, bin) => ({ x0: edges[bin], x1: edges[bin + 1], count }));
  }

  /** @returns {HistogramJSON} */
  toJSON() {
    return toStored(this.#intact("Histogram.toJSON"));
  }

  /** @param {HistogramJSON | string} json What `toJSON` gave, or its text. */
  static fromJSON(json) {
    return histogramOf(fromStored(json));
  }
}

// Each histogram has the getters as its own, so that spreading, cloning and comparing see them.
// With more keys than these two, a descriptor takes V8's slow way.
const OWN_GETTERS = FIELDS.map((name) => ({
  get: Object.getOwnPropertyDescriptor(Histogram.prototype, name)?.get,
  enumerable: true,
}));

// Node, Deno and Bun would otherwise print each field as [Getter].
Object.defineProperty(Histogram.prototype, Symbol.for("nodejs.util.inspect.custom"), {
  /** @type {(this: Histogram, depth: number, options: object, inspect: Function) => string} */
  value(_depth, options, inspect) {
    return `Histogram ${inspect({ ...this }, options)}`;
  },
});

/** @param {string} difference */
const otherEdges = (difference) =>
  new RangeError(
    `Histogram.merge: ${difference}; make both with the same edges, as in new Histogram({ bins: other.edges })`,
  );

/**
 * A histogram's fields, each read once. Another copy of the library's, or a structured clone, will do.
 * @param {any} value
 * @returns {Contents | undefined}
 */
function contentsOf(value) {
  const { edges, counts, below, above, missing, closed } = value ?? {};
  const whole =
    typedArrayName(edges) === "Float64Array" &&
    typedArrayName(counts) === "Float64Array" &&
    counts.length === edges.length - 1 &&
    typeof below === "number" &&
    typeof above === "number" &&
    Number.isInteger(missing);
  return whole ? { edges, counts, below, above, missing, closed } : undefined;
}

/** @param {unknown} options */
function readEmptyAxis(options) {
  const axis = readAxis("Histogram", readOptions("Histogram", options, AXIS_OPTIONS));
  if (typeof axis.bins === "string") {
    throw wrongKind(
      "Histogram",
      "bins",
      axis.bins,
      "edges or a count: a rule needs data, so call histogram()",
    );
  }
  if (typeof axis.bins === "number" && !axis.range) {
    throw wrongKind("Histogram", "range", undefined, "[lo, hi] unless bins gives the edges");
  }
  return axis;
}

/**
 * @param {Axis} axis
 * @returns {Contents}
 */
function emptyContents(axis) {
  const edges = edgesWithoutData(axis);
  const counts = new Float64Array(edges.length - 1);
  return { edges, counts, below: 0, above: 0, missing: 0, closed: axis.closed };
}

/** @param {Contents} contents It becomes the histogram's own. */
export function histogramOf(contents) {
  return new Histogram(/** @type {any} */ ({ [CONTENTS]: contents }));
}
