import { cellText, isMissing } from "./cell.js";

// A Map holds at most 2^24 entries, and is slow long before that. So identifiers are not looked up,
// and their labels may repeat: those of a column that has so many, or that starts with no repeats.
const MOST_INDEXED = 2 ** 24 - 1;
const ENOUGH_UNIQUE = 100_000;
const TRUTHS = ["false", "true"];

/**
 * Codes cells by their text. A column of only true, false and missing cells is boolean.
 * @param {import("./column.js").Field} field @param {import("./dataset.js").CellList} cells
 * @param {number} rowCount
 * @returns {import("./dataset.js").TextColumn}
 */
export function textColumn({ name, typed }, cells, rowCount) {
  const codes = new Int32Array(rowCount).fill(-1);
  /** @type {string[]} */
  const labels = [];
  /** @type {Map<string, number>} */
  const index = new Map();
  let isIndexed = true;
  for (let row = 0; row < rowCount; row++) {
    const cell = cells.at(row);
    // A string keeps its spaces, and a typed one that is empty is not a missing one.
    const label = typeof cell === "string" && (cell || typed) ? cell : cellText(cell) || undefined;
    if (label === undefined) continue;
    isIndexed &&= labels.length < MOST_INDEXED && !(row === ENOUGH_UNIQUE && labels.length === row);
    const code = isIndexed ? index.get(label) : undefined;
    codes[row] = code ?? labels.push(label) - 1;
    if (isIndexed && code === undefined) index.set(label, codes[row]);
  }
  const truthOf = (/** @type {string} */ it) => TRUTHS.indexOf(typed ? it : it.toLowerCase());
  const isGap = (/** @type {string} */ label) => !typed && isMissing(label);
  const isBoolean = labels.every((label) => truthOf(label) >= 0 || isGap(label));
  if (!isBoolean || labels.every(isGap)) return { name, kind: "text", codes, labels };
  const recoded = labels.map(truthOf);
  return { name, kind: "boolean", codes: codes.map((code) => recoded[code] ?? -1), labels: TRUTHS };
}
