/** @import { NumberArray, TimedCase } from "../types.js" */
import * as binrank from "../../js/index.js";
import { normalInput } from "../data/inputs.js";
import { filled, uniforms } from "../data/random.js";
import { countByEdges, expectValues, quantilesBySort } from "../workloads/checks.js";
import { baseline, subject } from "../workloads/contenders.js";
import { givenEdges } from "../workloads/statistics.js";
import { within } from "./targets.js";

/** @type {{ range: [number, number], bins: number }} */
const AXIS = { range: [-7, 7], bins: 256 };
const QS = [0.5, 0.9, 0.99, 0.999];

/**
 * @type {Record<string, {
 *   call(data: any, mask?: Uint8Array): ArrayLike<number>,
 *   oracle(numbers: NumberArray): ArrayLike<number>,
 * }>}
 */
const SUMMARIES = {
  histogram: {
    call: (data, mask) => binrank.histogram(data, { ...AXIS, mask }).counts,
    oracle: (numbers) => countByEdges(numbers, givenEdges(AXIS.range, AXIS.bins).map(Math.fround)),
  },
  quantiles: {
    call: (data, mask) => binrank.quantile(data, QS, { mask }),
    oracle: (numbers) => quantilesBySort(numbers, QS),
  },
};

/**
 * @param {NumberArray} numbers
 * @param {Uint8Array} kept
 */
async function arrowColumn(numbers, kept) {
  const { columnFromArray, float32 } = await import("@uwdata/flechette");
  const nullable = Array.from(numbers, (x, i) => (kept[i] ? x : null));
  return columnFromArray(nullable, float32());
}

/** @type {TimedCase[]} */
export default Object.entries(SUMMARIES).flatMap(([summary, { call, oracle }]) =>
  ["mask", "nulls"].map((filter) => ({
    name: `statistics/${filter}/${summary}`,
    title: `${summary}, ${filter === "mask" ? "a random mask of half the rows" : "10% Arrow nulls"}`,
    targets: [within("plain data", 1.6)],
    async setup({ size }) {
      const { numbers } = normalInput("float32", size(2 ** 22));
      const [uniform, share] = [uniforms(2), filter === "mask" ? 0.5 : 0.9];
      const kept = filled(new Uint8Array(numbers.length), () => +(uniform() < share));
      const column = filter === "nulls" && (await arrowColumn(numbers, kept));
      return {
        count: numbers.length,
        contenders: [
          subject(
            () => (column ? call(column) : call(numbers, kept)),
            (answer) => expectValues(answer, oracle(numbers.filter((_, i) => kept[i]))),
          ),
          baseline(
            "plain data",
            () => call(numbers),
            (answer) => expectValues(answer, oracle(numbers)),
          ),
        ],
      };
    },
  })),
);
