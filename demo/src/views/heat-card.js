import { find, fromTemplate, setText, watchSize } from "../draw/dom.js";
import { formatBins } from "../draw/format.js";
import { drawHeatMap } from "../draw/heat-plot.js";
import { hideTooltipOnLeaving, showTooltip } from "../draw/tooltip.js";
import { counted } from "../read/dataset.js";
import { saveCsv, savePng } from "../save/download.js";
import { binAt } from "./brushing.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { HeatScene } from "../draw/heat-plot.js" */
/** @import { Explorer } from "../state/explorer.js" */

/** The figure that sets any two columns against each other. @param {Explorer} explorer */
export function heatCard(explorer) {
  const { columns } = explorer.outline;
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
  const title = () => `${scene?.y.profile.name} by ${scene?.x.profile.name}`;

  pickers.forEach((picker, i) => {
    picker.append(...columns.map(({ name }) => new Option(name)));
    picker.selectedIndex = explorer.pair[i].column;
    picker.onchange = () => explorer.setPair(pickers[0].selectedIndex, pickers[1].selectedIndex);
  });
  part(".png").onclick = () => savePng(drawing, title(), part(".note").textContent ?? "");
  part(".csv").onclick = () => {
    const shown = scene;
    if (shown) saveCsv(title(), ({ heatMapCsv }) => heatMapCsv(shown));
  };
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
      `${x.profile.name}: ${formatBins(x.bins.edges, i, i + 1, x.profile)}`,
      `${y.profile.name}: ${formatBins(y.bins.edges, j, j + 1, y.profile)}`,
    ]);
  };
  hideTooltipOnLeaving(plot);

  function draw() {
    if (scene && size) positions = drawHeatMap(drawing, scene, size);
  }

  function render() {
    const { grid } = explorer;
    plot.setAttribute("aria-busy", String(!grid));
    if (!grid || grid === scene?.grid) return;
    const [x, y] = explorer.pair.map(({ column, bins }) => ({
      profile: columns[column],
      bins: /** @type {Bins} */ (bins),
    }));
    scene = { x, y, grid };
    const shown = grid.reduce((sum, count) => sum + count, 0);
    plot.setAttribute("aria-label", title());
    setText(part(".note"), `${counted(shown, "row")} in view, coloured on a log scale`);
    draw();
  }

  return { element, render };
}
