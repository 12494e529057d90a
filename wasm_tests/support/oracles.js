// The contract restated as slowly and plainly as possible, on arrays of scalars.
// JavaScript compares a bigint with a number exactly, which these rely on.
import { near } from "./compare.js";
import { ceil, equalSteps, nearestFloat } from "./exact.js";
import { quantileRank } from "./quantile-rank.js";
import { times } from "./random.js";
import { asMet, isMissing, TYPES } from "./types.js";

export const METHODS = `inverted_cdf averaged_inverted_cdf closest_observation
  interpolated_inverted_cdf hazen weibull linear median_unbiased normal_unbiased
  lower higher midpoint nearest`.split(/\s+/);

/** The library's order: missing values last, and equal to each other. */
export function compare(a, b) {
  if (isMissing(a) || isMissing(b)) return isMissing(a) - isMissing(b);
  return a < b ? -1 : a > b ? 1 : 0;
}

export const present = (values) => values.filter((x) => !isMissing(x));

/** Sorts scalars without nulls by the engine's own numeric sort, which puts NaN last. */
export function sorted(values) {
  if (typeof values[0] !== "bigint") return Array.from(new Float64Array(values).sort());
  const Storage = values.some((x) => x < 0n) ? BigInt64Array : BigUint64Array;
  return Array.from(new Storage(values).sort());
}

/** How many entries of a sorted row are below x ("left"), or at or below it ("right"). */
export function rank(row, x, side) {
  let [low, high] = [0, row.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compare(row[middle], x) < (side === "right" ? 1 : 0)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** histogramFixedWidth's ends, and between them the least scalar that is on or past each edge. */
export function fixedWidthEdges(dtype, [lo, hi], bins) {
  const inner = equalSteps([lo, hi], bins)
    .slice(1, -1)
    .map((edge) => (TYPES[dtype].isFloat ? nearestFloat("float64", edge) : ceil(edge)));
  return asMet(dtype, [lo, ...inner, hi]);
}

export function fixedWidthBins(values, edges) {
  const inner = edges.slice(1, -1);
  return values.map((x) => {
    if (isMissing(x)) return -1;
    return x <= edges[0] ? 0 : x >= edges.at(-1) ? inner.length : rank(inner, x, "right");
  });
}

/** The bin among `edges`, or "below", "above" or "missing". Unless `closed`, as NumPy's. */
export function binAmong(edges, x, closed) {
  if (isMissing(x)) return "missing";
  if (closed) {
    const passed = rank(edges, x, closed === "left" ? "right" : "left");
    return passed === 0 ? "below" : passed === edges.length ? "above" : passed - 1;
  }
  if (x < edges[0]) return "below";
  if (x > edges.at(-1)) return "above";
  return Math.min(rank(edges, x, "right"), edges.length - 1) - 1;
}

/** The fields of a Histogram with these edges. */
export function tally(edges, values, weights, closed) {
  const result = { counts: new Float64Array(edges.length - 1), below: 0, above: 0, missing: 0 };
  values.forEach((x, i) => {
    const weight = weights ? weights[i] : 1;
    const bin = isMissing(weight) ? "missing" : binAmong(edges, x, closed);
    if (typeof bin === "number") result.counts[bin] += weight;
    else result[bin] += bin === "missing" ? 1 : weight;
  });
  return result;
}

/** A quantile of sorted, present scalars: exact, but for a few ulps where it interpolates. */
export function quantileOfSorted(row, q, method = "linear") {
  if (row.length === 0) return NaN;
  const { low, weight } = quantileRank(row.length, q, method);
  const [a, b] = [Number(row.at(low)), Number(row.at(weight > 0 ? low + 1 : low))];
  if (a === b) return a;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a + b;
  // Among up to 2^20 values, any other weight than a half is rounded with its rank, as NumPy's is.
  const weightUlps = weight === 0.5 ? 0 : row.length <= 2 ** 20 ? low + 2 : 2;
  const ulp = (x) => 4 * Number.EPSILON * x;
  const tolerance =
    ulp(Math.max(Math.abs(a), Math.abs(b))) + weightUlps * (ulp(b) - ulp(a)) + 2 * Number.MIN_VALUE;
  return near(a * (1 - weight) + b * weight, tolerance);
}

/** Indices, best first, ties by lowest index, missing values last. */
export function bestFirst(values, largest) {
  const [known, missing] = [[], []];
  values.forEach((x, i) => (isMissing(x) ? missing : known).push(i));
  const better = (i, j) => (values[i] < values[j] ? -1 : values[i] > values[j] ? 1 : 0);
  return [...known.sort((i, j) => (largest ? better(j, i) : better(i, j))), ...missing];
}

export const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

/** The lanes of a row-major tensor along an axis, in the row-major order of the other axes. */
export function lanes(values, shape, axis = -1) {
  const at = axis < 0 ? axis + shape.length : axis;
  const [outer, length, inner] = [
    sizeOf(shape.slice(0, at)),
    shape[at],
    sizeOf(shape.slice(at + 1)),
  ];
  return times(outer * inner, (lane) => {
    const start = Math.floor(lane / inner) * length * inner + (lane % inner);
    return times(length, (i) => values[start + i * inner]);
  });
}

/** histogram_fixed_width, or RangeError if it has no usable step. */
export function tensorflowCounts(dtype, values, range, bins) {
  const [lo, hi] = range.map(Number).map(dtype === "float32" ? Math.fround : Number);
  const step = hi / bins - lo / bins;
  if (!(step > 0 && step < Infinity)) return RangeError;
  const counts = new Int32Array(bins);
  for (const x of present(values)) {
    counts[Math.trunc(Math.min((Math.max(Number(x), lo) - lo) / step, bins - 1))]++;
  }
  return counts;
}

/** histogram_fixed_width_bins, in the values' own floating type or else in doubles. */
export function tensorflowBin(dtype, x, range, bins) {
  if (isMissing(x)) return -1;
  const { isFloat, digits, tiny, max } = TYPES[dtype];
  const round = (exact) => {
    if (!isFloat || dtype === "float64" || !Number.isFinite(exact)) return exact;
    if (dtype === "float32") return Math.fround(exact);
    const unit = Math.max(tiny, 2 ** (Math.floor(Math.log2(Math.abs(exact))) + 1 - digits));
    const up = Math.round(exact / unit);
    const nearest = (up - exact / unit === 0.5 && up % 2 ? up - 1 : up) * unit;
    return Math.abs(nearest) > max ? nearest * Infinity : nearest;
  };
  const [lo, hi, count] = [...range, bins].map(Number).map(round);
  const bin = Math.floor(round(count * round(round(Number(x) - lo) / round(hi - lo))));
  return bin > 0 ? Math.min(bin, round(count - 1), bins - 1) : 0;
}
