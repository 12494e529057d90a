import { quoted } from "./dataset.js";
import { readDate } from "./dates.js";

/** @import { Choices, Column, Question } from "./dataset.js" */

const DATE_NAME = /(?:^|[^a-z])(?:date|datum|datetime|fecha)(?:$|[^a-z])/i;
/** 1 January 1970, in a spreadsheet's count of days. */
const EPOCH_SERIAL = 25569;

/** Each gives a number's time, or NaN if the number is no plausible date in that spelling. */
const SPELLINGS = [
  {
    label: "A spreadsheet’s count of days",
    needsDateName: true,
    toTime: (/** @type {number} */ days) =>
      days >= 20_000 && days <= 60_000 ? Math.round((days - EPOCH_SERIAL) * 864e5) : NaN,
  },
  {
    label: "Year, month and day",
    needsDateName: false,
    toTime: (/** @type {number} */ digits) =>
      readDate(String(digits).replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3"))?.first ?? NaN,
  },
];

/**
 * Dates may look like numbers: 20250314 or, in a column named as a date, 45730.
 * @param {Column} column @param {string} name @param {Choices} choices
 * @param {Question[]} questions Gains a question if the column could be such dates.
 * @returns {Column}
 */
export function withNumericDates(column, name, choices, questions) {
  const { kind, unit, values } = column;
  if (kind !== "number" || unit) return column;
  const spelling = SPELLINGS.find(
    ({ toTime, needsDateName }) =>
      (!needsDateName || DATE_NAME.test(name)) &&
      values.every((value) => Number.isNaN(value) || !Number.isNaN(toTime(value))),
  );
  if (!spelling) return column;
  const id = `numeric-date:${name}`;
  const chosen = choices[id] ?? "dates";
  questions.push({
    id,
    text: `“${values.find(Number.isFinite)}” in ${quoted(name)} is ambiguous.`,
    options: [
      { value: "dates", label: spelling.label },
      { value: "numbers", label: "A number" },
    ],
    chosen,
  });
  return chosen === "dates"
    ? { ...column, kind: "date", values: values.map(spelling.toTime) }
    : column;
}
