/** @import { Input, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { normalInput, randomKeys } from "../data/inputs.js";
import { times } from "../data/support.js";
import { againstLoop, withBaseline, withoutPeers } from "../workloads/contenders.js";
import { withLibraries } from "../workloads/libraries.js";
import { topKWork } from "../workloads/quantiles.js";
import * as sorting from "../workloads/sorting.js";
import { casesOf, optional } from "./case.js";

const order = casesOf("order");
const LENGTH = 2 ** 22;

/** @type {Record<string, (input: Input) => Work>} */
const WORKS = { sort: sorting.sortWork, argsort: sorting.argsortWork, rank: sorting.rankWork };

/** @type {(operation: string, dtype: string) => ReturnType<typeof order>} */
const normal = (operation, dtype) =>
  order(`${operation}/${dtype}`, `${operation}, ${dtype}`, (context) =>
    withLibraries(context, WORKS[operation](normalInput(dtype, context.size(LENGTH)))),
  );

/** @type {(form: "array" | "utf8" | "dictionary", label: string) => ReturnType<typeof order>} */
const byTwoColumns = (form, label) =>
  order(`argsortBy/${form}`, `argsortBy, 200 distinct ${label} and a float64`, ({ size }) => {
    const labels = times(200, (i) => `/api/route/${100 + i}`);
    const codes = randomKeys(size(LENGTH), labels.length, 2);
    return sorting.argsortByWork(labels, codes, normalInput("float64", codes.length).stored, form);
  });

/** @param {string} operation */
const tenfold = (operation) =>
  order(`${operation}/tenfold`, `${operation}, ten times as many float32`, ({ size }) => {
    const work = (/** @type {number} */ length) => WORKS[operation](normalInput("float32", length));
    return withBaseline(withoutPeers(work(size(10 * LENGTH))), "2^22 values", work(size(LENGTH)));
  });

export default [
  normal("sort", "float32"),
  normal("sort", "float64"),
  optional(normal("sort", "int16")),
  optional(normal("sort", "uint8")),
  normal("argsort", "float32"),
  normal("argsort", "float64"),
  optional(normal("argsort", "int16")),
  normal("rank", "float32"),
  byTwoColumns("utf8", "Arrow strings"),
  optional(byTwoColumns("array", "strings")),
  optional(byTwoColumns("dictionary", "strings in a dictionary")),
  tenfold("sort"),
  optional(tenfold("argsort")),
  optional(tenfold("rank")),
  order("take", "take of float64, after calls on other types", ({ size }) => {
    const few = randomKeys(1000, 1000);
    const others = [Uint8Array, Int16Array, Int32Array, Uint32Array, Float32Array];
    const columns = [...others.map((Storage) => new Storage(few)), Array.from(few, String)];
    for (let turn = 0; turn < 100; turn++) for (const column of columns) binrank.take(column, few);
    const values = normalInput("float64", size(LENGTH)).stored;
    const indices = randomKeys(values.length, values.length, 2);
    const loop = () => {
      const taken = new Float64Array(indices.length);
      for (let i = 0; i < indices.length; i++) taken[i] = values[indices[i]];
      return taken;
    };
    return againstLoop(indices.length, () => binrank.take(values, indices), loop);
  }),
  order("topK/large-k", "topK, a quarter of the values", ({ size }) => {
    const input = normalInput("float32", size(LENGTH));
    const quarter = withoutPeers(topKWork(input, input.numbers.length >> 2));
    return withBaseline(quarter, "argsort", sorting.argsortWork(input));
  }),
  order("topK/rows-of-3", "topK, k = 1 in rows of 3", ({ size }) =>
    sorting.bestOfRowsWork(normalInput("float32", 3 * size(2 ** 20)).stored, 3),
  ),
];
