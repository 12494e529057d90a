import { isValue, readCell } from "./cell.js";
import { counted, quoted } from "./dataset.js";
import { isCurrency } from "./numbers.js";
import { isBlank, usualWidth } from "./separator.js";

/** @import { Choices, Question } from "./dataset.js" */
/** @typedef {{ index: number, cells: string[], filled: number, values: number, words: number }} Line */

const LONGEST_PREAMBLE = 60;

/**
 * Finds the column names and the first data row among a file's first rows.
 * @param {string[][]} rows
 * @param {Choices} choices
 * @returns {{ names: string[], start: number, notes: string[], question?: Question }}
 */
export function findHeader(rows, choices) {
  const content = rows.filter((row) => !isBlank(row));
  const body = content.slice(Math.min(LONGEST_PREAMBLE, Math.floor(content.length / 2)));
  const width = usualWidth(body);
  const types = Array.from({ length: width }, (_, i) => columnType(body, i));
  const lines = rows
    .map((cells, index) => describe(cells, index, types))
    .filter((line) => line.filled > 0)
    .slice(0, LONGEST_PREAMBLE);
  if (lines.length === 0) return { names: [], start: 0, notes: [] };

  const found = types.some(Boolean) ? bestHeader(lines, width) : lines[0];
  const first =
    found ?? lines.find((line) => line.values && line.cells.length >= width) ?? lines[0];
  const question = found ? undefined : askAboutFirstRow(first, choices);
  const isHeader = question?.chosen !== "data";
  const notes = [];
  const above = lines.indexOf(first);
  if (above > 0) {
    notes.push(`Skipped ${counted(above, "line")} above the table: ${quoted(asText(lines[0]))}.`);
  }
  let start = first.index + Number(isHeader);
  const below = lines[above + 1];
  if (isHeader && below && isUnitsRow(below)) {
    notes.push(`Skipped a line under the header: ${quoted(asText(below))}.`);
    start = below.index + 1;
  }
  const names = isHeader ? [...first.cells] : Array(width).fill("");
  // R leaves the column of row names out of the header.
  if (names.length === width - 1 && body.every((row) => row[width - 1]?.trim())) names.unshift("");
  return { names, start, notes, question };
}

/** A cell's kind; a unit is part of it, so that "1st" is no value among plain numbers. @param {string} text */
function cellType(text) {
  const { kind, unit, first } = readCell(text);
  // "inf" is as likely a name as a value.
  if (Math.abs(first) === Infinity) return "missing";
  return unit && !isCurrency(unit) ? `${kind} ${unit}` : kind;
}

/** The type of value that fills at least half of a column, if any. @param {string[][]} body @param {number} column */
function columnType(body, column) {
  const types = body.map((row) => cellType(row[column] ?? "")).filter((type) => type !== "missing");
  return [...new Set(types)].find(
    (type) => type !== "text" && 2 * types.filter((other) => other === type).length >= types.length,
  );
}

/** Counts the values, and the words where values belong. @param {string[]} cells @param {number} index @param {(string | undefined)[]} types @returns {Line} */
function describe(cells, index, types) {
  const line = { index, cells, filled: 0, values: 0, words: 0 };
  cells.forEach((cell, i) => {
    if (cell.trim()) line.filled++;
    const type = types[i] ? cellType(cell) : "missing";
    if (type === types[i] || type === "number") line.values++;
    else if (type !== "missing") line.words++;
  });
  return line;
}

/** The fullest line of words that has no equally full data above it. @param {Line[]} lines @param {number} width */
function bestHeader(lines, width) {
  /** @param {Line} line */
  const variety = (line) => new Set(line.cells.map((cell) => cell.trim()).filter(Boolean)).size;
  /** @type {Line | undefined} */
  let best;
  let fullestData = 0;
  for (const [i, line] of lines.entries()) {
    const isRemark = /^#|:\s*$/.test(line.cells[0]);
    if (line.values > 0) {
      if (!isRemark) fullestData = Math.max(fullestData, line.filled);
      if (!isRemark && best && best.filled >= width && line.cells.length >= width) break;
    } else if (line.words > 0 && line.filled > fullestData) {
      const isTitle = width > 2 ? line.filled === 1 : line.cells.length < width && !line.index;
      // In a single column, only the wording tells a title and a name from a name and a bad cell.
      const isUnderTitle =
        width === 1 && /^\p{Lu}|\s/u.test(best?.cells[0] ?? "") && /^\p{L}/u.test(line.cells[0]);
      const startsAgain = isUnderTitle || (i > 0 && lines[i - 1].index < line.index - 1);
      const gain = best ? variety(line) - variety(best) : 1;
      const isUnits = best && best.filled >= line.filled && !startsAgain && hasOnlyUnits(line);
      if (isTitle || isUnits) continue;
      if (gain > 0 || (gain === 0 && (startsAgain || /^#/.test(best?.cells[0] ?? "")))) best = line;
    }
  }
  return best;
}

/** @param {Line} line */
function hasOnlyUnits({ cells }) {
  return cells.every((cell) => /^(?:[[(].*[\])]|:?-+:?|[%$€£¥₹]|°.)?$/.test(cell.trim()));
}

/** @param {Line} line */
function isUnitsRow(line) {
  // A word under a column of text makes it a row of data, however bad its other cells.
  const labels = line.cells.filter(
    (cell) => readCell(cell).kind === "text" && !/^units?$/i.test(cell),
  );
  const isWordy =
    line.words > 1 && labels.length <= line.words && !labels.some((cell) => /^#|\d\d/.test(cell));
  return line.values === 0 && line.words > 0 && (isWordy || hasOnlyUnits(line));
}

/** A first row that holds numbers is usually data, but may name its columns by year. @param {Line} line @param {Choices} choices @returns {Question} */
function askAboutFirstRow(line, choices) {
  const numbers = line.cells.map(readCell).filter(isValue);
  const areYears = numbers.every(
    ({ first }, i) =>
      Number.isInteger(first) &&
      first >= 1800 &&
      first <= 2100 &&
      (i === 0 || (first > numbers[i - 1].first && first <= numbers[i - 1].first + 10)),
  );
  const looksLikeNames = line.words > line.values || (areYears && line.words + line.values > 1);
  return {
    id: "header",
    text: `The first row, ${quoted(asText(line))}, could be data or a header.`,
    options: [
      { value: "data", label: "It is data" },
      { value: "names", label: "It names the columns" },
    ],
    chosen: choices.header ?? (looksLikeNames ? "names" : "data"),
  };
}

/** @param {Line} line */
function asText({ cells }) {
  return cells.filter((cell) => cell.trim()).join(", ");
}
