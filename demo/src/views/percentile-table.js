import { shownLabel } from "../compute/category.js";
import { FIGURES } from "../compute/percentiles.js";
import { extentOf } from "../draw/band-plot.js";
import { boxPlot } from "../draw/box-plot.js";
import { html } from "../draw/dom.js";
import { formatCount, formatValue } from "../draw/format.js";
import { counted } from "../read/dataset.js";
import { percentilesQuery } from "../state/queries.js";
import { SheetView } from "./sheet-view.js";

/** @import { Value } from "../compute/category.js" */
/** @import { Row } from "../compute/sheet.js" */
/** @import { CategoryChart, Percentiles } from "../state/charts.js" */
/** @import { Host } from "./explore.js" */
/** @import { Body } from "./percentiles-card.js" */

/** @param {Row} row @returns {Value} */
function valueOf({ cells }) {
  return { code: Number(cells.at(-1)), label: /** @type {string | null} */ (cells[0]) };
}

/** @param {Host} host @param {Percentiles} state @param {CategoryChart} by @returns {Body} */
export function percentileTable({ explorer, ask }, state, by) {
  const { profile } = by;
  const style = state.measure.profile;
  const query = () => percentilesQuery(explorer.charts, state);
  const headings = [profile.name, ...FIGURES].map((name, column) => ({
    name,
    column,
    isText: column === 0,
  }));
  const ends = [html("span"), html("span")];
  const scale = html("div", {}, ends[0], html("span", { class: "unseen" }, " to "), ends[1]);
  const view = new SheetView({
    explorer,
    state,
    query,
    label: `Percentiles by ${profile.name}`,
    most: profile.distinct + Math.sign(profile.missing),
    headings,
    extraHeads: [html("th", { scope: "col", class: "boxes" }, scale)],
    isChosen: (row) => by.chosen.some(({ code }) => code === valueOf(row).code),
    choose(row) {
      const value = valueOf(row);
      const isAlone = by.chosen.length === 1 && by.chosen[0].code === value.code;
      explorer.change(by, { chosen: isAlone ? [] : [value] });
    },
    cellsOf(rows) {
      const groups = rows.map(({ cells: [label, ...figures] }) => {
        const [count, mean, p50, p90, p99, max, p1, p25, p75] = figures.map(Number);
        return { label, count, mean, p50, p90, p99, max, p1, p25, p75 };
      });
      // The scale is that of the rows in view, so that one far group does not flatten every page.
      const extent = extentOf(groups.flatMap(({ p1, p99 }) => [p1, p99]));
      ends.forEach(
        (end, i) => (end.textContent = rows.length ? formatValue(extent[i], style) : ""),
      );
      return groups.map((group) => [
        shownLabel(group.label === null ? null : String(group.label)),
        ...FIGURES.map((name) =>
          name === "count" ? formatCount(group.count) : formatValue(group[name], style),
        ),
        boxPlot(group, extent),
      ]);
    },
  });

  /** @param {boolean} isImage */
  function describe(isImage) {
    if (!view.page) return "";
    const [all, shown] = [counted(view.page.total, "group"), view.table.tBodies[0].rows.length];
    const place = `${formatCount(view.first + 1)} to ${formatCount(view.first + shown)} of ${all}`;
    const { column = 0, descending } = state.sort ?? {};
    const order = `by ${descending ? "falling" : "rising"} ${headings[column].name}`;
    const which = isImage && shown > 0 ? `${place}, ${order}` : all;
    const hint = by.chosen.length === 1 ? " · click it again for all" : " · click one to select it";
    return `${which}${isImage || !shown ? "" : hint} · boxes span p25 to p75, and lines p1 to p99`;
  }

  return {
    element: view.element,
    plot: view.table,
    render: () => view.render(),
    describe,
    csv: () => ask("sheetCsv", query().request),
  };
}
