import { min } from "d3-array";

/** @param {unknown} cell */
const isFilled = (cell) => cell !== null;

/**
 * Gives each cell of a merged range its value, but for a title. Above the data, a row of merged
 * group names is joined to the names below it, as in "sales max".
 * @param {unknown[][]} rows Changed in place. A row that the sheet lacks is a hole.
 * @param {import("@e965/xlsx").Range[]} merges
 */
export function unmerge(rows, merges) {
  const left = min(rows.filter((row) => row.some(isFilled)).map((row) => row.findIndex(isFilled)));
  const grouping = new Set();
  for (const { s: start, e: end } of merges) {
    const cell = rows[start.r]?.[start.c] ?? null;
    if (cell === null) continue;
    const isWide = end.c > start.c;
    if (isWide && start.c === left && rows[start.r].filter(isFilled).length === 1) continue;
    if (isWide) grouping.add(start.r);
    for (const cells of rows.slice(start.r, end.r + 1)) cells?.fill(cell, start.c, end.c + 1);
  }
  const top = rows.findIndex((cells) => cells?.filter(isFilled).length > 1);
  const hasCorner = isFilled(rows[top]?.[left ?? 0]);
  let row = top;
  for (; grouping.has(row) && rows[row + 1]; row++) {
    const pairs = rows[row + 1].map((name, i) => new Set([rows[row][i], name]));
    rows[row + 1] = pairs.map((pair) => [...pair].filter(isFilled).join(" ") || null);
    delete rows[row];
  }
  // Under such a header, pandas puts the names of its index in a row of their own.
  const names = rows[row + 1]?.slice(0, rows[row + 1].findLastIndex(isFilled) + 1) ?? [];
  const firstGroup = min(merges, ({ s }) => (s.r === top ? s.c : undefined)) ?? 0;
  if (row === top || hasCorner || names.length > firstGroup) return;
  rows[row].splice(0, names.length, ...names);
  delete rows[row + 1];
}
