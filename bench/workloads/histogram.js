/** @import { Input, NumberArray, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { valuesByBits } from "../data/inputs.js";
import { binAmong, isHalf } from "../data/support.js";
import { countChecks, edgeSlack, exactEdges, expect, expectValues, once } from "./checks.js";
import { peer, subject } from "./contenders.js";
import * as loops from "./loops.js";
import { extentLoop, histogram2d, linearEdges } from "./plain.js";

/**
 * Whole-numbered ends that hold every value, since some peers drop outliers and others clamp them.
 * @type {(input: Input) => [number, number]}
 */
function coveringRange({ numbers }) {
  const [lo, hi] = extentLoop(numbers);
  return [Math.floor(lo), Math.floor(hi) + 1];
}

/**
 * @param {Input} input
 * @param {{ bins?: number, range?: [number, number], settings?: { missing: "skip" } }} [options]
 * @returns {Work}
 */
export function histogramWork(input, { bins = 256, range = coveringRange(input), settings } = {}) {
  const { dtype, data, stored, numbers } = input;
  const [lo, hi] = range;
  const { exact, near } = countChecks(numbers, exactEdges(dtype, range, bins));
  const run = () => binrank.histogramFixedWidth(data, range, bins, settings);
  const contenders = [subject(run, exact)];
  if (dtype.endsWith("int64")) {
    contenders.push(peer("loop", () => loops.histogramLoop64(stored, lo, hi, bins), near));
  } else if (!isHalf(dtype)) {
    contenders.push(
      peer("loop", () => loops.histogramLoop(stored, lo, hi, bins), near),
      peer("unrolled loop", () => loops.unrolledHistogramLoop(stored, lo, hi, bins), near),
    );
  }
  if (stored.BYTES_PER_ELEMENT <= 2) {
    const decoded = valuesByBits(dtype);
    const count = () => loops.foldIntoBins(loops.countBits(stored), decoded, lo, hi, bins);
    contenders.push(peer("counting loop", count, near));
  }
  const [arrays, parameters] = [{ values: stored }, { lo, hi, bins }];
  const native = { operation: "histogram", arrays, parameters, check: near };
  return { count: numbers.length, contenders, native };
}

/**
 * A histogram of float32 data whose range has to be found first.
 * @type {(values: NumberArray, bins: number) => Work}
 */
export function autoRangeWork(values, bins) {
  const [lo, hi] = extentLoop(values);
  const even = linearEdges(lo, hi, bins);
  /** @param {binrank.Histogram} answer */
  const check = ({ edges, counts }) => {
    expectValues(edges, even, edgeSlack(even));
    countChecks(values, edges.map(Math.fround)).exact(counts);
  };
  const { near } = countChecks(values, even);
  return {
    count: values.length,
    contenders: [subject(() => binrank.histogram(values, { bins }), check)],
    native: { operation: "auto_range", arrays: { values }, parameters: { bins }, check: near },
  };
}

/**
 * @param {NumberArray} xs  float32, as is `ys`.
 * @param {NumberArray} ys
 * @param {{ range: [number, number], bins: number }} axis  For both; it holds every value.
 * @returns {Work}
 */
export function histogram2dWork(xs, ys, axis) {
  const { range, bins } = axis;
  const [lo, hi] = range;
  const edges = exactEdges("float32", range, bins);
  const slack = edgeSlack(edges);
  /** @param {number} x */
  const onEdge = (x) => Math.abs(x - edges[Math.round(((x - lo) * bins) / (hi - lo))]) <= slack;
  const expected = new Float64Array(bins * bins);
  xs.forEach((x, i) => expected[binAmong(edges, x) * bins + binAmong(edges, ys[i])]++);
  const movable = once(() => xs.filter((x, i) => onEdge(x) || onEdge(ys[i])).length);
  /** @param {NumberArray} counts */
  const near = (counts) => {
    const moved = expected.reduce((sum, count, i) => sum + Math.abs(count - counts[i]), 0) / 2;
    expect(moved <= movable(), `${moved} rows moved, but only ${movable()} are on an edge`);
  };
  const parameters = { lo, hi, bins };
  return {
    count: xs.length,
    contenders: [
      subject(
        () => binrank.histogram2d(xs, ys, { x: axis, y: axis }),
        (answer) => expectValues(answer.counts.data, expected),
      ),
      peer("loop", () => histogram2d(xs, ys, lo, hi, bins).counts.data, near),
    ],
    native: { operation: "histogram2d", arrays: { xs, ys }, parameters, check: near },
  };
}
