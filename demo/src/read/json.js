import { Collector } from "./collector.js";
import { LIMITS, ReadError, checkBytes, checkSize, quoted } from "./dataset.js";
import { toDataset } from "./table.js";

/** @import { Choices } from "./dataset.js" */

const DEEPEST_FIELD = 4;

/**
 * Reads one JSON document, or JSON Lines.
 * @param {AsyncIterable<string>} chunks Whole lines.
 * @param {number} bytes The file's size.
 * @param {Choices} choices
 */
export async function readJson(chunks, bytes, choices) {
  const records = new RecordSink();
  /** @type {boolean | undefined} */
  let isLines;
  let document = "";
  let lineNumber = 0;
  for await (const chunk of chunks) {
    isLines ??= startsWithWholeLine(chunk);
    if (!isLines) {
      checkBytes(bytes, LIMITS.jsonBytes, "JSON Lines may be twice as large as one JSON document.");
      document += chunk;
      continue;
    }
    for (const line of chunk.replace(/\n$/, "").split("\n")) {
      lineNumber++;
      if (line.trim()) records.add(parse(line, `line ${lineNumber} is not valid JSON`));
    }
  }
  const notes = isLines ? [] : addDocument(records, parse(document, "it is not valid JSON"));
  return toDataset([...records.columns.values()], records.rowCount, { choices, notes });
}

/** @param {string} text */
function startsWithWholeLine(text) {
  const trimmed = text.trim();
  const end = trimmed.indexOf("\n");
  try {
    return end > 0 && parse(trimmed.slice(0, end), "") !== undefined;
  } catch {
    return false;
  }
}

/** @param {string} text @param {string} complaint @returns {unknown} */
function parse(text, complaint) {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      // Python writes NaN and Infinity bare; as strings they read like any other cell.
      const quote = (/** @type {string} */ token) => (token[0] === '"' ? token : `"${token}"`);
      return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g, quote));
    } catch {
      const cause = /** @type {Error} */ (error).message.replace(/\s+/g, " ");
      throw new ReadError(`It is damaged: ${complaint} (${cause}).`);
    }
  }
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
function isScalar(value) {
  return typeof value !== "object" || value === null;
}

/**
 * Finds the table in a document: rows, columns, or either under a key.
 * @param {RecordSink} records @param {unknown} document @returns {string[]} Notes.
 */
function addDocument(records, document) {
  if (Array.isArray(document)) {
    const [first] = document;
    const hasHeader = Array.isArray(first) && first.every((cell) => typeof cell === "string");
    for (const row of hasHeader ? document.slice(1) : document) {
      records.add(row, hasHeader ? first : undefined);
    }
    return [];
  }
  if (!isRecord(document)) throw new ReadError("It holds a single value, not a table.");
  const { columns, data } = document;
  if (Array.isArray(columns) && columns.every(isScalar) && Array.isArray(data)) {
    for (const row of data) records.add(row, columns.map(String));
    return [];
  }
  const nested = findRows(document, DEEPEST_FIELD);
  if (nested)
    return [`Read the rows under ${quoted(nested[0])}.`, ...addDocument(records, nested[1])];
  const entries = Object.entries(document);
  // pandas writes each column as a record keyed by row number.
  const lists = entries.flatMap(([name, value]) => {
    const isNumbered = isRecord(value) && Object.keys(value).every((key) => /^\d+$/.test(key));
    return Array.isArray(value) || isNumbered ? [{ name, cells: Object.values(value) }] : [];
  });
  for (const { name, cells } of lists) records.addColumn(name, cells);
  if (lists.length > 0) return [];
  const isKeyed = entries.length > 1 && entries.every(([, value]) => isRecord(value));
  return addDocument(records, isKeyed ? Object.values(document) : [document]);
}

/** The longest list of rows in a record. @param {Record<string, unknown>} record @param {number} depth @returns {[string, unknown[]] | undefined} */
function findRows(record, depth) {
  /** @type {[string, unknown[]] | undefined} */
  let longest;
  for (const [key, value] of Object.entries(record)) {
    /** @type {typeof longest} */
    let found;
    if (Array.isArray(value) && !isScalar(value[0])) found = [key, value];
    else if (isRecord(value) && depth > 1) found = findRows(value, depth - 1);
    if (found && found[1].length > (longest?.[1].length ?? 0)) longest = found;
  }
  return longest;
}

class RecordSink {
  /** @type {Map<string, Collector>} */
  columns = new Map();
  rowCount = 0;

  /** @param {unknown} row @param {string[]} [names] For a row that is a list. */
  add(row, names) {
    if (isRecord(row)) this.#addFields(row, "", DEEPEST_FIELD);
    else if (Array.isArray(row)) {
      row.forEach((cell, i) => this.#column(`\0${i}`, names?.[i] ?? "").add(this.rowCount, cell));
    } else this.#column("value").add(this.rowCount, row);
    checkSize(++this.rowCount, this.columns.size);
  }

  /** @param {string} name @param {unknown[]} cells */
  addColumn(name, cells) {
    this.rowCount = Math.max(this.rowCount, cells.length);
    const column = this.#column(name);
    cells.forEach((cell, row) => column.add(row, cell));
  }

  /** @param {Record<string, unknown>} record @param {string} prefix @param {number} depth */
  #addFields(record, prefix, depth) {
    for (const key of Object.keys(record)) {
      const value = record[key];
      // A key with a dot in it must not share a column with a nested field.
      const path = prefix ? `${prefix}\0${key}` : key;
      if (isRecord(value) && depth > 1) this.#addFields(value, path, depth - 1);
      else this.#column(path).add(this.rowCount, value);
    }
  }

  /** @param {string} key @param {string} [name] */
  #column(key, name) {
    let column = this.columns.get(key);
    if (!column) {
      checkSize(this.rowCount, this.columns.size + 1);
      column = new Collector(name ?? key.replaceAll("\0", "."));
      this.columns.set(key, column);
    }
    return column;
  }
}
