import { decimalOfSingle, formatTime } from "../draw/format.js";
import { cellText, isMissing } from "../read/cell.js";

/** @import { Cell } from "../compute/sheet.js" */
/** @import { Column } from "../read/dataset.js" */
/** @typedef {{ name: string, kind: string, single?: boolean, unit?: string }} Field */

/** Some spreadsheets trim the spaces before "=". Signs alone, and a signed number, are not run. */
const FORMULA = /^(?:[\s"]*=+[^=]|(?![-+]+[\d.,]*$|@$)["\t\r]*[-+@])/;
/** More digits than a double has, or the last 0 of 52.520, which may yet be one of 52520. */
const SIGNIFICANT = /^-?(?:[\d.]{16,}|\d{1,3}\.\d\d0)$/;
/** After the seconds of a time, or of a count since 1970. */
const NANOSECONDS = /(?::\d\d[.,]|^\d{10}\.?(?=\d{9}$))(\d{7,})/;

/** Text that a spreadsheet would run gets an apostrophe. @param {string} text */
export function disarmed(text) {
  // Some split at a semicolon or a line end even in quotes, so each part must be safe too.
  const parts = text.replace(/(?<=[;\t\r\n])[^;\t\r\n]+/g, marked);
  return marked(parts);
}

/** @param {string} text */
function marked(text) {
  return FORMULA.test(text) ? `'${text}` : text;
}

/** @param {string} text */
export function inQuotes(text) {
  return `"${text.replaceAll('"', '""')}"`;
}

/** Text is always in quotes, and nothing else is. @param {Cell} cell @param {Field} field */
export function written(cell, { kind, single }) {
  if (typeof cell === "string") return kind === "text" ? inQuotes(disarmed(cell)) : cell;
  if (cell === null || Number.isNaN(cell)) return "";
  if (kind === "number" || !Number.isFinite(cell)) return single ? decimalOfSingle(cell) : cell;
  if (Number.isInteger(cell)) {
    return kind === "date" ? (new Date(cell).toJSON() ?? cell) : formatTime(cell);
  }
  // A double holds a date's microseconds, and a time of day's nanoseconds.
  const digits = kind === "date" ? 6 : 9;
  const fraction = Math.round(remainder(cell, 1000) * 10 ** (digits - 3)) % 10 ** digits;
  return withFraction(
    cell,
    kind,
    String(fraction)
      .padStart(digits, "0")
      .replace(/(?<=\d{6})000/, ""),
  );
}

/** @param {number} value @param {number} divisor */
function remainder(value, divisor) {
  return ((value % divisor) + divisor) % divisor;
}

/** A date or a time, to more digits than a `Date` has. @param {number} time @param {string} kind @param {string} digits Of its fraction of a second. */
function withFraction(time, kind, digits) {
  const whole = new Date(1000 * Math.round(time / 1000 - Number(`0.${digits}`))).toJSON();
  return kind === "date" ? `${whole.slice(0, -4)}${digits}Z` : `${whole.slice(11, -4)}${digits}`;
}

/**
 * A cell of the file that its value does not give back: one that was not read, or that has more
 * digits than a double.
 * @param {Column} column @param {number} row @returns {string | undefined}
 */
export function asInFile({ cells, values, kind, scale = 0 }, row) {
  const [cell, value] = [cells?.at(row), values[row]];
  if (typeof cell === "bigint") {
    if (Number.isNaN(value)) return undefined;
    if (kind === "number") return decimal(cell, scale);
    const second = 10n ** BigInt(scale + 3);
    const fraction = String(((cell % second) + second) % second);
    return withFraction(value, kind, fraction.padStart(scale + 3, "0"));
  }
  const text = cellText(cell);
  const unread = typeof cell === "string" ? cell : text;
  if (Number.isNaN(value)) return isMissing(cell) ? "" : inQuotes(disarmed(unread));
  if (kind === "number") {
    const plain = text.replace(",", ".");
    return SIGNIFICANT.test(plain) && Number(plain) === value ? plain : undefined;
  }
  const digits = NANOSECONDS.exec(text)?.[1];
  return digits && withFraction(value, kind, digits);
}

/** @param {bigint} count Of 10^-scale. @param {number} scale */
function decimal(count, scale) {
  const digits = String(count < 0n ? -count : count).padStart(scale + 1, "0");
  const point = digits.length - scale;
  const text = `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
  return count < 0n ? `-${text}` : text;
}
