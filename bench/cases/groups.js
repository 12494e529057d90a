/** @import { Context } from "../types.js" */
import * as binrank from "../../js/index.js";
import { fractions, normalInput, randomKeys } from "../data/inputs.js";
import { Random, times } from "../data/support.js";
import { PEER_TOLERANCE } from "../workloads/checks.js";
import { againstLoop, onlyNative, withBaseline, withoutPeers } from "../workloads/contenders.js";
import {
  groupHistogramWork,
  groupQuantileWork,
  groupSummaryWork,
  valueCountsWork,
} from "../workloads/groups.js";
import { quantileBy } from "../workloads/plain.js";
import { weightedQuantileWork } from "../workloads/quantiles.js";
import { casesOf, optional } from "./case.js";

const grouped = casesOf("groups");
const ROWS = 2 ** 22;
const RESOURCES = ["users", "orders/search", "cart", "products/reviews", "ping"];
const ENDPOINTS = times(100, (i) => `/api/v${i}/${RESOURCES[i % 5]}`).sort();

/**
 * @param {Context} context
 * @param {{ labels?: string[], distinct?: number, giantShare?: number }} [options]
 */
function byTwoKeys({ size }, { labels, distinct = 100, giantShare = 0 } = {}) {
  const values = normalInput("float64", size(ROWS)).numbers;
  const first = randomKeys(values.length, distinct, 2);
  const second = randomKeys(values.length, 100, 3);
  const random = new Random(4);
  for (let i = 0; i < values.length; i++) if (random.chance(giantShare)) first[i] = second[i] = 0;
  return groupQuantileWork(values, [first, second], 0.99, labels);
}

/** @type {(kind: string, weightOf: (fraction: number) => number) => ReturnType<typeof grouped>} */
const weighted = (kind, weightOf) =>
  grouped(`weights/${kind}`, `p50 and p99 of float64 with ${kind} weights`, ({ size }) => {
    const values = normalInput("float64", size(ROWS)).stored;
    return weightedQuantileWork(values, fractions(values.length, 5).map(weightOf), [0.5, 0.99]);
  });

export default [
  weighted("fractional", (fraction) => 0.1 + 3.3 * fraction),
  optional(weighted("whole", (fraction) => Math.floor(1 + 100 * fraction))),
  grouped("p99/integers", "groupBy of two int32 keys into 10,000 groups, then p99", byTwoKeys),
  grouped("p99/strings", "the same with one key an Arrow string column", (context) =>
    byTwoKeys(context, { labels: ENDPOINTS }),
  ),
  optional(
    grouped("p99/million", "p99 of a million groups", async (context) =>
      onlyNative(await byTwoKeys(context, { distinct: 10_000 })),
    ),
  ),
  grouped("p99/giant", "p99 by group, where one group has 99% of the rows", async (context) => {
    const giant = withoutPeers(await byTwoKeys(context, { giantShare: 0.99 }));
    return withBaseline(giant, "equal groups", await byTwoKeys(context));
  }),
  grouped("summary", "groupBy of two int32 keys into 10,000 groups, then summary", ({ size }) => {
    const values = normalInput("float64", size(ROWS)).numbers;
    const [first, second] = [2, 3].map((seed) => randomKeys(values.length, 100, seed));
    return groupSummaryWork(values, first, second);
  }),
  grouped("quantileBy", "quantileBy, 2 million values in 200 groups", ({ size }) => {
    const values = normalInput("float32", size(2e6)).numbers;
    const keys = randomKeys(values.length, 200, 2);
    const run = () => binrank.quantileBy(values, keys, 0.99);
    const loop = () => quantileBy(values, keys, 0.99);
    return againstLoop(values.length, run, loop, (map) => [...map].flat(), PEER_TOLERANCE);
  }),
  grouped("histogram", "64 bins for each of 200 groups that are made already", ({ size }) => {
    const values = normalInput("float32", size(ROWS)).numbers;
    const keys = randomKeys(values.length, 200, 2).map((key, i) => (i < 200 ? i : key));
    return groupHistogramWork(values, keys, { bins: 64, range: [-8, 8] });
  }),
  optional(
    grouped("valueCounts/consecutive", "valueCounts, int32 from 0 to 99,999", ({ size }) =>
      valueCountsWork(randomKeys(size(ROWS), 1e5)),
    ),
  ),
  grouped("valueCounts/scattered", "valueCounts, 100,000 scattered int32", ({ size }) => {
    const distinct = randomKeys(1e5, 2 ** 32, 2);
    return valueCountsWork(randomKeys(size(ROWS), 1e5).map((i) => distinct[i]));
  }),
  grouped("valueCounts/distinct", "valueCounts, float64 that all differ", ({ size }) =>
    onlyNative(valueCountsWork(normalInput("float64", size(ROWS)).numbers)),
  ),
];
