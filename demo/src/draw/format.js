import { brushOf } from "../state/brush.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Profile } from "../compute/profile.js" */
/** @import { Brush } from "../state/brush.js" */
/** @typedef {Pick<Profile, "kind" | "single"> & { isYear?: boolean }} Style */

const HOUR = 36e5;
const WHOLE = new Intl.NumberFormat("en-US");
const DECIMAL = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 21 });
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

/** @param {{ name: string, kind: string, unit?: string }} column */
export function unitOf({ kind, unit }) {
  return unit ?? (kind === "date" ? "UTC" : "");
}

/** @param {{ name: string, kind: string, unit?: string }} column */
export function nameWithUnit(column) {
  return unitOf(column) ? `${column.name} (${unitOf(column)})` : column.name;
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** A statistic or a tick, without the noise of its last digits. @param {number} value @param {Style} style */
export function formatValue(value, style) {
  if (style.kind !== "number" || Number.isSafeInteger(value)) return formatExact(value, style);
  const wholeDigits = Math.ceil(Math.log10(Math.abs(value)));
  const digits = style.single ? 7 : Math.min(15, Math.max(8, wholeDigits + 3));
  return formatExact(Number(value.toPrecision(digits || 1)), { ...style, single: false });
}

/** An edge or a cell, with every digit that tells it from its neighbours. @param {number} value @param {Style} style */
export function formatExact(value, { kind, single, isYear }) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (kind === "date") return formatDate(value);
  if (kind === "time") return formatTime(value);
  if (isYear) return String(value);
  if (Number.isSafeInteger(value)) return WHOLE.format(value + 0);
  const decimal = single ? decimalOfSingle(value) : value;
  const size = Math.abs(decimal);
  return size >= 1e15 || size < 1e-5 ? decimal.toExponential() : DECIMAL.format(decimal);
}

/** The shortest decimal that a float32 is read from: 0.7 for 0.699999988. @param {number} value */
export function decimalOfSingle(value) {
  if (Number.isSafeInteger(value)) return value;
  for (let digits = 6; digits <= 9; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === value) return decimal;
  }
  return value;
}

/** 09:30, and as much of :15.250 as is not zero. The day ends at 24:00. @param {number} time */
export function formatTime(time) {
  const size = Math.floor(Math.abs(time));
  const hours = String(Math.floor(size / HOUR)).padStart(2, "0");
  const rest = new Date(size % HOUR).toISOString().slice(13, 23);
  return `${time < 0 ? "-" : ""}${hours}${rest.replace(/(?<=:\d\d)(?::00)?\.000$/, "")}`;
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

/** Says whether the upper end is included. @param {Brush} range @param {Style} style */
export function formatRange({ lo, hi, closed }, style) {
  const under = closed ? "" : style.kind === "number" ? "under " : "before ";
  return `${formatExact(lo, style)} to ${under}${formatExact(hi, style)}`;
}

/** @param {Bins} bins @param {number} bin @param {Style} style */
export function formatBin({ edges, closed }, bin, style) {
  return formatRange(brushOf([bin, bin + 1], { stops: edges, closed }), style);
}
