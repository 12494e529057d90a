import { upperBound } from "binrank";
import { afterKey, between, clamp, moved } from "../state/brush.js";

/** @import { Brush } from "../state/brush.js" */

const TAP_PIXELS = 4;

/** The bin under a pixel, or the nearest. @param {number[]} positions Of the edges, rising. @param {number} pixel */
export function binAt(positions, pixel) {
  return clamp(upperBound(positions, pixel) - 1, 0, positions.length - 2);
}

/**
 * Lets mouse, finger and keyboard draw, move, resize and clear a brush.
 * @param {HTMLElement} element
 * @param {{ positions: () => number[], get: () => Brush | undefined,
 *   set: (brush: Brush | undefined) => void }} chart
 */
export function enableBrushing(element, chart) {
  /** @type {{ x: number, before?: Brush, dragged: boolean, follow: (bin: number) => Brush } | undefined} */
  let drag;
  /** @param {PointerEvent} event */
  const pixelOf = (event) => event.clientX - element.getBoundingClientRect().left;

  /** @param {Brush | undefined} brush */
  function update(brush) {
    if (String(brush) !== String(chart.get())) chart.set(brush);
  }

  /** What a press would take hold of. @param {PointerEvent} event */
  function grip(event) {
    const [positions, brush, x] = [chart.positions(), chart.get(), pixelOf(event)];
    const start = binAt(positions, x);
    if (brush) {
      const [left, right] = brush.map((edge) => positions[edge]);
      const outside = event.pointerType === "touch" ? 18 : 7;
      const inside = Math.min(outside, (right - left) / 3);
      if (x > left + inside && x < right - inside) {
        const follow = (/** @type {number} */ bin) =>
          moved(brush, bin - start, positions.length - 1);
        return { cursor: "grab", follow };
      }
      if (x > left - outside && x < right + outside) {
        const anchor = x - left < right - x ? brush[1] - 1 : brush[0];
        return { cursor: "ew-resize", follow: (/** @type {number} */ bin) => between(anchor, bin) };
      }
    }
    return { cursor: "crosshair", follow: (/** @type {number} */ bin) => between(start, bin) };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary || chart.positions().length === 0) return;
    element.setPointerCapture(event.pointerId);
    drag = { x: pixelOf(event), before: chart.get(), dragged: false, follow: grip(event).follow };
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || chart.positions().length === 0) return;
    if (!drag) {
      element.style.cursor = grip(event).cursor;
      return;
    }
    drag.dragged ||= Math.abs(pixelOf(event) - drag.x) > TAP_PIXELS;
    if (drag.dragged) update(drag.follow(binAt(chart.positions(), pixelOf(event))));
  });
  element.addEventListener("pointerup", () => {
    if (drag && !drag.dragged) {
      const { before } = drag;
      const bin = binAt(chart.positions(), drag.x);
      if (!before) update(between(bin, bin));
      else if (bin < before[0] || bin >= before[1]) update(undefined);
    }
    drag = undefined;
  });
  // The browser took the gesture for scrolling.
  element.addEventListener("pointercancel", () => {
    if (drag) update(drag.before);
    drag = undefined;
  });
  element.addEventListener("keydown", (event) => {
    const binCount = chart.positions().length - 1;
    if (binCount < 1 || event.altKey || event.ctrlKey || event.metaKey) return;
    const outcome = afterKey(chart.get(), event, binCount);
    if (!outcome) return;
    event.preventDefault();
    update(outcome.brush);
  });
}
