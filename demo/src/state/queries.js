/** @import { Bins } from "../compute/bins.js" */
/** @import { Query } from "./answers.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Binning } from "./settings.js" */
/** @typedef {{ column: number, bins?: Bins, version: number, brush?: Brush, log: boolean }} Chart */

/** @param {Chart} chart */
function axis({ column, bins }) {
  return { column, edges: /** @type {Bins} */ (bins).edges };
}

/** The charts' brushes as ranges of values. @param {Chart[]} charts @param {Chart[]} except */
function filtersOf(charts, ...except) {
  return charts.flatMap((chart) => {
    if (!chart.brush || except.includes(chart)) return [];
    const { column, edges } = axis(chart);
    const [from, to] = chart.brush;
    return [{ column, lo: edges[from], hi: edges[to], closed: to === edges.length - 1 }];
  });
}

/** @param {Chart} chart @param {Binning} binning @returns {Query} */
export function binsQuery({ column }, binning) {
  const request = { column, binning };
  return { slot: `bins ${column}`, key: JSON.stringify(binning), method: "bins", request };
}

/** A chart's bars follow every brush but its own. @param {Chart[]} charts @param {Chart} chart @returns {Query} */
export function barsQuery(charts, chart) {
  const filters = filtersOf(charts, chart);
  const key = JSON.stringify([chart.version, filters]);
  return {
    slot: `bars ${chart.column}`,
    key,
    method: "bars",
    request: { axis: axis(chart), filters },
  };
}

/** @param {Chart[]} charts @param {Chart} chart @param {number} [rowCount] Of the selection. @returns {Query} */
export function summaryQuery(charts, { column }, rowCount) {
  const filters = filtersOf(charts);
  const request = { column, filters, rowCount };
  return { slot: `summary ${column}`, key: JSON.stringify(filters), method: "summary", request };
}

/** The table that gives `y`'s bars for any brush on `x`. @param {Chart[]} charts @param {Chart} x @param {Chart} y @returns {Query} */
export function cumulativeQuery(charts, x, y) {
  // With many charts, only the tables of the one in use are worth their memory.
  const slot = `cumulative ${charts.length > FEW_CHARTS ? "" : x.column} ${y.column}`;
  return pairQuery(slot, "cumulative", x, y, filtersOf(charts, x, y));
}

/** @param {Chart[]} charts @param {Chart} x @param {Chart} y */
export function gridQuery(charts, x, y) {
  return pairQuery("grid", "grid", x, y, filtersOf(charts));
}

/** @param {string} slot @param {Query["method"]} method @param {Chart} x @param {Chart} y @param {object[]} filters @returns {Query} */
function pairQuery(slot, method, x, y, filters) {
  const key = JSON.stringify([x.column, x.version, y.column, y.version, filters]);
  return { slot, key, method, request: { x: axis(x), y: axis(y), filters } };
}

export const FEW_CHARTS = 6;
