// The stored form of a Histogram.
import { describe, wrongKind, wrongValue } from "../core/errors.js";
import { CLOSED_ENDS, readEdges } from "./axis-options.js";
/** @import { Closed, HistogramJSON, StoredNumber } from "../types.js" */

/** @typedef {{ edges: Float64Array, counts: Float64Array, below: number, above: number, missing: number, closed?: Closed }} Contents */

const CALLER = "Histogram.fromJSON";

/**
 * JSON would turn these into null.
 * @param {number} value
 */
const store = (value) =>
  /** @type {StoredNumber} */ (Number.isFinite(value) ? value : String(value));

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [index]
 */
function restore(value, name, index) {
  if (typeof value === "number") return value;
  if (value === "Infinity" || value === "-Infinity" || value === "NaN") return Number(value);
  const place = index === undefined ? name : `${name}[${index}]`;
  throw wrongValue(CALLER, place, value, 'a number, "Infinity", "-Infinity" or "NaN"');
}

/**
 * Version 2 is only for what version 1 cannot say, so that older releases open all the rest.
 * @param {Contents} contents
 * @returns {HistogramJSON}
 */
export const toStored = ({ edges, counts, below, above, missing, closed }) => ({
  version: closed ? 2 : 1,
  edges: Array.from(edges, store),
  counts: Array.from(counts, store),
  below: store(below),
  above: store(above),
  missing,
  ...(closed && { closed }),
});

/** @param {unknown} json */
function parse(json) {
  if (typeof json === "object" && json !== null) return json;
  const needed = "what toJSON() gives, or its text";
  if (typeof json !== "string") throw wrongKind(CALLER, "json", json, needed);
  try {
    return JSON.parse(json);
  } catch (cause) {
    const problem = "json is not valid JSON; pass the whole text that was saved";
    throw new RangeError(`${CALLER}: ${problem}`, { cause });
  }
}

/**
 * @param {unknown} json
 * @returns {Contents}
 */
export function fromStored(json) {
  const { version, edges, counts, below, above, missing, closed } = parse(json) ?? {};
  if (version !== 1 && version !== 2) {
    const isNewer = typeof version === "number" && version > 2;
    const fix = isNewer ? "upgrade binrank" : "pass what toJSON() gave";
    const cause = `version is ${describe(version)}, but this release reads versions 1 and 2`;
    throw new RangeError(`${CALLER}: ${cause}; ${fix}`);
  }
  if (version === 2 && !CLOSED_ENDS.includes(closed)) {
    throw wrongValue(CALLER, "closed", closed, '"left" or "right" in version 2');
  }
  if (!Array.isArray(edges)) throw wrongValue(CALLER, "edges", edges, "an array");
  const readied = readEdges(CALLER, "edges", edges.length, (i) => restore(edges[i], "edges", i));
  const bins = readied.length - 1;
  if (!Array.isArray(counts) || counts.length !== bins) {
    throw wrongValue(CALLER, "counts", counts, `an array of length ${bins}, one less than edges`);
  }
  if (!Number.isInteger(missing) || missing < 0)
    throw wrongValue(CALLER, "missing", missing, "a count of rows");
  return {
    edges: readied,
    counts: new Float64Array(bins).map((_, i) => restore(counts[i], "counts", i)),
    below: restore(below, "below"),
    above: restore(above, "above"),
    missing,
    closed: version === 2 ? closed : undefined,
  };
}
