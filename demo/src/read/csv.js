import { sum } from "d3-array";
import { isValue } from "./cell.js";
import { ReadError, quoted } from "./dataset.js";
import { firstRows, readGrid } from "./grid.js";
import { usualWidth } from "./header.js";
import { setting } from "./report.js";
import { splitRows } from "./split.js";

/** @import { OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */

/** Stands for "one column": the unit separator, which text does not contain. */
const NONE = "\x1f";
const SAMPLE_CHARACTERS = 2 ** 16;
const NAMES = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces" };
const SEPARATOR = setting("separator", "Separator", { ...NAMES, [NONE]: "None: one column" });
const QUOTES = setting("quotes", "Quotes around rows", { text: "Plain text", cell: "One cell" });

/**
 * Reads separated text, as people and spreadsheets save it.
 * @param {string} text Lines end in "\n". @param {Report} report @param {OnProgress} onProgress
 */
export function readCsv(text, report, onProgress) {
  // Excel's way to state the separator.
  const stated = /^"?sep=([\t;|, ])"?(?=\n)/i.exec(text);
  const guess = stated ? { separator: stated[1] } : guessSeparator(text);
  const separator = report.offer(SEPARATOR, guess.separator, guess.question, [",", NONE]);
  let strayLine = 0;
  const rows = splitRows(text.slice(stated?.[0].length), separator, {
    trustsQuotes: report.choices[QUOTES.id] === "cell",
    onStrayQuote: (line) => (strayLine ||= line),
    onProgress,
  });
  const table = readGrid(rows, report);
  const question = `A quote in line ${strayLine} does not close in its cell. What does it start?`;
  if (strayLine) report.offer(QUOTES, "text", question);
  return table;
}

/**
 * Papa Parse's own guess counts cells, and so splits "1,5;2,5" at the commas. This one prefers the
 * separator that gives a header, and then the one that turns the most text into values.
 * @param {string} text @returns {{ separator: string, question?: string }}
 */
function guessSeparator(text) {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const trials = ["\t", ";", "|", ",", NONE].map((separator) => trial(sample, separator));
  const comma = trials[3];
  const [best] = trials
    .filter(({ separator, width }) => width > 1 || separator === NONE)
    .sort((a, b) => Number(b.hasHeader) - Number(a.hasHeader) || b.score - a.score);
  if (best.score === 0) {
    const spaced = trial(sample, " ");
    if (spaced.isRegular && spaced.score > 0) return spaced;
    const isProse = spaced.rows[0]?.length > 3 && !spaced.isRegular && !best.isRegular;
    if (isProse) throw new ReadError("It is text with no columns, not a table of data.");
  }
  const example = best.separator === NONE && best.rows.find(([cell]) => /\d,\d/.test(cell));
  if (!example || comma.width !== 2) return best;
  const separator = comma.rows.every((row) => row.length === 2) ? "," : NONE;
  return { separator, question: `Does the comma in ${quoted(example[0])} separate two columns?` };
}

/** @param {string} sample @param {string} separator */
function trial(sample, separator) {
  const rows = firstRows(splitRows(sample, separator)).map(({ cells }) => cells);
  const width = usualWidth(rows);
  const regular = rows.filter((row) => row.length === width);
  const lengths = regular.map((row) => sum(row.filter(isValue), (cell) => cell.trim().length));
  const firstData = rows.indexOf(regular[lengths.findIndex(Boolean)]);
  const hasHeader = width > 1 && rows[firstData - 1]?.length === width;
  const isRegular = width > 1 && regular.length >= 0.75 * rows.length;
  return { separator, rows, width, score: sum(lengths), hasHeader, isRegular };
}
