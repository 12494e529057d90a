/** @import { NumberArray, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { chunksOf } from "../data/inputs.js";
import { binAmong, times } from "../data/support.js";
import {
  exactEdges,
  exactQuantiles,
  expectQuantiles,
  expectValues,
  once,
  PEER_TOLERANCE,
} from "./checks.js";
import { peer, subject } from "./contenders.js";
import { extentLoop, groupHistograms, valueCounts } from "./plain.js";

/** @param {ArrayLike<number>} numbers */
const ascending = (numbers) => Float64Array.from(numbers).sort();

/**
 * Each group's values, by a Map of one number made from its two keys.
 * @param {NumberArray} values
 * @param {Int32Array} first
 * @param {Int32Array} second Below 256.
 */
function membersByMap(values, first, second) {
  /** @type {Map<number, number[]>} */
  const members = new Map();
  for (let i = 0; i < values.length; i++) {
    const key = first[i] * 256 + second[i];
    const known = members.get(key);
    if (known) known.push(values[i]);
    else members.set(key, [values[i]]);
  }
  return members;
}

/**
 * Groups by two keys, and takes a quantile of each group.
 * @param {NumberArray} values
 * @param {[Int32Array, Int32Array]} keys
 * @param {number} q
 * @param {string[]} [labels] Ascending. The first key becomes an Arrow column of these.
 * @returns {Promise<Work>}
 */
export async function groupQuantileWork(values, [first, second], q, labels) {
  const d3 = await import("d3-array");
  const { columnFromArray, utf8 } = await import("@uwdata/flechette");
  const strings = labels && Array.from(first, (code) => labels[code]);
  const column = strings ? columnFromArray(strings, utf8()) : first;
  const expected = once(() =>
    [...membersByMap(values, first, second)]
      .sort(([a], [b]) => a - b)
      .map(([, members]) => exactQuantiles(Float64Array.from(members), [q])[0]),
  );
  /** @param {ArrayLike<any>} answer In any order. */
  const check = (answer) => expectValues(ascending(answer), ascending(expected()), PEER_TOLERANCE);
  const byHand = () =>
    Array.from(membersByMap(values, first, second).values(), (own) => d3.quantile(own, q));
  return {
    count: values.length,
    contenders: [
      subject(
        () => binrank.groupBy([column, second]).quantile(values, q),
        (answer) => expectQuantiles(answer, expected()),
      ),
      ...(labels ? [] : [peer("Map of arrays", byHand, check)]),
    ],
    native: {
      operation: "group_quantile",
      arrays: { values, first, second },
      parameters: { q, labels: labels ?? null },
      check,
    },
  };
}

/**
 * Groups by two keys, and takes the count, sum, mean, least and greatest value of each group.
 * @type {(values: NumberArray, first: Int32Array, second: Int32Array) => Work}
 */
export function groupSummaryWork(values, first, second) {
  const byMap = () =>
    Array.from(membersByMap(values, first, second), ([key, own]) => {
      const sum = own.reduce((total, x) => total + x);
      return [key >> 8, key & 255, own.length, sum, sum / own.length, ...extentLoop(own)];
    });
  /** @type {(rows: ArrayLike<number>[]) => number[]} Each row has its two keys first. */
  const inOrder = (rows) =>
    rows.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flatMap((row) => Array.from(row));
  const expected = once(() => inOrder(byMap()));
  /** @param {ArrayLike<number>[]} rows */
  const check = (rows) => expectValues(inOrder(rows), expected(), 1e-9);
  const run = () => {
    const groups = binrank.groupBy([first, second]);
    const { count, sum, mean, min, max } = groups.summary(values);
    return [...groups.keys, count, sum, mean, min, max];
  };
  /** @param {any[]} columns */
  const checkColumns = (columns) =>
    check(times(columns[0].length, (i) => columns.map((column) => column[i])));
  return {
    count: values.length,
    contenders: [subject(run, checkColumns), peer("Map of arrays", byMap, check)],
    native: {
      operation: "group_summary",
      arrays: { values, first, second },
      parameters: {},
      check: (cells) => check(chunksOf(cells, 7)),
    },
  };
}

/**
 * A histogram for each of some groups that are made already.
 * @param {NumberArray} values Within the range.
 * @param {Int32Array} keys Every number from 0 to the largest occurs.
 * @param {{ bins: number, range: number[] }} options
 * @returns {Work}
 */
export function groupHistogramWork(values, keys, options) {
  const groups = binrank.groupBy([keys]);
  const { bins, range } = options;
  const edges = exactEdges("float32", range, bins);
  const expected = once(() => {
    const counts = new Float64Array(groups.size * bins);
    values.forEach((x, i) => counts[keys[i] * bins + binAmong(edges, x)]++);
    return counts;
  });
  /** @param {{ counts: { data: Float64Array } }} answer */
  const check = ({ counts }) => expectValues(counts.data, expected());
  const contenders = [
    subject(() => groups.histogram(values, options), check),
    peer("loop", () => groupHistograms(values, keys, groups.size, edges), check),
  ];
  return { count: values.length, contenders };
}

/**
 * @param {NumberArray} values The `Map` peer takes only int32.
 * @returns {Work}
 */
export function valueCountsWork(values) {
  const expected = once(() => {
    const [distinct, counts] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const value of values.slice().sort()) {
      if (value !== distinct[distinct.length - 1]) counts[distinct.push(value) - 1] = 0;
      counts[counts.length - 1]++;
    }
    return distinct.concat(counts);
  });
  /** @param {{ values: Iterable<number>, counts: Iterable<number> }} answer */
  const check = (answer) => expectValues([...answer.values, ...answer.counts], expected());
  return {
    count: values.length,
    contenders: [
      subject(() => binrank.valueCounts(values), check),
      peer("Map", () => valueCounts(values), check),
    ],
    native: {
      operation: "value_counts",
      arrays: { values },
      parameters: {},
      check: (answer) => expectValues(answer, expected()),
    },
  };
}
