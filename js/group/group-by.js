import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { Tensor } from "../core/results.js";
import { br_summary } from "../generated/wasm.js";
import { HISTOGRAM_OPTIONS, readAxis } from "../histogram/axis-options.js";
import { COUNTING } from "../histogram/counting.js";
import { toKeys } from "../input/keys.js";
import { readColumns, requireSameLength, toCompanion, toSource } from "../input/to-source.js";
import { readQuantiles } from "../select/quantile-arguments.js";
import { GROUP_QUANTILES, groupRows, sourceOfCodes } from "./grouping.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, Fractions, GroupHistograms, GroupKeys, Groups, GroupSummary, HistogramOptions, Matrix, QuantileByOptions, WeightOptions } from "../types.js" */
/** @import { Grouping } from "./grouping.js" */

const QUANTILE_OPTIONS = ["method", "weights", "mask", "missing"];

/** @type {Operation<number>} */
const SUMMARY = {
  start: ({ link, call }, { spec: size }) => link(br_summary)(call, size),
  finish(workspace, results, { spec: size }) {
    /** @param {number} i */
    const block = (i) =>
      workspace.copyOut(TYPES.float64, workspace.dataOf(results) + 8 * i * size, size);
    return { count: block(0), sum: block(1), mean: block(2), min: block(3), max: block(4) };
  },
};

/** @type {Operation} */
const HISTOGRAMS = {
  ...COUNTING,
  finish(workspace, results, { spec: { groupCount } }) {
    const edges = workspace.copyArray(results, 2);
    const bins = edges.length - 1;
    const data = workspace.copyOut(TYPES.float64, workspace.dataOf(results), groupCount * bins);
    return { edges, counts: new Tensor(TYPES.float64, data, [groupCount, bins]) };
  },
};

/**
 * Rows that have been grouped once, for any number of summaries.
 * @template Keys
 */
class GroupedRows {
  #codes;
  #counts;
  /** @type {Int32Array | undefined} */
  #callersCodes;

  /**
   * @param {Grouping} grouping
   * @param {Keys} keys
   */
  constructor({ codes, counts }, keys) {
    this.#codes = codes;
    // C trusts the codes and the counts, so the caller gets copies.
    this.#counts = counts;
    /** @readonly */
    this.size = counts.length;
    /** @readonly */
    this.keys = keys;
    /** @readonly */
    this.counts = counts.slice();
    // As its own, so that spreading and cloning see it.
    Object.defineProperty(this, "codes", { get: getCodes, enumerable: true });
  }

  /** Each row's group, or -1 if it is masked. */
  get codes() {
    return (this.#callersCodes ??= this.#codes.slice());
  }

  /** @type {(caller: string, operation: Operation, spec: unknown, values: unknown, options: Record<string, unknown>) => any} */
  #run(caller, operation, spec, values, options) {
    const groups = sourceOfCodes(caller, this.#codes);
    const source = requireSameLength(toSource(caller, "values", values), groups);
    const job = new Job(operation, source, spec);
    job.groups = groups;
    return job.filter(options).run();
  }

  /**
   * @param {string} caller
   * @param {unknown} values
   * @param {unknown} q
   * @param {unknown} options
   * @returns {any}
   */
  #quantile(caller, values, q, options) {
    const given = readOptions(caller, options, QUANTILE_OPTIONS);
    const quantiles = readQuantiles(caller, q, given.method);
    const counts = this.#counts;
    const blocks = this.#run(caller, GROUP_QUANTILES, { quantiles, counts }, values, given);
    const shape = [quantiles.q.length, counts.length];
    return quantiles.single ? blocks : new Tensor(TYPES.float64, blocks, shape);
  }

  /**
   * Each group's quantile; for an array of `q`, a tensor with a row for each.
   * @template {Fractions} Q
   * @param {Data} values
   * @param {Q} q
   * @param {QuantileByOptions} [options]
   * @returns {Q extends number ? Float64Array : Matrix}
   */
  quantile(values, q, options) {
    return this.#quantile("groupBy.quantile", values, q, options);
  }

  /**
   * @param {Data} values
   * @param {QuantileByOptions} [options]
   * @returns {Float64Array}
   */
  median(values, options) {
    return this.#quantile("groupBy.median", values, 0.5, options);
  }

  /**
   * Each group's count, sum, mean, minimum and maximum, of the values that are not missing.
   * @example groupBy([["a", "b", "a"]]).summary([1, 5, 2]).mean // Float64Array [1.5, 5]
   * @param {Data} values
   * @param {Omit<WeightOptions, "weights">} [options]
   * @returns {GroupSummary}
   */
  summary(values, options) {
    const caller = "groupBy.summary";
    const given = readOptions(caller, options, ["mask", "missing"]);
    return this.#run(caller, SUMMARY, this.#counts.length, values, given);
  }

  /**
   * Each group's counts between the edges that `histogram` gives all their rows.
   * @param {Data} values
   * @param {HistogramOptions} [options]
   * @returns {GroupHistograms}
   */
  histogram(values, options) {
    const caller = "groupBy.histogram";
    const given = readOptions(caller, options, HISTOGRAM_OPTIONS);
    const spec = { x: readAxis(caller, given, given.weights), groupCount: this.#counts.length };
    return this.#run(caller, HISTOGRAMS, spec, values, given);
  }
}

const getCodes = Object.getOwnPropertyDescriptor(GroupedRows.prototype, "codes")?.get;

/**
 * Groups rows by the combinations of keys that occur, in ascending order. A missing key is a key.
 * @example groupBy([["b", "a", "b"]]).median([10, 5, 30]) // Float64Array [5, 20]
 * @template {readonly Groups[] | readonly [Groups]} Columns
 * @param {Columns} columns
 * @param {{ mask?: Data }} [options]
 * @returns {GroupedRows<GroupKeys<Columns>>}
 */
export function groupBy(columns, options) {
  const given = readOptions("groupBy", options, ["mask"]);
  const needed = "an array of one or more columns, such as [hosts, minutes]";
  const sources = readColumns("groupBy", columns, Infinity, needed, toKeys);
  const mask = toCompanion(sources[0], "mask", given.mask);
  const grouping = groupRows(sources, { mask, byTicks: true });
  const keys = grouping.keys.map((own, i) =>
    grouping.columns[i].type === TYPES.bool ? own.map((key) => (key === null ? key : !!key)) : own,
  );
  return new GroupedRows(grouping, /** @type {any} */ (keys));
}
