// Layouts that are not one flat typed array, against the loop that people would write for each.
/** @import { Context, Input, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { ascending, chunksOf, filled, inputOf, normalInput, plain } from "../data/inputs.js";
import { Random } from "../data/support.js";
import { exactQuantiles, expectValues, once } from "../workloads/checks.js";
import { againstLoop, baseline, peer, subject, withoutNative } from "../workloads/contenders.js";
import { histogramWork } from "../workloads/histogram.js";
import { countBits, indexOfRank } from "../workloads/loops.js";
import { medianWork } from "../workloads/median.js";
import { searchWork } from "../workloads/search.js";
import { casesOf } from "./case.js";

const form = casesOf("forms");

/** @param {Context} context */
const doubles = ({ size }) => normalInput("float64", size(2 ** 20)).numbers;

/** @param {ArrayLike<number>[]} rows */
function extentOfRows(rows) {
  let lo = Infinity;
  let hi = -Infinity;
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      if (row[i] < lo) lo = row[i];
      if (row[i] > hi) hi = row[i];
    }
  }
  return [lo, hi];
}

/** @param {Context} context */
function transposed({ size }) {
  const { numbers } = normalInput("float32", size(2 ** 24));
  const side = Math.sqrt(numbers.length);
  return { numbers, view: { data: numbers, shape: [side, side], stride: [1, side] } };
}

/** @type {(operation: string, work: (input: Input) => Work) => ReturnType<typeof form>} */
const plainArray = (operation, work) =>
  form(`${operation}/plain-array`, `${operation}, a plain array of 2^20 numbers`, ({ size }) =>
    withoutNative(work(plain(normalInput("float64", size(2 ** 20))))),
  );

/**
 * @param {string} operation
 * @param {(input: Input) => Work} work
 * @param {(tally: Int32Array, length: number) => ArrayLike<number>} fromTally
 */
const channel = (operation, work, fromTally) =>
  form(`${operation}/rgba-channel`, `${operation}, one channel of 2^22 RGBA pixels`, ({ size }) => {
    const length = size(2 ** 22);
    const pixels = normalInput("uint8", 4 * length).numbers;
    const green = filled(new Uint8Array(length), (i) => pixels[4 * i + 1]);
    const data = { data: pixels, shape: [length], stride: [4], offset: 1 };
    const [own, { check }] = work({ ...inputOf("uint8", green), data }).contenders;
    const loop = peer("counting loop", () => fromTally(countBits(pixels, 1, 4), length), check);
    return { count: length, contenders: [own, loop] };
  });

export default [
  plainArray("histogram", histogramWork),
  plainArray("search", (input) =>
    searchWork(plain(ascending(normalInput("float64", 1024, 2))), input),
  ),
  plainArray("median", medianWork),
  channel(
    "histogram",
    (input) => histogramWork(input, { range: [0, 256] }),
    (tally) => tally,
  ),
  channel("median", medianWork, (tally, length) => [indexOfRank(tally, length >> 1)]),

  form("search/rows-of-8", "a search in each of 2^17 rows of 8 float32", ({ size }) => {
    const rows = size(2 ** 17);
    const sorted = normalInput("float32", 8 * rows).numbers;
    for (const row of chunksOf(sorted, 8)) row.sort();
    const values = normalInput("float32", rows, 2).numbers;
    const loop = () => {
      const data = new Int32Array(rows);
      for (let row = 0; row < rows; row++) {
        let rank = 0;
        while (rank < 8 && sorted[8 * row + rank] <= values[row]) rank++;
        data[row] = rank;
      }
      return { data };
    };
    const run = () =>
      binrank.upperBound({ data: sorted, shape: [rows, 8] }, { data: values, shape: [rows, 1] });
    return againstLoop(rows, run, loop, (answer) => answer.data);
  }),

  form("column/records", "column of one field of 2^20 records", (context) => {
    const records = Array.from(doubles(context), (ms, id) => ({ id, ms }));
    const loop = () => {
      const values = new Float64Array(records.length);
      for (let i = 0; i < records.length; i++) values[i] = records[i].ms;
      return values;
    };
    const run = () => /** @type {any} */ (binrank.column(records, "ms")).data;
    return againstLoop(records.length, run, loop);
  }),

  form("bincount/rgb", "bincount of the RGB of 2^22 RGBA pixels", ({ size }) => {
    const length = size(2 ** 22);
    const data = filled(new Uint8Array(4 * length), (_, random) => random.below(256));
    const loop = () => {
      const counts = new Uint32Array(256);
      for (let i = 0; i < data.length; i += 4) {
        counts[data[i]]++;
        counts[data[i + 1]]++;
        counts[data[i + 2]]++;
      }
      return counts;
    };
    const run = () => binrank.bincount({ data, shape: [length, 3], stride: [4, 1] });
    return againstLoop(3 * length, run, loop);
  }),

  form("median/frames", "median of three frames of 2^20 float32", ({ size }) => {
    const length = size(2 ** 20);
    const data = normalInput("float32", 3 * length).numbers;
    const loop = () => {
      const medians = new Float64Array(length);
      for (let i = 0; i < length; i++) {
        const a = data[i];
        const b = data[length + i];
        const c = data[2 * length + i];
        medians[i] = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
      }
      return medians;
    };
    const run = () => binrank.median({ data, shape: [3, length] }, { axis: 0 }).data;
    return againstLoop(3 * length, run, loop);
  }),

  form("median/columns", "median along axis 0 of [65536, 256] float32", ({ size }) => {
    const data = normalInput("float32", size(2 ** 24)).numbers;
    const height = data.length / 256;
    const turned = filled(data.slice(), (i) => data[(i % height) * 256 + Math.floor(i / height)]);
    const expected = once(() =>
      chunksOf(turned, height).flatMap((row) => exactQuantiles(row, [0.5])),
    );
    const check = (/** @type {any} */ answer) => expectValues(answer.data, expected());
    const rows = () => binrank.median({ data: turned, shape: [256, height] }, { axis: 1 });
    const columns = () => binrank.median({ data, shape: [height, 256] }, { axis: 0 });
    const contenders = [subject(columns, check), baseline("contiguous rows", rows, check)];
    return { count: data.length, contenders };
  }),

  form("extent/transposed", "extent of a transposed 4,096 x 4,096 float32 view", (context) => {
    const { numbers, view } = transposed(context);
    const run = () => binrank.extent(view);
    return againstLoop(numbers.length, run, () => extentOfRows([numbers]));
  }),

  form(
    "histogram/transposed",
    "histogram of a transposed 4,096 x 4,096 float32 view",
    (context) => {
      const { numbers, view } = transposed(context);
      return withoutNative(histogramWork({ ...inputOf("float32", numbers), data: view }));
    },
  ),

  form("extent/nested", "extent of 2^18 nested rows of 3", (context) => {
    const rows = chunksOf(normalInput("float64", 3 * context.size(2 ** 18)).numbers, 3).map(
      (row) => [...row],
    );
    const run = () => binrank.extent(rows);
    return againstLoop(3 * rows.length, run, () => extentOfRows(rows));
  }),

  form("extent/arrow-chunks", "extent of 2^20 doubles in Arrow chunks of 10", async (context) => {
    const { tableFromArrays, tableFromIPC, tableToIPC } = await import("@uwdata/flechette");
    const table = tableFromArrays({ x: Array.from(doubles(context)) }, { maxBatchRows: 10 });
    const column = tableFromIPC(/** @type {Uint8Array} */ (tableToIPC(table, {}))).getChild("x");
    const loop = () => {
      let lo = Infinity;
      let hi = -Infinity;
      for (const { values, length } of column.data) {
        for (let i = 0; i < length; i++) {
          const value = /** @type {Float64Array} */ (values)[i];
          if (value < lo) lo = value;
          if (value > hi) hi = value;
        }
      }
      return [lo, hi];
    };
    return againstLoop(column.length, () => binrank.extent(column), loop);
  }),

  form(
    "histogram/half-nulls",
    "histogram of a plain array of 2^20, half of them null",
    (context) => {
      const random = new Random(2);
      const values = Array.from(doubles(context), (x) => (random.chance() ? null : x));
      const loop = () => {
        const counts = new Float64Array(256);
        for (let i = 0; i < values.length; i++) {
          const value = values[i];
          if (value !== null && value >= -8 && value < 8) counts[((value + 8) * 16) | 0]++;
        }
        return counts;
      };
      const run = () => binrank.histogram(values, { bins: 256, range: [-8, 8] }).counts;
      return againstLoop(values.length, run, loop);
    },
  ),
];
