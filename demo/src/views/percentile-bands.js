import { FIGURES } from "../compute/percentiles.js";
import { drawBands } from "../draw/band-plot.js";
import { html, svg, watchSize } from "../draw/dom.js";
import { formatBin, formatValue } from "../draw/format.js";
import { hideTooltipOnLeaving, showTooltip } from "../draw/tooltip.js";
import { bandsCsv } from "../save/csv.js";
import { percentilesQuery } from "../state/queries.js";
import { counted } from "../read/dataset.js";
import { binAt } from "./brushing.js";
import { describeInView } from "./captions.js";

/** @import { BandScene } from "../draw/band-plot.js" */
/** @import { Histogram, Percentiles } from "../state/charts.js" */
/** @import { Host } from "./explore.js" */
/** @import { Body } from "./percentiles-card.js" */

/** @param {Host} host @param {Percentiles} state @param {Histogram} by @returns {Body} */
export function percentileBands({ explorer }, state, by) {
  const { measure } = state;
  const drawing = svg("svg", { "aria-hidden": "true" });
  const label = `p50, p90 and p99 of ${measure.profile.name} along ${by.profile.name}`;
  const plot = html("div", { class: "plot", role: "img", "aria-label": label }, drawing);
  /** @type {BandScene | undefined} */
  let scene;
  /** @type {{ width: number, height: number } | undefined} */
  let size;
  /** @type {number[] | undefined} */
  let positions;
  let description = "";

  watchSize(plot, (newSize) => {
    size = newSize;
    draw();
  });
  plot.onpointermove = plot.onpointerdown = (event) => {
    if (!scene || !positions) return;
    const { bins, bands } = scene;
    const bin = binAt(positions, event.clientX - plot.getBoundingClientRect().left);
    const figures = FIGURES.slice(1).map(
      (name) => `${name} ${formatValue(bands[name][bin], measure.profile)}`,
    );
    showTooltip(event, formatBin(bins, bin, by.profile), [
      counted(bands.count[bin], "row"),
      ...figures,
    ]);
  };
  hideTooltipOnLeaving(plot);

  function draw() {
    if (scene && size) positions = drawBands(drawing, scene, size);
  }

  function render() {
    const bands = explorer.answer(percentilesQuery(explorer.charts, state));
    const { profile, bins } = by;
    plot.ariaBusy = String(!bands);
    if (!bands || !bins || (bands === scene?.bands && measure.log === scene?.log)) return;
    scene = { measure: measure.profile, log: measure.log, profile, bins, bands };
    description = `${describeInView(bands.count, explorer)}, in the bins of ${profile.name}`;
    draw();
  }

  return {
    element: plot,
    plot,
    render,
    describe: () => description,
    csv: () => bandsCsv(/** @type {BandScene} */ (scene)),
  };
}
