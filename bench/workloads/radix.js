// What a careful programmer would write without a library: radix sorts, least significant digit
// first. They handle neither NaN nor -0.

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SHIFTS = [0, DIGIT_BITS, 2 * DIGIT_BITS];

/** @typedef {Float32Array | Float64Array} Floats */

/**
 * Words that sort as the floats do when read as unsigned: one array, or the low words and the high.
 * @param {Floats} values
 */
function sortableWords(values) {
  const { length } = values;
  const step = values.BYTES_PER_ELEMENT / 4;
  const bits = new Int32Array(values.buffer, values.byteOffset, step * length);
  return Array.from({ length: step }, (_, part) => wordsAt(bits, step, part));
}

/** @type {(bits: Int32Array, step: number, part: number) => Int32Array} */
function wordsAt(bits, step, part) {
  const words = new Int32Array(bits.length / step);
  const sign = part === step - 1 ? 1 << 31 : 0;
  for (let i = 0, at = 0; at < bits.length; i++, at += step) {
    words[i] = bits[at + part] ^ ((bits[at + step - 1] >> 31) | sign);
  }
  return words;
}

/** @param {Int32Array} words */
function countDigits(words) {
  const starts = new Int32Array(3 * DIGITS);
  for (let i = 0; i < words.length; i++) {
    starts[words[i] & (DIGITS - 1)]++;
    starts[DIGITS + ((words[i] >>> DIGIT_BITS) & (DIGITS - 1))]++;
    starts[2 * DIGITS + (words[i] >>> (2 * DIGIT_BITS))]++;
  }
  return starts;
}

/**
 * Sorts the words in three passes, and moves the companions with them. Overwrites both.
 * @param {Int32Array} words
 * @param {Int32Array} [companions]
 */
function sortWords(words, companions) {
  const { length } = words;
  const starts = countDigits(words);
  /** @type {Int32Array} */
  let nextWords = new Int32Array(length);
  /** @type {Int32Array | undefined} */
  let nextCompanions = companions && new Int32Array(length);
  for (const [pass, shift] of SHIFTS.entries()) {
    const next = starts.subarray(pass * DIGITS, (pass + 1) * DIGITS);
    if (next.includes(length)) continue;
    for (let digit = 0, total = 0; digit < DIGITS; digit++) {
      total += next[digit];
      next[digit] = total - next[digit];
    }
    if (companions && nextCompanions)
      scatterPairs(words, nextWords, companions, nextCompanions, next, shift);
    else scatter(words, nextWords, next, shift);
    [words, nextWords, companions, nextCompanions] = [nextWords, words, nextCompanions, companions];
  }
  return { words, companions: /** @type {Int32Array} */ (companions) };
}

/** @type {(words: Int32Array, to: Int32Array, next: Int32Array, shift: number) => void} */
function scatter(words, to, next, shift) {
  for (let i = 0; i < words.length; i++) to[next[(words[i] >>> shift) & (DIGITS - 1)]++] = words[i];
}

/** @type {(...arguments_: [Int32Array, Int32Array, Int32Array, Int32Array, Int32Array, number]) => void} */
function scatterPairs(words, toWords, companions, toCompanions, next, shift) {
  for (let i = 0; i < words.length; i++) {
    const place = next[(words[i] >>> shift) & (DIGITS - 1)]++;
    toWords[place] = words[i];
    toCompanions[place] = companions[i];
  }
}

/** @param {Floats} values */
export function radixSort(values) {
  const [first, second] = sortableWords(values);
  const byFirst = sortWords(first, second);
  const { words: high, companions: low } = second
    ? sortWords(byFirst.companions, byFirst.words)
    : byFirst;
  return second ? toFloat64(high, low) : toFloat32(high);
}

/** @param {Int32Array} words Overwritten. */
function toFloat32(words) {
  for (let i = 0; i < words.length; i++) words[i] ^= (~words[i] >> 31) | (1 << 31);
  return new Float32Array(words.buffer);
}

/** @type {(high: Int32Array, low: Int32Array) => Float64Array} */
function toFloat64(high, low) {
  const bits = new Int32Array(2 * high.length);
  for (let i = 0; i < high.length; i++) {
    const flip = ~high[i] >> 31;
    bits[2 * i] = low[i] ^ flip;
    bits[2 * i + 1] = high[i] ^ (flip | (1 << 31));
  }
  return new Float64Array(bits.buffer);
}

/**
 * @param {Floats} values
 * @param {Int32Array} [leading] Whole numbers from 0, which decide before the values.
 */
export function radixArgsort(values, leading) {
  /** @type {Int32Array} */
  let order = new Int32Array(values.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  const [first, ...later] = sortableWords(values);
  order = sortWords(first, order).companions;
  for (const words of leading ? [...later, leading] : later) {
    const gathered = new Int32Array(order.length);
    for (let i = 0; i < order.length; i++) gathered[i] = words[order[i]];
    order = sortWords(gathered, order).companions;
  }
  return order;
}

/**
 * Average ranks from 1.
 * @param {ArrayLike<number | string>} values
 * @param {ArrayLike<number>} order
 */
export function ranksFromOrder(values, order) {
  const ranks = new Float64Array(order.length).fill(NaN);
  for (let start = 0, end = 0; start < order.length; start = end) {
    const value = values[order[start]];
    if (Number.isNaN(value)) break;
    while (end < order.length && values[order[end]] === value) end++;
    for (let i = start; i < end; i++) ranks[order[i]] = (start + 1 + end) / 2;
  }
  return ranks;
}

/**
 * Each string's place among the distinct ones.
 * @param {string[]} strings
 */
export function codeStrings(strings) {
  const places = new Map([...new Set(strings)].sort().map((label, place) => [label, place]));
  const codes = new Int32Array(strings.length);
  for (let i = 0; i < codes.length; i++) codes[i] = Number(places.get(strings[i]));
  return codes;
}
