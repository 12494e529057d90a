/** Count, missing and quantiles, from a sort. */
export function summaryOf(values) {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  const at = (q) => {
    const rank = q * (sorted.length - 1);
    const [low, high] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
    return sorted.length ? low + (high - low) * (rank % 1) : NaN;
  };
  const counts = { count: sorted.length, missing: values.length - sorted.length };
  return { ...counts, min: at(0), median: at(0.5), p99: at(0.99), max: at(1) };
}

/** Whether a value is in bins `from` up to `to`; the last bin is closed. */
export function inBins(value, edges, from, to) {
  return value >= edges[from] && (to === edges.length - 1 ? value <= edges[to] : value < edges[to]);
}

export function countsOf(values, edges) {
  return Array.from({ length: edges.length - 1 }, (_, bin) =>
    values.reduce((count, value) => count + inBins(value, edges, bin, bin + 1), 0),
  );
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
