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
import { MAX_BINS } from "../core/limits.js";
import { requireOneDimension, toSource } from "../input/to-source.js";
import { roundToward } from "./round-outward.js";
/** @import { BinRule, Closed } from "../types.js" */

export const AXIS_OPTIONS = ["bins", "range", "nice", "scale", "closed"];

/** @type {Closed[]} */
export const CLOSED_ENDS = ["left", "right"];

/** @type {BinRule[]} */
const RULES = ["auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"];

/**
 * @typedef {object} Axis
 * @property {string} caller
 * @property {string} prefix What comes before an option's name in an error.
 * @property {number | BinRule | Float64Array} bins
 * @property {[number | bigint, number | bigint] | undefined} range
 * @property {boolean} nice
 * @property {boolean} log
 * @property {Closed | undefined} closed
 */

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
  const { length, reader } = requireOneDimension(toSource(caller, name, bins));
  return readEdges(caller, name, length, (i) => reader.at(i));
}

/**
 * @param {string} caller
 * @param {Record<string, unknown>} options
 * @param {string} [prefix]
 * @returns {Axis}
 */
export function readAxis(caller, options, prefix = "") {
  const bins = readBins(caller, `${prefix}bins`, options.bins);
  const nice = readFlag(caller, `${prefix}nice`, options.nice, false);
  const log =
    readChoice(caller, `${prefix}scale`, options.scale, ["linear", "log"], "linear") === "log";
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
  return { caller, prefix, bins, range, nice, log, closed };
}

/**
 * @param {Axis} axis
 * @param {unknown} weights
 */
export function refuseRuleWithWeights(axis, weights) {
  if (typeof axis.bins !== "string" || weights === undefined) return axis;
  throw new TypeError(
    `${axis.caller}: ${axis.prefix}bins is the rule "${axis.bins}", which cannot take weights; give a count or edges`,
  );
}

/**
 * @param {string} caller
 * @param {string} names Of the two.
 * @param {Axis["bins"]} rows
 * @param {Axis["bins"]} columns
 */
export function checkCells(caller, names, rows, columns) {
  const [height, width] = [rows, columns].map((bins) =>
    typeof bins === "object" ? bins.length - 1 : typeof bins === "number" ? bins : 1,
  );
  if (height * width > MAX_BINS) {
    throw new RangeError(
      `${caller}: ${names} make ${height} by ${width} cells, but the limit is ${MAX_BINS} in all; use fewer bins`,
    );
  }
}
