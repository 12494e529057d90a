// One call of each function, beside the plain code that does the same.
/** @import { Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { normalInput } from "../data/inputs.js";
import { PEER_TOLERANCE } from "./checks.js";
import { againstLoop } from "./contenders.js";
import { bisectLoop, histogramLoop, selectLoop } from "./loops.js";
import * as plain from "./plain.js";
import { ranksFromOrder } from "./radix.js";

/**
 * The values are odd multiples of 2^-12, so that none is on an edge and any rounding agrees.
 * @param {number} length
 * @param {number} seed
 */
export function offEdges(length, seed) {
  const { numbers } = normalInput("float32", length, seed);
  return Float32Array.from(numbers, (x) => (2 * Math.floor(x * 2 ** 11) + 1) / 2 ** 12);
}

/** @type {(length: number, seed: number) => any} */
function inputsOf(length, seed) {
  const x = offEdges(length, seed);
  const y = offEdges(length, -seed);
  const labels = Int32Array.from(y, (value) => Math.abs(value * 2 ** 11) % 4);
  const records = Array.from(x, (ms, id) => ({ id, ms }));
  return { x, y, labels, records, sorted: y.map((value) => value + 2 ** -12).sort() };
}

/** @type {[number, number]} */
const RANGE = [-8, 8];
const BINS = 16;
const AXIS = { bins: BINS, range: RANGE };
const QUARTILES = [0.25, 0.5, 0.75];
const EDGES = plain.linearEdges(-2, 2, 8);

const emptyLoop = () => plain.emptyCounts(plain.linearEdges(RANGE[0], RANGE[1], BINS));

/** @param {Float32Array} x */
const orderOf = (x) => plain.order(x.length, (a, b) => x[a] - x[b]);

/** @type {(answer: any) => ArrayLike<number>} */
const counts = (answer) => answer.counts;

/**
 * For each function, given the inputs: its call, the plain code, and the numbers in either's answer.
 * @type {Record<string, (inputs: any) => [() => any, () => any, ((answer: any) => any)?]>}
 */
export const CALLS = {
  histogram: ({ x }) => [
    () => binrank.histogram(x, AXIS),
    () => plain.addValues(emptyLoop(), x),
    counts,
  ],
  "histogram-without-range": ({ x }) => [
    () => binrank.histogram(x, { bins: BINS }),
    () => {
      const [lo, hi] = plain.extentLoop(x);
      return plain.addValues(plain.emptyCounts(plain.linearEdges(lo, hi, BINS)), x);
    },
    ({ edges, counts }) => [...edges, sumOf(counts)],
  ],
  "Histogram.add": ({ x }) => {
    const [total, own] = [new binrank.Histogram(AXIS), emptyLoop()];
    return [() => total.add(x), () => plain.addValues(own, x), sharesOf];
  },
  "Histogram.quantile": ({ x }) => {
    const made = binrank.histogram(x, AXIS);
    const own = { edges: made.edges, counts: made.counts };
    // No count of 16 or 1,024 values ends exactly at this share.
    return [() => made.quantile(0.9), () => plain.estimate(own, 0.9), Array.of];
  },
  histogram2d: ({ x, y }) => [
    () => binrank.histogram2d(x, y, { x: AXIS, y: AXIS }),
    () => plain.histogram2d(x, y, RANGE[0], RANGE[1], BINS),
    (answer) => answer.counts.data,
  ],
  histogramFixedWidth: ({ x }) => [
    () => binrank.histogramFixedWidth(x, RANGE, BINS),
    () => histogramLoop(x, RANGE[0], RANGE[1], BINS),
  ],
  histogramFixedWidthBins: ({ x }) => [
    () => binrank.histogramFixedWidthBins(x, RANGE, BINS),
    () => plain.binsOf(x, RANGE[0], RANGE[1], BINS),
  ],
  bincount: ({ labels }) => [() => binrank.bincount(labels), () => plain.bincount(labels)],
  upperBound: ({ x, sorted }) => [() => binrank.upperBound(sorted, x), () => bisectLoop(sorted, x)],
  lowerBound: ({ x, sorted }) => [() => binrank.lowerBound(sorted, x), () => bisectLoop(sorted, x)],
  searchSorted: ({ x, sorted }) => [
    () => binrank.searchSorted(sorted, x, { side: "right" }),
    () => bisectLoop(sorted, x),
  ],
  digitize: ({ x }) => [() => binrank.digitize(x, EDGES), () => bisectLoop(EDGES, x)],
  inRange: ({ x }) => [() => binrank.inRange(x, [0, 1]), () => plain.inRange(x, 0, 1)],
  "inRange-with-out": ({ x }) => {
    const [out, own] = [new Uint8Array(x.length), new Uint8Array(x.length)];
    return [() => binrank.inRange(x, [0, 1], { out }), () => plain.inRange(x, 0, 1, own)];
  },
  extent: ({ x }) => [() => binrank.extent(x), () => plain.extentLoop(x)],
  nthElement: ({ x }) => {
    const [rank, row] = [x.length >> 1, x.slice()];
    const loop = () => (row.set(x), selectLoop(row, rank), row[rank]);
    return [() => binrank.nthElement(x, rank), loop, Array.of];
  },
  median: ({ x }) => [
    () => binrank.median(x),
    () => plain.quantileOfSorted(x.slice().sort(), 0.5),
    Array.of,
  ],
  quantile: ({ x }) => [() => binrank.quantile(x, QUARTILES), () => plain.quantiles(x, QUARTILES)],
  topK: ({ x }) => [() => binrank.topK(x, 3), () => plain.topK(x, 3), (best) => best.indices],
  sort: ({ x }) => [() => binrank.sort(x), () => x.slice().sort()],
  argsort: ({ x }) => [() => binrank.argsort(x), () => orderOf(x)],
  rank: ({ x }) => [() => binrank.rank(x), () => ranksFromOrder(x, orderOf(x))],
  argsortBy: ({ x, labels }) => [
    () => binrank.argsortBy([labels, x]),
    () => plain.order(x.length, (a, b) => labels[a] - labels[b] || x[a] - x[b]),
  ],
  rollingMedian: ({ x }) => [
    () => binrank.rollingMedian(x, { window: 5 }),
    () => plain.rolling(x, 5, 0.5),
    (answer) => answer.subarray(4),
  ],
  rollingQuantile: ({ x }) => [
    () => binrank.rollingQuantile(x, 0.9, { window: 8 }),
    () => plain.rolling(x, 8, 0.9),
    (answer) => answer.subarray(7),
  ],
  valueCounts: ({ labels }) => [
    () => binrank.valueCounts(labels),
    () => plain.valueCounts(labels),
    counts,
  ],
  groupBy: ({ labels }) => [
    () => binrank.groupBy([labels]),
    () => plain.groupBy(labels),
    (groups) => groups.codes,
  ],
  "groups.median": ({ x, labels }) => {
    const groups = binrank.groupBy([labels]);
    const { codes, counts } = plain.groupBy(labels);
    return [() => groups.median(x), () => plain.groupMedians(x, codes, counts.length)];
  },
  "groups.histogram": ({ x, labels }) => {
    const groups = binrank.groupBy([labels]);
    const { codes, counts } = plain.groupBy(labels);
    return [
      () => groups.histogram(x, AXIS),
      () => plain.groupHistograms(x, codes, counts.length, plain.linearEdges(...RANGE, BINS)),
      (answer) => answer.counts.data,
    ];
  },
  quantileBy: ({ x, labels }) => [
    () => binrank.quantileBy(x, labels, 0.5),
    () => plain.quantileBy(x, labels, 0.5),
    (map) => [...map].flat(),
  ],
  column: ({ records }) => [
    () => binrank.column(records, "ms"),
    () => plain.column(records),
    (packed) => packed.data,
  ],
};

/** @param {Float64Array} counts */
const sumOf = (counts) => counts.reduce((sum, count) => sum + count);

/**
 * Counts that have been added to some unknown number of times, as shares of their sum.
 * @param {{ counts: Float64Array }} total
 */
export function sharesOf({ counts }) {
  const sum = sumOf(counts);
  return counts.map((count) => count / sum);
}

/**
 * @param {string} name
 * @param {number} length
 * @param {number} seed
 * @returns {Work}
 */
export function callWork(name, length, seed) {
  const [call, loop, numbersOf] = CALLS[name](inputsOf(length, seed));
  return againstLoop(1, call, loop, numbersOf, PEER_TOLERANCE);
}
