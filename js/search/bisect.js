const MAX_IN_CACHE = 2 ** 18;

/**
 * How many of some sorted numbers are below a value, or (unless `left`) at it. It gives -1 for what
 * takes more care: NaN, an entry that is not a number, and a row that is empty or very long.
 * @param {ArrayLike<unknown>} sorted
 * @param {number} width How many entries to look among, from the first.
 * @param {number | bigint} value JavaScript compares a bigint with a number exactly.
 * @param {boolean} left
 */
export function bisect(sorted, width, value, left) {
  if (Number.isNaN(value) || !(width > 0 && width < 2 ** 30)) return -1;
  let base = 0;
  for (let span = width | 0; span > 0; span >>= 1) {
    const entry = sorted[(base + (span >> 1)) | 0];
    if (typeof entry !== "number") return -1;
    const step = (span + 1) >> 1;
    // A branch is mispredicted every other time, but fetches ahead in a row that is not in cache.
    if (width <= MAX_IN_CACHE) base += step & -(left ? +(entry < value) : +(entry <= value));
    else if (left ? entry < value : entry <= value) base += step;
  }
  return base;
}
