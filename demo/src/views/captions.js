import { shownLabel } from "../compute/category.js";
import { find } from "../draw/dom.js";
import { formatCount, formatRange } from "../draw/format.js";
import { counted } from "../read/dataset.js";
import { isHistogram } from "../state/charts.js";

/** @import { Chart } from "../state/charts.js" */
/** @import { Explorer } from "../state/explorer.js" */

/** Names a figure, its heading and its buttons after a column. @param {HTMLElement} card @param {string} name */
export function nameCard(card, name) {
  const heading = find("h3", HTMLElement, card);
  card.ariaLabel = heading.textContent = heading.title = name;
  for (const button of find(".tools", HTMLElement, card).querySelectorAll("button"))
    button.ariaLabel = `${button.title}: ${name}`;
}

/** @param {number} count @param {Explorer} explorer */
export function describeCount(count, { isFiltered, outline }) {
  const all = counted(outline.rowCount, "row");
  return isFiltered ? `${formatCount(count)} of ${all} selected` : all;
}

/** How many of the selected rows a drawing holds. @param {Float64Array} counts @param {Explorer} explorer */
export function describeInView(counts, { selectedCount }) {
  const shown = counts.reduce((sum, count) => sum + count, 0);
  const others = (selectedCount ?? shown) - shown;
  const rest = others > 0 ? ` (${formatCount(others)} hidden or missing)` : "";
  return `${counted(shown, "row")} in view${rest}`;
}

/** A chart's range or chosen values, or nothing. @param {Chart} chart @param {number} [mostNamed] */
export function describeFilter(chart, mostNamed = Infinity) {
  if (isHistogram(chart)) return chart.brush ? formatRange(chart.brush, chart.profile) : "";
  const names = chart.chosen.slice(0, mostNamed).map(({ label }) => shownLabel(label));
  const more = chart.chosen.length - names.length;
  return names.join(", ") + (more ? ` and ${more} more` : "");
}
