// Adds to a Histogram's counts where they lie, for rows too few to pay for moving its bins.
import { bisect } from "../search/bisect.js";
import { TYPES } from "../core/dtype.js";
import { perform } from "../core/run.js";
import { map, reduce } from "../core/tasks.js";
import { numbersOf } from "../input/typed-reader.js";
import { HISTOGRAM, MAX_REUSED_BINS, SLOTS } from "./counting.js";
/** @import { Table } from "../input/table.js" */
/** @import { EdgeBins } from "./counting.js" */
/** @import { Contents } from "./histogram-json.js" */

/**
 * A line that takes each edge to its index, give or take `doubt`. A doubt of 1 or more, or NaN,
 * says only that the line is of no use.
 * @typedef {{ origin: number, scale: number, doubt: number }} Spacing
 */

/**
 * @param {Float64Array} edges
 * @returns {Spacing}
 */
export function spacingOf(edges) {
  const origin = edges[0];
  const scale = (edges.length - 1) / (edges[edges.length - 1] - origin);
  let doubt = 0;
  for (let k = 0; k < edges.length && doubt < 1; k++)
    doubt = Math.max(doubt, Math.abs((edges[k] - origin) * scale - k));
  return { origin, scale, doubt };
}

/**
 * @param {Contents} contents
 * @param {Spacing} spacing
 * @param {number | bigint} value
 * @param {number} weight
 */
export function addValue(contents, { origin, scale, doubt }, value, weight) {
  const { counts } = contents;
  const place = typeof value === "number" ? (value - origin) * scale : NaN;
  const guess = place | 0;
  // The line never decreases, so a place that is clear of the doubt needs no edge, which may be
  // far from the cache. A negative place, or one that `| 0` wraps, is never clear.
  if (place - guess > doubt && guess + 1 - place > doubt && guess < counts.length)
    counts[guess] += weight;
  else addByEdges(contents, guess, value, weight);
}

/**
 * @param {Contents} contents
 * @param {number} guess Of the bin.
 * @param {number | bigint} value
 * @param {number} weight
 */
function addByEdges(contents, guess, value, weight) {
  const { edges, counts, closed } = contents;
  const bins = counts.length;
  if (guess >= 0 && guess < bins && value < edges[guess + 1]) {
    if (closed === "right" ? value > edges[guess] : value >= edges[guess])
      return addToSlot(contents, guess + 1, weight);
  }
  const slot = bisect(edges, bins, value, closed === "right");
  const above = closed === "left" ? value >= edges[bins] : value > edges[bins];
  addToSlot(contents, slot < 0 ? bins + 2 : slot + +above, weight);
}

/**
 * @param {Contents} contents
 * @param {number} slot As br_edges_axis numbers them, or -1 for a masked row.
 * @param {number} weight
 */
function addToSlot(contents, slot, weight) {
  const { counts } = contents;
  if (slot > counts.length + 1) contents.missing++;
  else if (slot > counts.length) contents.above += weight;
  else if (slot > 0) counts[slot - 1] += weight;
  else if (slot === 0) contents.below += weight;
}

// So many good guesses take as long as a call into wasm.
const GUESSES_PER_CALL = 48;
// Moving so many bins in and out of wasm takes as long as reading and placing one row here.
const BINS_PER_ROW = 16;

/**
 * Adds the rows unless they outweigh the bins, and gives whether it did.
 * @param {Contents} contents
 * @param {Spacing} spacing
 * @param {Table} table
 * @param {EdgeBins} bins Those of the contents.
 */
export function addIfFew(contents, spacing, table, bins) {
  const { edges } = contents;
  const { values, mask, weights, missing } = table;
  const { reader, length } = values;
  const array = spacing.doubt < 0.25 && !mask && !weights && !missing && numbersOf(values);
  const hasAxis = edges.length <= MAX_REUSED_BINS + 1;
  if (array && length <= (hasAxis ? GUESSES_PER_CALL : edges.length)) {
    for (let i = 0; i < length; i++) addValue(contents, spacing, array[i], 1);
  } else if (hasAxis && !weights && length > 0 && length < edges.length) {
    const data = new Int32Array(length);
    perform(
      map(SLOTS, table, { bins, marksMissing: false }, length, [{ data, type: TYPES.int32 }]),
    );
    for (let i = 0; i < length; i++) addToSlot(contents, data[i], 1);
  } else if (length * BINS_PER_ROW < edges.length) {
    // Any bad row must throw before the first is counted.
    perform(reduce(HISTOGRAM, table, { x: { lo: 0, hi: 1, count: 1 } }));
    for (let i = 0; i < length; i++) {
      if (mask && !mask.reader.at(i)) continue;
      const weight = weights ? Number(weights.reader.at(i) ?? NaN) : 1;
      addValue(contents, spacing, Number.isNaN(weight) ? NaN : (reader.at(i) ?? NaN), weight);
    }
  } else return false;
  return true;
}
