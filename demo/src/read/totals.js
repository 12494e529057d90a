import { range } from "d3-array";
import { cellText, rowText } from "./cell.js";
import { counted, quoted } from "./dataset.js";
import { setting } from "./report.js";

/** @import { Read } from "./column.js" */
/** @import { Report } from "./report.js" */
/** @import { Table } from "./table.js" */

const TOTAL = setting("total", "Last row, a total", { skip: "Skip it", keep: "Keep as data" });
const TOTALS = setting("totals", "Possible totals", { skip: "Skip", keep: "Keep as data" });
const LABEL =
  /^(?:(?:grand |sub-?)?tota(?:a?l|ls|le|lt)|sum(?:m?[ae])?|(?:gesamt)?(?:ergebnis|summe)|gesamt|all|average|mean|итого|合計|合计|総計|总计):?$/i;
/** A sum may have a mean, a count and the like below it. */
const MOST_LAST_ROWS = 4;

/** @param {unknown} cell */
const isLabel = (cell) => LABEL.test(cellText(cell));

/**
 * The rows to skip: a last one that the file marks as totals, or that is both labelled as a total
 * and the sum. Others that look like totals stay unless the user says otherwise.
 * @param {Table} table @param {Read[]} reads @param {Report} report
 */
export function findTotals({ fields, rowCount, lines, totalLines }, reads, report) {
  const cellsOf = (/** @type {number} */ row) => fields.map(({ cells }) => cells?.at(row));
  const rowAt = (/** @type {number} */ i) => ({ line: lines?.[i] ?? i + 1, cells: cellsOf(i) });
  const numbers = reads.flatMap(({ column }) => (column.kind === "number" ? [column.values] : []));
  const sums = (/** @type {number} */ row) => numbers.filter((it) => isSum(it, row)).length;
  const filled = (/** @type {number} */ row) => numbers.filter((it) => it[row]).length;
  const last = rowCount - 1;
  const isTotal = cellsOf(last).some(isLabel) && sums(last) > 0;
  const marked = (totalLines ?? []).map((line) => lines?.indexOf(line) ?? -1);
  const sure = [...marked, isTotal ? last : -1].filter((row) => row > 0);

  // Among the first three rows, sums such as 1, 2, 3 come by chance.
  const lastRows = range(Math.max(3, rowCount - MOST_LAST_ROWS), rowCount);
  const summed = lastRows.findIndex((row) => 2 * sums(row) > filled(row));
  const [{ column, unreadRows, survey }] = reads;
  const places = "labels" in column && column.labels.some(isLabel) ? range(rowCount) : unreadRows;
  const labelled = places.filter((row) => isLabel(survey.cells.at(row)));
  const suspects = new Set([...labelled, ...(summed < 0 ? [] : lastRows.slice(summed))]);
  const unsure = [...suspects].filter((row) => numbers.length > 0 && !sure.includes(row));

  const skipped = sure.length > 0 && report.offer(TOTAL, "skip") === "skip" ? [sure] : [];
  const others = unsure.length > 1 ? ` So may ${counted(unsure.length - 1, "more row")}.` : "";
  const question = `${quoted(rowText(cellsOf(unsure[0] ?? 0)))} may be a total.${others}`;
  if (unsure.length > 0 && report.offer(TOTALS, "keep", question) === "skip") skipped.push(unsure);
  const rows = new Set(skipped.flat());
  for (const row of rows) report.skip(rowAt(row), "a total");
  return rows;
}

/** Whether a value is the sum of those above it, as far as their rounding lets one tell. @param {import("./dataset.js").Values} values @param {number} row */
function isSum(values, row) {
  let total = 0;
  for (let i = 0; i < row; i++) total += values[i] || 0;
  const rounding = Math.min(0.01 * Math.sqrt(row), Math.abs(total) / 1000);
  return total !== 0 && Math.abs(values[row] - total) <= (Number.isInteger(total) ? 0 : rounding);
}
