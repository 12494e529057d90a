import { LIMITS } from "../read/dataset.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Listing, TextProfile, Value } from "../compute/category.js" */
/** @import { Profile } from "../compute/profile.js" */
/** @import { Sort } from "../compute/sheet.js" */
/** @import { Brush } from "./brush.js" */
/**
 * What the user has set in each part of the page, and how each part starts.
 *
 * @typedef {{ column: number, version: number }} Versioned `version` counts changes of bins.
 * @typedef {Versioned & { profile: Profile, bins?: Bins, brush?: Brush, zoom?: Brush,
 *   log: boolean }} Histogram
 * @typedef {Versioned & { profile: TextProfile, bins?: Listing, chosen: Value[], search: string,
 *   pinned: number[] }} CategoryChart `pinned` are codes that stay listed, as those chosen do.
 * @typedef {Histogram | CategoryChart} Chart
 * @typedef {{ sort?: Sort, start: number }} Scrolled A table, and the first row wanted of it.
 * @typedef {Scrolled & { measure: Histogram, by: Chart }} Percentiles
 */

/** What a column of times taken is often called. */
export const DURATION_NAME = /latency|duration|elapsed|delay|took|(?:request|response)[ _]?time/i;
const P99_COLUMN = 5;

/** @param {Chart} chart @returns {chart is Histogram} */
export function isHistogram(chart) {
  return "log" in chart;
}

/** @param {Chart} chart */
export function filterOf(chart) {
  const { column } = chart;
  if (isHistogram(chart)) return chart.brush && { column, ...chart.brush };
  return chart.chosen.length ? { column, codes: chart.chosen.map(({ code }) => code) } : undefined;
}

/** @param {(Profile | TextProfile)[]} profiles */
export function chartsOf(profiles) {
  /** @type {Chart[]} */
  const charts = [];
  let categories = 0;
  profiles.forEach((profile, column) => {
    if ("whole" in profile) charts.push({ column, profile, version: 0, log: false });
    else if (!profile.isIdentifier && categories++ < LIMITS.charts) {
      charts.push({ column, profile, version: 0, chosen: [], search: "", pinned: [] });
    }
  });
  return charts;
}

/** A column of times taken, or else the first of numbers. @param {Histogram[]} histograms */
function firstMeasure(histograms) {
  const numbers = histograms.filter(({ profile }) => profile.kind === "number");
  const takesTime = (/** @type {Histogram} */ { profile }) =>
    DURATION_NAME.test(profile.name) || /(?:\b|_)ms$/.test(profile.unit ?? profile.name);
  return numbers.find(takesTime) ?? numbers[0] ?? histograms[0];
}

/** The heat map's first columns. @param {Histogram[]} histograms @returns {[x: Histogram, y: Histogram] | undefined} */
export function firstPair(histograms) {
  const measure = firstMeasure(histograms);
  const others = histograms.filter((chart) => chart !== measure);
  const across = others.find(({ profile }) => profile.kind === "date") ?? others[0];
  return across && [across, measure];
}

/** The measure by a category, with the slowest first. @param {Chart[]} charts @returns {Percentiles | undefined} */
export function firstPercentiles(charts) {
  const measure = firstMeasure(charts.filter(isHistogram));
  const others = charts.filter((chart) => chart !== measure);
  const by =
    others.find((chart) => !isHistogram(chart) && chart.profile.distinct > 1) ??
    others.find(({ profile }) => profile.kind === "date") ??
    others[0];
  return measure && by && { measure, by, start: 0, sort: { column: P99_COLUMN, descending: true } };
}
