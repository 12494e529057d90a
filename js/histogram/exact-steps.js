// A range's exact step, as the long integers that the long_edges kernel adds up.

const double = new DataView(new ArrayBuffer(8));

/**
 * @param {number | bigint} value Finite.
 * @returns {{ whole: bigint, exponent: number }} The value is whole * 2^exponent.
 */
function decompose(value) {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) {
    return { whole: BigInt(value), exponent: 0 };
  }
  double.setFloat64(0, value);
  const field = (double.getUint16(0) >> 4) & 0x7ff;
  const size =
    (double.getUint32(0) & 0xfffff) * 2 ** 32 + double.getUint32(4) + (field ? 2 ** 52 : 0);
  return { whole: BigInt(value < 0 ? -size : size), exponent: Math.max(field, 1) - 1075 };
}

// An edge other than 0 is at least 2^-24 of the ends' last bit, and must still fill more than a word.
const GUARD_BITS = 96;

/**
 * @param {number | bigint} lo
 * @param {number | bigint} hi
 * @param {number} bins
 * @param {boolean} floating Whether the edges will be rounded to floats rather than to integers.
 */
export function exactSteps(lo, hi, bins, floating) {
  const low = decompose(lo);
  const high = decompose(hi);
  const finest = Math.min(low.exponent, high.exponent);
  const exponent = floating ? finest - GUARD_BITS : 64 * Math.min(0, Math.floor(finest / 64));
  const first = low.whole << BigInt(low.exponent - exponent);
  const span = (high.whole << BigInt(high.exponent - exponent)) - first;
  const magnitude = Math.log2(Math.max(1, Math.abs(Number(lo)), Math.abs(Number(hi))));
  const limbs = Math.ceil((magnitude - exponent) / 64) + 2;
  /** @param {bigint} number */
  const words = (number) => {
    const list = [];
    for (let rest = number; list.length < limbs; rest >>= 64n) list.push(BigInt.asUintN(64, rest));
    return list;
  };
  const divisor = BigInt(bins);
  return {
    start: words(first),
    step: words(span / divisor),
    remainder: Number(span % divisor),
    exponent,
  };
}
