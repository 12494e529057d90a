// The three main operations: beside every peer, and then in other shapes, types and sizes.
import { ascending, inputOf, normalInput } from "../data/inputs.js";
import { REAL_TYPES } from "../data/support.js";
import { withBaseline, withoutNative, withoutPeers } from "../workloads/contenders.js";
import { histogramWork } from "../workloads/histogram.js";
import { withLibraries } from "../workloads/libraries.js";
import { medianWork } from "../workloads/median.js";
import { OPERATIONS } from "../workloads/operations.js";
import { searchWork } from "../workloads/search.js";
import { casesOf, inWords, optional } from "./case.js";

const [core, shape, type, scaling] = ["core", "shapes", "types", "scaling"].map((group) =>
  casesOf(group),
);

/** @type {(dtype: string, range?: [number, number]) => ReturnType<typeof core>} */
const histogram = (dtype, range) =>
  core(`histogram/${dtype}`, `histogram, 2^22 ${dtype}, 256 bins`, (context) =>
    withLibraries(context, histogramWork(normalInput(dtype, context.size(2 ** 22)), { range })),
  );

/** @type {(name: string, label: string, length: number) => ReturnType<typeof core>} */
const search = (name, label, length) =>
  core(`search/${name}`, `2^20 searches in ${label} sorted float32`, (context) => {
    const sorted = ascending(normalInput("float32", context.size(length), 2));
    const queries = normalInput("float32", context.size(2 ** 20));
    return withLibraries(context, searchWork(sorted, queries));
  });

/** @type {(name: string, title: string, dtype: string, width?: number) => ReturnType<typeof core>} */
const median = (name, title, dtype, width) =>
  core(`median/${name}`, title, (context) =>
    withLibraries(context, medianWork(normalInput(dtype, context.size(2 ** 22)), width)),
  );

const binCounts = [10, 50, 4096, 65536].map((bins) => {
  const title = `histogram, 2^22 float32, ${inWords(bins)} bins`;
  const entry = shape(`histogram/${bins}-bins`, title, ({ size }) =>
    histogramWork(normalInput("float32", size(2 ** 22)), { bins }),
  );
  return optional(entry, bins === 10 || bins === 4096);
});

const shortRows = [5, 9, 25].map((width) => {
  const entry = shape(
    `median/rows-of-${width}`,
    `medians of rows of ${width} float32`,
    ({ size }) => medianWork(normalInput("float32", width * size(2 ** 17)), width),
  );
  return optional(entry, width === 9);
});

const ONE_OF_EACH_KIND = ["int8", "int32", "uint64", "float16"];

const types = Object.entries(OPERATIONS).flatMap(([operation, { length, work }]) =>
  REAL_TYPES.map((dtype) => {
    const entry = type(`${operation}/${dtype}`, `${operation}, ${dtype}`, ({ size }) =>
      withoutNative(work(normalInput(dtype, size(length)))),
    );
    return optional(entry, !ONE_OF_EACH_KIND.includes(dtype));
  }),
);

/** @param {string} operation */
const tenfold = (operation) =>
  scaling(operation, `${operation}, ten times as many float32`, ({ size }) => {
    const { work } = OPERATIONS[operation];
    const large = normalInput("float32", 10 * size(2 ** 22));
    const small = inputOf("float32", large.numbers.slice(0, size(2 ** 22)));
    return withBaseline(withoutPeers(work(large)), "2^22 values", work(small));
  });

export default [
  histogram("float32"),
  histogram("float64"),
  histogram("uint8", [0, 256]),
  optional(histogram("uint16", [0, 65536])),
  search("short", "1,024", 1024),
  search("long", "2^20", 2 ** 20),
  median("float32", "median of 2^22 float32", "float32"),
  median("float64", "median of 2^22 float64", "float64"),
  median("rows", "medians of 4,096 rows of 1,024 float32", "float32", 1024),
  ...[binCounts, shortRows, types].flat(),
  optional(tenfold("histogram")),
  tenfold("median"),
];
