import { lowerBound } from "binrank";

/** @typedef {[from: number, to: number]} Brush Whole bins, `to` excluded: its count is their sum. */

/** @param {number} value @param {number} lo @param {number} hi */
export function clamp(value, lo, hi) {
  return Math.max(lo, Math.min(hi, value));
}

/** @param {Brush} brush @param {number} by @param {number} binCount @returns {Brush} */
export function moved([from, to], by, binCount) {
  const step = clamp(by, -from, binCount - to);
  return [from + step, to + step];
}

/** The brush from one bin to another, both included. @param {number} a @param {number} b @returns {Brush} */
export function between(a, b) {
  return [Math.min(a, b), Math.max(a, b) + 1];
}

/**
 * The same stretch of values on new bins, as nearly as they allow.
 * @param {Brush} brush @param {Float64Array} before @param {Float64Array} edges
 * @returns {Brush | undefined} Nothing if the stretch has left the view.
 */
export function rebinned(brush, before, edges) {
  const last = edges.length - 1;
  const [lo, hi] = brush.map((edge) => before[edge]);
  if (hi <= edges[0] || lo >= edges[last]) return undefined;
  const [from, to] = [lo, hi].map((value) => {
    const above = clamp(lowerBound(edges, value), 1, last);
    return value - edges[above - 1] < edges[above] - value ? above - 1 : above;
  });
  const start = Math.min(from, last - 1);
  return [start, Math.max(to, start + 1)];
}

/**
 * The brush after a key press.
 * @param {Brush | undefined} brush
 * @param {{ key: string, shiftKey: boolean }} event
 * @param {number} binCount
 * @returns {{ brush?: Brush } | undefined} Nothing for a key that has no meaning here.
 */
export function afterKey(brush, { key, shiftKey }, binCount) {
  if (key === "Escape") return {};
  const page = Math.ceil(binCount / 10);
  /** @type {Record<string, number | undefined>} */
  const steps = {
    ...{ ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1 },
    ...{ PageDown: -page, PageUp: page, Home: -binCount, End: binCount },
  };
  const step = key === "Enter" || key === " " ? 0 : steps[key];
  if (step === undefined) return undefined;
  if (!brush) return { brush: [Math.floor(binCount / 4), Math.ceil(binCount / 2)] };
  const resizes = shiftKey || key === "ArrowUp" || key === "ArrowDown";
  if (!resizes) return { brush: moved(brush, step, binCount) };
  return { brush: [brush[0], clamp(brush[1] + step, brush[0] + 1, binCount)] };
}
