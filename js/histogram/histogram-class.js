import { readChoice, readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { refuseDetached, wrongKind } from "../core/errors.js";
import { Job } from "../core/job.js";
import { MAX_RECORDS } from "../core/limits.js";
import { singleValue } from "../input/element.js";
import { toSource } from "../input/to-source.js";
import { readQuantiles } from "../select/quantile-arguments.js";
import { addIfFew, addValue, lineThrough } from "./add-in-place.js";
import { AXIS_OPTIONS, readAxis } from "./axis-options.js";
import { COUNTING, edgesOf, outsideOf } from "./counting.js";
import { densities, estimateQuantiles } from "./estimate.js";
import { fromStored, toStored } from "./histogram-json.js";
import { readMerged } from "./merge-argument.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, EmptyHistogramOptions, EstimateOptions, Fractions, HistogramJSON, QuantileResult, WeightOptions } from "../types.js" */
/** @import { Line } from "./add-in-place.js" */
/** @import { Axis } from "./axis-options.js" */
/** @import { Contents } from "./histogram-json.js" */

/** @typedef {Pick<Contents, "below" | "above" | "missing">} Outside */

const ADD_OPTIONS = ["weights", "mask", "missing"];
const QUANTILE_OPTIONS = ["outside"];
const OUTSIDE_CHOICES = ["count", "ignore"];
const FIELDS = ["edges", "counts", "below", "above", "missing", "closed"];

/** @type {Operation} */
const ADD = {
  ...COUNTING,
  finish(workspace, results, { spec }) {
    const [pointer, bins] = [workspace.dataOf(results), workspace.lengthOf(results)];
    spec.add(workspace.subarray(TYPES.float64, pointer, bins), outsideOf(workspace, results));
  },
};

let serials = 0;

/** What a histogram holds. Only this module can make one. */
class State {
  /**
   * @param {Axis} axis
   * @param {Float64Array} counts
   * @param {Partial<Outside>} [outside]
   */
  constructor(axis, counts, { below = 0, above = 0, missing = 0 } = {}) {
    this.axis = axis;
    this.counts = counts;
    this.below = below;
    this.above = above;
    this.missing = missing;
    this.closed = axis.closed;
    /** @type {Float64Array | undefined} Made when they are first needed. */
    this.edges = undefined;
    /** @type {Float64Array | undefined} A copy, so that writing into it changes no answer. */
    this.shownEdges = undefined;
    /** @type {Line[]} For other data, and for narrow floats. */
    this.lines = [];
  }
}

/** @type {(a: State, b: State) => boolean} */
function hasSameBins({ axis: a, counts }, { axis: b, counts: others }) {
  if (!a.range || !b.range || a.nice || b.nice || a.log !== b.log || a.closed !== b.closed)
    return false;
  return a.range[0] === b.range[0] && a.range[1] === b.range[1] && counts.length === others.length;
}

/** Counts between edges, which more values or other histograms can be added to. */
export class Histogram {
  /** @type {State} */
  #state;

  /**
   * An empty histogram.
   * @example new Histogram({ bins: 4, range: [0, 1] }).add([0.1, 0.9]).counts // [1, 0, 0, 1]
   * @param {EmptyHistogramOptions} options Edges, or a count and a range.
   */
  constructor(options) {
    this.#state = options instanceof State ? options : emptyState(options);
    const count = FIELDS.length - (this.closed ? 0 : 1);
    for (let i = 0; i < count; i++) Object.defineProperty(this, FIELDS[i], OWN_GETTERS[i]);
  }

  /** The bins' ends: one more than there are bins. */
  get edges() {
    if (!this.#state.shownEdges?.length) this.#state.shownEdges = this.#withEdges().edges.slice();
    return this.#state.shownEdges;
  }

  /** The rows, or the sum of their weights, in each bin. */
  get counts() {
    return this.#state.counts;
  }

  /** The rows, or the sum of their weights, below the first edge. */
  get below() {
    return this.#state.below;
  }

  /** The rows, or the sum of their weights, above the last edge. */
  get above() {
    return this.#state.above;
  }

  /** The rows whose value or weight was missing. */
  get missing() {
    return this.#state.missing;
  }

  /** The end of every bin that belongs to it; undefined for NumPy's bins. */
  get closed() {
    return this.#state.closed;
  }

  #withEdges() {
    this.#state.edges ??= edgesOf(this.#state.axis);
    return /** @type {State & Contents} */ (this.#state);
  }

  /** @param {string} caller It is refused if the counts have been transferred to a worker. */
  #intact(caller) {
    const { counts } = this.#state;
    if (counts.length === 0) refuseDetached(caller, "this histogram", counts);
    return this.#withEdges();
  }

  /** @type {(caller: string, more: Float64Array, outside: Outside) => this} */
  #addCounts(caller, more, { below, above, missing }) {
    const contents = this.#intact(caller);
    const { counts } = contents;
    // Two at a time, since an engine checks both arrays anew in every turn.
    if (counts.length % 2) counts[0] += more[0];
    for (let bin = counts.length % 2; bin < counts.length; bin += 2) {
      counts[bin] += more[bin];
      counts[bin + 1] += more[bin + 1];
    }
    contents.below += below;
    contents.above += above;
    contents.missing += missing;
    return this;
  }

  /**
   * Counts one more value, or many.
   * @param {Data | number | bigint | Date} values
   * @param {WeightOptions} [options]
   * @returns {this}
   */
  add(values, options) {
    const caller = "Histogram.add";
    const contents = this.#intact(caller);
    const single = values === null || typeof values === "boolean" ? undefined : singleValue(values);
    if (single !== undefined && options === undefined) {
      addValue(contents, (contents.lines[0] ??= lineThrough(contents.edges, false)), single, 1);
      return this;
    }
    const given = readOptions(caller, options, ADD_OPTIONS);
    const source = toSource(caller, "values", single === undefined ? values : [single]);
    const { axis, edges } = contents;
    if (!axis.serial) contents.axis = { ...axis, bins: edges, serial: ++serials };
    const add = this.#addCounts.bind(this, caller);
    const job = new Job(ADD, source, { x: contents.axis, add }).filter(given);
    // A getter among the options may have detached the counts.
    this.#intact(caller);
    const { narrow } = source.type;
    const line = (contents.lines[+narrow] ??= lineThrough(edges, narrow));
    if (!addIfFew(contents, line, job)) job.run();
    this.#intact(caller);
    return this;
  }

  /**
   * Adds the counts of a histogram with the same edges and the same `closed`.
   * @param {Histogram} other
   * @returns {this}
   */
  merge(other) {
    const caller = "Histogram.merge";
    const own = this.#intact(caller);
    const theirs = #state in Object(other) ? other.#state : undefined;
    // Equal bins on one range need no edges made or compared.
    if (theirs && hasSameBins(theirs, own)) return this.#addCounts(caller, theirs.counts, theirs);
    const more = readMerged(theirs ? other.#withEdges() : other, own);
    return this.#addCounts(caller, more.counts, more);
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
    const ignores = readChoice(caller, "outside", outside, OUTSIDE_CHOICES, "count") === "ignore";
    const { q: fractions, single } = readQuantiles(caller, q);
    const contents = this.#intact(caller);
    const ranked = ignores ? { ...contents, below: 0, above: 0 } : contents;
    // A typed array takes longer to allocate than one estimate does to make.
    const estimates = single ? [NaN] : new Float64Array(fractions.length);
    estimateQuantiles(estimates, ranked, fractions);
    return /** @type {any} */ (single ? estimates[0] : estimates);
  }

  /**
   * A record for each bin, as plotting libraries take them.
   * @returns {{ x0: number, x1: number, count: number }[]}
   */
  toRows() {
    const { edges, counts } = this.#intact("Histogram.toRows");
    if (counts.length > MAX_RECORDS) {
      const cause = `this histogram has ${counts.length} bins, but the limit is 2^22 rows`;
      throw new RangeError(`Histogram.toRows: ${cause}; read edges and counts instead`);
    }
    return Array.from(counts, (count, bin) => ({ x0: edges[bin], x1: edges[bin + 1], count }));
  }

  /** @returns {HistogramJSON} */
  toJSON() {
    return toStored(this.#intact("Histogram.toJSON"));
  }

  /** @param {HistogramJSON | string} json What `toJSON` gave, or its text. */
  static fromJSON(json) {
    const contents = fromStored(json);
    const axis = { ...readAxis("Histogram", {}), bins: contents.edges, closed: contents.closed };
    return histogramOf(axis, contents.counts, contents);
  }

  /**
   * Node, Deno and Bun would otherwise print each field as [Getter].
   * @type {(depth: number, options: object, inspect: Function) => string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](_depth, options, inspect) {
    return `Histogram ${inspect({ ...this }, options)}`;
  }
}

// Each histogram has the getters as its own, so that spreading, cloning and comparing see them.
// With more keys than these two, a descriptor takes V8's slow way.
const OWN_GETTERS = FIELDS.map((name) => ({
  get: Object.getOwnPropertyDescriptor(Histogram.prototype, name)?.get,
  enumerable: true,
}));

/** @param {unknown} options */
function emptyState(options) {
  const axis = readAxis("Histogram", readOptions("Histogram", options, AXIS_OPTIONS));
  if (typeof axis.bins === "string") {
    const needed = "edges or a count: a rule needs data, so call histogram()";
    throw wrongKind("Histogram", "bins", axis.bins, needed);
  }
  if (typeof axis.bins === "number" && !axis.range) {
    throw wrongKind("Histogram", "range", undefined, "[lo, hi] unless bins gives the edges");
  }
  const edges = edgesOf(axis);
  return new State({ ...axis, bins: edges }, new Float64Array(edges.length - 1));
}

/** @type {(axis: Axis, counts: Float64Array, outside: Outside) => Histogram} It keeps the counts. */
export const histogramOf = (axis, counts, outside) =>
  new Histogram(/** @type {any} */ (new State(axis, counts, outside)));
