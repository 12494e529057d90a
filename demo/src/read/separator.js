import Papa from "papaparse";
import { isValue, readCell } from "./cell.js";
import { quoted } from "./dataset.js";

/** @import { Choices, Question } from "./dataset.js" */

/** Stands for "one column": the unit separator, which text does not contain. */
const NONE = "\x1f";
const SAMPLE_CHARACTERS = 2 ** 16;
const SAMPLE_ROWS = 200;

/**
 * Splits text into rows of cells. Unless `isLast`, an unfinished row is left after `cursor`.
 * @param {string} text As returned by `withoutPadding`.
 * @param {string} separator
 * @param {boolean} isLast
 * @returns {Papa.ParseResult<string[]>}
 */
export function splitRows(text, separator, isLast) {
  return new Papa.Parser({ delimiter: separator, newline: "\n" }).parse(text, 0, !isLast);
}

/** Removes the spaces that would hide an opening quote, or make empty columns. @param {string} text @param {string} separator */
export function withoutPadding(text, separator) {
  // NumPy's savetxt starts its header with "# ".
  if (separator === " ") return text.replace(/ +/g, " ").replace(/^#? | $/gm, "");
  return text.includes(' "')
    ? text.replace(new RegExp(`(^|[${separator}]) +"`, "gm"), '$1"')
    : text;
}

/** @param {string[]} row */
export function isBlank(row) {
  return row.every((cell) => cell.trim() === "");
}

/** The commonest number of cells in a row; the larger on a tie. @param {string[][]} rows */
export function usualWidth(rows) {
  /** @type {Map<number, number>} */
  const tally = new Map();
  for (const { length } of rows) tally.set(length, (tally.get(length) ?? 0) + 1);
  return [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/**
 * Papa Parse's own guess counts cells, and so splits "1,5;2,5" at the commas. This one prefers the
 * separator that gives a header, and then the one that turns the most text into values.
 * @param {string} head The start of the file.
 * @param {Choices} choices
 * @returns {{ separator: string, question?: Question }}
 */
export function detectSeparator(head, choices) {
  const sample = head.slice(0, SAMPLE_CHARACTERS);
  const trials = ["\t", ";", "|", ",", NONE].map((separator) => trial(sample, separator));
  const comma = trials[3];
  const [best] = trials
    .filter(({ separator, width }) => width > 1 || separator === NONE)
    .sort((a, b) => Number(b.hasHeader) - Number(a.hasHeader) || b.score - a.score);
  if (best.separator !== NONE) return best;
  if (best.score === 0) {
    const spaced = trial(sample, " ");
    return spaced.isRegular && spaced.score > 0 ? spaced : best;
  }
  if (comma.width !== 2 || comma.rows.some((row) => row.length !== 2)) return best;
  const chosen = choices.separator ?? "columns";
  const question = {
    id: "separator",
    text: `The comma in ${quoted(best.rows[0][0])} is ambiguous.`,
    options: [
      { value: "columns", label: "It separates two columns" },
      { value: "number", label: "It is part of one number" },
    ],
    chosen,
  };
  return { separator: chosen === "columns" ? "," : NONE, question };
}

/** @param {string} sample @param {string} separator */
function trial(sample, separator) {
  const rows = splitRows(withoutPadding(sample, separator), separator, true)
    .data.filter((row) => !isBlank(row))
    .slice(0, SAMPLE_ROWS);
  const width = usualWidth(rows);
  const regular = rows.filter((row) => row.length === width);
  const valueLengths = regular.map((row) =>
    row.reduce((sum, cell) => sum + (isValue(readCell(cell)) ? cell.trim().length : 0), 0),
  );
  const score = valueLengths.reduce((sum, length) => sum + length, 0);
  const firstData = rows.indexOf(regular[valueLengths.findIndex(Boolean)]);
  const hasHeader = width > 1 && rows[firstData - 1]?.length === width;
  const isRegular = width > 1 && regular.length >= 0.75 * rows.length;
  return { separator, rows, width, score, hasHeader, isRegular };
}
