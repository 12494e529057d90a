// What a histogram's counts say about the values between its edges.

/** @param {Float64Array} counts */
function totalOf(counts, total = 0) {
  // V8 does not inline a typed array's `reduce`.
  for (let bin = 0; bin < counts.length; bin++) total += counts[bin];
  return total;
}

/**
 * @param {Float64Array} edges
 * @param {Float64Array} counts
 */
export function densities(edges, counts) {
  const total = totalOf(counts);
  return counts.map((count, bin) => {
    const width = edges[bin + 1] - edges[bin];
    if (Number.isFinite(width)) return count / width / total;
    return count / (edges[bin + 1] / 2 - edges[bin] / 2) / 2 / total;
  });
}

/**
 * @param {number} lo
 * @param {number} hi
 * @param {number} part From 0 to 1.
 */
function between(lo, hi, part) {
  if (part <= 0) return lo;
  if (part >= 1) return hi;
  if (!Number.isFinite(hi - lo)) return lo * (1 - part) + hi * part;
  return Math.min(hi, lo + (hi - lo) * part);
}

/**
 * Compares shares, not ranks: 55 / 100 is 0.55, but 0.55 * 100 is above 55.
 * @type {(before: number, count: number, total: number, fraction: number) => boolean}
 */
const reaches = (before, count, total, fraction) =>
  count > 0 && (before + count) / total >= fraction;

/**
 * @param {number[] | Float64Array} estimates Gets one for each fraction.
 * @param {{ edges: Float64Array, counts: Float64Array, below: number, above: number }} histogram
 * @param {ArrayLike<number>} fractions
 */
export function estimateQuantiles(estimates, { edges, counts, below, above }, fractions) {
  const total = totalOf(counts, below) + above;
  let bin = 0;
  let before = below;
  if (!(total > 0 && total < Infinity)) return estimates.fill(NaN);
  const ascending = fractions.length === 1 ? [0] : [...estimates.keys()];
  for (const i of ascending.sort((a, b) => fractions[a] - fractions[b])) {
    const fraction = fractions[i];
    while (bin < counts.length - 1 && !reaches(before, counts[bin], total, fraction))
      before += counts[bin++];
    const part = fraction === 1 ? 1 : (fraction * total - before) / counts[bin];
    const isPast = fraction === 1 || !reaches(before, counts[bin], total, fraction);
    if (reaches(0, below, total, fraction)) estimates[i] = -Infinity;
    else estimates[i] = above > 0 && isPast ? Infinity : between(edges[bin], edges[bin + 1], part);
  }
  return estimates;
}
