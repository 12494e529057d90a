import { scaleLinear } from "d3-scale";
import { CHARACTER_WIDTH, bottomAxis, valueScale } from "./axes.js";
import { svg } from "./dom.js";

/** @import { runHistogram, runSearch, runSelection } from "../compute/operations.js" */
/** @typedef {{ height: number, shapes: (Node | string)[] }} Diagram */

export const DIAGRAM_WIDTH = 320;
const MARGIN = 4;

/** @param {string | number} text @param {number} x @param {number} y @param {string} [name] */
function label(text, x, y, name = "label") {
  return svg("text", { class: name, x, y, "text-anchor": "middle" }, String(text));
}

/** @param {(string | number)[]} texts */
function widthOf(texts) {
  return Math.max(...texts.map((text) => String(text).length)) * (CHARACTER_WIDTH + 0.8);
}

/**
 * Lays cells out in as many lines as they need for every label to fit.
 * @param {(string | number)[]} texts What a cell may have to hold.
 * @param {number} count @param {number} lineHeight
 * @param {(i: number, x: number, y: number, width: number) => (Node | string)[]} draw `x` is a cell's middle.
 * @returns {Diagram}
 */
function inLines(texts, count, lineHeight, draw) {
  const room = DIAGRAM_WIDTH - 2 * MARGIN;
  const lines = Math.ceil(count / Math.floor(room / (widthOf(texts) + 10)));
  const perLine = Math.ceil(count / lines);
  const width = room / perLine;
  const shapes = Array.from({ length: count }, (_, i) =>
    draw(
      i,
      MARGIN + ((i % perLine) + 0.5) * width,
      Math.floor(i / perLine) * lineHeight,
      width - 4,
    ),
  );
  return { height: lines * lineHeight, shapes: shapes.flat() };
}

/**
 * Counts as bars, above the values that fell in them. The axis is the range alone: values outside it
 * wait at the sides, so that a far one does not squeeze the bars.
 * @param {ReturnType<typeof runHistogram>} result @returns {Diagram}
 */
export function histogramDiagram({ values, range: [lo, hi], counts, bins }) {
  const sides = [values.filter((value) => value < lo), values.filter((value) => value > hi)];
  const captions = sides.map((side, i) =>
    side.length > 1 || widthOf(side) > 120
      ? `${side.length} ${i ? "above" : "below"}`
      : side.join(),
  );
  const [before, after] = sides.map((side) => (side.length ? 40 : 22));
  const frame = { left: before, right: DIAGRAM_WIDTH - after, top: 20, bottom: 150 };
  const axis = { edges: Float64Array.of(lo, hi), log: false };
  const x = valueScale(axis, { kind: "number", single: false }, [frame.left, frame.right]);
  const waiting = [2 * MARGIN, DIAGRAM_WIDTH - 2 * MARGIN];
  const place = (/** @type {number} */ value) =>
    value < lo ? waiting[0] : value > hi ? waiting[1] : x.at(value);
  const floor = frame.bottom - 30;
  const y = scaleLinear([0, Math.max(...counts)], [floor, frame.top]);
  const width = (frame.right - frame.left) / counts.length;
  const middle = (/** @type {number} */ bin) => frame.left + (bin + 0.5) * width;
  const shapes = [
    ...Array.from(counts).flatMap((count, bin) => [
      svg("rect", {
        class: count ? "selected" : "whole",
        x: middle(bin) - 0.47 * width,
        y: y(count) - 2,
        width: 0.94 * width,
        height: floor - y(count) + 2,
      }),
      widthOf([count]) <= width ? label(count, middle(bin), y(count) - 7) : "",
    ]),
    bottomAxis(x, frame),
    // A line below the axis's labels, which may reach past its ends.
    ...captions.map((caption, i) => {
      const anchor = { x: i ? DIAGRAM_WIDTH - MARGIN : MARGIN, "text-anchor": i ? "end" : "start" };
      return caption && svg("text", { class: "answer", y: frame.bottom + 35, ...anchor }, caption);
    }),
    ...values.flatMap((value, i) => [
      svg("path", {
        class: "link",
        d: `M${place(value)},${frame.bottom}L${middle(bins[i])},${floor}`,
      }),
      svg("circle", { class: "accented", cx: place(value), cy: frame.bottom, r: 3.5 }),
    ]),
  ];
  return { height: frame.bottom + (captions.some(Boolean) ? 42 : 26), shapes };
}

/**
 * The sorted list, with each value where it would go and its index beneath.
 * @param {ReturnType<typeof runSearch>} result @returns {Diagram}
 */
export function searchDiagram({ sorted, values, indices }) {
  const cells = [
    ...values.map((value, i) => ({ value, index: indices[i], isSought: true })),
    ...sorted.map((value, index) => ({ value, index, isSought: false })),
  ].sort((a, b) => a.index - b.index || +b.isSought - +a.isSought || a.value - b.value);
  return inLines([...sorted, ...values, sorted.length], cells.length, 56, (i, x, y, width) => {
    const { value, index, isSought } = cells[i];
    const box = { x: x - width / 2, y: y + 4, width, height: 30, rx: 5 };
    return [
      svg("rect", { class: isSought ? "link" : "whole", ...box }),
      label(value, x, y + 23),
      isSought ? label(index, x, y + 49, "answer") : "",
    ];
  });
}

/**
 * The values as given. Only their order matters here, so that is what the heights show.
 * @param {ReturnType<typeof runSelection>} result @returns {Diagram}
 */
export function selectionDiagram({ values, element }) {
  const tallest = values.length > 10 ? 36 : 64;
  return inLines(values, values.length, tallest + 28, (i, x, y, width) => {
    const value = values[i];
    const height = (tallest * values.filter((other) => other <= value).length) / values.length;
    const name = value === element ? "accented" : value < element ? "selected" : "whole";
    return [
      svg("rect", { class: name, x: x - width / 2, y: y + 4 + tallest - height, width, height }),
      label(value, x, y + tallest + 19, value === element ? "answer" : "label"),
    ];
  });
}
