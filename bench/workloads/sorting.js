/** @import { Input, NumberArray, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { compare as nanLast } from "../data/support.js";
import { expect, expectValues, once } from "./checks.js";
import { againstLoop, peer, subject } from "./contenders.js";
import { codeStrings, radixArgsort, radixSort, ranksFromOrder } from "./radix.js";

/**
 * Each index must follow the one before it, by the comparison and then by itself.
 * @param {number} length
 * @param {(i: number, j: number) => number} compare
 * @param {boolean} [stable] Otherwise tied indices need only be different.
 * @returns {(order: ArrayLike<number>) => void}
 */
const orderCheck =
  (length, compare, stable = true) =>
  (order) => {
    expect(order.length === length, `${order.length} indices, not ${length}`);
    const seen = new Uint8Array(length);
    for (let i = 0; i < length; i++) {
      const [before, index] = [order[i - 1], order[i]];
      const follows = i === 0 || (compare(before, index) || (stable ? before - index : -1)) < 0;
      if (!follows || seen[index]++ !== 0) throw new Error(`index ${i} is ${index}`);
    }
  };

/**
 * The radix sorts take floats without NaN.
 * @param {NumberArray} numbers
 * @param {(values: Float32Array | Float64Array) => unknown} run
 * @param {(answer: any) => void} check
 */
function radixPeer(numbers, run, check) {
  if (!(numbers instanceof Float32Array || numbers instanceof Float64Array)) return [];
  if (numbers.includes(NaN)) return [];
  return [peer("radix sort", () => run(numbers), check)];
}

/**
 * @param {Input} input
 * @returns {Work}
 */
export function sortWork({ data, numbers }) {
  const expected = once(() => numbers.slice().sort());
  /** @param {NumberArray} answer */
  const check = (answer) => expectValues(answer, expected());
  return {
    count: numbers.length,
    contenders: [
      subject(() => binrank.sort(data), check),
      peer("slice().sort()", () => numbers.slice().sort(), check),
      ...radixPeer(numbers, radixSort, check),
    ],
    native: { operation: "sort", arrays: { values: numbers }, parameters: {}, check },
  };
}

/**
 * @param {Input} input
 * @param {number} width
 * @returns {Work}
 */
export function sortRowsWork({ stored, numbers }, width) {
  const rows = { data: stored, shape: [numbers.length / width, width] };
  /** @param {{ data: NumberArray }} answer */
  const check = ({ data }) => {
    for (let at = 0; at < numbers.length; at += width) {
      expectValues(data.subarray(at, at + width), numbers.slice(at, at + width).sort());
    }
  };
  return { count: numbers.length, contenders: [subject(() => binrank.sort(rows), check)] };
}

/**
 * @param {Input} input
 * @returns {Work}
 */
export function argsortWork({ data, numbers }) {
  /** @type {(i: number, j: number) => number} */
  const compare = (i, j) => nanLast(numbers[i], numbers[j]);
  const check = orderCheck(numbers.length, compare);
  return {
    count: numbers.length,
    contenders: [
      subject(() => binrank.argsort(data), check),
      ...radixPeer(numbers, radixArgsort, check),
    ],
    native: {
      operation: "argsort",
      arrays: { values: numbers },
      parameters: {},
      check: orderCheck(numbers.length, compare, false),
    },
  };
}

/**
 * @param {Input} input
 * @returns {Work}
 */
export function rankWork({ data, numbers }) {
  const expected = once(() => {
    // Checking an order is much quicker than finding it with a comparator.
    const order = /** @type {Int32Array} */ (binrank.argsort(data));
    orderCheck(numbers.length, (i, j) => nanLast(numbers[i], numbers[j]))(order);
    return ranksFromOrder(numbers, order);
  });
  /** @param {Float64Array} answer */
  const check = (answer) => expectValues(answer, expected());
  return {
    count: numbers.length,
    contenders: [
      subject(() => binrank.rank(data), check),
      ...radixPeer(numbers, (values) => ranksFromOrder(values, radixArgsort(values)), check),
    ],
    native: { operation: "rank", arrays: { values: numbers }, parameters: {}, check },
  };
}

/**
 * Orders by a column of strings, and then by numbers.
 * @param {string[]} labels Ascending.
 * @param {Int32Array} codes Each row's label.
 * @param {Float64Array} numbers
 * @param {"array" | "utf8" | "dictionary"} form Of the strings.
 * @returns {Promise<Work>}
 */
export async function argsortByWork(labels, codes, numbers, form) {
  const { columnFromArray, dictionary, utf8 } = await import("@uwdata/flechette");
  const strings = Array.from(codes, (code) => labels[code]);
  const column =
    form === "array"
      ? strings
      : columnFromArray(strings, form === "utf8" ? utf8() : dictionary(utf8()));
  /** @type {(i: number, j: number) => number} */
  const compare = (i, j) => codes[i] - codes[j] || numbers[i] - numbers[j];
  const check = orderCheck(numbers.length, compare);
  const coded = () => (form === "dictionary" ? codes : codeStrings(strings));
  return {
    count: numbers.length,
    contenders: [
      subject(() => binrank.argsortBy([column, numbers]), check),
      ...radixPeer(numbers, (values) => radixArgsort(values, coded()), check),
    ],
    native: {
      operation: "argsort_by",
      arrays: { codes, values: numbers },
      parameters: { labels, coded: form === "dictionary" },
      check: orderCheck(numbers.length, compare, false),
    },
  };
}

/**
 * @param {Float32Array} values
 * @param {number} width
 */
function bestOfEachRow(values, width) {
  const best = new Float32Array(values.length / width);
  const indices = new Int32Array(best.length);
  for (let row = 0, start = 0; row < best.length; row++, start += width) {
    let index = 0;
    for (let i = 1; i < width; i++) if (values[start + i] > values[start + index]) index = i;
    best[row] = values[start + index];
    indices[row] = index;
  }
  return { values: { data: best }, indices: { data: indices } };
}

/**
 * @param {Float32Array} data
 * @param {number} width
 * @returns {Work}
 */
export function bestOfRowsWork(data, width) {
  const run = () => binrank.topK({ data, shape: [data.length / width, width] }, 1);
  const numbersOf = (/** @type {any} */ best) => [...best.values.data, ...best.indices.data];
  return againstLoop(data.length, run, () => bestOfEachRow(data, width), numbersOf);
}
