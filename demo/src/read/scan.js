import { cellText, readCell } from "./cell.js";
import { converted, unitRatio } from "./units.js";

/** @import { Kind } from "./dataset.js" */
/** @typedef {ReturnType<typeof scan>} Scan */

/**
 * Reads a column's cells as one kind of value. Both readings of each are kept, because the row
 * that tells 03/04 from 04/03 may be the last.
 * @param {import("./dataset.js").CellList} cells @param {number} rowCount
 * @param {Kind | "text"} kind @param {string} unit That numbers are converted to.
 */
export function scan(cells, rowCount, kind, unit) {
  const first = new Float64Array(rowCount).fill(NaN);
  const second = first.slice();
  // Cells that only one convention can read, and those that the two read differently.
  let [onlyFirst, onlySecond, ambiguous, example] = [0, 0, 0, ""];
  // The largest value that they read alike, and the length of the longest cell.
  let [largestPlain, longest] = [0, 0];
  // A cell that would not survive as a number, one that may be a code, and any conversion of "m".
  const risks = { lossy: "", code: "", scalesM: false };
  for (let row = 0; row < rowCount; row++) {
    const raw = cells.at(row);
    const cell = readCell(raw);
    if (typeof raw === "string" && raw.length > longest) longest = raw.length;
    // Beside 25:00:00, 01:30:00 is a duration too.
    const isClock = cell.kind === "time" && kind === "number" && /:.*:\d\d[.\d]*$/.test(`${raw}`);
    if (cell.kind !== kind && !isClock) continue;
    const written = isClock ? "ms" : (cell.unit ?? "");
    if (cell.mayBeCode) risks.code ||= cellText(raw);
    // Nought is nought in any unit.
    const isSame = kind !== "number" || written === unit || (!written && cell.first === 0);
    const ratio = isSame ? 1 : unitRatio(written, unit);
    if (!isSame && ratio) risks.scalesM ||= written === "m" || unit === "m";
    const a = (first[row] = converted(cell.first, ratio));
    const b = (second[row] = converted(cell.second, ratio));
    if (a === b) {
      if (Math.abs(a) > largestPlain) largestPlain = Math.abs(a);
      if (kind === "number" && typeof raw === "string" && isLossy(raw, a)) risks.lossy ||= raw;
    } else if (Number.isNaN(b)) onlyFirst += Number(!Number.isNaN(a));
    else if (Number.isNaN(a)) onlySecond++;
    else if (ambiguous++ === 0) example = cellText(raw);
  }
  return { first, second, onlyFirst, onlySecond, ambiguous, example, largestPlain, longest, risks };
}

/** 007, or more digits than a double holds. @param {string} text @param {number} value */
function isLossy(text, value) {
  const losesDigits = !Number.isSafeInteger(value) || (text.length > 2 && text[0] === "0");
  return losesDigits && /^\s*[-+]?\d+\s*$/.test(text);
}
