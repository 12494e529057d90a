// Strings as people hold them, against the obvious JavaScript: a comparator sort, or a Map.
/** @import { Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { filled, randomKeys } from "../data/inputs.js";
import { Random, times } from "../data/support.js";
import { againstLoop } from "../workloads/contenders.js";
import { ranksFromOrder } from "../workloads/radix.js";
import { casesOf, optional } from "./case.js";

const text = casesOf("strings");

/**
 * Distinct ids of 16 hex digits. `join` gives flat strings, as a parser would, where `+` gives ropes.
 * @param {number} length
 */
function ids(length, prefix = "", suffix = "") {
  const random = new Random(1);
  const word = () =>
    random
      .below(2 ** 32)
      .toString(16)
      .padStart(8, "0");
  return times(length, () => [prefix, word(), word(), suffix].join(""));
}

/** @type {(strings: string[], rows?: number[]) => number[]} */
const byComparing = (strings, rows = times(strings.length, (i) => i)) =>
  rows.sort((i, j) => (strings[i] < strings[j] ? -1 : strings[i] > strings[j] ? 1 : 0));

/** @type {Record<string, (strings: string[]) => Work>} */
const ORDERS = {
  argsort: (strings) =>
    againstLoop(
      strings.length,
      () => binrank.argsort(strings),
      () => byComparing(strings),
    ),
  rank(strings) {
    const loop = () => ranksFromOrder(strings, byComparing(strings));
    return againstLoop(strings.length, () => binrank.rank(strings), loop);
  },
  argsortBy(strings) {
    const numbers = randomKeys(strings.length, 1000);
    const loop = () =>
      times(strings.length, (i) => i).sort((i, j) =>
        strings[i] < strings[j] ? -1 : strings[i] > strings[j] ? 1 : numbers[i] - numbers[j],
      );
    return againstLoop(strings.length, () => binrank.argsortBy([strings, numbers]), loop);
  },
};

const distinct = Object.entries(ORDERS).flatMap(([operation, work]) => [
  text(`${operation}/ids`, `${operation} of 500,000 distinct ids`, ({ size }) =>
    work(ids(size(5e5))),
  ),
  optional(
    text(`${operation}/paths`, `${operation} of 500,000 paths with a common start`, ({ size }) =>
      work(ids(size(5e5), "https://example.com/api/v2/customers/orders/")),
    ),
    operation !== "argsort",
  ),
]);

/** @param {string[]} strings */
function groupByMap(strings) {
  const seen = new Map();
  const codes = new Int32Array(strings.length);
  for (let i = 0; i < strings.length; i++) {
    let code = seen.get(strings[i]);
    if (code === undefined) seen.set(strings[i], (code = seen.size));
    codes[i] = code;
  }
  return { keys: [[...seen.keys()]], codes };
}

/** @type {(column: any) => Work} */
function counting(column) {
  const loop = () => {
    const seen = new Map();
    for (const value of column) seen.set(value, (seen.get(value) ?? 0) + 1);
    const values = [...seen.keys()].sort();
    return { values, counts: values.map((value) => seen.get(value)) };
  };
  const run = () => binrank.valueCounts(column);
  return againstLoop(column.length, run, loop, ({ values, counts }) => [...values, ...counts]);
}

/**
 * An apache-arrow column in batches, each of which adds its new strings to the dictionary.
 * @type {(strings: string[], batchLength: number) => Promise<any>}
 */
async function dictionaryOf(strings, batchLength) {
  const { Dictionary, Int32, makeBuilder, Utf8, Vector } = await import("apache-arrow");
  const builder = makeBuilder({ type: new Dictionary(new Utf8(), new Int32()) });
  const batches = times(Math.ceil(strings.length / batchLength), (i) => {
    for (const each of strings.slice(i * batchLength, (i + 1) * batchLength)) builder.append(each);
    return builder.flush();
  });
  return new Vector(batches);
}

export default [
  ...distinct,
  text("argsort/sorted", "argsort of 500,000 ids that are sorted already", ({ size }) =>
    ORDERS.argsort(ids(size(5e5)).sort()),
  ),
  text("argsort/masked", "argsort of 500,000 ids, of which a mask keeps 1 in 1,000", ({ size }) => {
    const strings = ids(size(5e5));
    const mask = filled(new Uint8Array(strings.length), (_, random) => +random.chance(0.001), 2);
    const loop = () => {
      const rows = [];
      for (let i = 0; i < mask.length; i++) if (mask[i]) rows.push(i);
      return byComparing(strings, rows);
    };
    return againstLoop(strings.length, () => binrank.argsort(strings, { mask }), loop);
  }),
  text("argsort/long", "argsort of 20,000 strings of 17,000 characters", ({ tiny }) =>
    ORDERS.argsort(ids(tiny ? 100 : 20_000, "", "x".repeat(17_000 - 16))),
  ),
  text("groupBy", "groupBy of 2 million strings, 200 distinct", ({ size }) => {
    const labels = ids(200);
    const strings = Array.from(randomKeys(size(2e6), 200), (key) => labels[key]);
    /** @param {ReturnType<typeof groupByMap>} groups */
    const keyOfEachRow = ({ keys, codes }) => Array.from(codes, (code) => keys[0][code]);
    const run = () => binrank.groupBy([strings]);
    return againstLoop(strings.length, run, () => groupByMap(strings), keyOfEachRow);
  }),
  text(
    "valueCounts/growing",
    "valueCounts of an Arrow dictionary that grows by batch",
    async ({ size }) => {
      const [labels, random] = [ids(size(4e5) / 2), new Random(2)];
      const strings = labels.flatMap((label, i) => [label, labels[random.below(i + 1)]]);
      return counting(await dictionaryOf(strings, 1000));
    },
  ),
  text(
    "valueCounts/slice",
    "valueCounts of 100 rows of a dictionary of 300,000",
    async ({ size }) => counting((await dictionaryOf(ids(size(3e5)), 3e5)).slice(0, 100)),
  ),
];
