import { bottomAxis, countScale, leftAxis, valueScale } from "./axes.js";
import { svg } from "./dom.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Profile } from "../compute/profile.js" */
/** @import { Brush } from "../state/brush.js" */
/**
 * @typedef {object} HistogramScene
 * @property {Profile} profile
 * @property {Bins} bins
 * @property {Float64Array} bars The rows that pass the other charts' brushes.
 * @property {Brush} [brush]
 * @property {number} median
 * @property {boolean} logCounts
 * @property {boolean} fit Whether the selection fills the height, with the whole as a shape behind.
 * @property {{ width: number, height: number }} size
 */

/**
 * Draws one chart into `root`.
 * @param {SVGSVGElement} root
 * @param {HistogramScene} scene
 * @returns {number[]} Where each edge lies, in pixels.
 */
export function drawHistogram(root, { profile, bins, bars, brush, median, logCounts, fit, size }) {
  const frame = { left: 44, right: size.width - 16, top: 20, bottom: size.height - 24 };
  const x = valueScale(bins, profile, [frame.left, frame.right]);
  const wholeY = countScale(Math.max(...bins.counts), logCounts, frame);
  const y = fit ? countScale(Math.max(...bars), logCounts, frame) : wholeY;
  const positions = Array.from(bins.edges, (edge) => Math.round(x.at(edge)));
  const gap = (frame.right - frame.left) / bars.length >= 4 ? 1 : 0;

  /** @param {string} name @param {Float64Array} counts @param {typeof y} scale @param {Brush} [span] */
  function layer(name, counts, scale, [from, to] = [0, counts.length]) {
    let d = "";
    for (let i = from; i < to; i++) {
      if (counts[i] === 0) continue;
      // One row among millions still gets a pixel.
      const top = Math.min(scale.at(counts[i]), frame.bottom - 1).toFixed(1);
      d += `M${positions[i] + gap},${frame.bottom}V${top}H${positions[i + 1]}V${frame.bottom}z`;
    }
    return svg("path", { class: name, d });
  }

  root.replaceChildren(
    leftAxis(y, frame, true),
    layer("whole", bins.counts, wholeY),
    brush ? layer("unbrushed", bars, y) : "",
    layer("selected", bars, y, brush),
    bottomAxis(x, frame),
    brush ? brushMark(positions[brush[0]], positions[brush[1]], frame) : "",
    medianMark(x.at(median), frame),
  );
  return positions;
}

/** @param {number} from @param {number} to @param {import("./axes.js").Frame} frame */
function brushMark(from, to, { top, bottom }) {
  const middle = (top + bottom) / 2;
  return svg(
    "g",
    { class: "brush" },
    svg("rect", { x: from + 0.5, y: top - 0.5, width: to - from, height: bottom - top + 1 }),
    ...[from, to].map((x) =>
      svg("rect", { class: "handle", x: x - 3, y: middle - 12, width: 7, height: 24, rx: 3.5 }),
    ),
  );
}

/** @param {number} x @param {import("./axes.js").Frame} frame */
function medianMark(x, { left, right, top, bottom }) {
  if (!(x >= left && x <= right)) return "";
  return svg(
    "g",
    { class: "median" },
    svg("path", { d: `M${Math.round(x) + 0.5},${top - 4}V${bottom}` }),
    svg("text", { x: Math.min(x, right - 8), y: top - 8, "text-anchor": "middle" }, "median"),
  );
}
