import Papa from "papaparse";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Profile } from "../compute/profile.js" */
/** @import { HeatScene } from "../draw/heat-plot.js" */
/** @import { Brush } from "../state/brush.js" */

/** Text that a spreadsheet would run gets an apostrophe; numbers stay numbers. @param {(string | number)[][]} rows */
function toCsv(rows) {
  const quotes = (/** @type {unknown} */ cell) => typeof cell === "string" && /[;\t]/.test(cell);
  // Some spreadsheets split at a semicolon even in quotes, so one may not start a formula either.
  const safe = rows.map((row) =>
    row.map((cell) =>
      typeof cell === "string" ? cell.replace(/(^|;)(?=[\s"]*[-=+@])/g, "$1'") : cell,
    ),
  );
  return `${Papa.unparse(safe, { quotes })}\r\n`;
}

/** @param {Profile} profile @param {Bins} bins @param {number} bin */
function bounds({ kind }, { edges }, bin) {
  const ends = [edges[bin], edges[bin + 1]];
  return kind === "date" ? ends.map((time) => new Date(time).toISOString()) : ends;
}

/** @param {{ profile: Profile, bins: Bins, bars: Float64Array, brush?: Brush }} chart */
export function histogramCsv({ profile, bins, bars, brush: [from, to] = [0, bars.length] }) {
  const rows = Array.from(bins.counts, (count, bin) => [
    ...bounds(profile, bins, bin),
    count,
    bin >= from && bin < to ? bars[bin] : 0,
  ]);
  return toCsv([[`${profile.name} from`, `${profile.name} to`, "count", "selected"], ...rows]);
}

/** @param {HeatScene} scene */
export function heatMapCsv({ x, y, grid }) {
  const height = y.bins.counts.length;
  const rows = Array.from(grid, (count, cell) => [
    ...bounds(x.profile, x.bins, Math.floor(cell / height)),
    ...bounds(y.profile, y.bins, cell % height),
    count,
  ]);
  const names = [x, y].flatMap(({ profile }) => [`${profile.name} from`, `${profile.name} to`]);
  return toCsv([[...names, "selected"], ...rows]);
}
