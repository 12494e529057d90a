import { cellText, readCell, rowText } from "./cell.js";
import { ReadError, checkSize, commonest, quoted } from "./dataset.js";
import { setting } from "./report.js";
import { isUnit } from "./units.js";

/** @import { Report } from "./report.js" */
/** @import { Row } from "./split.js" */
/**
 * @typedef {Row<string> & { filled: number, values: number, words: number }} Line `values` and
 *   `words` count only its cells over columns of numbers, dates or times.
 */

const LONGEST_PREAMBLE = 60;
/** A first row that holds numbers is usually data, but may name its columns by year. */
const YEARS = /^(?:\D+, )?(?:(?:19|20)\d\d, )+(?:19|20)\d\d(?:, \D+)?$/;
const RULE = /^(?=.*---)(?:\|:?-+:?)+\|$/;
/** What may stand beside known units in their row. */
const ASIDE = /^(?:[[(].*|-*|units?|\w{1,3}\/\w{1,3})$/i;
const UNNAMED = setting("unnamed", "Column with no name", { last: "The last", first: "The first" });

/** The commonest number of cells in a row; the larger on a tie. @param {unknown[][]} rows */
export function usualWidth(rows) {
  return commonest(rows.map(({ length }) => length).sort((a, b) => b - a)) ?? 0;
}

/**
 * Finds the column names, and the index of the first data row, among a file's first rows.
 * @param {Row[]} rows None is blank. @param {Report} report
 * @returns {{ names: string[], start: number, header?: string[] }} `header` is given if no data
 *   could equal it.
 */
export function findHeader(rows, report) {
  if (rows.length === 0) throw new ReadError("It is empty.");
  const texts = rows.map(({ cells }) => cells.map(cellText));
  const body = texts.slice(Math.min(LONGEST_PREAMBLE, Math.floor(rows.length / 2)));
  const width = usualWidth(body);
  checkSize(0, width);
  const types = Array.from({ length: width }, (_, i) => columnType(body.map((cells) => cells[i])));
  const lines = rows.slice(0, LONGEST_PREAMBLE).map((row) => describe(row, types));
  const { first, isHeader } = chooseFirstLine(lines, types, report);
  let start = lines.indexOf(first);
  for (const row of lines.slice(0, start)) report.skip(row, "above the table");
  if (!isHeader) return { names: Array(width).fill(""), start };
  const next = lines[++start];
  if (next && isUnitsRow(next, types)) report.skip(lines[start++], "units under the header");
  const names = nameColumns(first.cells, texts.slice(start), width, report);
  const isUnlikeData = first.words > 0 && first.values === 0 && width > 1;
  return { names, start, header: isUnlikeData ? first.cells : undefined };
}

/** The header or, with none, the first row of data. @param {Line[]} lines @param {(string | undefined)[]} types @param {Report} report */
function chooseFirstLine(lines, types, report) {
  const width = types.length;
  const isFull = (/** @type {Line} */ line) => 2 * line.filled > width;
  const found = types.some(Boolean) ? bestHeader(lines, width) : lines.find(isFull);
  const guess = found ?? lines.find((line) => line.values && isFull(line)) ?? lines[0];
  const isNamed = found || guess.words > guess.values || YEARS.test(rowText(guess.cells));
  const at = lines.indexOf(guess);
  const dataAbove = lines.slice(0, at).find((line) => line.values && line.filled >= width);
  // A row of words where values belong is data, but could be the header under a title.
  const rival = lines.slice(at + 1, at + 2).filter((line) => line.words && !line.values);
  // Over columns of text, nothing tells names from a first row of data.
  const isSure = found?.words && !dataAbove && rival.every((line) => isUnitsRow(line, types));
  const question = isSure ? "" : "Which row holds the columns’ names?";
  const labels = lines.map(({ line, cells }) => [line, `${line}: ${quoted(rowText(cells))}`]);
  const header = setting("header", "Header row", { ...Object.fromEntries(labels), none: "None" });
  const answers = [...[guess, ...rival].map(({ line }) => String(line)), "none"];
  const chosen = report.offer(header, isNamed ? answers[0] : "none", question, answers);
  const first = lines.find(({ line }) => String(line) === chosen);
  return { first: first ?? dataAbove ?? guess, isHeader: Boolean(first) };
}

/** The line that names the most columns of values; the first of equals, unless a gap follows it. @param {Line[]} lines @param {number} width */
function bestHeader(lines, width) {
  let [best, bestScore, fullestData] = [-1, 0, 0];
  for (const [i, { line, cells, filled, values, words }] of lines.entries()) {
    const isRemark = /^# |:$/.test(cells[0]);
    if (values > 0 && !isRemark) {
      if (best >= 0 && lines[best].filled >= width - 1 && cells.length >= width) break;
      fullestData = Math.max(fullestData, filled);
    }
    const isAfterGap = i > 0 && lines[i - 1].line < line - 1;
    if (values > 0 || words === 0 || (filled <= fullestData && !isAfterGap)) continue;
    const isTitle = isRemark || (filled === 1 && cells[0] && width > 1) || cells.length < width - 1;
    const score = isTitle ? 0.5 : words;
    if (score > bestScore || (score === bestScore && isAfterGap)) [best, bestScore] = [i, score];
  }
  // A title over rows of data names no columns.
  return bestScore >= 1 || lines[best]?.cells.length >= width ? lines[best] : undefined;
}

/** The header's names, and blanks for the cells that rows have beyond them. @param {string[]} names @param {string[][]} rows @param {number} width @param {Report} report */
function nameColumns(names, rows, width, report) {
  if (!rows.some((cells) => cells.slice(names.length, width).some(Boolean))) return names;
  const blanks = Array(width - names.length).fill("");
  // R and pandas number the rows, and leave that column out of the header.
  const areNumbered = [0, 1].some((from) => rows.every(([cell], i) => cell === String(from + i)));
  const guess = areNumbered && !/id$/i.test(names[0]) ? "first" : "last";
  const question = "The rows have more cells than the header. Which column has no name?";
  const isFirst = report.offer(UNNAMED, guess, question) === "first";
  return isFirst ? [...blanks, ...names] : [...names, ...blanks];
}

/** A cell's kind; a number with a unit is another, so that "1st" is no value among plain numbers. @param {string | undefined} text */
function cellType(text) {
  const { kind, unit, first } = readCell(text);
  // "inf" is as likely a name as a value.
  if (Math.abs(first) === Infinity) return "missing";
  return unit && /\p{L}/u.test(unit) ? "quantity" : kind;
}

/** The type of value that fills at least half of a column, if any. @param {string[]} cells */
function columnType(cells) {
  const types = cells.map(cellType).filter((type) => type !== "missing");
  const type = commonest(types.filter((each) => each !== "text"));
  return 2 * types.filter((each) => each === type).length >= types.length ? type : undefined;
}

/** @param {Row} row @param {(string | undefined)[]} types @returns {Line} */
function describe({ line, cells: written }, types) {
  const cells = written.map(cellText);
  const found = cells.map((cell, i) => (types[i] ? cellType(cell) : "missing"));
  const values = found.filter((type, i) => type === types[i] || type === "number").length;
  const words = found.filter((type) => type !== "missing").length - values;
  return { line, cells, filled: cells.filter(Boolean).length, values, words };
}

/** A row of known units, or Markdown's rule. Any other words are data. @param {Line} line @param {(string | undefined)[]} types */
function isUnitsRow({ cells, values }, types) {
  if (RULE.test(cells.join("|"))) return true;
  const known = cells.map((cell, i) => types[i] && isUnit(cell.replace(/^[[(]|[\])]$/g, "")));
  return !values && known.some(Boolean) && cells.every((cell, i) => known[i] || ASIDE.test(cell));
}
