// Adds values to a Histogram's counts where they lie. Wasm could reach the counts only through a
// copy, whose cost would grow with the bins however few the values are.
import { asFloat32Edge } from "../core/dtype.js";
import { numbersOf, valueAt } from "../input/element.js";
import { bisect } from "../search/bisect.js";
import { readAxis } from "./axis-options.js";
import { COUNTING } from "./counting.js";
/** @import { Job } from "../core/job.js" */
/** @import { Contents } from "./histogram-json.js" */

/**
 * A line that takes each of the edges to its index, give or take `error`. An error of 1 or more, or
 * NaN, says only that the line is of no use.
 * @typedef {{ edges: Float64Array, origin: number, scale: number, error: number }} Line
 */

/** @type {(edges: Float64Array, forNarrowFloats: boolean) => Line} */
export function lineThrough(given, forNarrowFloats) {
  const edges = forNarrowFloats ? given.map((edge) => Number(asFloat32Edge(edge))) : given;
  const origin = edges[0];
  const scale = (edges.length - 1) / (edges[edges.length - 1] - origin);
  let error = 0;
  for (let k = 0; k < edges.length && error < 1; k++) {
    error = Math.max(error, Math.abs((edges[k] - origin) * scale - k));
  }
  return { edges, origin, scale, error };
}

/** @type {(contents: Contents, line: Line, value: number | bigint, weight: number) => void} */
export function addValue(contents, { edges, origin, scale, error }, value, weight) {
  const { counts } = contents;
  const place = typeof value === "number" ? (value - origin) * scale : NaN;
  const guess = place | 0;
  // The line never decreases, so a place that is clear of the error needs no edge, which may be
  // far from the cache. A negative place, or one that `| 0` wraps, is never clear.
  if (place - guess > error && guess + 1 - place > error && guess < counts.length) {
    counts[guess] += weight;
  } else addByEdges(contents, edges, guess, value, weight);
}

/** @type {(contents: Contents, edges: Float64Array, guess: number, value: number | bigint, weight: number) => void} */
function addByEdges(contents, edges, guess, value, weight) {
  const { counts, closed } = contents;
  const bins = counts.length;
  const right = closed === "right";
  const isGuessed =
    !right && guess >= 0 && guess < bins && value >= edges[guess] && value < edges[guess + 1];
  const slot = isGuessed ? guess + 1 : bisect(edges, bins, value, right);
  if (slot < 0) contents.missing++;
  else if (closed === "left" ? value >= edges[bins] : value > edges[bins]) contents.above += weight;
  else if (slot === 0) contents.below += weight;
  else counts[slot - 1] += weight;
}

// So many good guesses take as long as a call into wasm.
const GUESSES_PER_CALL = 48;
// Moving so many bins in and out of wasm takes as long as reading and placing any one row here.
const BINS_PER_ROW = 16;

/**
 * Adds a job's rows unless they outweigh the bins, and gives whether it did.
 * @type {(contents: Contents, line: Line, job: Job) => boolean}
 */
export function addIfFew(contents, line, job) {
  const { values, mask, weights, missing } = job;
  const [length, bins] = [values.length, contents.counts.length];
  const array = line.error < 0.25 && !mask && !weights && !missing && numbersOf(values);
  if (array && length <= Math.max(GUESSES_PER_CALL, bins / 2)) {
    // An engine keeps a local copy in registers, where it would read the line anew for each value.
    const local = { edges: line.edges, origin: line.origin, scale: line.scale, error: line.error };
    for (let i = 0; i < length; i++) addValue(contents, local, array[i], 1);
    return true;
  }
  if (length * BINS_PER_ROW >= bins) return false;
  // Any bad row must throw before the first is counted.
  job.with({ operation: COUNTING, spec: { x: readAxis("", { bins: [0, 1] }) } }).run();
  for (let i = 0; i < length; i++) {
    if (mask && !valueAt(mask, i)) continue;
    const weight = weights ? Number(valueAt(weights, i) ?? NaN) : 1;
    addValue(contents, line, Number.isNaN(weight) ? NaN : (valueAt(values, i) ?? NaN), weight);
  }
  return true;
}
