/** @import { Report } from "../types.js" */
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { digits, fastest, speedUp } from "./ratios.js";

const KINDS = [
  { kind: "subject", legend: "binrank", colour: "#0b6bcb" },
  { kind: "native", legend: "fastest native peer", colour: "#d9822b" },
  { kind: "js", legend: "fastest JavaScript peer", colour: "#8b949e" },
];

/**
 * For each main case, a bar for binrank and for the fastest peer of each kind.
 * @param {Report} report
 */
function barsOf({ results }) {
  const main = results.filter(({ name, error }) => name.startsWith("core/") && !error);
  return main.flatMap((result) => {
    const { title, timings } = result;
    const bars = KINDS.flatMap(({ kind, colour }) => {
      const timing = fastest(timings, kind);
      return timing
        ? [{ title, kind, colour, name: timing.name, time: speedUp(result, timing) }]
        : [];
    });
    const longest = Math.max(...bars.map(({ time }) => time));
    return bars.map((bar) => ({ ...bar, share: bar.time / longest }));
  });
}

/**
 * The headline chart, as SVG. It has its own background, so it reads on light and dark pages.
 * @param {Report} report
 */
export function chart(report) {
  const bars = barsOf(report);
  const titles = [...new Set(bars.map(({ title }) => title))];
  const kinds = KINDS.filter(({ kind }) => bars.some((bar) => bar.kind === kind));
  const place = { x: "share", y: "kind", fy: "title" };
  /** @type {import("@observablehq/plot").TextOptions} */
  const heading = { fy: () => titles[0], frameAnchor: "top-left", textAnchor: "start" };
  const caption = `Time, as a multiple of binrank's; shorter is faster. One thread, ${report.engine}, ${report.processor}.`;
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ariaLabel: `binrank beside its fastest peers. ${caption}`,
    width: 860,
    height: 76 + titles.length * 62,
    marginTop: 64,
    marginBottom: 12,
    marginLeft: 290,
    marginRight: 170,
    style: { fontSize: "13px", background: "#ffffff", color: "#1f2328", borderRadius: "6px" },
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: kinds.map(({ kind }) => kind), padding: 0.12 },
    fy: { domain: titles, label: null, padding: 0.22 },
    marks: [
      Plot.barX(bars, { ...place, fill: "colour" }),
      Plot.text(bars, {
        ...place,
        text: ({ time, name }) => `${digits(time)}×  ${name}`,
        textAnchor: "start",
        dx: 6,
      }),
      Plot.text([caption], { ...heading, dx: -270, dy: -52 }),
      ...kinds.map(({ legend, colour }, i) =>
        Plot.text([`■ ${legend}`], {
          ...heading,
          fill: colour,
          fontWeight: 600,
          dx: [0, 90, 260][i],
          dy: -27,
        }),
      ),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML}\n`;
}
