import { bincount, groupBy, histogram, histogram2d, inRange } from "binrank";
import { categoryCsv, sheetCsv } from "../save/csv.js";
import { keyOf } from "../state/queries.js";
import { binColumn, binSelection } from "./bins.js";
import { Category } from "./category.js";
import { Masks } from "./masks.js";
import { FIGURES, bandsOf, groupByBin, percentileTable } from "./percentiles.js";
import { profile, summarize } from "./profile.js";
import { Sheet } from "./sheet.js";

/** @import { Column, TextColumn } from "../read/dataset.js" */
/** @import { Brush } from "../state/brush.js" */
/** @import { Binning } from "../state/settings.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Sort } from "./sheet.js" */
/**
 * @typedef {{ column: number } & (Brush | { codes: number[] })} Filter
 * @typedef {{ column: number, edges: Float64Array, closed?: "left" }} BinnedAxis
 * @typedef {BinnedAxis | { column: number, codes: number[] }} Axis A bar for each bin, or each code.
 * @typedef {{ filters: Filter[], sort?: Sort, grouping?: { measure: number, by: number } }} SheetRequest
 *   The selected rows or, with a grouping, their percentiles.
 */

/** The questions that the page asks of a table. It gets the rows a screenful at a time. */
export class Engine {
  #columns;
  /** @type {Category[]} By column, where that is text. */
  #categories = [];
  /** @type {Map<string, { key: string, value: any }>} */
  #kept = new Map();
  #masks = new Masks((/** @type {Filter} */ filter, mask) => {
    const { column } = filter;
    if ("codes" in filter) {
      return inRange(this.#categories[column].placesAmong(filter.codes), [1, Infinity], { mask });
    }
    return inRange(this.#values(column), [filter.lo, filter.hi], { closed: filter.closed, mask });
  });

  /** @param {(Column | TextColumn)[]} columns */
  constructor(columns) {
    this.#columns = columns;
    this.profiles = columns.map((column, i) =>
      "codes" in column ? (this.#categories[i] = new Category(column)).profile : profile(column),
    );
  }

  /** @param {{ column: number, binning: Binning, filters: Filter[], showAll?: boolean }} request */
  bins({ column, binning, filters, showAll = false }) {
    const [values, facts] = [this.#values(column), this.#profile(column)];
    const bins = this.#keep(`bins ${column}`, binning, () => binColumn(values, facts, binning));
    const isTrimmed = !binning.zoom && bins.below + bins.above > 0;
    const mask = isTrimmed && this.#masks.of(filters);
    return mask ? binSelection(bins, values, facts, binning, mask, showAll) : bins;
  }

  /** @param {{ column: number, search: string, pinned: number[], filters: Filter[] }} request */
  listing({ column, search, pinned, filters }) {
    return this.#categories[column].list(search, pinned, this.#masks.of(filters));
  }

  /** @param {{ axis: Axis, filters: Filter[] }} request */
  bars({ axis, filters }) {
    const { values, options } = this.#along(axis);
    const { counts } = histogram(values, { ...options, mask: this.#masks.of(filters) });
    return "codes" in axis ? counts.slice(0, axis.codes.length) : counts;
  }

  /** How many rows pass. @param {{ filters: Filter[] }} request At least one. */
  count({ filters }) {
    return bincount(this.#masks.of(filters) ?? [], { minLength: 2 })[1];
  }

  /** @param {{ column: number, filters: Filter[], rowCount?: number }} request How many rows pass, if known. */
  summary({ column, filters, rowCount }) {
    const count = this.#profile(column).whole.missing > 0 ? undefined : rowCount;
    return summarize(this.#values(column), this.#masks.of(filters), count);
  }

  /** Its bins are its own, to hold every selected row. @param {{ sides: { column: number, binning: Binning }[], filters: Filter[] }} request */
  heatMap({ sides, filters }) {
    const bins = sides.map((side) => this.bins({ ...side, filters, showAll: true }));
    const [x, y] = bins.map(({ edges, closed }, i) => ({ column: sides[i].column, edges, closed }));
    return { bins, grid: this.#grid(x, y, filters) };
  }

  /**
   * Falcon's cumulative table: row i holds y's bars for the rows in x's first i bins, so the bars
   * under any brush on x are the difference of two rows. Without y, a row is just their count.
   * @param {{ x: BinnedAxis, y?: Axis, filters: Filter[] }} request
   */
  cumulative({ x, y, filters }) {
    const grid = y ? this.#grid(x, y, filters) : this.bars({ axis: x, filters });
    const width = grid.length / (x.edges.length - 1);
    const table = new Float64Array(grid.length + width);
    for (let i = 0; i < grid.length; i++) table[i + width] = table[i] + grid[i];
    return table;
  }

  /** @param {{ measure: number, axis: BinnedAxis, filters: Filter[] }} request */
  bands({ measure, axis, filters }) {
    const { column, edges } = axis;
    const groups = this.#keep("groups", axis, () => groupByBin(this.#values(column), axis));
    return bandsOf(groups, edges.length - 1, this.#values(measure), this.#masks.of(filters));
  }

  /** @param {SheetRequest & { start: number, count: number }} request */
  page({ start, count, ...request }) {
    return this.#sheet(request).page(start, count);
  }

  /** @param {SheetRequest} request */
  sheetCsv(request) {
    const sheet = this.#sheet(request);
    return sheetCsv(sheet, request.grouping ? 1 + FIGURES.length : sheet.columns.length);
  }

  /** @param {{ column: number, filters: Filter[] }} request */
  categoryCsv({ column, filters }) {
    const category = this.#categories[column];
    const others = filters.filter((filter) => filter.column !== column);
    const series = [[], filters, others].map((some) => category.counts(this.#masks.of(some)));
    return categoryCsv(category.profile.name, category.values(), series);
  }

  /** @param {SheetRequest} request */
  #sheet({ filters, sort, grouping }) {
    return this.#keep(grouping ? "percentiles" : "rows", [filters, sort, grouping], () => {
      const { columns, mask } = grouping
        ? this.#percentiles(grouping, filters)
        : { columns: this.#columns, mask: this.#masks.of(filters) };
      if (!sort) return new Sheet(columns, { mask });
      const { descending } = sort;
      const column = columns[sort.column];
      const keys =
        "codes" in column
          ? this.#categories[grouping?.by ?? sort.column].sortKeys(column.codes, descending)
          : column.values;
      return new Sheet(columns, { mask, keys, descending });
    });
  }

  /** @param {{ measure: number, by: number }} grouping @param {Filter[]} filters */
  #percentiles({ measure, by }, filters) {
    const text = /** @type {TextColumn} */ (this.#columns[by]);
    const groups = this.#keep("groups", by, () => groupBy([text.codes]));
    const measured = /** @type {Column} */ (this.#columns[measure]);
    return this.#keep("figures", [measure, by, filters], () =>
      percentileTable(groups, text, measured, this.#masks.of(filters)),
    );
  }

  /** Counts by pair of bins, a row for each bin of x. @param {Axis} x @param {Axis} y @param {Filter[]} filters */
  #grid(x, y, filters) {
    const [across, up] = [this.#along(x), this.#along(y)];
    const options = { x: across.options, y: up.options, mask: this.#masks.of(filters) };
    return /** @type {Float64Array} */ (histogram2d(across.values, up.values, options).counts.data);
  }

  /** A category's bars are the bins of each row's place among the listed values. @param {Axis} axis */
  #along(axis) {
    const { column } = axis;
    if ("edges" in axis) {
      return { values: this.#values(column), options: { bins: axis.edges, closed: axis.closed } };
    }
    const { codes } = axis;
    const values = this.#keep(`places ${column}`, codes, () =>
      this.#categories[column].placesAmong(codes),
    );
    // A search may list nothing, but a histogram needs a bin.
    const bins = Array.from({ length: Math.max(2, codes.length + 1) }, (_, i) => i + 0.5);
    return { values, options: { bins } };
  }

  /** Makes a slot's value anew only when its inputs change. @template T @param {string} slot @param {unknown} inputs @param {() => T} make @returns {T} */
  #keep(slot, inputs, make) {
    const key = keyOf(inputs);
    if (this.#kept.get(slot)?.key !== key) this.#kept.set(slot, { key, value: make() });
    return this.#kept.get(slot)?.value;
  }

  /** @param {number} column */
  #values(column) {
    return /** @type {Column} */ (this.#columns[column]).values;
  }

  /** @param {number} column */
  #profile(column) {
    return /** @type {Profile} */ (this.profiles[column]);
  }
}
