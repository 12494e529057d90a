import { greatest } from "d3-array";
import { isValue } from "./cell.js";
import { Cells } from "./cells.js";
import { LIMITS, ReadError, checkBytes, checkSize, quoted } from "./dataset.js";
import { setting } from "./report.js";

/** @import { OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */
/** @typedef {Record<string, any>} Fields */

const DEEPEST_FIELD = 4;
const LINES_PER_PROGRESS = 2 ** 14;
const ROW_KEYS = setting("rowKeys", "Outer keys name", { inner: "Columns", outer: "Rows" });
const FIRST_ROW = setting("firstRow", "First row", { names: "Names", data: "Data" });
/** Python writes NaN and Infinity bare, and a double cannot hold an integer of 16 digits or more. */
const UNREADABLE = /NaN|Infinity|(?:^|[:,[])\s*-?\d{16,}\s*(?:[,\]}]|$)/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

/**
 * Reads one JSON document, or JSON Lines.
 * @param {string} text Lines end in "\n". @param {Report} report @param {OnProgress} onProgress
 * @returns {import("./table.js").Table}
 */
export function readJson(text, report, onProgress) {
  const records = new RecordSink();
  const firstLine = /^\s*(.*)\n\s*\S/.exec(text)?.[1];
  if (hasJsonLines(text) || (firstLine && !(parse(firstLine) instanceof Error))) {
    addLines(records, text, report, onProgress);
  } else {
    checkBytes(text.length, LIMITS.jsonBytes, "JSON Lines may be twice as large as one document.");
    // jq prints records one after another, each over several lines.
    const joined = text.replace(/^\}(?=\n+\{$)/gm, "},");
    const document = parse(joined === text ? text : `[${joined}]`);
    if (document instanceof Error) throw new ReadError(`It is not valid JSON: ${document.message}`);
    addDocument(records, document, report);
  }
  return { fields: [...records.fields.values()], rowCount: records.rowCount };
}

/** Whether records follow each other, even below some other lines of a log. @param {string} text */
export function hasJsonLines(text) {
  return /^\{".*\}\n+\{"/m.test(text.slice(0, 2 ** 14));
}

/** @param {RecordSink} records @param {string} text @param {Report} report @param {OnProgress} onProgress */
function addLines(records, text, report, onProgress) {
  const lines = text.split("\n");
  lines.forEach((line, i) => {
    if (i % LINES_PER_PROGRESS === 0) onProgress(i / lines.length);
    if (!line.trim()) return;
    const record = parse(line);
    if (record instanceof Error) report.skip({ line: i + 1, cells: [line] }, "not valid JSON");
    else records.add(record);
  });
}

/** Bare numbers that `JSON.parse` would refuse or round become strings. @param {string} text @returns {unknown} */
function parse(text) {
  try {
    return JSON.parse(UNREADABLE.test(text) ? text.replace(TOKEN, quote) : text);
  } catch (error) {
    return error;
  }
}

/** @param {string} token */
function quote(token) {
  const isUnsafe = /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
  return isUnsafe || /^-?[NI]/.test(token) ? `"${token}"` : token;
}

/** @param {unknown} value @returns {value is Fields} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Finds the table in a document: rows, columns, or either under a key.
 * @param {RecordSink} records @param {unknown} document @param {Report} report
 */
function addDocument(records, document, report) {
  if (Array.isArray(document)) {
    const [first, second] = document;
    const areStrings = Array.isArray(first) && first.every((cell) => typeof cell === "string");
    // Only words over values are surely names.
    const isSure = areStrings && !first.some(isValue) && second?.some?.(isValue);
    const question = isSure ? "" : "Does the first row hold the columns’ names, or data?";
    const names = areStrings && report.offer(FIRST_ROW, "names", question) === "names" ? first : [];
    return document.slice(Number(names === first)).forEach((row) => records.add(row, names));
  }
  if (!isRecord(document)) throw new ReadError("It holds a single value, not a table.");
  const { columns, index, data, schema } = document;
  if (Array.isArray(data) && schema) return addDocument(records, data, report);
  if (Array.isArray(data) && Array.isArray(columns) && !columns.some(isRecord)) {
    if (Array.isArray(index)) records.addIndex(index);
    return data.forEach((row) => records.add(row, columns));
  }
  const nested = findRows(document, DEEPEST_FIELD);
  if (nested) report.notes.push(`Read the rows under ${quoted(nested.key)}.`);
  if (nested) return addDocument(records, nested.rows, report);
  const lists = Object.entries(document).filter(([, value]) => Array.isArray(value));
  const cells = Object.values(document);
  // A Series of pandas.
  const isSeries = cells.length > 1 && cells.every((it) => it === null || typeof it === "number");
  if (lists.length > 0) for (const [name, list] of lists) records.addColumn(name, list);
  else if (isSeries) addKeyed(records, { value: document }, report);
  else if (cells.length > 0 && cells.every(isRecord)) addKeyed(records, document, report);
  else records.add(document);
}

/** Records within a record, as pandas writes columns, or rows. @param {RecordSink} records @param {Record<string, Fields>} document @param {Report} report */
function addKeyed(records, document, report) {
  const outer = Object.keys(document);
  const inner = [...new Set(Object.values(document).flatMap(Object.keys))];
  checkSize(Math.max(outer.length, inner.length), Math.min(outer.length, inner.length));
  // A row's key is often a number or a date.
  const lean = Number(inner.every(isValue)) - Number(outer.every(isValue));
  const guess = (lean || inner.length - outer.length) >= 0 ? "inner" : "outer";
  const question = lean ? "" : `Is ${quoted(outer[0])}, an outer key, a row or a column?`;
  const areInner = report.offer(ROW_KEYS, guess, question) === "inner";
  records.addIndex(areInner ? inner : outer);
  for (const [name, group] of Object.entries(document)) {
    const cellOf = (/** @type {string} */ key) => (Object.hasOwn(group, key) ? group[key] : null);
    if (areInner) records.addColumn(name, inner.map(cellOf));
    else records.add(group);
  }
}

/** The longest list of rows in a record. @param {Record<string, unknown>} record @param {number} depth @returns {{ key: string, rows: unknown[] } | undefined} */
function findRows(record, depth) {
  const found = Object.entries(record).map(([key, value]) => {
    if (isRecord(value) && depth > 1) return findRows(value, depth - 1);
    return Array.isArray(value) && value[0] instanceof Object ? { key, rows: value } : undefined;
  });
  return greatest(found, (list) => list?.rows.length);
}

class RecordSink {
  /** @type {Map<string, import("./column.js").Field & { cells: Cells }>} */
  fields = new Map();
  rowCount = 0;

  /** @param {unknown} row @param {unknown[]} [names] For a row that is a list. */
  add(row, names = []) {
    if (isRecord(row)) this.#addFields(row, "", DEEPEST_FIELD);
    else if (Array.isArray(row)) {
      row.forEach((cell, i) => this.#column(`\0${i}`, names[i] ?? "").set(this.rowCount, cell));
    } else this.#column("value").set(this.rowCount, row);
    checkSize(++this.rowCount, this.fields.size);
  }

  /** Labels for the rows to come, unless they only count them. @param {unknown[]} labels */
  addIndex(labels) {
    if (labels.every((label, row) => String(label) === String(row))) return;
    // Keys are strings whatever they stand for.
    this.fields.set("\0index", { name: "index", cells: new Cells() });
    for (const label of labels) this.#column("\0index").push(label);
  }

  /** @param {string} name @param {unknown[]} cells */
  addColumn(name, cells) {
    this.rowCount = Math.max(this.rowCount, cells.length);
    const column = this.#column(name);
    cells.forEach((cell, row) => column.set(row, cell));
  }

  /** @param {Record<string, unknown>} record @param {string} prefix @param {number} depth */
  #addFields(record, prefix, depth) {
    for (const key of Object.keys(record)) {
      const value = record[key];
      // A key with a dot in it must not share a column with a nested field.
      const path = prefix ? `${prefix}\0${key}` : key;
      if (isRecord(value) && depth > 1) this.#addFields(value, path, depth - 1);
      else this.#column(path).set(this.rowCount, value);
    }
  }

  /** @param {string} key @param {unknown} [name] */
  #column(key, name) {
    const known = this.fields.get(key);
    if (known) return known.cells;
    checkSize(this.rowCount, this.fields.size + 1);
    const cells = new Cells();
    this.fields.set(key, { name: `${name ?? key.replaceAll("\0", ".")}`, cells, typed: "numbers" });
    return cells;
  }
}
