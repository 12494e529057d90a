// Searches of sorted rows, by whichever way moves the least data.
import { bisect } from "./bisect.js";
import { TYPES } from "../core/dtype.js";
import { MAX_WORKING_BYTES } from "../core/limits.js";
import { applyMap, load } from "../core/batches.js";
import { each, map, reduce } from "../core/tasks.js";
import { BATCH, MISSING } from "../generated/interface.js";
import { sliceTable } from "../input/table.js";
import { numbersOf } from "../input/typed-reader.js";
import { HAS_NO_PLACE } from "../core/faults.js";
/** @import { Mapping, Output, Reduction, Task } from "../core/tasks.js" */
/** @import { Chunk } from "../input/chunk.js" */
/** @import { Source } from "../input/source.js" */

/**
 * @typedef {object} Side
 * @property {boolean} left Whether to count the entries below a value, rather than at or below it.
 * @property {boolean} [flips] Whether to count the other entries instead.
 * @property {boolean} [marks] Whether a missing value gets -1. Only where there is one sorted row.
 */

/**
 * Bisects a row where it lies. JavaScript compares numbers with bigints exactly.
 * @param {Source} sorted
 * @param {number} start
 * @param {number} width
 * @param {number | bigint} value
 * @param {Side} side
 */
export function probe(sorted, start, width, value, { left, flips, marks }) {
  const { reader } = sorted;
  const seeksNaN = Number.isNaN(value);
  if (seeksNaN && marks) return -1;
  let low = start;
  let high = start + width;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const entry = reader.at(middle);
    if (entry === null)
      throw (sorted.whole ?? sorted).badElement(sorted.origin + middle, HAS_NO_PLACE);
    const before = seeksNaN ? !left || !Number.isNaN(entry) : left ? entry < value : entry <= value;
    if (before) low = middle + 1;
    else high = middle;
  }
  return flips ? start + width - low : low - start;
}

/** @type {(sharesSorted: boolean) => Mapping<Side>["apply"]} */
const probing =
  (sharesSorted) =>
  (_workspace, { table, spec, items, outputs: [{ data, type }] }) => {
    const { values } = table;
    const sorted = /** @type {Source} */ (table.sorted);
    const rows = sharesSorted ? 1 : items;
    const width = sorted.length / rows;
    const array = sharesSorted && !spec.flips && numbersOf(sorted);
    for (let i = 0; i < values.length; i++) {
      const value = values.reader.at(i) ?? NaN;
      let index = array ? bisect(array, width, value, spec.left) : -1;
      if (index < 0)
        index = probe(sorted, Math.floor(i / (values.length / rows)) * width, width, value, spec);
      data[i] = type === TYPES.int64 ? BigInt(index) : index;
    }
  };

/** @type {Mapping<Side>} */
const PROBES = { name: "probes", sharesSorted: true, probes: true, apply: probing(true) };

/** @type {Mapping<Side>} */
const ROW_PROBES = { name: "row probes", probes: true, apply: probing(false) };

/** @type {Mapping<Side>} */
const SEARCHES = {
  name: "searches",
  sharesSorted: true,
  apply(workspace, { table: { values, sorted }, spec, items, outputs }) {
    const { kernels, arena } = workspace;
    const { length, origin } = /** @type {Source} */ (sorted);
    const axis = kernels.br_sorted_axis(
      arena,
      values.type.code,
      length,
      spec.left,
      !!spec.marks,
      items,
    );
    const batch = kernels.br_new_batch(arena, 0);
    for (let first = 0, chunks = /** @type {Chunk[]} */ ([]); first < length; first += BATCH) {
      const count = Math.min(BATCH, length - first);
      load(workspace, batch, { sorted }, length, first, count, chunks);
      kernels.br_add_sorted(axis, batch, count, origin + first);
    }
    const { code } = outputs[0].type;
    const slots = kernels.br_prepare_slots(arena, axis, code, !!spec.flips, !!spec.marks, items);
    applyMap(workspace, slots, { table: { values }, items, outputs });
  },
};

/** @type {Mapping<Side>} */
const ROW_SEARCHES = {
  name: "row searches",
  apply(workspace, task) {
    const { table, spec, items, outputs } = task;
    const searches = workspace.kernels.br_prepare_row_searches(
      workspace.arena,
      table.values.type.code,
      table.values.length / items,
      /** @type {Source} */ (table.sorted).length / items,
      spec.left,
      outputs[0].type.code,
      items,
    );
    applyMap(workspace, searches, task);
  },
};

export const SEARCH_MAPPINGS = [PROBES, ROW_PROBES, SEARCHES, ROW_SEARCHES];

// One probe from JavaScript costs about as much as copying and preparing this many entries.
const ENTRIES_PER_PROBE = 8;

/**
 * Whether a row is better probed where it lies than copied.
 * @param {number} entries
 * @param {Source} values
 * @param {number} count How many of them look in it.
 */
function probesInPlace(entries, values, count) {
  // Thresholds and their guide take a key and half a byte for each entry.
  const tooLarge = entries * (values.type.keySize + 0.5) > MAX_WORKING_BYTES - 2 ** 26;
  return tooLarge || count * Math.log2(entries + 1) * ENTRIES_PER_PROBE < entries;
}

// So many are bisected in the time that it takes to set a search up in wasm.
const FEW_VALUES = 24;
// Longer rows are streamed one at a time, so that only their thresholds are held.
const LONGEST_PAIRED_ROW = 2 ** 15;

/**
 * The task that searches each of some rows of values in its own sorted row.
 * @param {{ sorted: Source, values: Source }} table With at least one value.
 * @param {number} rows
 * @param {Side} side
 * @param {Output} output
 * @returns {Task}
 */
export function searchRows(table, rows, side, output) {
  const { sorted, values } = table;
  const entries = sorted.length / rows;
  const width = values.length / rows;
  const few = rows === 1 && width <= FEW_VALUES && numbersOf(sorted);
  const inPlace = few || probesInPlace(entries, values, width);
  if (rows === 1) return map(inPlace ? PROBES : SEARCHES, table, side, width, [output]);
  if (inPlace) return map(ROW_PROBES, table, side, rows, [output]);
  if (Math.max(entries, width) <= LONGEST_PAIRED_ROW) {
    return map(ROW_SEARCHES, table, side, rows, [output]);
  }
  return each(rows, function* (row) {
    const data = output.data.subarray(row * width, (row + 1) * width);
    yield map(SEARCHES, sliceTable(table, rows, row, 1), side, width, [{ ...output, data }]);
  });
}

/** @type {Reduction<boolean, boolean>} */
const ORDER_CHECK = {
  name: "order check",
  begin: ({ kernels, arena }, { values }, mayFall) =>
    kernels.br_begin_order_check(arena, values.type.code, values.width, mayFall),
  finish: (workspace, results) => workspace.bytes[workspace.dataOf(results)] === 1,
};

/**
 * The task that throws unless each row is in order, and gives whether they fall.
 * @param {Source} rows
 * @param {boolean} mayFall
 */
export const checkOrder = (rows, mayFall) =>
  reduce(ORDER_CHECK, { values: rows, missing: MISSING.throw_null }, mayFall);
