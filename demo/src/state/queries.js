import { filterOf, isHistogram } from "./charts.js";

/** @import { Query } from "./answers.js" */
/** @import { Chart, Histogram, Percentiles, Scrolled } from "./charts.js" */
/** @import { Settings } from "./settings.js" */

export const FEW_CHARTS = 6;
/** Enough rows that scrolling seldom reaches the end of them before the next lot comes. */
export const PAGE_ROWS = 300;

/** JSON alone would write both infinities as null. @param {unknown} value */
export function keyOf(value) {
  return JSON.stringify(value, (_, part) => (typeof part === "number" ? String(part) : part));
}

/** @param {Chart} chart */
function axis(chart) {
  const { column } = chart;
  if (isHistogram(chart)) return { column, edges: chart.bins?.edges, closed: chart.bins?.closed };
  return { column, codes: chart.bins?.values.map(({ code }) => code) };
}

/** @param {Chart[]} charts @param {(Chart | undefined)[]} except */
export function filtersOf(charts, ...except) {
  return charts.flatMap((chart) => (except.includes(chart) ? [] : (filterOf(chart) ?? [])));
}

/**
 * @param {string} slot @param {Query["method"]} method @param {object} request
 * @param {(Chart | undefined)[]} [binned] The charts whose bins the answer follows.
 * @param {object} [extras] The rest of the request, which follows from the above.
 * @returns {Query}
 */
function query(slot, method, request, binned = [], extras = {}) {
  const key = keyOf([request, binned.map((chart) => [chart?.column, chart?.version])]);
  return { slot, key, method, request: { ...request, ...extras } };
}

/** @param {Histogram} chart @param {Settings} settings */
function binningOf({ column, log, zoom }, settings) {
  return { column, binning: { ...settings, log, zoom } };
}

/** A histogram's bins, or the values that a category lists. @param {Chart[]} charts @param {Chart} chart @param {Settings} settings */
export function binsQuery(charts, chart, settings) {
  const slot = `bins ${chart.column}`;
  if (isHistogram(chart)) {
    return query(slot, "bins", { ...binningOf(chart, settings), filters: filtersOf(charts) });
  }
  const { column, search, chosen } = chart;
  const pinned = [...chart.pinned, ...chosen.map(({ code }) => code)];
  return query(slot, "listing", { column, search, pinned, filters: filtersOf(charts, chart) });
}

/** A chart's bars follow every filter but its own. @param {Chart[]} charts @param {Chart} chart */
export function barsQuery(charts, chart) {
  const filters = filtersOf(charts, chart);
  return query(`bars ${chart.column}`, "bars", { filters }, [chart], { axis: axis(chart) });
}

/** The selected rows by bin, for a chart whose brush cuts a bin. @param {Chart[]} charts @param {Chart} chart */
export function selectedQuery(charts, chart) {
  const filters = filtersOf(charts);
  return query(`selected ${chart.column}`, "bars", { filters }, [chart], { axis: axis(chart) });
}

/** @param {Chart[]} charts */
export function countQuery(charts) {
  return query("count", "count", { filters: filtersOf(charts) });
}

/** @param {Chart[]} charts @param {Histogram} chart @param {number} [rowCount] Of the selection. */
export function summaryQuery(charts, { column }, rowCount) {
  return query(`summary ${column}`, "summary", { column, filters: filtersOf(charts) }, [], {
    rowCount,
  });
}

/**
 * The table that gives `y`'s bars for any brush on `x`, or without `y` the count of rows.
 * @param {Chart[]} charts @param {Histogram} x @param {Chart} [y]
 */
export function cumulativeQuery(charts, x, y) {
  // With many charts, only the tables of the one in use are worth their memory.
  const slot = `cumulative ${charts.length > FEW_CHARTS ? "" : x.column} ${y?.column}`;
  const axes = { x: { ...axis(x), edges: x.bins?.stops }, y: y && axis(y) };
  return query(slot, "cumulative", { filters: filtersOf(charts, x, y) }, [x, y], axes);
}

/** @param {Chart[]} charts @param {Histogram[]} pair @param {Settings} settings */
export function heatMapQuery(charts, pair, settings) {
  const sides = pair.map((chart) => binningOf(chart, settings));
  return query("heat map", "heatMap", { sides, filters: filtersOf(charts) });
}

/** @param {Chart[]} charts @param {Scrolled} table */
export function rowsQuery(charts, { sort, start }) {
  return query("rows", "page", { filters: filtersOf(charts), sort, start, count: PAGE_ROWS });
}

/** Bands along a histogram, or a page of the table for a category. @param {Chart[]} charts @param {Percentiles} table */
export function percentilesQuery(charts, { measure, by, sort, start }) {
  const filters = filtersOf(charts);
  if (isHistogram(by)) {
    return query("bands", "bands", { filters, measure: measure.column }, [by], { axis: axis(by) });
  }
  const grouping = { measure: measure.column, by: by.column };
  return query("percentiles", "page", { filters, grouping, sort, start, count: PAGE_ROWS });
}
