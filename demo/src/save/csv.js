import { FIGURES } from "../compute/percentiles.js";
import { asInFile, disarmed, inQuotes, written } from "./cell.js";

/** @import { Bins } from "../compute/bins.js" */
/** @import { Value } from "../compute/category.js" */
/** @import { Profile } from "../compute/profile.js" */
/** @import { Cell, Sheet } from "../compute/sheet.js" */
/** @import { BandScene } from "../draw/band-plot.js" */
/** @import { HeatScene } from "../draw/heat-plot.js" */
/** @import { Field } from "./cell.js" */

const SERIES = ["count", "selected", "passing other filters"].map(countField);
const CELLS_AT_ONCE = 50_000;

/** @param {string} name @returns {Field} */
function countField(name) {
  return { name, kind: "number" };
}

/** @param {Field[]} fields @param {Cell[][]} rows */
function tableCsv(fields, rows) {
  return toCsv(fields, [rows.map((row) => fields.map((field, i) => written(row[i], field)))]);
}

/** @param {Field[]} fields @param {Iterable<unknown[][]> | AsyncIterable<unknown[][]>} batches Of rows, as they are to be written. */
async function toCsv(fields, batches) {
  const names = fields.map(({ name, unit }) => disarmed(unit ? `${name} (${unit})` : name));
  const header = `${names.map((name) => (/[",;\t\r\n]/.test(name) ? inQuotes(name) : name))}\r\n`;
  const isAscii = (/** @type {string} */ text) => !/[^\0-~]/.test(text);
  let isPlain = isAscii(header);
  const parts = [new Blob([header])];
  for await (const rows of batches) {
    let text = "";
    // An empty line would be no row at all to most readers.
    for (const row of rows) text += `${row.join() || '""'}\r\n`;
    isPlain &&= isAscii(text);
    parts.push(new Blob([text]));
  }
  // Excel needs the byte-order mark to read other than ASCII as UTF-8.
  return new Blob([isPlain ? "" : "\ufeff", ...parts], { type: "text/csv" });
}

/** @param {Profile} profile */
function boundFields(profile) {
  return ["from", "to"].map((end) => ({ ...profile, name: `${profile.name} ${end}` }));
}

/** @param {Bins} bins @param {number} bin */
function bounds({ edges }, bin) {
  return [edges[bin], edges[bin + 1]];
}

/** @param {{ profile: Profile, bins: Bins, bars: Float64Array, selected: Float64Array }} chart */
export function histogramCsv({ profile, bins, bars, selected }) {
  const rows = Array.from(bins.counts, (count, i) => [
    ...bounds(bins, i),
    count,
    selected[i],
    bars[i],
  ]);
  return tableCsv([...boundFields(profile), ...SERIES], rows);
}

/** @param {string} name @param {Iterable<Value>} values @param {Float64Array[]} series Each by code + 1. */
export function categoryCsv(name, values, series) {
  const rows = Array.from(values, ({ code, label }) => [
    label,
    ...series.map((counts) => counts[code + 1]),
  ]);
  return tableCsv([{ name, kind: "text" }, ...SERIES], rows);
}

/** @param {HeatScene} scene */
export function heatMapCsv({ x, y, grid }) {
  const height = y.bins.counts.length;
  const rows = Array.from(grid, (count, cell) => [
    ...bounds(x.bins, Math.floor(cell / height)),
    ...bounds(y.bins, cell % height),
    count,
  ]);
  return tableCsv(
    [...boundFields(x.profile), ...boundFields(y.profile), countField("selected")],
    rows,
  );
}

/** @param {BandScene} scene */
export function bandsCsv({ measure, profile, bins, bands }) {
  const rows = Array.from(bins.counts, (_, bin) => [
    ...bounds(bins, bin),
    ...FIGURES.map((name) => bands[name][bin]),
  ]);
  const figures = FIGURES.map((name, i) => (i ? { ...measure, name } : countField(name)));
  return tableCsv([...boundFields(profile), ...figures], rows);
}

/** @param {Sheet} sheet @param {number} width How many of its columns to write. */
export function sheetCsv(sheet, width) {
  const fields = sheet.columns.slice(0, width).map((column) => ({
    ...column,
    single: "values" in column && column.values instanceof Float32Array,
  }));
  const count = Math.ceil(CELLS_AT_ONCE / width);
  async function* batches() {
    for (let start = 0; start < sheet.length; start += count) {
      yield sheet
        .page(start, count)
        .rows.map(({ index, cells }) =>
          fields.map(
            (field, i) =>
              ("cells" in field && field.cells && asInFile(field, index)) ||
              written(cells[i], field),
          ),
        );
      // Millions of rows take seconds, in which the worker goes on answering the page.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return toCsv(fields, batches());
}
