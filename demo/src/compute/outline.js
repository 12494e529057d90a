import { range } from "d3-array";
import { cellText, readCell } from "../read/cell.js";
import { CONVENTIONS } from "../read/conventions.js";
import { LIMITS, ReadError, quoted, shortened } from "../read/dataset.js";
import { TYPES } from "../read/types.js";
import { questionOf } from "./questions.js";

/** @import { Doubt, Read } from "../read/column.js" */
/** @import { Column, Dataset, Kind, TextColumn, Values } from "../read/dataset.js" */
/**
 * @typedef {number | string | { unread: string }} PreviewCell
 * @typedef {object} ColumnReading
 * @property {string} name
 * @property {string} type A key of `TYPES`, or a pattern.
 * @property {string[]} types Those that it can be given; none for lists, records and bytes.
 * @property {Doubt} [question]
 * @property {string[]} twoWays The two decimal marks or date orders, if its cells allow both.
 * @property {{ kind: Kind, single: boolean }} [style] Of its values.
 * @property {string} [unit]
 * @property {number} unreadCount
 * @property {{ row: number, text: string }[]} unread The first of them.
 * @property {PreviewCell[]} preview
 * @typedef {ReturnType<typeof outlineOf>["reading"]} Reading
 */

const PREVIEW_ROWS = { first: 5, last: 3 };
const MOST_UNREAD_LISTED = 10;

/** The columns to explore, and what the page is told of how they were read. @param {Dataset} dataset */
export function outlineOf({ rowCount, reads, report }) {
  const { settings, questions, skippedCount, choices } = report;
  const { first, last } = PREVIEW_ROWS;
  const previewRows = range(Math.min(rowCount, first + last)).map((i, _, { length }) =>
    i < first ? i : rowCount - length + i,
  );
  const columns = reads.map((read) => ({
    ...describe(read, previewRows),
    question: questionOf(read, `type:${read.column.name}` in choices),
  }));
  const skipped = report.skipped.toSorted((a, b) => a.line - b.line);
  const durations = reads.filter(({ survey }) => survey.field.stated?.unit);
  const notes = [
    ...report.notes,
    ...durations.map(
      ({ column }) => `Durations in ${quoted(column.name)} are shown in milliseconds.`,
    ),
  ];
  const reading = { settings, questions, skipped, skippedCount, columns, previewRows };
  return { rowCount, ...sortOut(reads), notes, reading };
}

/** @param {Read[]} reads */
function sortOut(reads) {
  /** @type {(Column | TextColumn)[]} */
  const columns = [];
  const leftOut = [];
  let charts = 0;
  for (const { column, survey } of reads) {
    const { name } = column;
    const isEmpty = "codes" in column ? !column.labels.length : column.values.every(Number.isNaN);
    if (isEmpty) leftOut.push({ name, reason: survey.field.cells ? "empty" : "nested or binary" });
    else if ("codes" in column) columns.push(column);
    else if (charts++ < LIMITS.charts) columns.push({ ...column, values: narrowed(column.values) });
    else leftOut.push({ name, reason: `past the first ${LIMITS.charts} charts` });
  }
  if (columns.length > 0) return { columns, leftOut };
  const listed = leftOut.slice(0, 5).map(({ name, reason }) => ` ${quoted(name)} is ${reason}.`);
  throw new ReadError(`It has no column of numbers, dates or text.${listed.join("")}`);
}

/** Whole numbers in the narrowest array that holds them: less to scan. @param {Values} values */
function narrowed(values) {
  let bits = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if ((value | 0) !== value) return values;
    bits |= value ^ (value >> 31);
  }
  return bits < 2 ** 15 ? new Int16Array(values) : new Int32Array(values);
}

/** @param {Read} read @param {number[]} previewRows @returns {ColumnReading} */
function describe({ column, type, unreadRows, survey }, previewRows) {
  const valued = "values" in column ? column : undefined;
  const written = (/** @type {number} */ row) => shortened(cellText(survey.cells.at(row)));
  return {
    name: column.name,
    type,
    types: typesOf(survey.field),
    twoWays: twoWaysOf(survey),
    style: valued && { kind: valued.kind, single: valued.values instanceof Float32Array },
    unit: valued?.unit,
    unreadCount: unreadRows.length,
    unread: unreadRows.slice(0, MOST_UNREAD_LISTED).map((row) => ({ row, text: written(row) })),
    preview: previewRows.map((row) => {
      if (unreadRows.includes(row)) return { unread: written(row) };
      if ("values" in column) return column.values[row];
      return shortened(column.labels[column.codes[row]] ?? "");
    }),
  };
}

/** Where the file states a type, only some others make sense. @param {Read["survey"]["field"]} field */
function typesOf({ cells, stated }) {
  const all = cells ? Object.keys(TYPES) : [];
  if (!stated) return all;
  const isBare = stated.kind === "number" && !stated.unit;
  return isBare ? ["number", "text", ...all.filter((type) => TYPES[type].likely)] : [stated.kind];
}

/** @param {Read["survey"]} survey */
function twoWaysOf({ field, kind, sample }) {
  if (field.typed || field.stated || (kind !== "number" && kind !== "date")) return [];
  const differ = sample.map(readCell).some(({ first, second }) => Math.abs(first - second) > 0);
  return differ ? CONVENTIONS[kind] : [];
}
