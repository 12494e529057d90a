import { DAY } from "./dataset.js";
import { readDate, readKnownDate, readTime } from "./dates.js";
import { readNumber, readPlainNumber } from "./numbers.js";
import { readDuration } from "./units.js";

/** @import { Kind } from "./dataset.js" */
/** @typedef {import("./numbers.js").Readings & { kind: Kind | "missing" | "text", mayBeCode: boolean }} Cell */

const MISSING = cell("missing", NaN, NaN);
const TEXT = cell("text", NaN, NaN);

const MISSING_WORDS = /^(?:|#?n\/?a|n\.a\.|<na>|-?nan|nat|null|none|nil|\\n|[-–—.?]{1,3})$/i;
/** Numbers that are also a seat (12A), a product (1E5), a grade (2-) or a phone (+14155550100). */
const CODE = /^(?:\d+(?:[A-Z]|(?![smhdglt])[a-z]|[Ee]\d+|[-−–])|\+[\d ]{8,})$/;
// No number or date is longer, and the bound keeps every pattern quick on hostile text.
const LONGEST_VALUE = 80;
const LONGEST_KNOWN = 12;
const MOST_KNOWN = 2 ** 16;

/** Short cells such as "85ms" and "NA" recur, and are slow to read. @type {Map<string, Cell>} */
const knownCells = new Map();

/** @param {Cell["kind"]} kind @param {number} first @param {number} second @param {string} [unit] @returns {Cell} */
function cell(kind, first, second, unit, mayBeCode = false) {
  return { kind, first, second, unit, mayBeCode };
}

/** What one cell holds. Only text can have two readings. @param {unknown} raw @returns {Cell} */
export function readCell(raw) {
  if (typeof raw === "number") return Number.isNaN(raw) ? MISSING : cell("number", raw, raw);
  if (typeof raw !== "string") return raw == null ? MISSING : TEXT;
  const point = readPlainNumber(raw, ".");
  if (Number.isInteger(point) && !raw.includes(".")) return cell("number", point, point);
  if (!Number.isNaN(point)) return cell("number", point, asGrouped(raw, ".", point));
  const date = readKnownDate(raw);
  if (date) return cell("date", date.first, date.second);
  const comma = readPlainNumber(raw, ",");
  if (!Number.isNaN(comma)) return cell("number", asGrouped(raw, ",", comma), comma);
  if (raw.length > LONGEST_KNOWN) return readSpelling(raw.trim());
  const known = knownCells.get(raw);
  if (known) return known;
  const read = readSpelling(raw.trim());
  if (knownCells.size < MOST_KNOWN && read !== TEXT) knownCells.set(raw, read);
  return read;
}

/** 1250 for 1.250; NaN if the mark cannot stand between thousands. @param {string} text @param {string} mark @param {number} decimal */
function asGrouped(text, mark, decimal) {
  const lead = text[0] === "-" ? 1 : 0;
  const fits = text[text.length - 4] === mark && text.length - lead <= 7 && text[lead] !== "0";
  return fits ? Math.round(decimal * 1000) : NaN;
}

/** @param {string} text */
function readSpelling(text) {
  if (text.length > LONGEST_VALUE) return TEXT;
  if (MISSING_WORDS.test(text)) return MISSING;
  // Full-width digits and no-break spaces become plain ones; 10² must not become 102.
  if (/[^ -~]/.test(text)) text = text.replace(/[\s\uff01-\uff5e]/g, (c) => c.normalize("NFKC"));
  if (!/\d|inf|∞/i.test(text)) return TEXT;
  const date = readDate(text);
  if (date) return cell("date", date.first, date.second);
  // 1m30s is not 1 of the unit "m30s".
  const number = readDuration(text) ?? readNumber(text);
  if (number) return cell("number", number.first, number.second, number.unit, CODE.test(text));
  const time = text.includes(":") ? (readTime(text) + DAY) % DAY : NaN;
  return Number.isNaN(time) ? TEXT : cell("time", time, time);
}

/** @param {unknown} raw */
export const isMissing = (raw) => readCell(raw) === MISSING;

/** Whether a cell is a number, a date or a time. @param {unknown} raw */
export const isValue = (raw) => ![TEXT, MISSING].includes(readCell(raw));

/** Any cell as text; a missing one is empty. @param {unknown} raw */
export function cellText(raw) {
  if (typeof raw === "string") return raw.trim();
  if (raw === null || raw === undefined || Number.isNaN(raw)) return "";
  return typeof raw === "object" ? JSON.stringify(raw) : String(raw);
}

/** @param {unknown[]} cells */
export const isBlank = (cells) => !cells.some(cellText);

/** @param {unknown[]} cells */
export const rowText = (cells) => cells.map(cellText).filter(Boolean).join(", ");
