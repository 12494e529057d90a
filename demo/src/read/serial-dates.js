import { quoted } from "./dataset.js";

/** @import { Choices, Column, Question } from "./dataset.js" */

const DATE_NAME = /(?:^|[^a-z])(?:date|datum|datetime|fecha)(?:$|[^a-z])/i;
/** 1 January 1970, in a spreadsheet's count of days. */
const EPOCH_SERIAL = 25569;
/** 1954 to 2064. */
const PLAUSIBLE = [20000, 60000];

/**
 * A spreadsheet that loses a date's format writes it as a count of days, such as 45730.
 * @param {Column} column @param {string} name @param {Choices} choices
 * @param {Question[]} questions Gains a question if the column could be such dates.
 * @returns {Column}
 */
export function withSerialDates(column, name, choices, questions) {
  const { kind, unit, values } = column;
  if (kind !== "number" || unit || !DATE_NAME.test(name)) return column;
  if (values.some((value) => value < PLAUSIBLE[0] || value > PLAUSIBLE[1])) return column;
  const id = `serial:${name}`;
  const chosen = choices[id] ?? "dates";
  questions.push({
    id,
    text: `“${values.find(Number.isFinite)}” in ${quoted(name)} is ambiguous.`,
    options: [
      { value: "dates", label: "A spreadsheet’s date" },
      { value: "numbers", label: "A number" },
    ],
    chosen,
  });
  if (chosen !== "dates") return column;
  const times = values.map((days) => Math.round((days - EPOCH_SERIAL) * 864e5));
  return { ...column, kind: "date", values: times };
}
