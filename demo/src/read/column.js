import { sum } from "d3-array";
import { cellText, isMissing } from "./cell.js";
import { chooseConvention } from "./conventions.js";
import { quoted } from "./dataset.js";
import { scan } from "./scan.js";
import { textColumn } from "./text-column.js";
import { PATTERN, TYPES, patternType } from "./types.js";
import { unitRatio } from "./units.js";

/** @import { CellList, Column, TextColumn } from "./dataset.js" */
/** @import { Report } from "./report.js" */
/** @import { Scan } from "./scan.js" */
/** @import { Survey } from "./survey.js" */
/** @import { Type } from "./types.js" */
/**
 * @typedef {object} Field A column as a reader leaves it.
 * @property {string} name
 * @property {CellList} [cells] Absent for lists, records and bytes.
 * @property {"numbers" | "all"} [typed] What the format could have stored as other than a string.
 * @property {Omit<Column, "name">} [stated] Its values, if the format says what they are.
 * @typedef {{ text: string, types: string[] }} Doubt With the types that would end it.
 * @typedef {{ type: string, doubt?: Doubt, scanned?: Scan }} Guess `type` is a key of `TYPES`, or a pattern.
 * @typedef {{ column: Column | TextColumn, unreadRows: number[] }} Converted
 * @typedef {Converted & Omit<Guess, "scanned"> & { survey: Survey }} Read
 */

/** A longer cell may have more digits than a double. */
const LONGEST_EXACT = 15;
/** 3:45 and 45:10 may be lengths of time, and 09:00-10:00 a span rather than a time with an offset. */
const UNCLEAR_CLOCK =
  /^(?![01]\d:|2[0-3]:)\d+:\d\d$|(?:^| )\d\d?:\d\d(?: ?[ap]m)? ?-\d\d?(?::\d\d)?$/i;
/** 3.3A, 2.5E3, 20.25-, 1e-3 or 2KiB: a cell which shows that its like are not codes. */
const MEASURE = /^[-+]?[\d.,]*(?:[.,]\d+ ?(?:[-−–a-z]|e\d+)|\de[-+]\d+|\d ?[kmgt]i?[bwva])$/i;

/** 2009-10 is a month, or a season or fiscal year. @param {string} text */
const isSeason = (text) => text.length === 7 && (+text.slice(0, 4) + 1) % 100 === +text.slice(5);

/**
 * Reads a column as the user chose, or else as its cells say.
 * @param {Survey} survey @param {Survey[]} all The file's columns. @param {Report} report
 * @returns {Promise<Read>}
 */
export async function readColumn(survey, all, report) {
  const choice = report.choices[`type:${survey.field.name}`];
  const { type, doubt, scanned } = choice ? { type: choice } : guess(survey, all, report);
  const way = type.startsWith(PATTERN) ? await patternType(type) : TYPES[type];
  const { column, unreadRows } = convert(survey, way, scanned, Boolean(doubt));
  const fits = !("values" in column && unreadRows.length > 0 && column.values.every(Number.isNaN));
  if (fits) return { column, unreadRows, type, doubt, survey };
  const misfit = { text: "No cell can be read that way, so they stay text.", types: [] };
  return { ...convert(survey, TYPES.text), type: "text", doubt: misfit, survey };
}

/** @param {Survey} survey @param {Survey[]} all @param {Report} report @returns {Guess} */
function guess(survey, all, report) {
  const { field, cells, rowCount, kind, unit } = survey;
  if (field.stated || kind === "text") return { type: field.stated?.kind ?? kind };
  const scanned = scan(cells, rowCount, kind, unit);
  const lean = sum(all, (other) => (other.kind === kind && !other.isTypedText ? other.lean : 0));
  const hasSemicolons = report.settings.some((it) => it.id === "separator" && it.chosen === ";");
  const { type, doubt } = chooseConvention(kind, scanned, lean, hasSemicolons);
  const text = reasonToKeepText(survey, scanned.risks);
  if (!text) return { type, doubt, scanned };
  return { type: "text", doubt: { text, types: doubt?.types ?? [type] } };
}

/** @param {Survey} survey @param {Scan["risks"]} risks */
function reasonToKeepText({ sample, kind, unit, units, isTypedText }, { lossy, code, scalesM }) {
  if (lossy) return `As a number, ${quoted(lossy)} would lose digits.`;
  if (isTypedText) return "The file stores these as text.";
  if (code && !sample.some((text) => MEASURE.test(text))) return `${quoted(code)} may be a code.`;
  if (scalesM) return "Beside other units, “m” may be minutes, metres or millions.";
  const clock = kind !== "number" && sample.find((text) => UNCLEAR_CLOCK.test(text));
  const unclear = clock || (kind === "date" && sample.every(isSeason) && sample[0]);
  if (unclear) return `${quoted(unclear)} can be read in several ways.`;
  const other = unit && units.find((each) => each && Number.isNaN(unitRatio(each, unit)));
  return other ? `${quoted(other)} cannot be converted to ${quoted(unit)}.` : "";
}

/** @param {Survey} survey @param {Type} type @param {Scan} [scanned] @param {boolean} [isInDoubt] @returns {Converted} */
function convert(survey, { kind, read, useSecond, unit }, scanned, isInDoubt) {
  const { field, cells, rowCount } = survey;
  const { name, stated } = field;
  if (kind === "text") return { column: textColumn(field, cells, rowCount), unreadRows: [] };
  if (stated && !read) return { column: { ...stated, name }, unreadRows: [] };
  if (!read && kind === "number") unit = survey.unit || undefined;
  const { first, second, longest } = read
    ? { first: new Float64Array(rowCount).map((_, row) => read(cellText(cells.at(row)))) }
    : (scanned ?? scan(cells, rowCount, kind, survey.unit));
  const values = (useSecond && second) || first;
  const unreadRows = [];
  for (let row = 0; row < rowCount; row++) {
    if (Number.isNaN(values[row]) && !isMissing(cells.at(row))) unreadRows.push(row);
  }
  const isLossy = isInDoubt || unreadRows.length > 0 || (longest ?? Infinity) > LONGEST_EXACT;
  return { column: { name, kind, values, unit, cells: isLossy ? cells : undefined }, unreadRows };
}
