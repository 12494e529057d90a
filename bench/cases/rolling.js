/** @import { Context } from "../types.js" */
import { filled, normalInput } from "../data/inputs.js";
import { onlyNative, withBaseline } from "../workloads/contenders.js";
import { rollingByWork, rollingMedianWork } from "../workloads/rolling.js";
import { casesOf, inWords, optional } from "./case.js";

const rolling = casesOf("rolling");
const MEAN_GAP = 60;

/**
 * Rows that come at random times, in windows that hold about so many.
 * @param {Context} context
 * @param {number} rows
 * @param {number} q
 */
function byTime({ size }, rows, q) {
  const input = normalInput("float32", size(2 ** 20));
  let time = 0;
  const stamps = filled(
    new Float64Array(input.numbers.length),
    (_, random) => (time += 1 + Math.floor(-MEAN_GAP * Math.log(1 - random.float()))),
    2,
  );
  return rollingByWork(input, stamps, rows * MEAN_GAP, q);
}

const medians = ["float32", "float64"].flatMap((dtype) =>
  [5, 101, 1001].map((window) => {
    const title = `rollingMedian of ${inWords(window)}, ${dtype}`;
    const entry = rolling(`median/${dtype}/${window}`, title, ({ size }) =>
      rollingMedianWork(normalInput(dtype, size(2 ** 22)), window),
    );
    return optional(entry, dtype === "float32");
  }),
);

export default [
  ...medians,
  rolling("by-time/long", "a rolling p99 by time, of about 1,000 rows", (context) =>
    byTime(context, 1000, 0.99),
  ),
  rolling("by-time/short", "a rolling median by time, of about 5 rows", (context) => {
    const byRows = rollingMedianWork(normalInput("float32", context.size(2 ** 20)), 5);
    return withBaseline(byTime(context, 5, 0.5), "a window of 5 rows", byRows);
  }),
  rolling("long-window", "rollingMedian of a million, float32", ({ size }) => {
    const input = normalInput("float32", size(2 ** 22));
    return onlyNative(rollingMedianWork(input, Math.min(1e6, input.numbers.length >> 2)));
  }),
  // Making a result of 32 MiB takes longer than filling it with these medians.
  optional(
    rolling("into-out", "rollingMedian of 5, float32, into `out`", ({ size }) => {
      const out = new Float64Array(size(2 ** 22));
      return rollingMedianWork(normalInput("float32", out.length), 5, { out });
    }),
  ),
];
