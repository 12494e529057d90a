// The options that describe a histogram's axis.
import { readChoice, readFlag, readInteger } from "../core/arguments.js";
import { elementOf, refusal, wrongKind } from "../core/errors.js";
import { readBound, readRange, wrongRange } from "../core/ranges.js";
import { BIN_RULE, MAX_BINS } from "../generated/interface.js";
import { valueAt } from "../input/element.js";
import { requireOneDimension, toSource } from "../input/to-source.js";
/** @import { BinRule, Closed } from "../types.js" */

export const AXIS_OPTIONS = ["bins", "range", "nice", "scale", "closed"];
export const HISTOGRAM_OPTIONS = [...AXIS_OPTIONS, "weights", "mask", "missing"];

/** @type {Closed[]} */
export const CLOSED_ENDS = ["left", "right"];

const RULES = /** @type {BinRule[]} */ (Object.keys(BIN_RULE));
const SCALES = ["linear", "log"];
const SHAPING = ["range", "nice", "scale"];
const NEEDS_ENDS =
  "closed would leave an end of the data outside the bins; give edges, a range or nice: true";

/**
 * @typedef {object} Axis
 * @property {string} caller
 * @property {string} prefix What comes before an option's name in an error.
 * @property {number | BinRule | Float64Array} bins
 * @property {[number | bigint, number | bigint] | undefined} range
 * @property {boolean} nice
 * @property {boolean} log
 * @property {Closed | undefined} closed
 * @property {number} serial A number that comes with these edges alone, if many calls bring them; or 0.
 */

/**
 * The nearest double to a bound: not above it for a direction of -1, not below it for 1, and on
 * either side for 0.
 * @type {(bound: number | bigint, direction: number) => number}
 */
function roundToward(bound, direction) {
  const near = Number(bound);
  const short = Number.isFinite(near) && (direction < 0 ? near > bound : near < bound);
  // A little over half of the last place.
  return short ? near + direction * Math.abs(near) * (2 ** -53 + 2 ** -105) : near;
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {number} length
 * @param {(index: number) => unknown} edgeAt
 */
export function readEdges(caller, name, length, edgeAt) {
  if (length < 2 || length > MAX_BINS + 1) {
    const problem = `has ${length} edges, but it must have from 2 to ${MAX_BINS + 1}`;
    throw refusal({ caller, name }, problem);
  }
  const edges = new Float64Array(length);
  /** @type {number | bigint} */
  let previous = -Infinity;
  for (let i = 0; i < length; i++) {
    const bound = readBound(caller, name, i, edgeAt(i) ?? NaN);
    // The outer edges round outward, so that a bigint on either of them is counted.
    edges[i] = roundToward(bound, i === 0 ? -1 : i === length - 1 ? 1 : 0);
    if (bound < previous) {
      const problem = `is ${bound}, which is below ${previous} before it; edges must never decrease`;
      throw refusal(elementOf({ caller, name }, [], i), problem);
    }
    previous = bound;
  }
  return edges;
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} bins
 */
function readBins(caller, name, bins = 10) {
  if (typeof bins === "number") return readInteger(caller, name, bins, 1, MAX_BINS);
  if (typeof bins === "string") return readChoice(caller, name, bins, RULES, "auto");
  if (typeof bins !== "object" || bins === null) {
    throw wrongKind(caller, name, bins, 'a count, an array of edges or a rule such as "auto"');
  }
  // Edges may mix kinds, as in [-Infinity, someDate, Infinity].
  if (Array.isArray(bins)) return readEdges(caller, name, bins.length, (i) => bins[i]);
  const edges = requireOneDimension(toSource(caller, name, bins));
  return readEdges(caller, name, edges.length, (i) => valueAt(edges, i));
}

/**
 * @param {string} caller
 * @param {Record<string, unknown>} options
 * @param {unknown} [weights]
 * @param {string} [prefix]
 * @returns {Axis}
 */
export function readAxis(caller, options, weights = undefined, prefix = "") {
  const bins = readBins(caller, `${prefix}bins`, options.bins);
  const nice = readFlag(caller, `${prefix}nice`, options.nice, false);
  const log = readChoice(caller, `${prefix}scale`, options.scale, SCALES, "linear") === "log";
  /** @param {string} problem It starts with an option's name. */
  const conflict = (problem) => new TypeError(`${caller}: ${prefix}${problem}`);
  const idle = typeof bins === "object" && SHAPING.find((name) => options[name] !== undefined);
  const fix = "leave it out, or give a count of bins";
  if (idle) throw conflict(`bins gives the edges, so ${prefix}${idle} has no use; ${fix}`);
  if (nice && log)
    throw conflict(`nice needs a linear scale, but ${prefix}scale is "log"; leave one out`);
  const { range: ends } = options;
  const range = ends === undefined ? ends : readRange(caller, `${prefix}range`, ends);
  if (range && log && range[0] <= 0) {
    throw wrongRange(caller, `${prefix}range`, range, "lo must be above 0 on a log scale");
  }
  const closed = readChoice(caller, `${prefix}closed`, options.closed, CLOSED_ENDS, undefined);
  if (closed && typeof bins !== "object" && !range && !nice) throw conflict(NEEDS_ENDS);
  const axis = { caller, prefix, bins, range, nice, log, closed, serial: 0 };
  return weights === undefined ? axis : refuseRule(axis);
}

/** @param {Axis} axis Of rows that have weights. */
export function refuseRule(axis) {
  if (typeof axis.bins !== "string") return axis;
  const cause = `${axis.prefix}bins is the rule "${axis.bins}", which cannot take weights`;
  throw new TypeError(`${axis.caller}: ${cause}; give a count or edges`);
}
