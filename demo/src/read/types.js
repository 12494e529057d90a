import { readCell } from "./cell.js";
import { DAY, LAST_TIME, loaded } from "./dataset.js";
import { readDate } from "./dates.js";

/**
 * @typedef {object} Type A way to read a column.
 * @property {string} label
 * @property {import("./dataset.js").Kind | "text"} kind
 * @property {boolean} [useSecond] With a decimal comma, or the day first.
 * @property {(text: string) => number} [read] For cells that do not say by themselves what they are.
 * @property {string} [unit]
 * @property {number[]} [likely] The numbers for which it is worth asking.
 */

/** A column's choice is this followed by the pattern. */
export const PATTERN = "pattern:";
/** 1 January 1970, in a spreadsheet's count of days. */
export const EPOCH_SERIAL = 25569;
/** Of the names in a date pattern, beside the browser's own. */
const LANGUAGES = ["en-US", "de", "fr", "es", "it", "pt", "nl"];
const THIS_YEAR = new Date().getUTCFullYear();
const YEAR_LAST = /^((?:\d\d?[-/. ](?:\d\d?|[a-z]{3,9})|[a-z]{3,9} \d\d?,?)[-/. ])(\d\d)(?![\d.])/i;
const YEAR_FIRST = /^()(\d\d)(?=[-/.]\d\d?[-/.]\d\d?(?![\d.]))/;
const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d))?(\.\d+)?$/;
const DIGITS = /^(\d{4})(\d\d)(\d\d)$/;

/** @type {Type["read"]} */
const serial = (text) => Math.round(timeOf(text, DAY, EPOCH_SERIAL));
/** @type {Type["read"]} */
const digits = (text) => readDate(text.replace(DIGITS, "$1-$2-$3"))?.first ?? NaN;

/** @type {Record<string, Type>} */
export const TYPES = {
  number: { label: "Number", kind: "number" },
  point: { label: "Decimal point (1,234.5)", kind: "number" },
  comma: { label: "Decimal comma (1.234,5)", kind: "number", useSecond: true },
  date: { label: "Date", kind: "date" },
  "month-first": { label: "Month first (12/31/2025)", kind: "date" },
  "day-first": { label: "Day first (31/12/2025)", kind: "date", useSecond: true },
  time: { label: "Time of day", kind: "time" },
  duration: duration("Duration (h:mm:ss)", NaN),
  minutes: duration("Minutes and seconds", 1000),
  hours: duration("Hours and minutes", 60_000),
  text: { label: "Text", kind: "text" },
  "epoch-s": epoch("Seconds", 1000),
  "epoch-ms": epoch("Milliseconds", 1),
  "epoch-us": epoch("Microseconds", 1e-3),
  "epoch-ns": epoch("Nanoseconds", 1e-6),
  serial: { label: "A spreadsheet’s days", kind: "date", likely: [20_000, 60_000], read: serial },
  digits: { label: "Date (20251231)", kind: "date", likely: [19e6, 21e6], read: digits },
  ...shortYears("past", THIS_YEAR - 99),
  ...shortYears("2000", 2000),
};

/** A count of some unit since 1970, to the microsecond. @param {string} text @param {number} milliseconds In the unit. @param {number} [start] The count at 1970. */
function timeOf(text, milliseconds, start = 0) {
  const { kind, first, second } = readCell(text);
  const time = Math.round(((first || second) - start) * (milliseconds * 1000)) / 1000;
  return kind === "number" && Math.abs(time) <= LAST_TIME ? time : NaN;
}

/** Likely from 2000 to 2038. @param {string} unit @param {number} milliseconds In it. @returns {Type} */
function epoch(unit, milliseconds) {
  const likely = [Date.UTC(2000, 0) / milliseconds, Date.UTC(2039, 0) / milliseconds];
  const read = (/** @type {string} */ text) => timeOf(text, milliseconds);
  return { label: `${unit} since 1970`, kind: "date", likely, read };
}

/** @param {string} label @param {number} step Milliseconds in the 45 of 3:45. @returns {Type} */
function duration(label, step) {
  /** @param {string} text */
  function read(text) {
    const [, a, b, c, fraction = 0] = CLOCK.exec(text) ?? [];
    const whole = c ? 1000 * (3600 * +a + 60 * +b + +c) : step * (60 * +a + +b);
    return whole + Number(`${fraction}e3`);
  }
  return { label, kind: "number", unit: "ms", read };
}

/** Dates with a year of two digits, in each order. @param {string} key @param {number} start The first of a hundred years. */
function shortYears(key, start) {
  /** @param {string} order @param {RegExp} pattern @param {"first" | "second"} reading @returns {Type} */
  function type(order, pattern, reading) {
    /** @type {(all: string, before: string, year: string) => string} */
    const inFull = (_, before, year) => before + (start + ((+year + 100 - (start % 100)) % 100));
    /** @type {Type["read"]} */
    const read = (text) => readDate(text.replace(pattern, inFull))?.[reading] ?? NaN;
    return { label: `${order} first, ${start} to ${start + 99}`, kind: "date", read };
  }
  return {
    [`dmy-${key}`]: type("Day", YEAR_LAST, "second"),
    [`mdy-${key}`]: type("Month", YEAR_LAST, "first"),
    [`ymd-${key}`]: type("Year", YEAR_FIRST, "first"),
  };
}

/** Dates in a pattern of Luxon's. @param {string} choice @returns {Promise<Type>} */
export async function patternType(choice) {
  const { DateTime, Settings } = await loaded(import("luxon"));
  Settings.twoDigitCutoffYear = THIS_YEAR % 100;
  const readers = [...LANGUAGES, globalThis.navigator?.language].map((locale) => {
    const parser = DateTime.buildFormatParser(choice.slice(PATTERN.length), { locale });
    return (/** @type {string} */ text) =>
      DateTime.fromFormatParser(text, parser, { locale, zone: "utc" }).toMillis();
  });
  /** @type {Type["read"]} */
  const read = (text) => readers.reduce((time, next) => (isNaN(time) ? next(text) : time), NaN);
  return { label: choice, kind: "date", read };
}
