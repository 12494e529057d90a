import { scaleLinear } from "d3-scale";
import { svg } from "./dom.js";

/**
 * A table row's box plot: whiskers from p1 to p99, a box from p25 to p75, and a mark at p50.
 * @param {Record<"p1" | "p25" | "p50" | "p75" | "p99", number>} figures @param {number[]} extent
 */
export function boxPlot({ p1, p25, p50, p75, p99 }, extent) {
  if (Number.isNaN(p50)) return svg("svg", { "aria-hidden": "true", height: 16 });
  const at = scaleLinear(extent, [1, 98]).clamp(true).unknown(0);
  /** @param {string} name @param {number} from @param {number} to @param {number} height */
  const bar = (name, from, to, height) =>
    svg("rect", {
      class: name,
      x: `${at(from)}%`,
      width: at(to) - at(from) < 1 ? 2 : `${at(to) - at(from)}%`,
      y: 8 - height / 2,
      height,
    });
  return svg(
    "svg",
    { "aria-hidden": "true", height: 16 },
    bar("selected", p1, p99, 2),
    bar("unbrushed", p25, p75, 12),
    bar("accented", p50, p50, 16),
  );
}
