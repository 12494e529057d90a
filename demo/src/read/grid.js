import { cellText, isBlank, isValue, readCell } from "./cell.js";
import { Cells } from "./cells.js";
import { checkSize, counted } from "./dataset.js";
import { findHeader } from "./header.js";
import { setting } from "./report.js";

/** @import { Report } from "./report.js" */
/** @import { Row } from "./split.js" */
/** @import { Table } from "./table.js" */

const SAMPLE_ROWS = 200;
/** A line that database shells draw, or the mark with which DOS ends a file. */
const RULE = /^(?:[-+]{3,}\+[-+]{3}|\cZ$)/;
const REMARK = /^(?:# |\(\d+ rows?\b|(?:source|note)s?:)/i;
const FOOTNOTES = setting("footnotes", "Footnotes", { skip: "Skip them", keep: "Keep as data" });

/** @param {unknown[]} cells */
function isGap(cells) {
  return isBlank(cells) || (cells.length === 1 && RULE.test(cellText(cells[0])));
}

/** Takes enough rows to tell the layout, and leaves the rest. @template T @param {Iterator<Row<T>>} rows */
export function firstRows(rows) {
  const head = [];
  for (let next; head.length < SAMPLE_ROWS && !(next = rows.next()).done;) {
    if (!isGap(next.value.cells)) head.push(next.value);
  }
  return head;
}

/**
 * Finds the table in the rows of a text or a sheet, leaving out what stands above and below it.
 * @param {IterableIterator<Row>} rows @param {Report} report @returns {Table}
 */
export function readGrid(rows, report) {
  const head = asColumnIfList(firstRows(rows));
  const { names, start, header } = findHeader(head, report);
  const columns = names.map(() => new Cells());
  const width = columns.length;
  /** @type {number[]} */
  const lines = [];
  /** @type {Row[]} Rows with only a first cell, which are footnotes if last. */
  const held = [];
  let short = 0;

  /** Why a row cannot be data. @param {unknown[]} cells */
  function faultOf(cells) {
    // A stray separator has shifted the cells, so none of them can be trusted.
    if (cells.length > width && !isBlank(cells.slice(width))) return "more cells than columns";
    if (cells.length < width && cellText(cells[0]).startsWith("# ")) return "a comment";
    return header?.every((name, i) => name === cellText(cells[i])) ? "the header again" : "";
  }

  /** @param {Row} row */
  function store({ line, cells, isPadded }) {
    const fault = faultOf(cells);
    if (fault) return report.skip({ line, cells }, fault);
    if (cells.length < width && names[cells.length]) short++;
    checkSize(lines.push(line), width);
    for (let i = 0; i < width; i++) columns[i].push(isPadded ? cellText(cells[i]) : cells[i]);
  }

  for (const part of [head.slice(start), rows]) {
    for (const row of part) {
      if (isGap(row.cells)) continue;
      const isLone = !row.cells[1] && width > 1 && isBlank(row.cells.slice(1));
      if (!isLone && held.length > 0) held.splice(0).forEach(store);
      if (isLone && lines.length > 0) held.push(row);
      else store(row);
    }
  }
  // A name with no values is data, unless it is set apart or worded as a remark.
  const firstNote = held.findIndex(({ line, cells }, i) => {
    const isApart = cells.length === 1 || line > (held[i - 1]?.line ?? lines.at(-1)) + 1;
    const text = cellText(cells[0]);
    return REMARK.test(text) || (isApart && /: |(?: \S+){2}/.test(text) && !isValue(text));
  });
  if (firstNote >= 0 && report.offer(FOOTNOTES, "skip") === "skip") {
    for (const row of held.splice(firstNote)) report.skip(row, "a footnote");
  }
  held.forEach(store);
  if (short) report.notes.push(`Found ${counted(short, "row")} cut short, with cells missing.`);
  const fields = names.map((name, i) => ({ name, cells: columns[i] }));
  return { fields, rowCount: lines.length, lines };
}

/** A lone line such as "3, 1, 4, 1, 5" is a list, not a table. @param {Row[]} rows */
function asColumnIfList(rows) {
  const cells = rows.length === 1 ? rows[0].cells : [];
  const isList = cells.length > 2 && cells.every((cell) => readCell(cell).kind === "number");
  return isList ? ["value", ...cells].map((cell, i) => ({ line: i + 1, cells: [cell] })) : rows;
}
