import { Histogram } from "binrank";
import { scaleUtc } from "d3-scale";

/** @import { Profile } from "./profile.js" */
/** @typedef {[lo: number, hi: number]} Range */

/** An edge may move by this share of a bin's width, to be short enough to read. */
const NUDGE = 1e-3;
/** Whole bins may overshoot the range by this share, to make up the count asked for. */
const SPARE = 0.1;

/**
 * How to bin a range, as options of `histogram`. Every edge is exactly the number or time that its
 * label says, and whole numbers and days get whole bins.
 * @param {Profile} facts @param {Range} range @param {number} wanted
 * @param {{ round: boolean, log: boolean }} binning
 * @returns {{ bins: number | number[], range?: Range, nice?: boolean }}
 */
export function edgeOptions(facts, [lo, top], wanted, { round, log }) {
  const { kind, grain } = facts;
  // Whole numbers and days each own [x, x + 1), so no bin is narrower, and the last has room.
  const hi = top + grain;
  if (round && !log) {
    const bins = grain ? Math.min(wanted, Math.max(1, Math.floor((hi - lo) / grain))) : wanted;
    if (kind === "number") return { bins, range: [lo, hi], nice: true };
    const edges = scaleUtc().domain([lo, hi]).nice(bins).ticks(bins).map(Number);
    if (edges.length > 1 && edges[0] <= lo && edges[edges.length - 1] >= hi) return { bins: edges };
  }
  if (grain && !log) return { bins: wholeEdges([lo, hi], wanted, grain) };
  const { edges } = new Histogram({ bins: wanted, range: [lo, hi], scale: log ? "log" : "linear" });
  const tidy = grain
    ? edges.map((edge, i) => (i ? Math.ceil(edge) : Math.floor(edge)))
    : kind === "number"
      ? shortDecimals(edges)
      : shortTimes(edges);
  return { bins: [...new Set(tidy)] };
}

/** Bins of one width, since widths of 1 and 2 in turn would draw a comb. @param {Range} range @param {number} wanted @param {number} grain */
function wholeEdges([lo, hi], wanted, grain) {
  const start = grain * Math.floor(lo / grain);
  const width = grain * Math.ceil((hi - start) / grain / wanted);
  const needed = Math.ceil((hi - start) / width);
  const count = needed < (1 - SPARE) * wanted ? needed : wanted;
  return Array.from({ length: count + 1 }, (_, i) => start + i * width);
}

/** 0.3333 for a third, so that a label can give the edge in full. @param {Float64Array} edges */
function shortDecimals(edges) {
  return edges.map((edge, i) => {
    if (i === 0 || i === edges.length - 1) return edge;
    const digits = Math.ceil(Math.log10(Math.abs(edge) / (NUDGE * (edge - edges[i - 1]))));
    return digits < 1 ? 0 : Number(edge.toPrecision(digits));
  });
}

/** Whole minutes, seconds or milliseconds. @param {Float64Array} edges */
function shortTimes(edges) {
  const unit = [60_000, 1000].find((ms) => ms <= 10 * NUDGE * (edges[1] - edges[0])) ?? 1;
  return edges.map((edge, i) => unit * (i ? Math.ceil(edge / unit) : Math.floor(edge / unit)));
}
