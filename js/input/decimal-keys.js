// Arrow decimals as keys, where they have more digits than doubles tell apart.
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { TIES } from "../generated/interface.js";
import { EXTENT } from "../select/extent.js";
import { orderJob } from "../sort/order-job.js";
import { valueAt } from "./element.js";
import { readerThrough } from "./layout.js";
import { Source } from "./source.js";
/** @import { Foreign } from "./from-arrow.js" */

// Decimals of up to this many digits all have different doubles.
const DOUBLE_DIGITS = 15;

/** @type {(reader: any, word: number) => any} Reads that word of each decimal, in its place. */
function wordReader(reader, word) {
  const { kind, base, parts, width } = reader;
  if (parts) return { ...reader, parts: Array.from(parts, (part) => wordReader(part, word)) };
  if (kind !== "decimal") return base ? { ...reader, base: wordReader(base, word) } : reader;
  const layout = { shape: [base.length / width], stride: [width], offset: word };
  return readerThrough({ reader: base, type: TYPES.uint32 }, layout);
}

/**
 * The decimals' dense ranks, and the key of each rank; or undefined if their doubles will do.
 * @param {Source} doubles
 * @param {Foreign} type
 */
export function codeDecimals(doubles, { bitWidth, scale }) {
  const [lo, hi] = new Job(EXTENT, doubles).run();
  if (!(Math.max(-lo, hi) >= 10 ** (DOUBLE_DIGITS - Math.max(scale, 0)))) return undefined;
  // The highest word comes first, and has the sign.
  const words = Array.from({ length: bitWidth / 32 }, (_, i) => {
    const reader = wordReader(doubles.reader, bitWidth / 32 - 1 - i);
    return new Source(doubles, i === 0 ? TYPES.int32 : TYPES.uint32, reader, doubles.length);
  });
  /** @type {Float64Array} */
  const ranks = orderJob(words, { type: TYPES.float64, ties: TIES.dense }).run();
  const rows = new Int32Array(ranks.length + 1);
  for (let row = 0; row < ranks.length; row++) rows[ranks[row] | 0] = row;
  /** @param {number} rank */
  function keyOf(rank) {
    const nearest = Number(valueAt(doubles, rows[rank]));
    if (Math.abs(nearest) <= Number.MAX_SAFE_INTEGER) return nearest;
    let bits = 0n;
    for (const word of words)
      bits = (bits << 32n) + BigInt(Number(valueAt(word, rows[rank])) >>> 0);
    const [units, power] = [BigInt.asIntN(bitWidth, bits), 10n ** BigInt(Math.abs(scale))];
    return scale <= 0 ? units * power : units % power ? nearest : units / power;
  }
  return { ranks, keyOf };
}
