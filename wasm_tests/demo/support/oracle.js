import assert from "node:assert/strict";

/** The count of values, and their quantiles from a sort. */
function quantilesOf(values, q) {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  const quantiles = q.map((share) => {
    const rank = share * (sorted.length - 1);
    const [low, high] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
    return sorted.length ? low + (high - low) * (rank % 1) : NaN;
  });
  return [sorted.length, ...quantiles];
}

export function summaryOf(values) {
  const [count, min, median, p99, max] = quantilesOf(values, [0, 0.5, 0.99, 1]);
  return { count, missing: values.length - count, min, median, p99, max };
}

/** Count, mean, p50, p90, p99 and maximum. */
export function figuresOf(values) {
  const [count, ...quantiles] = quantilesOf(values, [0.5, 0.9, 0.99, 1]);
  return [count, sum(values.filter((value) => !Number.isNaN(value))) / count, ...quantiles];
}

/** Equal but for rounding in an interpolation, or in what the page writes. */
export function assertClose(actual, expected, tolerance = 1e-12) {
  const isClose = (value, i) =>
    Object.is(value, expected[i]) ||
    Math.abs(value - expected[i]) <= tolerance * Math.abs(expected[i]);
  assert.ok(
    actual.length === expected.length && actual.every(isClose),
    `${actual}, not ${expected}`,
  );
}

/** Stable, with missing keys last in either direction. */
export function sortedBy(items, keyOf, descending) {
  const isMissing = (key) => key === null || Number.isNaN(key);
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (isMissing(a) || isMissing(b)) return isMissing(a) - isMissing(b);
    return ((a > b) - (a < b)) * (descending ? -1 : 1);
  });
}

function asSingle(end) {
  const single = Math.fround(end);
  return single !== 0 && Number.isFinite(single) ? single : end;
}

/** A range's ends meet a `column` of float32 as the nearest float32. */
export function holds({ lo, hi, closed }, value, column) {
  if (column instanceof Float32Array) [lo, hi] = [asSingle(lo), asSingle(hi)];
  return value >= lo && (closed ? value <= hi : value < hi);
}

/** What a bin holds; the last is closed, unless all are closed on the left alone. */
export function binOf(edges, bin, closed) {
  return { lo: edges[bin], hi: edges[bin + 1], closed: !closed && bin === edges.length - 2 };
}

export function countsOf(values, edges, closed, column = values) {
  return Array.from({ length: edges.length - 1 }, (_, bin) => {
    const range = binOf(edges, bin, closed);
    return values.reduce((count, value) => count + holds(range, value, column), 0);
  });
}

/** A range of numbers as the page words it. */
export function parseRange(text) {
  const [, lo, under, hi] = /^(\S+) to (under )?(\S+)$/.exec(text.replaceAll(",", ""));
  return { lo: +lo, hi: +hi, closed: !under };
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
