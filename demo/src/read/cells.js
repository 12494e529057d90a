// Small enough that a batch's strings are packed before the garbage collector has to move them.
const BATCH_BITS = 10;
const BATCH = 2 ** BATCH_BITS;

/** @typedef {{ text: string, ends: Uint32Array }} Packed Far less memory than a string for each. */

/** One column's cells as the file has them, kept until all are in and their type can be told. */
export class Cells {
  length = 0;
  /** @type {(Packed | unknown[])[]} */
  #full = [];
  /** @type {unknown[]} */
  #open = [];

  /** @param {unknown} cell */
  push(cell) {
    this.length++;
    if (this.#open.push(cell) < BATCH) return;
    this.#full.push(packed(this.#open));
    this.#open = [];
  }

  /** Adds a cell at a later row, with missing ones before it. @param {number} row @param {unknown} cell */
  set(row, cell) {
    while (this.length < row) this.push(null);
    this.push(cell);
  }

  /** @param {number} row */
  at(row) {
    if (row >= this.length) return null;
    const batch = this.#full[row >> BATCH_BITS] ?? this.#open;
    const i = row & (BATCH - 1);
    return Array.isArray(batch) ? batch[i] : batch.text.slice(batch.ends[i], batch.ends[i + 1]);
  }
}

/** @param {unknown[]} cells Left as they are unless all are text. */
function packed(cells) {
  const ends = new Uint32Array(cells.length + 1);
  for (let i = 0, end = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (typeof cell !== "string") return cells;
    ends[i + 1] = end += cell.length;
  }
  return { text: cells.join(""), ends };
}
