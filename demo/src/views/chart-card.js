import { find, fromTemplate, setText, watchSize } from "../draw/dom.js";
import { formatBin, formatCount, formatRange, nameWithUnit, unitOf } from "../draw/format.js";
import { HistogramPlot } from "../draw/histogram-plot.js";
import { hideTooltipOnLeaving, showTooltip } from "../draw/tooltip.js";
import { counted } from "../read/dataset.js";
import { histogramCsv } from "../save/csv.js";
import { isSame } from "../state/brush.js";
import { binAt, enableBrushing } from "./brushing.js";
import { nameCard } from "./captions.js";
import { rangeForm } from "./range-form.js";
import { enableSaving } from "./saving.js";
import { statistics } from "./statistics.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Backdrop } from "../draw/histogram-plot.js" */
/** @import { Histogram } from "../state/charts.js" */
/** @import { Host } from "./explore.js" */
/**
 * @typedef {{ logCounts: boolean, fit: boolean }} Look
 * @typedef {Backdrop & { bars: Float64Array, selected: Float64Array, brush: Histogram["brush"],
 *   median: number }} Scene
 */

/** Below these widths the note and the brush's range get a line each. */
const ONE_LINE_PIXELS = { number: 480, time: 520, date: 700 };

/**
 * One column's figure.
 * @param {Host} host @param {Histogram} chart @param {(brush: Histogram["brush"]) => void} onBrush
 */
export function chartCard(host, chart, onBrush) {
  const { explorer } = host;
  const { profile } = chart;
  const element = fromTemplate("#chart-card");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, element);
  const [plot, note, list] = [part(".plot"), part(".note"), part(".statistics")];
  const drawing = find("svg", SVGSVGElement, plot);
  const [zoomIn, zoomOut] = [part(".zoom-in"), part(".zoom-out")];
  const showBrush = rangeForm(element, chart, (brush) => {
    const { zoom } = chart;
    if (brush && zoom && (brush.lo < zoom.lo || brush.hi > zoom.hi))
      explorer.change(chart, { zoom: undefined });
    onBrush(brush);
  });
  const showStatistics = statistics(list, profile);
  /** @type {Scene | undefined} */
  let scene;
  /** @type {Backdrop["size"] | undefined} */
  let size;
  /** @type {HistogramPlot} There once a scene is. */
  let picture;
  let summary = profile.whole;

  nameCard(element, profile.name);
  part(".unit").textContent = unitOf(profile);
  plot.setAttribute("aria-label", `Selection on ${profile.name}`);
  part(".log").hidden = !profile.canLog;
  part(".log").onclick = () => {
    part(".log").setAttribute("aria-pressed", String(!chart.log));
    explorer.change(chart, { log: !chart.log });
  };
  zoomIn.onclick = () => zoomTo(chart.brush, zoomOut);
  zoomOut.onclick = () => zoomTo(undefined, chart.brush ? zoomIn : plot);
  enableSaving(element, host, {
    csv: () => ({ name: `${profile.name} bins`, blob: histogramCsv(/** @type {Scene} */ (scene)) }),
    png: () => ({
      plot,
      title: nameWithUnit(profile),
      notes: [
        [...list.children].map((item) => item.textContent?.replaceAll(" ", "\u00a0")).join(" · "),
        describeBins(picture.bins, explorer.isFiltered),
      ],
    }),
  });
  watchSize(plot, (newSize) => {
    size = newSize;
    host.redraw();
  });

  enableBrushing(plot, {
    // Until new bins are drawn, the old positions would name the wrong bins.
    picture: () => (scene && scene.bins === chart.bins ? picture : undefined),
    get: () => chart.brush,
    set: onBrush,
    hold: (isHeld) => explorer.hold(isHeld),
  });
  plot.onpointerenter = plot.onfocus = () => explorer.approach(chart);
  plot.onpointermove = plot.onpointerdown = (event) => {
    if (!scene) return;
    const { bins, bars } = scene;
    if (event.buttons && chart.brush) {
      const count = explorer.selectedCount;
      const rows = count === undefined ? "Counting…" : counted(count, "row");
      return showTooltip(event, rows, [formatRange(chart.brush, profile)]);
    }
    const bin = binAt(picture.positions, event.clientX - plot.getBoundingClientRect().left);
    const all = counted(bins.counts[bin], "row");
    const headline = bars === bins.counts ? all : `${formatCount(bars[bin])} of ${all}`;
    showTooltip(event, headline, [formatBin(bins, bin, profile)]);
  };
  hideTooltipOnLeaving(plot);

  /** @param {Histogram["zoom"]} zoom @param {HTMLElement} next Takes the focus from a button that goes. */
  function zoomTo(zoom, next) {
    explorer.change(chart, { zoom });
    showZoomButtons();
    next.focus();
  }

  function showZoomButtons() {
    zoomIn.toggleAttribute("hidden", !chart.brush || isSame(chart.brush, chart.zoom));
    zoomOut.toggleAttribute("hidden", !chart.zoom);
  }

  /** Redraws only what differs from the last scene. @param {Scene} next */
  function draw(next) {
    const last = scene;
    /** @param {(keyof Scene)[]} keys */
    const differs = (...keys) => keys.some((key) => !Object.is(next[key], last?.[key]));
    const { bins, bars, selected, brush } = (scene = next);
    const isNew = differs("bins", "size", "logCounts", "fit");
    if (isNew) {
      picture = new HistogramPlot(drawing, next);
      element.classList.toggle("narrow", next.size.width < ONE_LINE_PIXELS[profile.kind]);
      plot.setAttribute("aria-valuemax", String(bins.counts.length));
    }
    if (isNew || differs("bars", "selected", "brush")) picture.showBars(bars, selected, brush);
    const why = bins.log && profile.whole.min <= 0 ? "; a log axis has no 0 or less" : "";
    setText(
      note,
      describeTails(bins, brush) ?? describeBins(bins, explorer.isFiltered) + (brush ? "" : why),
    );
    if (isNew || differs("median")) picture.showMedian(next.median);
    if (isNew || differs("brush")) {
      const range = brush && formatRange(brush, profile);
      plot.setAttribute(
        "aria-valuenow",
        String(brush ? binAt(picture.positions, picture.endsOf(brush)[0]) : 0),
      );
      plot.setAttribute("aria-valuetext", range ?? "nothing selected");
      setText(part(".range"), range ?? "");
    }
    if (differs("brush")) showBrush();
  }

  /** What is still being counted keeps its last value, and is marked busy. @param {Look} look */
  function render({ logCounts, fit }) {
    const { bins, brush } = chart;
    const [bars, selected] = [explorer.bars(chart), explorer.selectedBars(chart)];
    const freshSummary = explorer.summary(chart);
    summary = freshSummary ?? summary;
    list.setAttribute("aria-busy", String(!freshSummary));
    plot.setAttribute("aria-busy", String(!bars || !selected || !size));
    showStatistics(summary);
    showZoomButtons();
    const counts = bars && selected ? { bars, selected } : scene?.bins === bins && scene;
    if (!bins || !counts || !size) return;
    draw({ ...counts, profile, bins, brush, median: summary.median, logCounts, fit, size });
  }

  return { element, render };
}

/** A brush may hold more than the bars under it. @param {Bins} bins @param {Histogram["brush"]} brush */
function describeTails({ edges, below, above }, brush) {
  if (!brush) return undefined;
  const reaches = (below && brush.lo < edges[0]) || (above && brush.hi > edges[edges.length - 1]);
  return reaches ? "Selection includes hidden values" : undefined;
}

/** @param {Bins} bins @param {boolean} isFiltered */
function describeBins({ counts, below, above, isZoomed }, isFiltered) {
  const bins = counted(counts.length, "bin");
  if (isZoomed) return `${bins} · zoomed in`;
  if (below + above === 0) return `${bins} · nothing hidden`;
  const both = `(${formatCount(below)} below, ${formatCount(above)} above)`;
  const where = below && above ? both : below ? "below the range" : "above the range";
  const hidden = `${counted(below + above, "value")} hidden`;
  return isFiltered ? `${bins} · of all rows, ${hidden}` : `${bins} · ${hidden} ${where}`;
}
