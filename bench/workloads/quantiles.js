/** @import { Input, NumberArray, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { filled } from "../data/inputs.js";
import {
  exactQuantiles,
  expect,
  expectQuantiles,
  expectValues,
  once,
  PEER_TOLERANCE,
} from "./checks.js";
import { peer, subject } from "./contenders.js";
import { countChannels, indexOfRank } from "./loops.js";
import { quantiles } from "./plain.js";

/**
 * @param {Input} input
 * @param {number[]} qs
 * @returns {Work}
 */
export function quantileWork({ data, numbers }, qs) {
  const expected = once(() => exactQuantiles(numbers, qs));
  /** @param {ArrayLike<number>} answer */
  const near = (answer) => expectValues(answer, expected(), PEER_TOLERANCE);
  return {
    count: numbers.length,
    contenders: [
      subject(
        () => binrank.quantile(data, qs),
        (answer) => expectQuantiles(answer, expected()),
      ),
      peer("sort", () => quantiles(numbers, qs), near),
    ],
    native: { operation: "quantile", arrays: { values: numbers }, parameters: { qs }, check: near },
  };
}

/**
 * Plain sums serve as the check, since no share of random weights lies within their error of q.
 * @param {Float64Array} values
 * @param {Float64Array} weights
 * @param {number[]} qs
 * @returns {Work}
 */
export function weightedQuantileWork(values, weights, qs) {
  function bySort() {
    const order = Uint32Array.from(values.keys()).sort((i, j) => values[i] - values[j]);
    let total = 0;
    const sums = Float64Array.from(order, (row) => (total += weights[row]));
    return qs.map((q) => values[order[sums.findIndex((sum) => sum / total >= q)]]);
  }
  const expected = once(bySort);
  /** @param {ArrayLike<number>} answer */
  const check = (answer) => expectValues(answer, expected());
  const run = () => binrank.quantile(values, qs, { weights, method: "inverted_cdf" });
  return {
    count: values.length,
    contenders: [subject(run, check)],
    native: {
      operation: "weighted_quantile",
      arrays: { values, weights },
      parameters: { qs },
      check,
    },
  };
}

/**
 * @param {Input} input
 * @param {number} k
 * @returns {Work}
 */
export function topKWork({ data, numbers }, k) {
  const expected = once(() => numbers.slice().sort().slice(-k).reverse());
  /** @param {NumberArray} indices */
  const valuesAt = (indices) => {
    expect(new Set(indices).size === k, "an index is repeated");
    return Float64Array.from(indices, (i) => numbers[i]);
  };
  /** @param {{ values: NumberArray, indices: Int32Array }} answer */
  const exact = ({ values, indices }) => {
    expectValues(values, expected());
    expectValues(valuesAt(indices), expected());
  };
  return {
    count: numbers.length,
    contenders: [subject(() => binrank.topK(data, k), exact)],
    native: {
      operation: "top_k",
      arrays: { values: numbers },
      parameters: { k },
      check: (indices) => expectValues(valuesAt(indices).sort().reverse(), expected()),
    },
  };
}

/**
 * Quantiles of each channel of RGBA pixels.
 * @param {NumberArray} pixels
 * @param {number[]} qs
 * @returns {Work}
 */
export function channelQuantileWork(pixels, qs) {
  const length = pixels.length / 4;
  const channels = [0, 1, 2, 3].map((c) =>
    filled(pixels.slice(0, length), (i) => pixels[4 * i + c]),
  );
  const byChannel = channels.map((channel) => exactQuantiles(channel, qs));
  const expected = qs.flatMap((_, index) => byChannel.map((own) => own[index]));
  const byCounting = () => {
    const tallies = countChannels(pixels);
    return qs.flatMap((q) =>
      tallies.map((tally) => {
        const place = (length - 1) * q;
        const low = indexOfRank(tally, Math.floor(place));
        return low + (indexOfRank(tally, Math.ceil(place)) - low) * (place % 1);
      }),
    );
  };
  return {
    count: pixels.length,
    contenders: [
      subject(
        () => binrank.quantile({ data: pixels, shape: [length, 4] }, qs, { axis: 0 }),
        (answer) => expectQuantiles(answer.data, expected),
      ),
      peer("counting loop", byCounting, (answer) => expectQuantiles(answer, expected)),
    ],
  };
}
