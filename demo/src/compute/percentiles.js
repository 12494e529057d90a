import { digitize, groupBy, inRange } from "binrank";

/** @import { Column, TextColumn, Values } from "../read/dataset.js" */
/** @import { BinnedAxis } from "./engine.js" */
/**
 * @typedef {ReturnType<typeof groupBy>} Groups
 * @typedef {Record<typeof FIGURES[number], Float64Array>} Bands An entry for each bin.
 */

/** What the table and the bands show for a group. */
export const FIGURES = /** @type {const} */ (["count", "mean", "p50", "p90", "p99", "max"]);
/** The figures' quantiles, and then the rest of a box plot: p1, p25 and p75. */
const QUANTILES = [0.5, 0.9, 0.99, 0.01, 0.25, 0.75];
const BAND_QUANTILES = QUANTILES.slice(0, 3);

/** Rows by the bin they are in; hidden rows are in none. @param {Values} values @param {BinnedAxis} axis */
export function groupByBin(values, { edges, closed }) {
  const mask = inRange(values, [edges[0], edges[edges.length - 1]], { closed: !closed });
  return groupBy([digitize(values, edges.subarray(0, -1))], { mask });
}

/** Each group's `FIGURES`, and then any further quantiles. @param {Groups} groups @param {Values} values @param {number[]} q @param {Uint8Array} [mask] */
function figuresOf(groups, values, q, mask) {
  const { count, mean, max } = groups.summary(values, { mask });
  const { data } = groups.quantile(values, q, { mask });
  const [p50, p90, p99, ...rest] = q.map((_, i) =>
    data.subarray(i * groups.size, (i + 1) * groups.size),
  );
  return [count, mean, p50, p90, p99, max, ...rest];
}

/** @param {Groups} groups From `groupByBin`. @param {number} binCount @param {Values} values @param {Uint8Array} [mask] */
export function bandsOf(groups, binCount, values, mask) {
  const figures = figuresOf(groups, values, BAND_QUANTILES, mask);
  const entries = FIGURES.map((name, i) => {
    const byBin = new Float64Array(binCount).fill(name === "count" ? 0 : NaN);
    groups.keys[0].forEach((bin, group) => (byBin[Number(bin) - 1] = figures[i][group]));
    return [name, byBin];
  });
  return /** @type {Bands} */ (Object.fromEntries(entries));
}

/**
 * A row for each category among the selected rows: its name, its figures, the rest of its box
 * plot, and its code.
 * @param {Groups} groups By the codes of `by`.
 * @param {TextColumn} by @param {Column} measure @param {Uint8Array} [mask]
 */
export function percentileTable(groups, by, measure, mask) {
  const figures = figuresOf(groups, measure.values, QUANTILES, mask);
  const columns = figures.map((values, i) => ({
    unit: i === 0 ? undefined : measure.unit,
    name: FIGURES[i] ?? "",
    kind: i === 0 ? /** @type {const} */ ("number") : measure.kind,
    values,
  }));
  const codes = Int32Array.from(groups.keys[0], Number);
  return {
    columns: [{ ...by, codes }, ...columns, { ...columns[0], name: "", values: codes }],
    mask: mask && inRange(groups.summary(mask, { mask }).count, [1, Infinity]),
  };
}
