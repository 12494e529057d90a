import { isValue, readCell } from "./cell.js";
import { Collector } from "./collector.js";
import { ReadError, checkSize, counted, quoted } from "./dataset.js";
import { findHeader } from "./header.js";
import { detectSeparator, isBlank, splitRows, withoutPadding } from "./separator.js";
import { toDataset } from "./table.js";

/** @import { Choices, Question } from "./dataset.js" */

const HEADER_SAMPLE_ROWS = 260;
const LONGEST_FOOTER = 4;
const LONGEST_ROW = 2 ** 23;
const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt|totale|totaal):?$/i;

/**
 * Reads separated text, as people and spreadsheets save it.
 * @param {AsyncIterable<string>} chunks Whole lines.
 * @param {Choices} choices
 */
export async function readCsv(chunks, choices) {
  /** @type {ReturnType<typeof detectSeparator> | undefined} */
  let dialect;
  const table = new RowSink(choices);
  let unfinished = "";
  let rowsSeen = 0;

  /** @param {string} text @param {string} separator @param {boolean} isLast */
  function take(text, separator, isLast) {
    const { data, errors, meta } = splitRows(text, separator, isLast);
    unfinished = text.slice(meta.cursor);
    if (errors.length > 0 || unfinished.length > LONGEST_ROW) {
      const row = rowsSeen + (errors[0]?.row ?? data.length) + 1;
      throw new ReadError(`It is damaged: a quote in row ${row} is not closed properly.`);
    }
    rowsSeen += data.length;
    table.push(data);
  }

  for await (let chunk of chunks) {
    if (!dialect) {
      const stated = /^"?sep=([^\n"])"?\n/i.exec(chunk);
      if (stated) chunk = chunk.slice(stated[0].length - 1);
      const isKnown = stated && "\t;|, ".includes(stated[1]);
      dialect = isKnown ? { separator: stated[1] } : detectSeparator(chunk, choices);
    }
    // Papa Parse takes spaces after a closing quote only if a line end follows.
    const lines = chunk.endsWith("\n") ? chunk : `${chunk}\n`;
    take(unfinished + withoutPadding(lines, dialect.separator), dialect.separator, false);
  }
  if (dialect) take(unfinished, dialect.separator, true);
  return table.finish(dialect?.separator === ";", dialect?.question);
}

/** Turns rows of text into columns, leaving out what stands above and below the table. */
class RowSink {
  /** @type {string[][]} Held back until the header is known, and in case they are a footer. */
  #waiting = [];
  /** @type {ReturnType<typeof findHeader> | undefined} */
  #header;
  /** @type {Collector[]} */
  #columns = [];
  #rowCount = 0;
  #shortRows = 0;
  #longRows = 0;
  #choices;

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
  }

  /** @param {string[][]} rows */
  push(rows) {
    this.#waiting = this.#waiting.concat(rows);
    if (!this.#header && this.#waiting.length < HEADER_SAMPLE_ROWS) return;
    this.#start();
    const ready = this.#waiting.filter((row) => !isBlank(row));
    this.#waiting = ready.splice(-LONGEST_FOOTER);
    this.#addRows(ready);
  }

  #start() {
    if (this.#header) return this.#header;
    const firstFilled = this.#waiting.findIndex((row) => !isBlank(row));
    const rows = this.#waiting.slice(Math.max(0, firstFilled));
    checkSize(0, rows[0]?.length ?? 0);
    this.#header = findHeader(rows.slice(0, HEADER_SAMPLE_ROWS), this.#choices);
    this.#columns = this.#header.names.map((name) => new Collector(name));
    this.#waiting = rows.slice(this.#header.start);
    return this.#header;
  }

  /** @param {string[][]} rows */
  #addRows(rows) {
    const columns = this.#columns;
    checkSize(this.#rowCount + rows.length, columns.length);
    for (const row of rows) {
      if (row.length > columns.length && !isBlank(row.slice(columns.length))) {
        // A stray separator has shifted the cells, so none of them can be trusted.
        this.#longRows++;
        for (const column of columns) column.reject(row.join(", "));
      } else {
        if (row.length < columns.length && columns[row.length].name) this.#shortRows++;
        const length = Math.min(row.length, columns.length);
        for (let i = 0; i < length; i++) columns[i].add(this.#rowCount, row[i]);
      }
      this.#rowCount++;
    }
  }

  /** @param {string[]} row */
  #isFooter(row) {
    const filled = row.map((cell) => cell.trim()).filter(Boolean);
    if (TOTAL.test(filled[0])) return true;
    const isShort = row.length < this.#columns.length || this.#columns.length > 2;
    return isShort && filled.length === 1 && /^#|\p{L}:? \S/u.test(row[0]) && !hasValue(row);
  }

  /** @param {boolean} european @param {Question} [separatorQuestion] */
  finish(european, separatorQuestion) {
    if (!this.#header) this.#waiting = asColumnIfList(this.#waiting);
    const { notes, question } = this.#start();
    const rows = this.#waiting.filter((row) => !isBlank(row));
    while (rows.length > 1 && this.#isFooter(rows[rows.length - 1])) {
      const text = rows.pop()?.filter(Boolean).join(", ") ?? "";
      notes.push(`Skipped a line below the table: ${quoted(text)}.`);
    }
    this.#addRows(rows);
    if (this.#longRows) {
      notes.push(`Could not read ${counted(this.#longRows, "row")} with more cells than columns.`);
    }
    if (this.#shortRows) {
      notes.push(`Found ${counted(this.#shortRows, "row")} cut short; absent cells are missing.`);
    }
    const questions = [separatorQuestion, question].filter((asked) => asked !== undefined);
    const context = { choices: this.#choices, notes, questions, european };
    return toDataset(this.#columns, this.#rowCount, context);
  }
}

/** @param {string[]} row */
function hasValue(row) {
  return row.some((cell) => isValue(readCell(cell)));
}

/** A lone line such as "3, 1, 4, 1, 5" is a list, not a table. @param {string[][]} rows */
function asColumnIfList(rows) {
  const [row, ...others] = rows.filter((cells) => !isBlank(cells));
  const isList =
    row?.length > 2 && !others.length && row.every((c) => readCell(c).kind === "number");
  return isList ? [["value"], ...row.map((cell) => [cell])] : rows;
}
