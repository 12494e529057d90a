// The hand-written JavaScript to beat. Each case runs in a fresh process or page, so every
// function here is compiled for the one array type that it meets.
/** @import { NumberArray } from "../types.js" */

/**
 * @param {ArrayLike<number>} values
 * @param {number} lo
 * @param {number} hi
 * @param {number} bins
 */
export function histogramLoop(values, lo, hi, bins) {
  const counts = new Int32Array(bins);
  const scale = bins / (hi - lo);
  const last = bins - 1;
  for (let i = 0; i < values.length; i++) {
    const bin = ((values[i] - lo) * scale) | 0;
    counts[bin < 0 ? 0 : bin > last ? last : bin]++;
  }
  return counts;
}

/**
 * Four values a turn, since V8 unrolls nothing by itself. The length must be a multiple of 4.
 * @param {ArrayLike<number>} values
 * @param {number} lo
 * @param {number} hi
 * @param {number} bins
 */
export function unrolledHistogramLoop(values, lo, hi, bins) {
  const counts = new Int32Array(bins);
  const scale = bins / (hi - lo);
  const last = bins - 1;
  for (let i = 0; i < values.length; i += 4) {
    const a = ((values[i] - lo) * scale) | 0;
    const b = ((values[i + 1] - lo) * scale) | 0;
    const c = ((values[i + 2] - lo) * scale) | 0;
    const d = ((values[i + 3] - lo) * scale) | 0;
    counts[a < 0 ? 0 : a > last ? last : a]++;
    counts[b < 0 ? 0 : b > last ? last : b]++;
    counts[c < 0 ? 0 : c > last ? last : c]++;
    counts[d < 0 ? 0 : d > last ? last : d]++;
  }
  return counts;
}

/**
 * Reads 64-bit integers as two words, which is far quicker than making bigints.
 * @param {BigInt64Array | BigUint64Array} values
 * @param {number} lo
 * @param {number} hi
 * @param {number} bins
 */
export function histogramLoop64(values, lo, hi, bins) {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const counts = new Int32Array(bins);
  const scale = bins / (hi - lo);
  const last = bins - 1;
  for (let i = 0; i < words.length; i += 2) {
    const bin = ((words[i + 1] * 4294967296 + (words[i] >>> 0) - lo) * scale) | 0;
    counts[bin < 0 ? 0 : bin > last ? last : bin]++;
  }
  return counts;
}

/**
 * How often each bit pattern of an 8- or 16-bit type occurs.
 * @param {NumberArray} values
 */
export function countBits(values, start = 0, step = 1) {
  const Bits = values.BYTES_PER_ELEMENT === 1 ? Uint8Array : Uint16Array;
  const bits = new Bits(
    /** @type {ArrayBuffer} */ (values.buffer),
    values.byteOffset,
    values.length,
  );
  const tally = new Int32Array(256 ** values.BYTES_PER_ELEMENT);
  let i = start;
  for (const end = bits.length - 3 * step; i < end; i += 4 * step) {
    const a = bits[i];
    const b = bits[i + step];
    const c = bits[i + 2 * step];
    const d = bits[i + 3 * step];
    tally[a]++;
    tally[b]++;
    tally[c]++;
    tally[d]++;
  }
  for (; i < bits.length; i += step) tally[bits[i]]++;
  return tally;
}

/**
 * @param {Int32Array} tally
 * @param {Float32Array} decoded  The value of each bit pattern.
 * @param {number} lo
 * @param {number} hi
 * @param {number} bins
 */
export function foldIntoBins(tally, decoded, lo, hi, bins) {
  const counts = new Int32Array(bins);
  const scale = bins / (hi - lo);
  for (let bits = 0; bits < tally.length; bits++) {
    if (tally[bits] === 0) continue;
    counts[Math.max(0, Math.min(((decoded[bits] - lo) * scale) | 0, bins - 1))] += tally[bits];
  }
  return counts;
}

/**
 * The index in a tally at which the running total first passes `rank`.
 * @param {Int32Array} tally
 * @param {number} rank
 * @param {Uint16Array} [order]  The indices by rising value, if they are not so already.
 */
export function indexOfRank(tally, rank, order) {
  let seen = 0;
  for (let i = 0; ; i++) {
    const index = order ? order[i] : i;
    if ((seen += tally[index]) > rank) return index;
  }
}

/**
 * @param {ArrayLike<number>} sorted
 * @param {ArrayLike<number>} queries
 */
export function bisectLoop(sorted, queries) {
  const ranks = new Int32Array(queries.length);
  for (let i = 0; i < queries.length; i++) {
    const x = queries[i];
    let lo = 0;
    let hi = sorted.length;
    while (lo < hi) {
      const middle = (lo + hi) >>> 1;
      if (sorted[middle] <= x) lo = middle + 1;
      else hi = middle;
    }
    ranks[i] = lo;
  }
  return ranks;
}

/**
 * Bisection with no branch on the data, for a row that is not empty.
 * @param {ArrayLike<number>} sorted
 * @param {ArrayLike<number>} queries
 */
export function branchlessBisectLoop(sorted, queries) {
  const ranks = new Int32Array(queries.length);
  for (let i = 0; i < queries.length; i++) {
    const x = queries[i];
    let base = 0;
    for (let span = sorted.length; span > 1; span -= span >> 1) {
      const half = span >> 1;
      base = (base + (half & -+(sorted[base + half] <= x))) | 0;
    }
    ranks[i] = base + +(sorted[base] <= x);
  }
  return ranks;
}

/**
 * Moves the element of the given rank to that index: Hoare's selection, with a median-of-three
 * pivot and an insertion sort at the end.
 * @param {NumberArray} row
 * @param {number} rank
 */
export function selectLoop(row, rank) {
  let lo = 0;
  let hi = row.length - 1;
  while (hi - lo > 10) {
    // Fixed positions would make organ-pipe data quadratic.
    const a = row[lo + ((Math.random() * (hi - lo)) | 0)];
    const b = row[rank];
    const c = row[hi];
    const pivot = a < b ? (b < c ? b : a < c ? c : a) : a < c ? a : b < c ? c : b;
    let i = lo;
    let j = hi;
    while (i <= j) {
      while (row[i] < pivot) i++;
      while (row[j] > pivot) j--;
      if (i > j) break;
      const swapped = row[i];
      row[i++] = row[j];
      row[j--] = swapped;
    }
    if (rank <= j) hi = j;
    else if (rank >= i) lo = i;
    else return;
  }
  for (let i = lo + 1; i <= hi; i++) {
    const x = row[i];
    let j = i;
    for (; j > lo && row[j - 1] > x; j--) row[j] = row[j - 1];
    row[j] = x;
  }
}

/**
 * Tallies all four channels of an image in one pass.
 * @param {NumberArray} pixels
 */
export function countChannels(pixels) {
  const levels = 256 ** pixels.BYTES_PER_ELEMENT;
  const [r, g, b, a] = [0, 1, 2, 3].map(() => new Int32Array(levels));
  for (let i = 0; i < pixels.length; i += 4) {
    r[pixels[i]]++;
    g[pixels[i + 1]]++;
    b[pixels[i + 2]]++;
    a[pixels[i + 3]]++;
  }
  return [r, g, b, a];
}
