import * as binrank from "../../js/index.js";
import { fractions } from "../data/inputs.js";
import { times } from "../data/support.js";
import { CALLS, callWork, offEdges, sharesOf } from "../workloads/calls.js";
import { againstLoop, inTurn } from "../workloads/contenders.js";
import { addValue, emptyCounts, linearEdges } from "../workloads/plain.js";
import { casesOf, inWords, optional } from "./case.js";

const [call, single] = [casesOf("calls", "call"), casesOf("single", "call")];

const PUBLISHED = `histogram histogram-without-range Histogram.add histogramFixedWidth upperBound
  extent nthElement median topK sort argsort rollingMedian valueCounts groupBy`.split(/\s+/);

const everyFunction = Object.keys(CALLS).flatMap((name) =>
  [16, 1024].map((length) => {
    const title = `${name.replaceAll("-", " ")}, ${inWords(length)} values`;
    const entry = call(`${name}/${length}`, title, ({ size }) => {
      const count = size(2 ** 16) / length / 4;
      return inTurn(times(count, (i) => callWork(name, length, i + 1)));
    });
    return optional(entry, !PUBLISHED.includes(name));
  }),
);

const oneAdd = single("add", "Histogram.add of one number, 128 bins", ({ size }) => {
  const values = offEdges(size(2 ** 16), 1);
  const total = new binrank.Histogram({ bins: 128, range: [-8, 8] });
  const own = emptyCounts(linearEdges(-8, 8, 128));
  const run = () => {
    for (let i = 0; i < values.length; i++) total.add(values[i]);
    return total;
  };
  const loop = () => {
    for (let i = 0; i < values.length; i++) addValue(own, values[i]);
    return own;
  };
  return againstLoop(values.length, run, loop, sharesOf);
});

/** @type {(label: string, length: number) => ReturnType<typeof single>} */
const oneSearch = (label, length) =>
  single(`search/${label}`, `one search in ${label} sorted float64`, async ({ size }) => {
    const { bisect } = await import("d3-array");
    const sorted = fractions(size(length)).map((fraction, i) => i + fraction);
    const queries = fractions(size(2 ** 16), 2).map((fraction) => fraction * sorted.length);
    const run = () => queries.map((x) => binrank.upperBound(sorted, x));
    return againstLoop(queries.length, run, () => queries.map((x) => bisect(sorted, x)));
  });

export default [...everyFunction, oneSearch("1024", 1024), oneSearch("2^24", 2 ** 24), oneAdd];
