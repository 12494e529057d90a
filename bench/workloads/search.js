/** @import { Input, Work } from "../types.js" */
/** @import { Libraries } from "./libraries.js" */
import * as binrank from "../../js/index.js";
import { isHalf, valuesByBits } from "../data/inputs.js";
import { expectUpperBounds } from "./checks.js";
import { copyAlone, peer, subject } from "./contenders.js";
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
 * @param {{ libraries?: Libraries, native?: boolean }} [options]
 * @returns {Work}
 */
export function searchWork(sorted, queries, { libraries, native } = {}) {
  const count = queries.numbers.length;
  /** @param {ArrayLike<number>} ranks */
  const check = (ranks) => expectUpperBounds(ranks, sorted.numbers, queries.numbers);
  const decoded = isHalf(sorted.dtype) && valuesByBits(sorted.dtype);
  /** @param {Input} input */
  const read = ({ stored }) => (decoded ? widen(stored, decoded) : stored);
  const contenders = [
    subject(() => binrank.upperBound(sorted.data, queries.data), check),
    peer("loop", () => bisectLoop(read(sorted), read(queries)), check),
    peer("branchless loop", () => branchlessBisectLoop(read(sorted), read(queries)), check),
  ];
  if (libraries) {
    const { d3, tf } = libraries;
    const [row, values] = [sorted.stored, queries.stored];
    const bisectEach = () => {
      const ranks = new Int32Array(count);
      for (let i = 0; i < count; i++) ranks[i] = d3.bisectRight(row, values[i]);
      return ranks;
    };
    const inTensors = () => tf.upperBound(tf.tensor1d(row), tf.tensor1d(values)).dataSync();
    contenders.push(
      peer("d3.bisect", bisectEach, check),
      peer("TensorFlow.js", () => tf.tidy(inTensors), check),
    );
  }
  if (!native) return { count, contenders };
  const arrays = { row: sorted.stored, queries: queries.stored };
  return {
    count,
    contenders: [...contenders, copyAlone(sorted.stored, queries.stored)],
    native: { operation: "search", arrays, parameters: {}, check },
  };
}
