/** @import { NumberArray } from "../types.js" */
import * as binrank from "../../js/index.js";
import { chunksOf, normalInput } from "../data/inputs.js";
import { countChecks, exactEdges, exactQuantiles, expectQuantiles } from "../workloads/checks.js";
import { baseline, subject, withBaseline } from "../workloads/contenders.js";
import { histogramWork } from "../workloads/histogram.js";
import { casesOf, optional } from "./case.js";

const streamed = casesOf("streams");

/** @param {string} dtype */
const batches = (dtype) =>
  streamed(`add/${dtype}`, `Histogram.add of ${dtype} in batches of 4,096`, ({ size }) => {
    const { numbers } = normalInput(dtype, size(2 ** 22));
    const { exact } = countChecks(numbers, exactEdges(dtype, [-7, 7], 256));
    /** @param {NumberArray[]} parts */
    const adding = (parts) => () => {
      const histogram = new binrank.Histogram({ bins: 256, range: [-7, 7] });
      for (const part of parts) histogram.add(part);
      return histogram.counts;
    };
    const contenders = [
      subject(adding(chunksOf(numbers, 4096)), exact),
      baseline("one call", adding([numbers]), exact),
    ];
    return { count: numbers.length, contenders };
  });

/**
 * The chunks are views of memory, so reading costs nothing.
 * @type {(dtype: string, length: number) => ReturnType<typeof streamed>}
 */
const pass = (dtype, length) =>
  streamed(
    `quantileOfStream/${dtype}`,
    `a pass of quantileOfStream over 96 MiB of ${dtype}`,
    async ({ size, tiny }) => {
      const input = normalInput(dtype, size(length));
      const [chunks, qs] = [chunksOf(input.numbers, 2 ** 17), [0.5, 0.99, 0.999]];
      let passes = 0;
      const open = () => (passes++, chunks);
      const options = tiny ? { maxBytes: input.stored.byteLength / 1.5 } : {};
      const run = () => binrank.quantileOfStream(open, qs, options);
      await run();
      const own = subject(run, (answer) =>
        expectQuantiles(answer, exactQuantiles(input.numbers, qs)),
      );
      const work = { count: passes * input.numbers.length, contenders: [own] };
      return withBaseline(work, "a histogram", histogramWork(input));
    },
  );

export default [
  batches("float32"),
  optional(batches("float64")),
  optional(pass("float32", 3 * 2 ** 23)),
  pass("float64", 3 * 2 ** 22),
];
