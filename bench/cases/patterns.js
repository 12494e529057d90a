// Each operation on awkward data, beside itself on normal data.
/** @import { Input, Work } from "../types.js" */
import { normalInput } from "../data/inputs.js";
import { againstPivots, PATTERNS } from "../data/patterns.js";
import { withBaseline, withoutPeers } from "../workloads/contenders.js";
import { OPERATIONS, sortedSample } from "../workloads/operations.js";
import { medianWork } from "../workloads/median.js";
import { rollingMedianWork } from "../workloads/rolling.js";
import { searchWork } from "../workloads/search.js";
import { argsortWork, rankWork, sortRowsWork, sortWork } from "../workloads/sorting.js";
import { casesOf, optional } from "./case.js";

const patterned = casesOf("patterns");

/** @param {number} rows */
const rolling = (rows) => ({
  length: 2 ** 20,
  work: (/** @type {Input} */ input) =>
    rollingMedianWork(input, Math.min(rows, input.numbers.length >> 2), { minCount: 1 }),
});

/** @type {typeof OPERATIONS} */
const operations = {
  ...OPERATIONS,
  // A skewed row hurts most when it is too long for the cache.
  "long-search": {
    length: 2 ** 20,
    work: (input) => searchWork(sortedSample(input, input.numbers.length), input),
  },
  sort: { length: 2 ** 20, work: sortWork },
  argsort: { length: 2 ** 20, work: argsortWork },
  rank: { length: 2 ** 20, work: rankWork },
  "rolling-5": rolling(5),
  "rolling-1001": rolling(1001),
  "rolling-100001": rolling(100_001),
};

/** @type {Record<string, string[] | undefined>} The patterns that work against each method. */
const PUBLISHED = {
  histogram: ["sorted", "constant", "heavy-tailed", "tenth-nan", "on-edges", "flights-delay"],
  search: ["constant", "heavy-tailed", "flights-delay"],
  median: ["sorted", "two-valued", "organ-pipe", "periodic", "flights-delay"],
  sort: ["reversed", "two-valued", "organ-pipe", "periodic", "tenth-nan"],
  argsort: ["two-valued", "periodic", "heavy-tailed"],
  "rolling-1001": ["sorted", "heavy-tailed", "tenth-nan"],
};

/** @type {(name: string, width: number, work: (input: Input, width: number) => Work) => ReturnType<typeof patterned>} */
const pivots = (name, width, work) =>
  patterned(`${name}/against-pivots`, `${name}, rows built against the pivots`, ({ size }) => {
    const length = width * Math.ceil(size(2 ** 21) / width);
    const normal = work(normalInput("float32", length), width);
    return withBaseline(
      withoutPeers(work(againstPivots(length, width), width)),
      "normal data",
      normal,
    );
  });

export default [
  ...Object.entries(operations).flatMap(([operation, { length, work }]) =>
    Object.entries(PATTERNS).map(([name, { make, axis }]) => {
      const entry = patterned(`${operation}/${name}`, `${operation}, ${name}`, async (context) => {
        const input = await make(context.size(length), context);
        const normal = work(normalInput(input.dtype, input.numbers.length));
        const options = input.numbers.includes(NaN) ? { settings: { missing: "skip" } } : axis;
        return withBaseline(withoutPeers(work(input, options)), "normal data", normal);
      });
      return optional(entry, !PUBLISHED[operation]?.includes(name));
    }),
  ),
  pivots("median", 2 ** 15, medianWork),
  // From 2,048 keys, a sort draws its pivots at random.
  pivots("sort", 2000, sortRowsWork),
];
