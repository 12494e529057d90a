// Oracles for the edges that `histogram` chooses.
import {
  ceil,
  decimalFraction,
  equalSteps,
  floor,
  minus,
  nearestFloat,
  over,
  shortDecimals,
  shortestDecimal,
} from "./exact.js";
import { sorted } from "./oracles.js";
import { times } from "./random.js";
import { cast, edgeType, isFiniteScalar, neighbour } from "./types.js";

export const isRising = (edges) => edges.every((edge, k) => k === 0 || edge > edges[k - 1]);

/** The extent of the finite values, rounded outward to doubles; undefined if there are none. */
export function finiteExtent(values) {
  const finite = values.filter(isFiniteScalar);
  if (finite.length === 0) return undefined;
  const lo = finite.reduce((a, b) => (b < a ? b : a));
  const hi = finite.reduce((a, b) => (b > a ? b : a));
  return [
    Number(lo) > lo ? neighbour("float64", Number(lo), -1) : Number(lo),
    Number(hi) < hi ? neighbour("float64", Number(hi), 1) : Number(hi),
  ];
}

/** The two ends, and the float type that they count as written in. */
export function defaultRange(dtype, values, nice) {
  const [lo, hi] = finiteExtent(values) ?? [0, 1];
  const type = edgeType(dtype);
  if (lo < hi) return [lo, hi, type];
  const [decimal] = (!nice && (shortDecimals([lo], type) ?? shortDecimals([lo]))) || [];
  const widened = (half) =>
    decimal
      ? nearestFloat("float64", minus(decimal, [-half, 2n]))
      : cast(type, lo + Number(half) / 2);
  return [widened(-1n), widened(1n), nice ? type : "float64"];
}

/** The doubles nearest to equal steps. `written` is the float type that the ends come from. */
export const equalEdges = (range, bins, written) =>
  equalSteps(range, bins, written).map((edge) => nearestFloat("float64", edge));

/** The same for `nice`. More steps may be added before and after. */
export function niceEdges(range, bins, written = "float64", [before, after] = [0n, 0n]) {
  const [lo, hi] = range.map((end) => decimalFraction(shortestDecimal(written, end)));
  const least = over(minus(hi, lo), [BigInt(bins), 1n]);
  const power = String(least[0]).length - String(least[1]).length - 1;
  const step = times(12, (i) =>
    decimalFraction(`${[1, 2, 5][i % 3]}e${power + Math.floor(i / 3)}`),
  ).find((candidate) => minus(candidate, least)[0] >= 0n);
  const [first, last] = [floor(over(lo, step)) - before, ceil(over(hi, step)) + after];
  return times(Number(last - first) + 1, (k) =>
    nearestFloat("float64", [(first + BigInt(k)) * step[0], step[1]]),
  );
}

export const RULES = ["auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"];

/** The bin width that a rule gives for finite values. */
export function ruleWidth(rule, values) {
  const row = sorted(values).map(Number);
  const [n, span] = [row.length, row.at(-1) - row[0]];
  const mean = (items) => items.reduce((sum, x) => sum + x, 0) / n;
  const centre = mean(row);
  const deviation = Math.sqrt(mean(row.map((x) => (x - centre) ** 2)));
  const skew = mean(row.map((x) => ((x - centre) / deviation) ** 3));
  const skewError = Math.sqrt((6 * (n - 2)) / ((n + 1) * (n + 3)));
  const at = (i) => row[Math.floor(i)] + (i % 1) * (row[Math.ceil(i)] - row[Math.floor(i)]);
  const widths = {
    sqrt: span / Math.sqrt(n),
    sturges: span / (Math.log2(n) + 1),
    rice: span / (2 * Math.cbrt(n)),
    scott: Math.cbrt((24 * Math.sqrt(Math.PI)) / n) * deviation,
    fd: (2 * (at(0.75 * (n - 1)) - at(0.25 * (n - 1)))) / Math.cbrt(n),
    doane:
      n > 2 && span ? span / (1 + Math.log2(n) + Math.log2(1 + Math.abs(skew) / skewError)) : 0,
  };
  const width = widths[rule] ?? Math.min(widths.sturges, Math.max(widths.fd, widths.sqrt / 2));
  return width && row.every(Number.isInteger) ? Math.max(width, 1) : width;
}
