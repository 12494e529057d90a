import { find, fromTemplate, setText, watchSize } from "../draw/dom.js";
import { formatBin, nameWithUnit } from "../draw/format.js";
import { drawHeatMap } from "../draw/heat-plot.js";
import { hideTooltipOnLeaving, showTooltip } from "../draw/tooltip.js";
import { counted } from "../read/dataset.js";
import { heatMapCsv } from "../save/csv.js";
import { binAt } from "./brushing.js";
import { describeInView } from "./captions.js";
import { enableSaving } from "./saving.js";

/** @import { HeatScene } from "../draw/heat-plot.js" */
/** @import { Histogram } from "../state/charts.js" */
/** @import { Host } from "./explore.js" */

/** The figure that sets any two columns against each other. @param {Host} host @param {[Histogram, Histogram]} pair */
export function heatCard(host, pair) {
  const { explorer } = host;
  const { histograms } = explorer;
  const element = fromTemplate("#heat-card");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, element);
  const plot = part(".plot");
  const drawing = find("svg", SVGSVGElement, plot);
  const pickers = [".across", ".up"].map((name) => find(name, HTMLSelectElement, element));
  /** @type {HeatScene | undefined} */
  let scene;
  /** @type {{ width: number, height: number } | undefined} */
  let size;
  /** @type {ReturnType<typeof drawHeatMap> | undefined} */
  let positions;
  const title = () =>
    [scene?.y, scene?.x].map((side) => side && nameWithUnit(side.profile)).join(" by ");

  pickers.forEach((picker, i) => {
    picker.append(...histograms.map(({ profile }) => new Option(profile.name)));
    picker.selectedIndex = histograms.indexOf(pair[i]);
    picker.onchange = () =>
      explorer.change(
        /** @type {Histogram[]} */ (pair),
        pair.with(i, histograms[picker.selectedIndex]),
      );
  });
  enableSaving(element, host, {
    csv: () => ({ name: `${title()} bins`, blob: heatMapCsv(/** @type {HeatScene} */ (scene)) }),
    png: () => ({ plot, title: title(), notes: [part(".note").textContent ?? ""] }),
  });
  watchSize(plot, (newSize) => {
    size = newSize;
    draw();
  });
  plot.onpointermove = plot.onpointerdown = (event) => {
    if (!scene || !positions) return;
    const { left, top } = plot.getBoundingClientRect();
    const { x, y, grid } = scene;
    const i = binAt(positions.xs, event.clientX - left);
    const upward = positions.ys.map((pixel) => -pixel);
    const j = binAt(upward, top - event.clientY);
    showTooltip(event, counted(grid[i * y.bins.counts.length + j], "row"), [
      `${x.profile.name}: ${formatBin(x.bins, i, x.profile)}`,
      `${y.profile.name}: ${formatBin(y.bins, j, y.profile)}`,
    ]);
  };
  hideTooltipOnLeaving(plot);

  function draw() {
    if (scene && size) positions = drawHeatMap(drawing, scene, size);
  }

  function render() {
    const { heatMap } = explorer;
    plot.setAttribute("aria-busy", String(!heatMap));
    if (!heatMap || heatMap.grid === scene?.grid) return;
    const { bins, grid } = heatMap;
    const [x, y] = pair.map(({ profile }, i) => ({ profile, bins: bins[i] }));
    scene = { x, y, grid };
    plot.setAttribute("aria-label", title());
    setText(part(".note"), `${describeInView(grid, explorer)}, coloured on a log scale`);
    draw();
  }

  return { element, render };
}
