// Calls in which the bins outweigh the values.
import * as binrank from "../../js/index.js";
import { fractions } from "../data/inputs.js";
import { times } from "../data/support.js";
import { sharesOf } from "../workloads/calls.js";
import { againstLoop, inTurn } from "../workloads/contenders.js";
import { addValues, emptyCounts, linearEdges, logHistogram } from "../workloads/plain.js";
import { casesOf, inWords, optional } from "./case.js";

const binned = casesOf("bins", "call");

/** @param {number} count */
const batchesOf = (count) => times(count, (seed) => fractions(1000, seed));

/** @param {number} bins */
const emptyPair = (bins) => ({
  total: new binrank.Histogram({ bins, range: [0, 1] }),
  own: emptyCounts(linearEdges(0, 1, bins)),
});

/** @param {number} bins */
const manyBins = (bins) =>
  binned(`add/${bins}`, `Histogram.add of 1,000 values to ${inWords(bins)} bins`, ({ size }) => {
    const [{ total, own }, batches] = [emptyPair(size(bins)), batchesOf(50)];
    const run = () => batches.reduce((sum, values) => sum.add(values), total);
    return againstLoop(batches.length, run, () => batches.reduce(addValues, own), sharesOf);
  });

/**
 * @param {number} bins
 * @param {boolean} moving Whether the calls have more ranges than binrank's cache holds.
 */
const logScale = (bins, moving) =>
  binned(
    `log/${bins}${moving ? "/new-ranges" : ""}`,
    `log histogram of 1,000 values in ${inWords(bins)} bins${moving ? ", on a new range" : ""}`,
    () =>
      inTurn(
        batchesOf(200).map((batch) => {
          const values = batch.map((fraction) => 5000 ** fraction);
          const hi = moving ? 5000 + batch[0] : 5000.5;
          const run = () => binrank.histogram(values, { bins, range: [1, hi], scale: "log" });
          const loop = () => logHistogram(values, 1, hi, bins);
          return againstLoop(1, run, loop, (answer) => answer.counts);
        }),
      ),
  );

export default [
  optional(manyBins(2 ** 18 + 1)),
  manyBins(10 ** 6),
  binned("add/in-turn", "Histogram.add of 1,000 values, in turns among 50 histograms", () =>
    inTurn(
      batchesOf(50).map((values) => {
        const { total, own } = emptyPair(1000);
        const loop = () => addValues(own, values);
        return againstLoop(1, () => total.add(values), loop, sharesOf);
      }),
    ),
  ),
  ...[false, true].flatMap((moving) => [logScale(100, moving), optional(logScale(1000, moving))]),
  binned("merge", "Histogram.merge, 10,000 bins", () => {
    const { total, own } = emptyPair(10_000);
    const other = emptyPair(10_000).total.add(fractions(10_000));
    const more = other.counts;
    const loop = () => {
      const { counts } = own;
      for (let bin = 0; bin < counts.length; bin++) counts[bin] += more[bin];
      return own;
    };
    return againstLoop(1, () => total.merge(other), loop, sharesOf);
  }),
];
