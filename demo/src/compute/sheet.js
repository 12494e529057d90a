import { argsort } from "binrank";

/** @import { Column, TextColumn } from "../read/dataset.js" */
/**
 * @typedef {{ column: number, descending: boolean }} Sort
 * @typedef {number | string | null} Cell Missing is NaN or, in text, null.
 * @typedef {{ index: number, cells: Cell[] }} Row
 * @typedef {{ total: number, start: number, rows: Row[] }} Page
 */

/** Some rows of a table in an order, to be handed out a page at a time. */
export class Sheet {
  #order;

  /**
   * @param {(Column | TextColumn)[]} columns
   * @param {{ mask?: Uint8Array, keys?: Column["values"] | Uint8Array, descending?: boolean }} which
   */
  constructor(columns, { mask, keys = mask, descending }) {
    this.columns = columns;
    // With no keys, the mask's own equal entries leave the rows in the file's order.
    this.#order = keys && argsort(keys, { descending, mask });
    const [first] = columns;
    this.length = (this.#order ?? ("codes" in first ? first.codes : first.values)).length;
  }

  /** @param {number} start @param {number} count @returns {Page} */
  page(start, count) {
    const rows = [];
    for (let i = start; i < Math.min(start + count, this.length); i++) {
      const index = this.#order?.[i] ?? i;
      const cells = this.columns.map((column) =>
        "codes" in column ? (column.labels[column.codes[index]] ?? null) : column.values[index],
      );
      rows.push({ index, cells });
    }
    return { total: this.length, start, rows };
  }
}
