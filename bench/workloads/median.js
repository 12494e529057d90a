/** @import { Input, NumberArray, Work } from "../types.js" */
import quickselect from "quickselect";
import * as binrank from "../../js/index.js";
import { valuesByBits } from "../data/inputs.js";
import { expectRank } from "./checks.js";
import { peer, subject } from "./contenders.js";
import { countBits, indexOfRank, selectLoop } from "./loops.js";

/**
 * Runs an in-place selection on a copy of each row, since binrank leaves its input alone too.
 * The space for the copy is allocated once, outside the timing.
 * @param {(row: any, rank: number) => void} select
 * @param {any} values
 * @param {number} width
 * @param {number} rank
 */
function onCopies(select, values, width, rank) {
  const Storage = Array.isArray(values) ? Float64Array : values.constructor;
  const row = new Storage(width);
  if (width === values.length) {
    return () => {
      row.set(values);
      select(row, rank);
      return [row[rank]];
    };
  }
  return () => {
    const picks = new Storage(values.length / width);
    for (let index = 0, at = 0; index < picks.length; index++, at += width) {
      if (width > 64) row.set(values.subarray(at, at + width));
      else for (let i = 0; i < width; i++) row[i] = values[at + i];
      select(row, rank);
      picks[index] = row[rank];
    }
    return picks;
  };
}

/**
 * For 8- and 16-bit types, counting is quicker than any selection.
 * @param {Input} input
 * @param {number} rank
 */
function byCounting({ dtype, stored }, rank) {
  const decoded = valuesByBits(dtype);
  const order = Uint16Array.from(decoded.keys())
    .filter((bits) => !Number.isNaN(decoded[bits]))
    .sort((a, b) => decoded[a] - decoded[b]);
  return () => [decoded[indexOfRank(countBits(stored), rank, order)]];
}

/**
 * The middle element of the values, or of each row of `width` of them, by `nthElement`.
 * @param {Input} input
 * @param {number} [width]
 * @returns {Work}
 */
export function medianWork(input, width = input.numbers.length) {
  const { stored, numbers } = input;
  const [count, rows, rank] = [numbers.length, numbers.length / width, width >> 1];
  /** @param {NumberArray | number[]} picks */
  const check = (picks) => expectRank(picks, numbers, width, rank);
  const data = rows === 1 ? input.data : { data: stored, shape: [rows, width] };
  const contenders = [
    subject(
      () => binrank.nthElement(data, rank),
      (answer) => check(answer.data ?? [answer]),
    ),
  ];
  if (stored.BYTES_PER_ELEMENT <= 2) {
    contenders.push(peer("counting loop", byCounting(input, rank), check));
  } else {
    contenders.push(
      peer("loop", onCopies(selectLoop, stored, width, rank), check),
      peer("quickselect", onCopies(quickselect, stored, width, rank), check),
    );
  }
  const [arrays, parameters] = [{ values: stored }, { width, rank }];
  return { count, contenders, native: { operation: "select", arrays, parameters, check } };
}
