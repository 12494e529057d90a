/** @import { Profile } from "../compute/profile.js" */
/** @typedef {Pick<Profile, "kind" | "single">} Style */

const WHOLE = new Intl.NumberFormat("en-US");
const DECIMAL = new Intl.NumberFormat("en-US", { maximumFractionDigits: 20 });
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 4,
});

/** @param {number} count */
export function formatCount(count) {
  return WHOLE.format(count);
}

/** 1.5M for 1,500,000. @param {number} count */
export function formatCompact(count) {
  return COMPACT.format(count);
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** A number without the noise of its last digits, or a date in UTC. @param {number} value @param {Style} style */
export function formatValue(value, { kind, single }) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (kind === "date") return formatDate(value);
  if (Number.isSafeInteger(value)) return WHOLE.format(value + 0);
  const wholeDigits = Math.ceil(Math.log10(Math.abs(value)));
  const digits = single ? 7 : Math.min(15, Math.max(8, wholeDigits + 3));
  const rounded = Number(value.toPrecision(digits));
  return wholeDigits > 15 || wholeDigits < -4 ? rounded.toExponential() : DECIMAL.format(rounded);
}

/** As much of 2025-03-14 09:30:15.250 as is not zero. @param {number} time */
function formatDate(time) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return String(time);
  return date
    .toISOString()
    .replace(/(?:(?:T00:00)?:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}

/** Bins `from` up to `to`, saying whether the upper edge is included. @param {Float64Array} edges @param {number} from @param {number} to @param {Style} style */
export function formatBins(edges, from, to, style) {
  const under = to === edges.length - 1 ? "" : style.kind === "date" ? "before " : "under ";
  return `${formatValue(edges[from], style)} to ${under}${formatValue(edges[to], style)}`;
}
