/** @import { Input, Work } from "../types.js" */
import * as binrank from "../../js/index.js";
import { filled, valuesByBits } from "../data/inputs.js";
import { isHalf, rank } from "../data/support.js";
import { expectValues, once } from "./checks.js";
import { peer, subject } from "./contenders.js";
import { bisectLoop, branchlessBisectLoop } from "./loops.js";

/**
 * @param {Uint16Array} halves
 * @param {Float32Array} decoded
 */
function widen(halves, decoded) {
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = decoded[halves[i]];
  return floats;
}

/**
 * @param {Input} sorted
 * @param {Input} queries
 * @returns {Work}
 */
export function searchWork(sorted, queries) {
  const count = queries.numbers.length;
  const expected = once(() =>
    filled(new Int32Array(count), (i) => rank(sorted.numbers, queries.numbers[i], "right")),
  );
  /** @param {ArrayLike<number>} ranks */
  const check = (ranks) => expectValues(ranks, expected());
  const decoded = isHalf(sorted.dtype) && valuesByBits(sorted.dtype);
  /** @param {Input} input */
  const read = ({ stored }) => (decoded ? widen(stored, decoded) : stored);
  const contenders = [
    subject(() => binrank.upperBound(sorted.data, queries.data), check),
    peer("loop", () => bisectLoop(read(sorted), read(queries)), check),
    peer("branchless loop", () => branchlessBisectLoop(read(sorted), read(queries)), check),
  ];
  const arrays = { row: sorted.stored, queries: queries.stored };
  return { count, contenders, native: { operation: "search", arrays, parameters: {}, check } };
}
