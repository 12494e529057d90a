/** @import { Context, NumberArray } from "../types.js" */
import * as binrank from "../../js/index.js";
import { ascending, filled, normalInput } from "../data/inputs.js";
import { times } from "../data/support.js";
import { countChecks, exactEdges, exactQuantiles, expectQuantiles } from "../workloads/checks.js";
import { baseline, subject, withBaseline, withoutPeers } from "../workloads/contenders.js";
import { autoRangeWork, histogram2dWork } from "../workloads/histogram.js";
import { withLibraries } from "../workloads/libraries.js";
import { channelQuantileWork, quantileWork, topKWork } from "../workloads/quantiles.js";
import { casesOf, optional } from "./case.js";

const statistic = casesOf("statistics");
const QS = [0.5, 0.9, 0.99, 0.999];
const PERCENTILES = times(99, (i) => (i + 1) / 100);

/** @param {Context} context */
const floats = ({ size }, seed = 1) => normalInput("float32", size(2 ** 22), seed);

/** @param {string} dtype */
const image = (dtype) =>
  statistic(`image/${dtype}`, `3 quantiles of each channel of a ${dtype} image`, ({ size }) =>
    channelQuantileWork(normalInput(dtype, 4 * size(1920 * 1080)).numbers, [0.01, 0.5, 0.99]),
  );

/**
 * @type {Record<string, {
 *   call(data: any, mask?: Uint8Array): unknown,
 *   check(answer: any, numbers: NumberArray): void,
 * }>}
 */
const SUMMARIES = {
  histogram: {
    call: (data, mask) => binrank.histogram(data, { range: [-7, 7], bins: 256, mask }).counts,
    check: (counts, numbers) =>
      countChecks(numbers, exactEdges("float32", [-7, 7], 256)).exact(counts),
  },
  quantiles: {
    call: (data, mask) => binrank.quantile(data, QS, { mask }),
    check: (answer, numbers) => expectQuantiles(answer, exactQuantiles(numbers, QS)),
  },
};

/** @type {(numbers: NumberArray, kept: Uint8Array) => Promise<unknown>} */
async function withNulls(numbers, kept) {
  const { columnFromArray, float32 } = await import("@uwdata/flechette");
  const nullable = times(numbers.length, (i) => (kept[i] ? numbers[i] : null));
  return columnFromArray(nullable, float32());
}

const FILTERS = { mask: "a random mask of half the rows", nulls: "10% Arrow nulls" };

const filtered = Object.entries(SUMMARIES).flatMap(([summary, { call, check }]) =>
  Object.entries(FILTERS).map(([filter, label]) =>
    statistic(`${filter}/${summary}`, `${summary}, ${label}`, async (context) => {
      const { numbers } = floats(context);
      const share = filter === "mask" ? 0.5 : 0.9;
      const kept = filled(new Uint8Array(numbers.length), (_, random) => +random.chance(share), 2);
      const column = filter === "nulls" && (await withNulls(numbers, kept));
      const keptNumbers = numbers.filter((_, i) => kept[i]);
      const run = () => (column ? call(column) : call(numbers, kept));
      const whole = () => call(numbers);
      const contenders = [
        subject(run, (answer) => check(answer, keptNumbers)),
        baseline("plain data", whole, (answer) => check(answer, numbers)),
      ];
      return { count: numbers.length, contenders };
    }),
  ),
);

export default [
  statistic("quantile/four", "p50, p90, p99 and p99.9 together", (context) =>
    quantileWork(floats(context), QS),
  ),
  statistic("quantile/percentiles", "all 99 percentiles", (context) =>
    quantileWork(floats(context), PERCENTILES),
  ),
  statistic("histogram/auto-range", "histogram, 256 bins, range found from the data", (context) =>
    withLibraries(context, autoRangeWork(floats(context).numbers, 256)),
  ),
  statistic("histogram2d", "histogram2d, 64 x 64", (context) => {
    const [xs, ys] = [1, 2].map((seed) => floats(context, seed).numbers);
    return histogram2dWork(xs, ys, { range: [-7, 7], bins: 64 });
  }),
  statistic("topK/random", "topK, k = 100", (context) => topKWork(floats(context), 100)),
  statistic("topK/ascending", "topK, k = 100, ascending input", (context) => {
    const input = floats(context);
    const rising = withoutPeers(topKWork(ascending(input), 100));
    return withBaseline(rising, "random input", topKWork(input, 100));
  }),
  image("uint8"),
  optional(image("uint16")),
  ...filtered.map((entry) => optional(entry, entry.name.endsWith("quantiles"))),
];
