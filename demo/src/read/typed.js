import { DAY, LAST_TIME } from "./dataset.js";

/** @import { CellList, Kind } from "./dataset.js" */
/**
 * @typedef {object} StatedType What a binary format says of a column.
 * @property {Kind | "duration"} kind
 * @property {number} [scale] A stored integer counts 10^-scale of a number, or of a millisecond.
 * @property {(cell: any) => number} [toTime] In place of `scale`, for longer units.
 * @property {boolean} [single] Whether it is float32 or narrower.
 */

/** @type {Record<string, number>} */
const SCALES = { ms: 0, us: 3, ns: 6 };
/** @type {Record<string, number>} With the capitals that older versions of pandas use. */
const MILLISECONDS = { s: 1e3, S: 1e3, m: 6e4, min: 6e4, T: 6e4, h: 36e5, H: 36e5, D: DAY };
/** @type {Record<string, number>} */
const MONTHS = { M: 1, Q: 3, Y: 12, A: 12 };
/** The ends of the integers stand for "infinity" or "not a time". */
const SENTINELS = [2n ** 63n - 1n, 1n - 2n ** 63n, -(2n ** 63n)];

/**
 * A period is read as its first instant.
 * @param {StatedType["kind"]} kind @param {string} frequency NumPy's unit, or pandas's: "W-SUN".
 * @returns {StatedType | undefined}
 */
export function timeType(kind, frequency) {
  const [unit, end] = frequency.split("-");
  if (unit in SCALES) return { kind, scale: SCALES[unit] };
  /** @type {(time: (count: number) => number) => StatedType} */
  const by = (time) => ({ kind, toTime: (count) => time(Number(count)) });
  if (unit in MILLISECONDS) return by((count) => count * MILLISECONDS[unit]);
  // NumPy's week 0 starts on Thursday 1 January 1970, and pandas's week 1 holds that day.
  const firstDay = end ? "SUN MON TUE WED THU FRI SAT".indexOf(end) / 4 - 10 : 0;
  if (unit === "W") return by((count) => (7 * count + firstDay) * DAY);
  if (unit === "B") return by((count) => (count + 2 * Math.floor((count + 3) / 5)) * DAY);
  // A span of months has no fixed length.
  if (!(unit in MONTHS) || kind !== "date") return undefined;
  const shift = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".indexOf(end ?? "DEC") / 4 - 11;
  return by((count) => Date.UTC(1970, count * MONTHS[unit] + shift));
}

/** An interval; a month counts as 30 days, as in SQL. @param {Iterable<number>} parts */
export const intervalLength = ([months, days, ms]) => (30 * months + days) * DAY + ms;

/**
 * A column whose type the file states.
 * @param {string} name @param {StatedType} type @param {number} rowCount
 * @param {CellList} cells Numbers, bigints and nulls, unless `toTime` takes something else.
 * @returns {import("./column.js").Field}
 */
export function typedField(name, { kind, scale = 0, toTime, single }, cells, rowCount) {
  const values = new (single ? Float32Array : Float64Array)(rowCount);
  const divisor = Number(`1e${scale}`);
  let isRounded = false;
  for (let row = 0; row < rowCount; row++) {
    const cell = cells.at(row);
    const count = cell == null ? NaN : toTime ? toTime(cell) : Number(cell);
    const isLong = typeof cell === "bigint" && !toTime && !Number.isSafeInteger(count);
    // A quotient is the nearest double only if both its sides are exact.
    values[row] = isLong || scale > 22 ? Number(`${cell}e${-scale}`) : count / divisor;
    const isNoTime = Math.abs(values[row]) > LAST_TIME || (isLong && SENTINELS.includes(cell));
    if (kind !== "number" && isNoTime) values[row] = NaN;
    else isRounded ||= isLong;
  }
  // Integers that long are mostly identifiers, which must stay apart.
  if (isRounded && kind === "number" && !scale) {
    return { name, cells: { at: (row) => cells.at(row)?.toString() } };
  }
  const stated = { values, scale, cells: isRounded ? cells : undefined };
  if (kind !== "duration") return { name, cells: values, stated: { ...stated, kind } };
  return { name, cells: values, stated: { ...stated, kind: "number", unit: "ms" } };
}
