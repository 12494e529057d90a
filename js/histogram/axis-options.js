// The options that describe a histogram's axis.
import {
  readBound,
  readChoice,
  readFiniteRange,
  readFlag,
  readInteger,
  wrongRange,
} from "../core/arguments.js";
import { wrongKind } from "../core/errors.js";
import { BIN_RULE, MAX_BINS } from "../generated/interface.js";
import { requireOneDimension, toSource } from "../input/to-source.js";
import { valueAt } from "../input/element.js";
/** @import { BinRule, Closed } from "../types.js" */

export const AXIS_OPTIONS = ["bins", "range", "nice", "scale", "closed"];
export const HISTOGRAM_OPTIONS = [...AXIS_OPTIONS, "weights", "mask", "missing"];

/** @type {Closed[]} */
export const CLOSED_ENDS = ["left", "right"];

const RULES = /** @type {BinRule[]} */ (Object.keys(BIN_RULE));
const SCALES = ["linear", "log"];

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
 * The nearest double at or beyond a bound: below it for a direction of -1, above it for 1.
 * @type {(bound: number | bigint, direction: -1 | 1) => number}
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
    throw new RangeError(
      `${caller}: ${name} has ${length} edges, but it must have from 2 to ${MAX_BINS + 1}`,
    );
  }
  const edges = new Float64Array(length);
  /** @type {number | bigint} */
  let previous = -Infinity;
  for (let i = 0; i < length; i++) {
    const bound = readBound(caller, name, i, edgeAt(i) ?? NaN);
    // The outer edges round outward, so that a bigint on either of them is counted.
    edges[i] =
      i === 0 ? roundToward(bound, -1) : i === length - 1 ? roundToward(bound, 1) : Number(bound);
    if (bound < previous) {
      throw new RangeError(
        `${caller}: ${name}[${i}] is ${bound}, which is below ${previous} before it; edges must never decrease`,
      );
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
  const clash =
    typeof bins === "object" &&
    ["range", "nice", "scale"].find((name) => options[name] !== undefined);
  if (clash) {
    throw new TypeError(
      `${caller}: ${prefix}bins gives the edges, so ${prefix}${clash} has no use; leave it out, or give a count of bins`,
    );
  }
  if (nice && log) {
    throw new TypeError(
      `${caller}: ${prefix}nice needs a linear scale, but ${prefix}scale is "log"; leave one out`,
    );
  }
  const range =
    options.range === undefined
      ? undefined
      : readFiniteRange(caller, `${prefix}range`, options.range);
  if (range && log && range[0] <= 0) {
    throw wrongRange(caller, `${prefix}range`, range, "lo must be above 0 on a log scale");
  }
  const closed = readChoice(caller, `${prefix}closed`, options.closed, CLOSED_ENDS, undefined);
  if (closed && typeof bins !== "object" && !range && !nice) {
    throw new TypeError(
      `${caller}: ${prefix}closed would leave an end of the data outside the bins; give edges, a range or nice: true`,
    );
  }
  const axis = { caller, prefix, bins, range, nice, log, closed, serial: 0 };
  return weights === undefined ? axis : refuseRule(axis);
}

/** @param {Axis} axis Of rows that have weights. */
export function refuseRule(axis) {
  if (typeof axis.bins !== "string") return axis;
  throw new TypeError(
    `${axis.caller}: ${axis.prefix}bins is the rule "${axis.bins}", which cannot take weights; give a count or edges`,
  );
}
