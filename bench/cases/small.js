/** @import { Input, TimedCase, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { ascending, normalInput } from "../data/inputs.js";
import { filled, uniforms } from "../data/random.js";
import { expectUpperBounds } from "../workloads/checks.js";
import { inTurn, peer, subject } from "../workloads/contenders.js";
import { histogramWork } from "../workloads/histogram.js";
import { medianWork } from "../workloads/median.js";
import { searchWork } from "../workloads/search.js";
import { faster, overhead, within } from "./targets.js";

/** @type {Record<string, (input: Input, seed: number) => Work>} */
const SMALL_OPERATIONS = {
  histogram: (input) => histogramWork(input, { bins: input.numbers.length > 16 ? 100 : 10 }),
  search: (input, seed) =>
    searchWork(
      ascending(normalInput("float32", Math.min(input.numbers.length, 1024), -seed)),
      input,
    ),
  median: (input) => medianWork(input),
};

/** @type {TimedCase[]} */
const smallCalls = Object.entries(SMALL_OPERATIONS).flatMap(([operation, work]) =>
  [16, 1024, 4096, 65536].map((length) => ({
    name: `small/${operation}/${length}`,
    title: `${operation}, ${length.toLocaleString("en")} float32`,
    per: "call",
    targets: [length === 16 ? overhead("js", 1000) : faster("js", 1)],
    setup({ size }) {
      const calls = Math.min(Math.ceil(size(2 ** 19) / length), 4096);
      const seeds = Array.from({ length: calls }, (_, i) => i + 1);
      return inTurn(seeds.map((seed) => work(normalInput("float32", length, seed), seed)));
    },
  })),
);

/** @type {TimedCase} */
const oneSearch = {
  name: "small/search/one-in-2^24",
  title: "one search in 2^24 sorted float64",
  per: "call",
  targets: [within("d3.bisect", 1.5)],
  async setup({ size }) {
    const d3 = await import("d3-array");
    const uniform = uniforms(1);
    const sorted = filled(new Float64Array(size(2 ** 24)), (i) => i + uniform());
    const queries = filled(new Float64Array(size(2 ** 16)), () => uniform() * sorted.length);
    /** @param {Float64Array} ranks */
    const check = (ranks) => expectUpperBounds(ranks, sorted, queries);
    return {
      count: queries.length,
      contenders: [
        subject(() => queries.map((x) => binrank.upperBound(sorted, x)), check),
        peer("d3.bisect", () => queries.map((x) => d3.bisect(sorted, x)), check),
      ],
    };
  },
};

export default [...smallCalls, oneSearch];
