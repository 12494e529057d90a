import { extent, histogram, quantile } from "binrank";
import { clamp } from "../state/brush.js";
import { MAX_BINS } from "../state/settings.js";
import { edgeOptions } from "./edges.js";
import { placeable } from "./profile.js";

/** @import { Values } from "../read/dataset.js" */
/** @import { Brush } from "../state/brush.js" */
/** @import { Binning, Rule } from "../state/settings.js" */
/** @import { Range } from "./edges.js" */
/** @import { Profile } from "./profile.js" */
/**
 * @typedef {{ edges: Float64Array, closed?: "left", counts: Float64Array, below: number,
 *   above: number, log: boolean, isZoomed: boolean, stops: Float64Array }} Bins A column's bins,
 *   with the counts of all rows. `closed` is as in `histogram`. `stops` are the edges with the outer
 *   two moved out to the column's ends, if those are trimmed.
 */

/** "Long tails" cuts this share off an end, if that frees more than `WORTH_TRIMMING` of the rest. */
const TAIL = 0.005;
const WORTH_TRIMMING = 0.25;
/** A selection of no more values than this is never trimmed. */
const FEW_SELECTED = 1000;
/** A larger one may lose this many times the share trimmed, so that an axis seldom moves. */
const TOLERANCE = 4;

/** @param {Values} values @param {Profile} facts @param {Binning} binning */
export function binColumn(values, facts, binning) {
  const { zoom } = binning;
  const range = zoom
    ? zoomedRange(values, facts, zoom, binning)
    : trimmedRange(values, facts, binning);
  return binRange(values, facts, binning, range);
}

/**
 * A column's bins, widened where its trim would hide the selected rows.
 * @param {Bins} bins Of all rows. @param {Values} values @param {Profile} facts @param {Binning} binning
 * @param {Uint8Array} selected
 * @param {boolean} showAll Otherwise a large selection's own tails are trimmed.
 */
export function binSelection(bins, values, facts, binning, selected, showAll) {
  const mask = placeable(values, facts, binning.log, selected);
  const [lo, hi] = [bins.edges[0], bins.edges[bins.counts.length]];
  const { counts, below, above } = histogram(values, { bins: [lo, hi], mask });
  const count = below + counts[0] + above;
  const tail = showAll || count <= FEW_SELECTED ? 0 : tailOf(binning);
  const [isLow, isHigh] = [below, above].map((hidden) => hidden > TOLERANCE * tail * count);
  if (!isLow && !isHigh) return bins;
  return binRange(values, facts, binning, [
    isLow ? quantile(values, tail, { mask, method: "lower" }) : lo,
    isHigh ? quantile(values, 1 - tail, { mask, method: "higher" }) : hi - facts.grain,
  ]);
}

/** @param {Values} values @param {Profile} facts @param {Binning} binning @param {Range} range @returns {Bins} */
function binRange(values, facts, binning, [lo, hi]) {
  const { zoom, rule, log } = binning;
  const range = widened(lo, hi, facts, log);
  const wanted = rule ? countByRule(values, range, rule) : binning.bins;
  // A zoom ends among the values, and those on its last edge belong to the next bin.
  const closed = zoom && (facts.grain || (!zoom.closed && hi === zoom.hi)) ? "left" : undefined;
  const options = edgeOptions(facts, range, wanted, binning);
  const { edges, counts, below, above } = histogram(values, { ...options, closed });
  const { min, max } = facts.whole;
  const stops = edges.slice();
  // A time's label ends at the millisecond.
  if (below && !zoom) stops[0] = facts.kind === "number" ? min : Math.floor(min);
  if (above && !zoom) stops[counts.length] = facts.kind === "number" ? max : Math.ceil(max);
  return { edges, closed, counts, below, above, log, isZoomed: Boolean(zoom), stops };
}

/** @param {Binning} binning */
function tailOf({ trim }) {
  return trim === "tails" ? TAIL : trim;
}

/**
 * As much of a zoom as the column reaches and the axis can place.
 * @param {Values} values @param {Profile} facts @param {Brush} zoom @param {Binning} binning @returns {Range}
 */
function zoomedRange(values, facts, { lo, hi, closed }, { log }) {
  const { grain } = facts;
  const [min, max] = extent(values, { mask: placeable(values, facts, log) }).map(Number);
  if (Number.isNaN(min)) return [1, 10];
  const last = grain && !closed ? grain * (Math.ceil(hi / grain) - 1) : hi;
  const first = clamp(grain ? grain * Math.ceil(lo / grain) : lo, min, max);
  return [first, clamp(last, first, max)];
}

/** @param {Values} values @param {Profile} facts @param {Binning} binning @returns {Range} */
function trimmedRange(values, facts, binning) {
  const { trim, log } = binning;
  const mask = placeable(values, facts, log);
  const tail = tailOf(binning);
  // Rounding outward keeps every value of a small file in view.
  const [min, low] = quantile(values, [0, tail], { mask, method: "lower" });
  const [high, max] = quantile(values, [1 - tail, 1], { mask, method: "higher" });
  if (Number.isNaN(min)) return [1, 10];
  if (low === high) return [min, max];
  if (trim !== "tails") return [low, high];
  const at = log ? Math.log : Number;
  const slack = WORTH_TRIMMING * (at(high) - at(low));
  const lo = at(low) - at(min) > slack ? low : min;
  return [lo, at(max) - at(high) > slack ? high : max];
}

/**
 * Leaves room for distinct edges around values that are equal, or nearly so.
 * @param {number} lo @param {number} hi @param {Profile} facts @param {boolean} log
 * @returns {Range}
 */
function widened(lo, hi, { single, kind, grain }, log) {
  const [precision, tiny] = single ? [2 ** -23, 1e-35] : [2 ** -52, 1e-290];
  const least = Math.max(4 * MAX_BINS * precision * Math.max(-lo, hi), tiny);
  if (hi - lo >= least) return [lo, hi];
  if (log) return [lo / 2, hi * 2];
  const margin = Math.max(least, lo < hi ? 0 : kind === "number" ? 1 : grain || 1000);
  return [lo - margin, hi + margin];
}

/** @param {Values} values @param {Range} range @param {Rule} rule */
function countByRule(values, range, rule) {
  try {
    return Math.min(MAX_BINS, histogram(values, { bins: rule, range }).counts.length);
  } catch (error) {
    // Beside a far outlier, a rule can ask for more bins than the library allows.
    if (error instanceof RangeError) return MAX_BINS;
    throw error;
  }
}
