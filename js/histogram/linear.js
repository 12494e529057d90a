/** @typedef {(value: number) => number} Rounding */

/** @type {Rounding} */
export const toDouble = (value) => value;

/**
 * Rounds to float32, except past its range: an edge need not fit the data's type.
 * @type {Rounding}
 */
export const toSingle = (value) =>
  Number.isFinite(Math.fround(value)) ? Math.fround(value) : value;

/**
 * Fills `edges` as NumPy's linspace does. Gives up, with false, at an edge that does not rise.
 * @param {Float64Array} edges
 * @param {number} lo
 * @param {number} hi
 * @param {Rounding} working Applied to every step of the arithmetic.
 * @param {Rounding} final Applied to each edge.
 */
export function fillLinear(edges, lo, hi, working, final) {
  const bins = edges.length - 1;
  // Halving is exact for ends so large that their span overflows.
  const scale = Number.isFinite(hi - lo) ? 1 : 2;
  const start = lo / scale;
  const step = working(working(hi / scale - start) / bins);
  edges[0] = final(lo);
  for (let k = 1; k <= bins; k++) {
    edges[k] = final(k === bins ? hi : (working(k * step) + start) * scale);
    if (!(edges[k] > edges[k - 1])) return false;
  }
  return true;
}
