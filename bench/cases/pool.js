/** @import { Input, Work } from "../types.js" */
import { ascending, inputOf, normalInput } from "../data/inputs.js";
import { subject, withBaseline } from "../workloads/contenders.js";
import { histogramWork } from "../workloads/histogram.js";
import { medianWork } from "../workloads/median.js";
import { searchWork } from "../workloads/search.js";
import { casesOf, optional } from "./case.js";

/**
 * For each: the power of two of its length, the synchronous work, and the same call on a pool.
 * @type {Record<string, [number, (input: Input) => [Work, (pool: any) => unknown]]>}
 */
const SPLIT_CALLS = {
  histogram: [
    25,
    (input) => [
      histogramWork(input, { range: [-7, 7], bins: 256 }),
      (pool) => pool.histogramFixedWidth(input.data, [-7, 7], 256),
    ],
  ],
  search: [
    23,
    (input) => {
      const sorted = ascending(normalInput("float32", 1024, 2));
      return [searchWork(sorted, input), (pool) => pool.upperBound(sorted.data, input.data)];
    },
  ],
  median: [
    25,
    (input) => [medianWork(input), (pool) => pool.nthElement(input.data, input.data.length >> 1)],
  ],
};

/** @param {Input} input */
function shared({ stored }) {
  const copy = new Float32Array(new SharedArrayBuffer(stored.byteLength));
  copy.set(stored);
  return inputOf("float32", copy);
}

export default Object.entries(SPLIT_CALLS).flatMap(([operation, [power, pair]]) =>
  ["shared", "unshared"].map((memory) => {
    const title = `${operation}, 2^${power} float32, ${memory} memory`;
    const entry = casesOf("pool")(`${operation}/${memory}`, title, async ({ size }) => {
      const { createPool } = await import("../../js/pool.js");
      const input = normalInput("float32", size(2 ** power));
      const [synchronous, call] = pair(memory === "shared" ? shared(input) : input);
      const pool = createPool({ workers: 2 });
      const pooled = subject(() => call(pool), synchronous.contenders[0].check);
      const work = { count: synchronous.count, contenders: [pooled], close: () => pool.close() };
      return withBaseline(work, "one thread", synchronous);
    });
    return optional(entry, memory === "unshared" && operation !== "histogram");
  }),
);
