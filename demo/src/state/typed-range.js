import { formatExact } from "../draw/format.js";
import { readCell } from "../read/cell.js";
import { DAY, quoted } from "../read/dataset.js";

/** @import { Profile } from "../compute/profile.js" */
/** @import { Brush } from "./brush.js" */

/**
 * A value as the page or a file would write it. Like the page, it takes 1,250 for thousands.
 * @param {string} text @param {Profile} profile
 */
function parseValue(text, profile) {
  if (profile.kind === "time" && text === "24:00") return DAY;
  const { kind, first, second, unit } = readCell(text.replace("∞", "Infinity"));
  const value = Number.isNaN(first) ? second : first;
  const example = formatExact(profile.whole.max, profile);
  if (kind !== profile.kind || (unit && unit !== profile.unit)) {
    const inUnit = profile.unit ? ` in ${profile.unit}` : "";
    throw new RangeError(`${quoted(text)} is not a ${profile.kind}${inUnit}, such as ${example}.`);
  }
  if (kind === "date" && value !== second && !Number.isNaN(second)) {
    throw new RangeError(`${quoted(text)} could be two dates. Put the year first: ${example}.`);
  }
  return value;
}

/**
 * The brush between two typed ends. Like a bin, it stops short of the upper one. An empty end
 * reaches the column's own, and equal ends select that value alone.
 * @param {string[]} ends @param {Profile} profile @returns {Brush | undefined}
 */
export function brushFrom(ends, profile) {
  const [from, to] = ends.map((text) =>
    text.trim() ? parseValue(text.trim(), profile) : undefined,
  );
  if (from === undefined && to === undefined) return undefined;
  const { min, max } = profile.whole;
  const lo = from ?? Math.min(min, to ?? min);
  const hi = to ?? Math.max(max, lo);
  if (lo > hi) throw new RangeError("The range ends before it starts. Swap its ends.");
  return { lo, hi, closed: to === undefined || from === to };
}

/** What to type for a brush. @param {Brush | undefined} brush @param {Profile} profile */
export function endsOf(brush, profile) {
  if (!brush) return ["", ""];
  const isToEnd = brush.closed && brush.lo < brush.hi;
  return [formatExact(brush.lo, profile), isToEnd ? "" : formatExact(brush.hi, profile)];
}
