import { argsort, argsortBy, rank, valueCounts } from "binrank";

/** @import { TextColumn } from "../read/dataset.js" */
/**
 * @typedef {Pick<TextColumn, "name" | "kind"> & { distinct: number, missing: number,
 *   isIdentifier: boolean }} TextProfile
 * @typedef {{ code: number, label: string | null }} Value Missing is a value too: -1 and null.
 * @typedef {{ values: Value[], counts: Float64Array, matches: number }} Listing The values that a
 *   chart shows, with the counts of all rows, and how many there were to pick from.
 */

export const LISTED = 10;
const MISSING_LABEL = "(missing)";
/** Text that is this nearly unique names rows rather than groups of them. */
const IDENTIFIER_SHARE = 0.9;

/** A page hides spaces at the ends and doubled ones, so a label with those is shown in quotes. @param {string | null} label */
export function shownLabel(label) {
  if (label === null) return MISSING_LABEL;
  return /^\s|\s$| {2}/.test(label) ? `“${label.replace(/\s/g, "\u00a0")}”` : label;
}

/** A text or boolean column. Every table here is indexed by code + 1, so missing comes first. */
export class Category {
  #column;
  #counts;
  /** @type {Int32Array | undefined} */
  #commonest;
  /** @type {Float64Array | undefined} */
  #ranks;

  /** @param {TextColumn} column */
  constructor(column) {
    const { name, kind, codes, labels } = (this.#column = column);
    this.#counts = this.counts();
    const [distinct, missing] = [labels.length, this.#counts[0]];
    const isIdentifier =
      distinct > LISTED && distinct > IDENTIFIER_SHARE * (codes.length - missing);
    /** @type {TextProfile} */
    this.profile = { name, kind, distinct, missing, isIdentifier };
  }

  /** @param {Uint8Array} [mask] */
  counts(mask) {
    const { values, counts } = valueCounts(this.#column.codes, { mask });
    const table = new Float64Array(this.#column.labels.length + 1);
    counts.forEach((count, i) => (table[Number(values[i]) + 1] = count));
    return table;
  }

  /** The values that occur in the file, commonest first. @param {Float64Array} [counts] In some rows. @returns {Generator<Value>} */
  *values(counts) {
    const order = counts
      ? argsortBy([counts, this.#counts], { descending: true })
      : (this.#commonest ??= argsort(this.#counts, { descending: true }));
    for (const place of order) {
      if (this.#counts[place])
        yield { code: place - 1, label: this.#column.labels[place - 1] ?? null };
    }
  }

  /**
   * The values that contain some text and are commonest in some rows, and any that are pinned.
   * @param {string} search @param {number[]} pinned @param {Uint8Array} [mask] @returns {Listing}
   */
  list(search, pinned, mask) {
    const sought = search.trim().toLowerCase();
    const selected = mask && this.counts(mask);
    const listsAll = sought || this.profile.distinct <= LISTED;
    /** @type {Value[]} */
    const values = [];
    let matches = 0;
    for (const value of this.values(selected)) {
      const text = sought && (value.label ?? MISSING_LABEL).toLowerCase();
      if (!text.includes(sought)) continue;
      const isMatch = listsAll || selected?.[value.code + 1] !== 0;
      if (isMatch) matches++;
      // However rare it is, a value can be found by its whole name.
      if (sought && text === sought) values.unshift(value);
      else if ((isMatch && values.length < LISTED) || pinned.includes(value.code))
        values.push(value);
    }
    const counts = Float64Array.from(values, ({ code }) => this.#counts[code + 1]);
    return { values, counts, matches };
  }

  /** Each row's place among some codes, counted from 1, or 0. @param {number[]} codes */
  placesAmong(codes) {
    const table = new Int32Array(this.#counts.length);
    codes.forEach((code, i) => (table[code + 1] = i + 1));
    return lookUp(table, this.#column.codes, new Uint16Array(this.#column.codes.length));
  }

  /** Numbers that sort as some codes' text does, with missing last. @param {Int32Array} codes @param {boolean} descending */
  sortKeys(codes, descending) {
    const table = new Int32Array(this.#counts.length);
    table.set((this.#ranks ??= rank(this.#column.labels, { ties: "ordinal" })), 1);
    table[0] = descending ? 0 : table.length;
    return lookUp(table, codes, new Int32Array(codes.length));
  }
}

/** @template {Int32Array | Uint16Array} T @param {Int32Array} table @param {Int32Array} codes @param {T} found */
function lookUp(table, codes, found) {
  for (let i = 0; i < codes.length; i++) found[i] = table[codes[i] + 1];
  return found;
}
