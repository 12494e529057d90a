import { scaleLinear } from "d3-scale";
import { CHARACTER_WIDTH, bottomAxis, valueScale } from "./axes.js";
import { svg } from "./dom.js";

/** @import { runHistogram, runSearch, runSelection } from "../compute/operations.js" */

export const DIAGRAM = { width: 360, height: 190 };
const [LEFT, RIGHT] = [18, DIAGRAM.width - 18];

/** A label, if it fits in `room`. @param {string | number} text @param {number} x @param {number} y @param {number} room @param {string} [name] */
function label(text, x, y, room, name = "label") {
  if (String(text).length * CHARACTER_WIDTH > room) return "";
  return svg("text", { class: name, x, y, "text-anchor": "middle" }, String(text));
}

/** Counts as bars, above the values that fell in them. @param {ReturnType<typeof runHistogram>} result */
export function histogramDiagram({ values, range, counts, bins }) {
  const frame = { left: LEFT, right: RIGHT, top: 20, bottom: DIAGRAM.height - 26 };
  const edges = Float64Array.of(Math.min(range[0], ...values), Math.max(range[1], ...values));
  const x = valueScale({ edges, log: false }, { kind: "number", single: false }, [LEFT, RIGHT]);
  const floor = frame.bottom - 30;
  const y = scaleLinear([0, Math.max(...counts)], [floor, frame.top]);
  const width = (x.at(range[1]) - x.at(range[0])) / counts.length;
  const middle = (/** @type {number} */ bin) => x.at(range[0]) + (bin + 0.5) * width;
  return [
    ...Array.from(counts).flatMap((count, bin) => [
      svg("rect", {
        class: count ? "selected" : "whole",
        x: middle(bin) - 0.47 * width,
        y: y(count) - 2,
        width: 0.94 * width,
        height: floor - y(count) + 2,
      }),
      label(count, middle(bin), y(count) - 7, width),
    ]),
    bottomAxis(x, frame),
    ...values.flatMap((value, i) => [
      svg("path", {
        class: "link",
        d: `M${x.at(value)},${frame.bottom}L${middle(bins[i])},${floor}`,
      }),
      svg("circle", { class: "accented", cx: x.at(value), cy: frame.bottom, r: 3.5 }),
    ]),
  ];
}

/** Each value points at the gap where it would go. @param {ReturnType<typeof runSearch>} result */
export function searchDiagram({ sorted, values, indices }) {
  const cell = (RIGHT - LEFT) / sorted.length;
  const slot = (RIGHT - LEFT) / values.length;
  const top = 112;
  return [
    ...sorted.flatMap((value, i) => [
      svg("rect", {
        class: "whole",
        x: LEFT + (i + 0.05) * cell,
        y: top,
        width: 0.9 * cell,
        height: 40,
        rx: 5,
      }),
      label(value, LEFT + (i + 0.5) * cell, top + 24, cell - 4),
    ]),
    ...values.flatMap((value, i) => {
      const [from, to] = [LEFT + (i + 0.5) * slot, LEFT + indices[i] * cell];
      return [
        label(value, from, 26, slot),
        svg("circle", { class: "accented", cx: from, cy: 37, r: 3.5 }),
        svg("path", {
          class: "link",
          d: `M${from},37C${from},80 ${to},65 ${to},${top - 6}V${top + 46}`,
        }),
        label(indices[i], to, top + 62, Infinity, "answer"),
      ];
    }),
  ];
}

/** The values as given, with a line at the chosen one. @param {ReturnType<typeof runSelection>} result */
export function selectionDiagram({ values, element }) {
  const slot = (RIGHT - LEFT) / values.length;
  const y = scaleLinear(
    [Math.min(0, ...values), Math.max(0, ...values)],
    [DIAGRAM.height - 28, 20],
  );
  return [
    ...values.flatMap((value, i) => {
      const isChosen = value === element;
      return [
        svg("rect", {
          class: isChosen ? "accented" : value < element ? "selected" : "whole",
          x: LEFT + (i + 0.08) * slot,
          y: Math.min(y(value), y(0)),
          width: 0.84 * slot,
          height: Math.max(1, Math.abs(y(value) - y(0))),
        }),
        label(
          value,
          LEFT + (i + 0.5) * slot,
          DIAGRAM.height - 9,
          slot,
          isChosen ? "answer" : "label",
        ),
      ];
    }),
    svg("path", { class: "link", d: `M${LEFT},${y(element)}H${RIGHT}` }),
  ];
}
