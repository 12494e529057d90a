// Every function with each of its options, for the tests that cross them with something else.
import * as binrank from "../../js/index.js";
import { times } from "./random.js";

// Stand-ins for the columns of a call, whose forms each test chooses.
const [VALUES, MASK, WEIGHTS, KEYS, RISING] = ["values", "mask", "weights", "keys", "rising"].map(
  Symbol,
);
const COMPANIONS = [
  [MASK, (i) => Number(i % 3 !== 1)],
  [WEIGHTS, (i) => (i * 5) % 4],
  [KEYS, (i) => (i * i) % 7],
  [RISING, (i) => i >> 1],
];

const mask = [MASK];
const weights = [WEIGHTS];
const missing = ["skip", "throw"];
const descending = [true];
const method = ["nearest"];
const AXIS = {
  bins: [7, "fd", [1, 5, 50]],
  range: [[2, 90]],
  nice: [true],
  scale: ["log"],
};
const CLOSED = { bins: [1, 5, 50], closed: "right" };
const FIXED_WIDTH = { dtype: ["int64"], missing, compat: ["tensorflow"] };
const SEARCH = { outType: ["int64"], checkSorted: [true] };
const QUANTILE = { method, weights, mask, missing };
const ROLLING = { center: [true], by: [RISING], minCount: [2], method };
const EACH_AXIS = Object.entries(AXIS).flatMap(([key, list]) => list.map((x) => ({ [key]: x })));

const inGroups =
  (name) =>
  (keys, ...args) =>
    binrank.groupBy([keys])[name](...args);

/**
 * `args` come before the options, and `always` is among them. `flatOnly` names what needs one
 * dimension: some options, or with `true` the function itself.
 */
const FUNCTIONS = {
  histogramFixedWidth: { args: [VALUES, [2, 90], 7], options: FIXED_WIDTH },
  histogramFixedWidthBins: { args: [VALUES, [2, 90], 7], options: FIXED_WIDTH },
  histogram: { args: [VALUES], options: { ...AXIS, weights, mask, missing } },
  "histogram, closed": {
    call: binrank.histogram,
    args: [VALUES],
    always: CLOSED,
    options: { closed: ["left"], weights, mask, missing },
  },
  histogram2d: {
    args: [VALUES, KEYS],
    options: { x: [...EACH_AXIS, CLOSED], y: [CLOSED], weights, mask, missing },
  },
  "Histogram.add": {
    call: (...args) => new binrank.Histogram(CLOSED).add(...args),
    args: [VALUES],
    options: { weights, mask, missing },
  },
  bincount: { args: [VALUES], options: { minLength: [200], weights, mask, missing } },
  upperBound: { args: [RISING, VALUES], options: SEARCH },
  lowerBound: { args: [RISING, VALUES], options: SEARCH },
  searchSorted: { args: [RISING, VALUES], options: { ...SEARCH, side: ["right"] } },
  digitize: {
    args: [VALUES, RISING],
    options: { right: [true], missing: [...missing, "mark"] },
    flatOnly: true,
  },
  inRange: { args: [VALUES, [5, 50]], options: { closed: [true, "right"], mask, missing } },
  quantile: { args: [VALUES, [0.9, 0.3]], options: { ...QUANTILE, axis: [-1] } },
  median: { args: [VALUES], options: { ...QUANTILE, axis: [-1] } },
  nthElement: { args: [VALUES, 2], options: { reverse: [true] } },
  topK: { args: [VALUES, 3], options: { largest: [false], mask, missing }, flatOnly: ["mask"] },
  extent: { args: [VALUES], options: { mask, missing } },
  sort: { args: [VALUES], options: { descending, missing }, flatOnly: ["missing"] },
  argsort: { args: [VALUES], options: { descending, mask }, flatOnly: ["mask"] },
  argsortBy: {
    call: (first, second, options) => binrank.argsortBy([first, second], options),
    args: [VALUES, KEYS],
    options: { descending: [true, [false, true]], mask },
    flatOnly: true,
  },
  rank: { args: [VALUES], options: { ties: ["dense", "ordinal"], descending } },
  take: {
    call: (indices, options) =>
      binrank.take(Int16Array.from(times(100, (i) => i * i)), indices, options),
    args: [VALUES],
    options: { fill: [7] },
  },
  groupBy: {
    call(first, second, options) {
      const { keys, counts, codes } = binrank.groupBy([first, second], options);
      return { keys, counts, codes };
    },
    args: [VALUES, KEYS],
    options: { mask },
    flatOnly: true,
  },
  "groups.quantile": {
    call: inGroups("quantile"),
    args: [KEYS, VALUES, [0.9, 0.3]],
    options: QUANTILE,
    flatOnly: true,
  },
  "groups.median": {
    call: inGroups("median"),
    args: [KEYS, VALUES],
    options: QUANTILE,
    flatOnly: true,
  },
  "groups.summary": {
    call: inGroups("summary"),
    args: [KEYS, VALUES],
    options: { mask, missing },
    flatOnly: true,
  },
  "groups.histogram": {
    call: inGroups("histogram"),
    args: [KEYS, VALUES],
    options: { ...AXIS, weights, mask, missing },
    flatOnly: true,
  },
  valueCounts: { args: [VALUES], options: { mask, weights, missing } },
  quantileBy: { args: [VALUES, KEYS, 0.3], options: QUANTILE, flatOnly: true },
  rollingQuantile: {
    args: [VALUES, [0.9, 0.3]],
    always: { window: 4 },
    options: ROLLING,
    flatOnly: ["by"],
  },
  rollingMedian: { args: [VALUES], always: { window: 3 }, options: ROLLING, flatOnly: ["by"] },
};
export const FUNCTION_NAMES = Object.keys(FUNCTIONS);

/** No option, each option alone, and with `inPairs` each two together. */
export function optionSets(name, inPairs) {
  const singles = Object.entries(FUNCTIONS[name].options).flatMap(([key, list]) =>
    list.map((value) => ({ [key]: value })),
  );
  const pairs = singles
    .flatMap((one, i) => singles.slice(0, i).map((other) => ({ ...one, ...other })))
    .filter((pair) => inPairs && Object.keys(pair).length === 2);
  return [{}, ...singles, ...pairs];
}

export function needsOneDimension(name, options) {
  const { flatOnly = [] } = FUNCTIONS[name];
  return flatOnly === true || flatOnly.some((key) => key in options);
}

/** The columns that go beside `length` values, each passed through `toData`. */
export const companions = (length, toData = (scalars) => scalars) =>
  new Map(COMPANIONS.map(([name, valueAt]) => [name, toData(times(length, valueAt))]));

/** The numbers of a result, without the wrappers that follow the input's form. */
function contentOf(result) {
  if (result instanceof binrank.Histogram) return result.toJSON();
  if (result instanceof Map) return [...result];
  if (ArrayBuffer.isView(result) || Array.isArray(result)) return result;
  if (typeof result !== "object") return [result];
  if (!result.shape) return Object.values(result).map(contentOf);
  const size = result.shape.reduce((product, length) => product * length, 1);
  if (size !== result.data.length) return `shape [${result.shape}] for ${result.data.length}`;
  return size === 1 && result.shape.length < 2 ? [result.data[0]] : result.data;
}

/** Calls a function, and gives the content of its result. `wrap` may replace the options. */
export function callWith(name, values, beside, options, wrap = (given) => given) {
  const { call = binrank[name], args, always } = FUNCTIONS[name];
  const fill = (arg) => (arg === VALUES ? values : (beside.get(arg) ?? arg));
  const entries = Object.entries({ ...always, ...options }).map(([key, x]) => [key, fill(x)]);
  return contentOf(call(...args.map(fill), wrap(Object.fromEntries(entries))));
}
