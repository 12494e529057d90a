import { find, fromTemplate, setText } from "../draw/dom.js";
import { shownLabel } from "../compute/category.js";
import { formatCount, formatExact, nameWithUnit } from "../draw/format.js";
import { quoted } from "../read/dataset.js";
import { rowsQuery } from "../state/queries.js";
import { describeCount } from "./captions.js";
import { enableSaving } from "./saving.js";
import { SheetView } from "./sheet-view.js";

/** @import { Host } from "./explore.js" */

const MOST_NAMED = 5;

/** The selected rows themselves. @param {Host} host */
export function rowsCard(host) {
  const { explorer } = host;
  const { columns, rowCount } = explorer.outline;
  const element = fromTemplate("#rows-card");
  const note = find(".note", HTMLElement, element);
  const query = () => rowsQuery(explorer.charts, explorer.rows);
  const view = new SheetView({
    explorer,
    state: explorer.rows,
    query,
    label: "Selected rows",
    most: rowCount,
    headings: [
      { name: "#" },
      ...columns.map((profile, column) => ({
        name: nameWithUnit(profile),
        column,
        isText: !("whole" in profile),
      })),
    ],
    cellsOf: (rows) =>
      rows.map(({ index, cells }) => [
        formatCount(index + 1),
        ...cells.map((cell, i) => {
          const profile = columns[i];
          return "whole" in profile
            ? formatExact(Number(cell), profile)
            : shownLabel(String(cell ?? "–"));
        }),
      ]),
  });
  note.before(view.element);
  enableSaving(element, host, {
    csv: () => ({ name: "selected rows", blob: host.ask("sheetCsv", query().request) }),
  });

  const identifiers = columns.filter(
    (profile) => "isIdentifier" in profile && profile.isIdentifier,
  );
  const names = identifiers.slice(0, MOST_NAMED).map(({ name }) => quoted(name));
  if (identifiers.length > MOST_NAMED) names.push("and more");
  const uncharted = names.length ? ` · identifiers have no chart: ${names.join(", ")}` : "";

  function render() {
    view.render();
    if (view.page && view.element.ariaBusy === "false")
      setText(note, describeCount(view.page.total, explorer) + uncharted);
  }

  return { element, render };
}
