import { find, fromTemplate, html, setText, watchSize } from "../draw/dom.js";
import { formatBins, formatCount, formatValue } from "../draw/format.js";
import { HistogramPlot } from "../draw/histogram-plot.js";
import { hideTooltipOnLeaving, showTooltip } from "../draw/tooltip.js";
import { counted } from "../read/dataset.js";
import { saveCsv, savePng } from "../save/download.js";
import { binAt, enableBrushing } from "./brushing.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Backdrop } from "../draw/histogram-plot.js" */
/** @import { Explorer } from "../state/explorer.js" */
/** @import { Chart } from "../state/queries.js" */
/** @typedef {{ logCounts: boolean, fit: boolean }} Look */

/** @typedef {Backdrop & { bars: Float64Array, brush: Chart["brush"], median: number }} Scene */

const BREAKPOINTS = [450, 550];
const STATISTICS = /** @type {const} */ (["count", "missing", "min", "median", "p99", "max"]);

/**
 * One column's figure.
 * @param {Explorer} explorer
 * @param {Chart} chart
 * @param {{ onResize: () => void, onBrush: (brush: Chart["brush"]) => void }} events
 */
export function chartCard(explorer, chart, { onResize, onBrush }) {
  const profile = explorer.outline.columns[chart.column];
  const element = fromTemplate("#chart-card");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, element);
  const [plot, note, list] = [part(".plot"), part(".note"), part(".statistics")];
  const drawing = find("svg", SVGSVGElement, plot);
  const figures = STATISTICS.map((name) => {
    const figure = html("b");
    list.append(html("li", {}, `${name} `, figure), " ");
    return figure;
  });
  /** @type {Scene | undefined} */
  let scene;
  /** @type {Backdrop["size"] | undefined} */
  let size;
  /** @type {HistogramPlot} There once a scene is. */
  let picture;
  let summary = profile.whole;

  element.setAttribute("aria-label", profile.name);
  const hasTimes = profile.kind === "date" && !profile.grain;
  list.classList.toggle("long", hasTimes || formatValue(summary.p99, profile).length > 9);
  part("h3").textContent = part("h3").title = profile.name;
  part(".unit").textContent = profile.unit ?? (profile.kind === "date" ? "UTC" : "");
  plot.setAttribute("aria-label", `Selection on ${profile.name}`);
  for (const button of element.querySelectorAll("button")) {
    button.setAttribute("aria-label", `${button.title}: ${profile.name}`);
  }
  part(".log").hidden = !profile.canLog;
  part(".log").onclick = () => {
    part(".log").setAttribute("aria-pressed", String(!chart.log));
    explorer.setLog(chart, !chart.log);
  };
  part(".png").onclick = () => {
    const subtitle = [...list.children].map((item) => item.textContent).join("   ");
    savePng(drawing, profile.name, subtitle);
  };
  part(".csv").onclick = () => {
    const shown = scene;
    if (shown) saveCsv(profile.name, ({ histogramCsv }) => histogramCsv(shown));
  };
  watchSize(plot, (newSize) => {
    size = newSize;
    onResize();
  });

  enableBrushing(plot, {
    // Until new bins are drawn, the old positions would name the wrong bins.
    positions: () => (scene && scene.bins === chart.bins ? picture.positions : []),
    get: () => chart.brush,
    set: onBrush,
  });
  plot.onpointerenter = plot.onfocus = () => explorer.approach(chart);
  plot.onpointermove = plot.onpointerdown = (event) => {
    if (!scene) return;
    const { bins, bars } = scene;
    if (event.buttons && chart.brush) {
      const rows = counted(explorer.selectedCount ?? 0, "row");
      return showTooltip(event, rows, [formatBins(bins.edges, ...chart.brush, profile)]);
    }
    const bin = binAt(picture.positions, event.clientX - plot.getBoundingClientRect().left);
    const all = counted(bins.counts[bin], "row");
    const headline = bars === bins.counts ? all : `${formatCount(bars[bin])} of ${all}`;
    showTooltip(event, headline, [formatBins(bins.edges, bin, bin + 1, profile)]);
  };
  hideTooltipOnLeaving(plot);

  /** Redraws only what differs from the last scene. @param {Scene} next */
  function draw(next) {
    const last = scene;
    /** @param {(keyof Scene)[]} keys */
    const differs = (...keys) => keys.some((key) => !Object.is(next[key], last?.[key]));
    const { bins, bars, brush } = (scene = next);
    const isNew = differs("bins", "size", "logCounts", "fit");
    if (isNew) {
      picture = new HistogramPlot(drawing, next);
      for (const width of BREAKPOINTS)
        element.classList.toggle(`under-${width}`, next.size.width < width);
      plot.setAttribute("aria-valuemax", String(bins.counts.length));
    }
    if (isNew || differs("bars", "brush")) picture.showBars(bars, brush);
    const why = bins.log && profile.whole.min <= 0 ? "; a log axis has no 0 or less" : "";
    setText(note, describeBins(bins, brush, explorer.isBrushed) + (brush ? "" : why));
    if (isNew || differs("median")) picture.showMedian(next.median);
    if (isNew || differs("brush")) {
      const range = brush && formatBins(bins.edges, ...brush, profile);
      plot.setAttribute("aria-valuenow", String(brush?.[0] ?? 0));
      plot.setAttribute("aria-valuetext", range ?? "nothing selected");
      setText(part(".range"), range ?? "");
    }
  }

  /** What is still being counted keeps its last value, and is marked busy. @param {Look} look */
  function render({ logCounts, fit }) {
    const { bins, brush } = chart;
    const [freshBars, freshSummary] = [explorer.bars(chart), explorer.summary(chart)];
    summary = freshSummary ?? summary;
    list.setAttribute("aria-busy", String(!freshSummary));
    plot.setAttribute("aria-busy", String(!freshBars || !size));
    STATISTICS.forEach((name, i) => {
      setText(figures[i], i < 2 ? formatCount(summary[name]) : formatValue(summary[name], profile));
    });
    const bars = freshBars ?? (scene?.bins === bins ? scene?.bars : undefined);
    if (!bins || !bars || !size) return;
    draw({ profile, bins, bars, brush, median: summary.median, logCounts, fit, size });
  }

  return { element, render };
}

/** @param {Bins} bins @param {Chart["brush"]} brush @param {boolean} isFiltered */
function describeBins({ counts, below, above }, brush, isFiltered) {
  // A brush dragged to the end looks as if it took the trimmed tail too.
  const beyond = (brush?.[0] === 0 ? below : 0) + (brush?.[1] === counts.length ? above : 0);
  if (beyond > 0) return `Not selected: ${counted(beyond, "value")} hidden by Trim or Log`;
  const bins = counted(counts.length, "bin");
  if (below + above === 0) return `${bins} · nothing hidden`;
  const both = `(${formatCount(below)} below, ${formatCount(above)} above)`;
  const where = below && above ? both : below ? "below the range" : "above the range";
  const hidden = `${counted(below + above, "value")} hidden`;
  return isFiltered ? `${bins} · of all rows, ${hidden}` : `${bins} · ${hidden} ${where}`;
}
