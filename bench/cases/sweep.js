// Every function on every form of data that it takes, so that a slow pairing stands out. All forms
// hold the same whole numbers, and must give the typed array's answer.
/** @import { Contender } from "../types.js" */
import * as binrank from "../../js/index.js";
import { randomKeys } from "../data/inputs.js";
import { times } from "../data/support.js";
import { expectValues, once } from "../workloads/checks.js";
import { casesOf, inWords, optional } from "./case.js";

const DISTINCT = 2 ** 16;
const AXIS = { bins: 64, range: [0, DISTINCT] };
const EDGES = Float64Array.from({ length: 65 }, (_, i) => 1024 * i);

/** @type {(make: (x: number) => unknown) => (numbers: Float64Array) => unknown[]} */
const arrayOf = (make) => (numbers) => {
  const items = times(DISTINCT, make);
  return times(numbers.length, (i) => items[numbers[i]]);
};
const asStrings = arrayOf((x) => String(x).padStart(6, "0"));

/** @type {Record<string, (numbers: Float64Array, arrow: any) => unknown>} */
const FORMS = {
  typed: (numbers) => numbers,
  array: arrayOf(Number),
  Dates: arrayOf((x) => new Date(x)),
  bigints: arrayOf(BigInt),
  Arrow: (numbers, arrow) => arrow.columnFromArray(numbers, arrow.float64()),
  strings: asStrings,
  "Arrow strings": (numbers, arrow) => arrow.columnFromArray(asStrings(numbers), arrow.utf8()),
};

/** @type {Int32Array} */
let indices;

/** @type {Record<string, (x: any, typed: Float64Array) => unknown>} These take strings too. */
const ON_KEYS = {
  take: (x, { length }) => binrank.take(x, (indices ??= randomKeys(length, length, 3))),
  argsort: (x) => binrank.argsort(x),
  argsortBy: (x, typed) => binrank.argsortBy([x, typed]),
  rank: (x) => binrank.rank(x),
  groupBy: (x) => binrank.groupBy([x]).codes,
  valueCounts: (x) => binrank.valueCounts(x).counts,
  quantileBy: (x, typed) => [...binrank.quantileBy(typed, x, 0.5).values()],
};

/** @type {(call: (groups: any, x: any) => unknown) => (x: any, typed: any, groups: any) => unknown} */
const byGroup = (call) => (x, _, groups) => call(groups(), x);

/** @type {Record<string, (x: any, typed: Float64Array, groups: () => unknown) => any>} */
const CALLS = {
  ...ON_KEYS,
  histogram: (x) => binrank.histogram(x, AXIS).counts,
  "Histogram.add": (x) => new binrank.Histogram(AXIS).add(x).counts,
  histogram2d: (x) => binrank.histogram2d(x, x, { x: AXIS, y: AXIS }).counts.data,
  histogramFixedWidth: (x) => binrank.histogramFixedWidth(x, [0, DISTINCT], 64),
  histogramFixedWidthBins: (x) => binrank.histogramFixedWidthBins(x, [0, DISTINCT], 64),
  bincount: (x) => binrank.bincount(x),
  upperBound: (x) => binrank.upperBound(EDGES, x),
  lowerBound: (x) => binrank.lowerBound(EDGES, x),
  searchSorted: (x) => binrank.searchSorted(EDGES, x),
  digitize: (x) => binrank.digitize(x, EDGES),
  inRange: (x) => binrank.inRange(x, [1000, 30_000]),
  extent: (x) => binrank.extent(x),
  nthElement: (x) => [binrank.nthElement(x, 50)],
  median: (x) => [binrank.median(x)],
  quantile: (x) => binrank.quantile(x, [0.5, 0.9, 0.99]),
  quantileOfStream: (x) => binrank.quantileOfStream(() => [x], [0.5]),
  topK: (x) => binrank.topK(x, 10).indices,
  sort: (x) => binrank.sort(x),
  rollingMedian: (x) => binrank.rollingMedian(x, { window: 11 }),
  rollingQuantile: (x) => binrank.rollingQuantile(x, 0.9, { window: 11 }),
  "groups.median": byGroup((groups, x) => groups.median(x)),
  "groups.summary": byGroup((groups, x) => groups.summary(x).mean),
  "groups.histogram": byGroup((groups, x) => groups.histogram(x, AXIS).counts.data),
};

export default Object.entries(CALLS).flatMap(([operation, call]) =>
  [100, 1e4, 1e7].map((length) => {
    const title = `${operation}, ${inWords(length)} values`;
    const entry = casesOf("sweep")(`${operation}/${length}`, title, async ({ size }) => {
      const arrow = await import("@uwdata/flechette");
      const typed = new Float64Array(randomKeys(size(length), DISTINCT));
      const groups = once(() => binrank.groupBy([randomKeys(typed.length, 10, 2)]));
      const expected = Float64Array.from(await call(typed, typed, groups), Number);
      /** @type {Contender[]} */
      const contenders = Object.entries(FORMS)
        .filter(([name]) => operation in ON_KEYS || !name.endsWith("strings"))
        .map(([name, make], i) => {
          const data = make(typed, arrow);
          const [run, kind] = [() => call(data, typed, groups), i ? "baseline" : "subject"];
          return /** @type {Contender} */ ({
            name,
            kind,
            run,
            check: (x) => expectValues(x, expected),
          });
        });
      return { count: typed.length, contenders };
    });
    return optional(entry);
  }),
);
