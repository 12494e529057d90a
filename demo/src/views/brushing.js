import { upperBound } from "binrank";
import { afterKey, brushOf, clamp, isSame, moved, resized } from "../state/brush.js";

/** @import { HistogramPlot } from "../draw/histogram-plot.js" */
/** @import { Brush } from "../state/brush.js" */

const TAP_PIXELS = 4;

/** The bin under a pixel, or the nearest. @param {number[]} positions Of the edges, rising. @param {number} pixel */
export function binAt(positions, pixel) {
  return clamp(upperBound(positions, pixel) - 1, 0, positions.length - 2);
}

/**
 * Lets mouse, finger and keyboard draw, move, resize and clear a brush.
 * @param {HTMLElement} element
 * @param {{ picture: () => HistogramPlot | undefined, get: () => Brush | undefined,
 *   set: (brush: Brush | undefined) => void, hold: (isHeld: boolean) => void }} chart
 */
export function enableBrushing(element, chart) {
  /** @type {ReturnType<typeof grip> & { x: number, before?: Brush, dragged: boolean } | undefined} */
  let drag;
  /** @param {PointerEvent} event */
  const pixelOf = (event) => event.clientX - element.getBoundingClientRect().left;

  /** @param {Brush | undefined} brush */
  function update(brush) {
    if (!isSame(brush, chart.get())) chart.set(brush);
  }

  /**
   * What a press would take hold of.
   * @param {PointerEvent} event @param {HistogramPlot} picture
   * @returns {{ cursor: string, follow: (pixel: number) => Brush, tapped: Brush | undefined }}
   */
  function grip(event, picture) {
    const [brush, x] = [chart.get(), pixelOf(event)];
    const { positions, bins } = picture;
    const bin = (/** @type {number} */ pixel) => binAt(positions, pixel);
    /** @param {number} pixel */
    const draw = (pixel) => brushOf([bin(Math.min(x, pixel)), bin(Math.max(x, pixel)) + 1], bins);
    if (!brush) return { cursor: "crosshair", follow: draw, tapped: draw(x) };

    const [left, right] = picture.endsOf(brush);
    // Just after a zoom the brush fills the chart, and has nowhere to move.
    const isFull = left <= positions[0] && right >= positions[positions.length - 1];
    const tapped = x >= left && x <= right ? brush : undefined;
    const outside = event.pointerType === "touch" ? 18 : 7;
    const inside = Math.min(outside, (right - left) / 3);
    if (x > left + inside && x < right - inside) {
      if (isFull) return { cursor: "crosshair", follow: draw, tapped: draw(x) };
      return { cursor: "grab", follow: (to) => moved(brush, bin(to) - bin(x), bins), tapped };
    }
    if (x > left - outside && x < right + outside) {
      const end = x - left < right - x ? "lo" : "hi";
      return {
        cursor: "ew-resize",
        follow: (to) => resized(brush, end, bin(to), bins),
        tapped,
      };
    }
    return { cursor: "crosshair", follow: draw, tapped };
  }

  element.addEventListener("pointerdown", (event) => {
    const picture = chart.picture();
    if (event.button !== 0 || !event.isPrimary || !picture) return;
    element.setPointerCapture(event.pointerId);
    drag = { ...grip(event, picture), x: pixelOf(event), before: chart.get(), dragged: false };
    chart.hold(true);
  });
  element.addEventListener("pointermove", (event) => {
    const picture = chart.picture();
    if (!event.isPrimary || !picture) return;
    if (!drag) {
      element.style.cursor = grip(event, picture).cursor;
      return;
    }
    drag.dragged ||= Math.abs(pixelOf(event) - drag.x) > TAP_PIXELS;
    if (drag.dragged) update(drag.follow(pixelOf(event)));
  });
  element.addEventListener("pointerup", () => {
    if (drag && !drag.dragged) update(drag.tapped);
    drag = undefined;
  });
  // The browser took the gesture for scrolling.
  element.addEventListener("pointercancel", () => {
    if (drag) update(drag.before);
    drag = undefined;
  });
  element.addEventListener("lostpointercapture", () => chart.hold(false));
  element.addEventListener("keydown", (event) => {
    const picture = chart.picture();
    if (!picture || event.altKey || event.ctrlKey || event.metaKey) return;
    const outcome = afterKey(chart.get(), event, picture.bins);
    if (!outcome) return;
    event.preventDefault();
    update(outcome.brush);
  });
}
