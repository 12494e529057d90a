import { readOptions } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { wrongKind, wrongValue } from "../core/errors.js";
import { Tensor } from "../core/results.js";
import { perform, run } from "../core/run.js";
import { reduce } from "../core/tasks.js";
import { asTicks } from "../input/float64-reader.js";
import { toTable } from "../input/table.js";
import {
  requireOneDimension,
  requireSameLength,
  toCompanion,
  toSource,
} from "../input/to-source.js";
import { HISTOGRAM } from "../histogram/counting.js";
import { checkCells, readAxis, refuseRuleWithWeights } from "../histogram/axis.js";
import { findBins } from "../histogram/make-edges.js";
import { groupRows, keyAt, quantilesOfGroups, sourceOfCodes } from "./grouping.js";
import { HISTOGRAM_OPTIONS } from "../histogram/histogram.js";
import { readWanted } from "../select/quantile-arguments.js";
import { codeKeys, toKeys } from "../input/strings.js";
/** @import { Data, Fractions, GroupHistograms, GroupKey, Groups, GroupSummary, HistogramOptions, QuantileByOptions, WeightOptions } from "../types.js" */
/** @import { Grouping } from "./grouping.js" */

const OPTIONS = ["mask"];
const QUANTILE_OPTIONS = ["method", "weights", "mask", "missing"];

/** @type {import("../core/tasks.js").Reduction<number, unknown>} */
const SUMMARY = {
  name: "summary",
  begin: ({ kernels, arena }, { values }, size) =>
    kernels.br_begin_summary(arena, values.type.code, size),
  finish: (workspace, results) => workspace.copyArray(TYPES.float64, results),
};

/** Rows that have been grouped once, for any number of summaries. */
class GroupedRows {
  #codes;
  #counts;

  /**
   * @param {Grouping} grouping
   * @param {GroupKey[][]} keys
   */
  constructor({ codes, counts }, keys) {
    this.#codes = codes;
    // C trusts these, so the caller gets a copy.
    this.#counts = counts;
    /** @readonly */
    this.size = counts.length;
    /** @readonly */
    this.keys = keys;
    /** @readonly */
    this.counts = counts.slice();
    /** @readonly */
    this.codes = codes;
  }

  /**
   * @param {string} caller
   * @param {unknown} values
   * @param {Record<string, unknown>} options
   */
  #table(caller, values, options) {
    const groups = sourceOfCodes(caller, this.#codes);
    const source = requireSameLength(toSource(caller, "values", values), groups);
    return { ...toTable(source, options), groups };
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
    const wanted = readWanted(caller, q, given.method);
    const results = quantilesOfGroups(this.#table(caller, values, given), this.#counts, wanted);
    const shape = [wanted.q.length, this.#counts.length];
    return wanted.single ? results : new Tensor(TYPES.float64, results, shape);
  }

  /**
   * Each group's quantile; for an array of `q`, a tensor with a row for each.
   * @template {Fractions} Q
   * @param {Data} values
   * @param {Q} q
   * @param {QuantileByOptions} [options]
   * @returns {Q extends number ? Float64Array : import("../types.js").Tensor<Float64Array>}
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
    const table = this.#table(caller, values, readOptions(caller, options, ["mask", "missing"]));
    const size = this.#counts.length;
    const all = size > 0 ? perform(reduce(SUMMARY, table, size)) : new Float64Array(0);
    const block = (/** @type {number} */ i) => all.slice(i * size, (i + 1) * size);
    return { count: block(0), sum: block(1), mean: block(2), min: block(3), max: block(4) };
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
    const axis = refuseRuleWithWeights(readAxis(caller, given), given.weights);
    const groupCount = this.#counts.length;
    checkCells(caller, "the groups and bins", groupCount, axis.bins);
    const table = this.#table(caller, values, given);
    const { bins, edges } = run(findBins(axis, table.values, table));
    checkCells(caller, "the groups and bins", groupCount, edges);
    const spec = { x: bins, groupCount };
    const data =
      groupCount > 0 ? perform(reduce(HISTOGRAM, table, spec)).counts : new Float64Array(0);
    const counts = new Tensor(TYPES.float64, data, [groupCount, edges.length - 1]);
    return { edges, counts: /** @type {any} */ (counts) };
  }
}

/**
 * @param {ReturnType<typeof codeKeys>} column
 * @param {Uint32Array} rows
 */
function keysOfRows(column, rows) {
  const isBool = column.source.type === TYPES.bool;
  /** @type {GroupKey[]} */
  const keys = new Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const key = keyAt(column, rows[i]);
    keys[i] = isBool && key !== null ? key !== 0 : key;
  }
  return keys;
}

/**
 * Groups rows by the combinations of keys that occur, in ascending order. A missing key is a key.
 * @example groupBy([["b", "a", "b"]]).median([10, 5, 30]) // Float64Array [5, 20]
 * @param {readonly Groups[]} columns
 * @param {{ mask?: Data }} [options]
 */
export function groupBy(columns, options) {
  const given = readOptions("groupBy", options, OPTIONS);
  const needed = "an array of one or more columns, such as [hosts, minutes]";
  if (!Array.isArray(columns)) throw wrongKind("groupBy", "columns", columns, needed);
  if (columns.length === 0) throw wrongValue("groupBy", "columns", columns, needed);
  const sources = Array.from(columns, (data, i) => toKeys("groupBy", `columns[${i}]`, data));
  for (const source of sources) requireSameLength(requireOneDimension(source), sources[0]);
  const mask = toCompanion(sources[0], "mask", given.mask);
  const keyed = sources.map(codeKeys);
  const exact = sources.map((source) => asTicks(source)?.source ?? source);
  const grouping = groupRows(exact, { mask });
  const keys = keyed.map((column) => keysOfRows(column, grouping.firstRows));
  return new GroupedRows(grouping, keys);
}
