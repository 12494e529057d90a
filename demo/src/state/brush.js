import { lowerBound, upperBound } from "binrank";

/**
 * A brush is kept in values, so that new bins never change the rows that it selects. Gestures put
 * its ends on `stops`: a chart's edges, with the outer two moved out to take in any hidden values.
 *
 * @typedef {{ lo: number, hi: number, closed: boolean }} Brush `hi` is included if `closed`.
 * @typedef {{ stops: Float64Array, closed?: "left" }} Snap The last bin holds its upper end, unless
 *   `closed` says otherwise.
 * @typedef {[from: number, to: number]} Span Whole bins, `to` excluded.
 * @typedef {"lo" | "hi"} End
 */

/** @param {number} value @param {number} lo @param {number} hi */
export function clamp(value, lo, hi) {
  return Math.max(lo, Math.min(hi, value));
}

/** @param {Brush | undefined} a @param {Brush | undefined} b */
export function isSame(a, b) {
  return a?.lo === b?.lo && a?.hi === b?.hi && a?.closed === b?.closed;
}

/** What some bins hold. @param {Span} span @param {Snap} snap @returns {Brush} */
export function brushOf([from, to], { stops, closed }) {
  return { lo: stops[from], hi: stops[to], closed: !closed && to === stops.length - 1 };
}

/** @param {Brush} brush @param {Snap} snap @returns {Span} */
function nearestSpan({ lo, hi }, { stops }) {
  const last = stops.length - 1;
  const [from, to] = [lo, hi].map((value) => {
    const above = clamp(lowerBound(stops, value), 1, last);
    return value <= stops[above - 1] || value - stops[above - 1] < stops[above] - value
      ? above - 1
      : above;
  });
  const start = Math.min(from, last - 1);
  return [start, Math.max(to, start + 1)];
}

/** The bins that a brush selects, or nothing if it cuts one. @param {Brush} brush @param {Snap} snap */
export function spanOf(brush, snap) {
  const span = nearestSpan(brush, snap);
  return isSame(brush, brushOf(span, snap)) ? span : undefined;
}

/** @param {Brush} brush @param {number} bins How far. @param {Snap} snap */
export function moved(brush, bins, snap) {
  if (bins === 0) return brush;
  const [from, to] = nearestSpan(brush, snap);
  const step = clamp(bins, -from, snap.stops.length - 1 - to);
  return brushOf([from + step, to + step], snap);
}

/**
 * The brush with one end dragged to take in a bin. The other end stays where it is.
 * @param {Brush} brush @param {End} end @param {number} bin @param {Snap} snap @returns {Brush}
 */
export function resized(brush, end, bin, snap) {
  const held = brushOf([bin, bin + 1], snap);
  if (end === "hi") {
    return held.hi > brush.lo
      ? { ...held, lo: brush.lo }
      : { lo: held.lo, hi: brush.lo, closed: false };
  }
  return held.lo < brush.hi ? { ...brush, lo: held.lo } : { ...held, lo: brush.hi };
}

/**
 * The brush with one end some stops on, but short of the other.
 * @param {Brush} brush @param {End} end @param {number} step @param {Snap} snap
 */
function nudged(brush, end, step, snap) {
  const { stops } = snap;
  const last = stops.length - 1;
  const start = step > 0 ? upperBound(stops, brush[end]) - 1 : lowerBound(stops, brush[end]);
  const bin =
    end === "hi"
      ? Math.max(start + step, upperBound(stops, brush.lo)) - 1
      : Math.min(start + step, lowerBound(stops, brush.hi) - 1);
  const next = resized(brush, end, clamp(bin, 0, last - 1), snap);
  return (next[end] - brush[end]) * step > 0 ? next : brush;
}

/**
 * The brush after a key press.
 * @param {Brush | undefined} brush
 * @param {{ key: string, shiftKey: boolean }} event
 * @param {Snap} snap
 * @returns {{ brush?: Brush } | undefined} Nothing for a key that has no meaning here.
 */
export function afterKey(brush, { key, shiftKey }, snap) {
  if (key === "Escape") return {};
  const bins = snap.stops.length - 1;
  const page = Math.ceil(bins / 10);
  /** @type {Record<string, number | undefined>} */
  const steps = {
    ...{ ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1 },
    ...{ PageDown: -page, PageUp: page, Home: -bins, End: bins },
  };
  const step = key === "Enter" || key === " " ? 0 : steps[key];
  if (step === undefined) return undefined;
  if (!brush) return { brush: brushOf([Math.floor(bins / 4), Math.ceil(bins / 2)], snap) };
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  if (!isVertical && !shiftKey) return { brush: moved(brush, step, snap) };
  return { brush: nudged(brush, isVertical && shiftKey ? "lo" : "hi", step, snap) };
}
