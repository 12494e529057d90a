import { range } from "d3-array";
import { readColumn } from "./column.js";
import { ReadError } from "./dataset.js";
import { survey } from "./survey.js";
import { findTotals } from "./totals.js";

/** @import { Field } from "./column.js" */
/** @import { Dataset, OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */
/**
 * @typedef {object} Table What a reader finds in a file.
 * @property {Field[]} fields
 * @property {number} rowCount
 * @property {number[]} [lines] Of each row, in a text or a sheet.
 * @property {number[]} [totalLines] Those that the file marks as totals.
 */

/**
 * Settles each field's name, type and values.
 * @param {Table} table @param {Report} report @param {OnProgress} onProgress
 * @returns {Promise<Dataset>}
 */
export async function toDataset(table, report, onProgress) {
  const whole = await readColumns(table, report, onProgress);
  // People type totals under a table, but programs that state types do not store them there.
  if (whole.reads.length === 0 || table.fields.some(({ stated }) => stated)) return whole;
  const totals = findTotals(table, whole.reads, report);
  if (totals.size === 0) return whole;
  // A total's label and decimals must not sway its column, so the rest are read afresh.
  const kept = range(table.rowCount).filter((row) => !totals.has(row));
  /** @type {(field: Field) => Field} */
  const rest = (field) => ({ ...field, cells: { at: (row) => field.cells?.at(kept[row]) } });
  return readColumns({ fields: table.fields.map(rest), rowCount: kept.length }, report, onProgress);
}

/** @param {Table} table @param {Report} report @param {OnProgress} onProgress @returns {Promise<Dataset>} */
async function readColumns({ fields, rowCount }, report, onProgress) {
  if (rowCount === 0) throw new ReadError("It has no data rows.");
  const names = distinctNames(fields.map(({ name }) => name));
  const surveys = fields.map((field, i) => survey({ ...field, name: names[i] }, rowCount));
  const reads = [];
  for (const [i, each] of surveys.entries()) {
    // A separator at the end of each line makes a column that nobody meant.
    const isMeant = fields[i].name.trim() || each.sample.length > 0;
    if (isMeant) reads.push(await readColumn(each, surveys, report));
    onProgress((i + 1) / fields.length);
  }
  return { rowCount, reads, report };
}

/** Gives every column a name of its own. @param {string[]} names */
function distinctNames(names) {
  const tidy = names.map((name) => name.normalize().replace(/\s+/g, " ").trim());
  const [written, taken] = [new Set(tidy), new Set()];
  return tidy.map((given, i) => {
    const name = given || `column ${i + 1}`;
    let unique = name;
    for (let copy = 2; taken.has(unique) || (unique !== given && written.has(unique)); copy++) {
      unique = `${name} (${copy})`;
    }
    taken.add(unique);
    return unique;
  });
}
