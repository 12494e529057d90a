import { cellText, isMissing, readCell } from "./cell.js";
import { leaning } from "./conventions.js";
import { commonest } from "./dataset.js";
import { scan } from "./scan.js";
import { CURRENCY } from "./units.js";

/** @typedef {ReturnType<typeof survey>} Survey */

const SAMPLE_CELLS = 1000;
/** 192.168.100.200 is also a number with dots between its thousands. */
const IP_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?=\d)|$)){4}$/;

/** What some filled cells from all over a column say that it holds. @param {import("./column.js").Field} field @param {number} rowCount */
export function survey(field, rowCount) {
  const cells = field.cells ?? [];
  const picked = [];
  for (let row = 0; row < rowCount; row++) {
    if (isMissing(cells.at(row))) continue;
    picked.push(cells.at(row));
    row += Math.ceil(rowCount / SAMPLE_CELLS) - 1;
  }
  const sample = picked.map(cellText);
  const read = sample.every((text) => IP_ADDRESS.test(text)) ? [] : picked.map(readCell);
  // Beside 25:00:00, 01:30:00 is a duration too.
  const hasDurations = read.some(({ unit }) => unit === "ms");
  const kinds = read.map(({ kind }) => (kind === "time" && hasDurations ? "number" : kind));
  const likeliest = commonest(kinds.filter((kind) => kind !== "text" && kind !== "missing"));
  const fitting = kinds.filter((kind) => kind === likeliest).length;
  /** @type {import("./dataset.js").Kind | "text"} */
  const kind = likeliest && 2 * fitting >= kinds.length ? likeliest : "text";
  const numbers = read.filter((cell) => cell.kind === "number" && (cell.unit || cell.first !== 0));
  const units = numbers.map(({ unit }) => unit ?? "");
  const unit = units.find((each) => CURRENCY.test(each)) ?? commonest(units) ?? "";
  const lean = leaning(scan(picked, picked.length, kind, unit));
  // The file could have stored these as numbers, and did not. It has no type for spans or shares.
  const areStrings = picked.every((cell) => typeof cell === "string");
  const isStorable = field.typed && kind === "number" && unit !== "ms" && unit !== "%";
  const isTypedText = field.typed === "all" || (areStrings && isStorable);
  return { field, cells, rowCount, sample, kind, unit, units, lean, isTypedText };
}
