import { mode } from "d3-array";

/**
 * What every reader returns, and the limits they share.
 *
 * @typedef {Int16Array | Int32Array | Float32Array | Float64Array} Values Missing is NaN.
 * @typedef {"number" | "date" | "time"} Kind A date is milliseconds since 1970, in UTC, and a time
 *   of day is milliseconds since midnight. A typed duration is a number whose `unit` is "ms".
 * @typedef {{ at(row: number): unknown }} CellList
 * @typedef {{ name: string, kind: Kind, values: Values, unit?: string, cells?: CellList,
 *   scale?: number }} Column `cells` are the file's own, kept if the values may not give them all
 *   back. A bigint among them counts 10^-scale.
 * @typedef {{ name: string, kind: "text" | "boolean", codes: Int32Array, labels: string[] }}
 *   TextColumn Row i holds `labels[codes[i]]`, or is missing if its code is -1. Labels are in order
 *   of first appearance; a boolean column's are always "false", "true".
 * @typedef {{ rowCount: number, reads: import("./column.js").Read[],
 *   report: import("./report.js").Report }} Dataset No two columns share a name.
 * @typedef {Record<string, string>} Choices What the user has set, by the setting's id.
 * @typedef {(fraction: number) => void} OnProgress
 */

export const MEGABYTE = 1e6;
export const DAY = 864e5;
/** The furthest that a `Date` reaches. */
export const LAST_TIME = 8.64e15;

export const LIMITS = {
  fileBytes: 500 * MEGABYTE,
  jsonBytes: 250 * MEGABYTE,
  workbookBytes: 250 * MEGABYTE,
  unpackedColumnBytes: 1000 * MEGABYTE,
  rows: 30e6,
  values: 120e6,
  columns: 2000,
  charts: 100,
};

/** A fault of the file, worded for the person who opened it. */
export class ReadError extends Error {}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} length */
export function shortened(text, length = 200) {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** A piece of the file, short enough for a message. @param {string} text */
export function quoted(text) {
  return `“${shortened(text, 60)}”`;
}

/** The first on a tie. `mode` takes strings too, though its types do not say so. */
export const commonest = /** @type {<T>(items: T[]) => T | undefined} */ (mode);

/** Refuses a table that would not fit in a tab. @param {number} rows @param {number} columns */
export function checkSize(rows, columns) {
  if (rows > LIMITS.rows) throw tooLarge(LIMITS.rows, "row");
  if (columns > LIMITS.columns) throw tooLarge(LIMITS.columns, "column");
  if (rows * columns > LIMITS.values) throw tooLarge(LIMITS.values, "cell");
}

/** @param {number} limit @param {string} noun */
function tooLarge(limit, noun) {
  return new ReadError(`It is too large: the limit is ${counted(limit, noun)}. Open a part of it.`);
}

/** @param {number} bytes @param {number} limit @param {string} advice */
export function checkBytes(bytes, limit, advice) {
  if (bytes <= limit) return;
  const [size, most] = [Math.ceil(bytes / MEGABYTE), limit / MEGABYTE];
  throw new ReadError(`It is too large: ${size} MB, and the limit is ${most} MB. ${advice}`);
}

/** @param {number} bytes Unpacked so far, or declared. @param {number} limit */
export function checkUnpacked(bytes, limit) {
  if (bytes <= limit) return;
  const most = limit / MEGABYTE;
  throw new ReadError(`It unpacks to more than the limit of ${most} MB. Open a part of it.`);
}

/** For a fault that is certain. @param {string} fault */
export function damaged(fault) {
  return new ReadError(`It is damaged: ${fault}.`);
}

/** Code that is fetched only when a file needs it. @template T @param {Promise<T>} module */
export function loaded(module) {
  const fault = "The page could not load its reader for this. Check the connection, and reload.";
  return module.catch((cause) => Promise.reject(new ReadError(fault, { cause })));
}
