// Checks of the histograms that have edges. Counts are always tallied against the edges returned.
import {
  anyForm,
  chooseBins,
  chooseMask,
  chooseMissing,
  choosePoint,
  chooseRange,
  chooseWeights,
  crowdAround,
} from "../choices.js";
import { difference, near, tensorOf } from "../compare.js";
import { defaultRange, equalEdges, finiteExtent, isRising, niceEdges } from "../edges.js";
import { sampleOf, sampleWithNulls } from "../forms.js";
import { binAmong, sorted, tally } from "../oracles.js";
import { generate, PATTERN_NAMES } from "../patterns.js";
import { times } from "../random.js";
import { asMet, cast, edgeType, isFiniteScalar, isMissing, REAL_TYPES, TYPES } from "../types.js";
import { expectCall } from "./expect.js";

function chooseSpacing(sample, random, bins) {
  const kind = random.pick(["count", "count", "range", "range", "edges", "nice", "log"]);
  if (kind === "edges") {
    const edges = times(bins + 1, () => Number(choosePoint(sample, random)));
    return { bins: sorted([...edges, ...[-Infinity, Infinity].filter(() => random.chance(0.2))]) };
  }
  const range = chooseRange(sample, random, Number);
  if (kind === "log") return { bins, scale: "log" };
  if (kind === "nice") return { bins, nice: true };
  return kind === "range" ? { bins, range } : { bins };
}

export function chooseAxis(sample, random, bins) {
  const axis = chooseSpacing(sample, random, bins);
  const mayClose = Array.isArray(axis.bins) || axis.range || axis.nice;
  return mayClose && random.chance() ? { ...axis, closed: random.pick(["left", "right"]) } : axis;
}

const isInside = (edges, closed) => (x) =>
  !isFiniteScalar(x) || typeof binAmong(edges, x, closed) === "number";

/** Where the contract leaves the edges open, they must still rise and hold every value. */
const covering = (dtype, values, bins, closed) => (got) => {
  const edges = asMet(dtype, got);
  if (bins !== undefined && edges.length !== bins + 1) return ` has length ${edges.length}`;
  const holds = values.every(isInside(edges, closed));
  return isRising(edges) && holds ? "" : ` do not rise around the data: ${edges.slice(0, 12)}`;
};

const isUsable = (edges) => isRising(edges) && edges.every(Number.isFinite);

function logEdges(dtype, values, bins) {
  const positive = values.filter((x) => x > 0);
  let [lo, hi] = finiteExtent(positive) ?? [1, 10];
  if (lo === hi) [lo, hi] = [lo / 2, hi * 2];
  const { digits, tiny, max } = TYPES[edgeType(dtype)];
  const [start, step] = [Math.log(lo), (Math.log(hi) - Math.log(lo)) / bins];
  const precision = Math.max(2 ** (2 - digits), 1e-12);
  if (step < 8 * precision || lo < tiny / precision || hi > max / 2)
    return covering(dtype, positive, bins);
  const inner = times(bins - 1, (k) => Math.exp(start + (k + 1) * step));
  const want = [lo, ...inner.map((edge) => near(edge, edge * precision)), hi];
  return (got) => difference(asMet(dtype, got), want);
}

/** An expectation for an axis's edges, or RangeError. */
export function edgesFor(dtype, values, { bins, range, nice, scale, closed }) {
  if (Array.isArray(bins)) return new Float64Array(bins);
  if (scale) return logEdges(dtype, values, bins);
  const [lo, hi, written = "float64"] = range ?? defaultRange(dtype, values, nice);
  let edges = (nice && lo < hi ? niceEdges : equalEdges)([lo, hi], bins, written);
  if (range) return isUsable(edges) ? new Float64Array(edges) : RangeError;
  if (closed && lo < hi && !values.every(isInside(asMet(dtype, edges), closed))) {
    edges = niceEdges([lo, hi], bins, written, closed === "left" ? [0n, 1n] : [1n, 0n]);
  }
  if (isUsable(asMet(dtype, edges))) return new Float64Array(edges);
  return covering(dtype, values, nice ? undefined : bins, closed);
}

export function histogram(start, random) {
  const axis = chooseAxis(start, random, chooseBins(random));
  const guess = edgesFor(start.dtype, start.values, axis);
  const sample = crowdAround(start, guess instanceof Float64Array ? guess : [], random);
  const [mask, weights] = [chooseMask(sample, random), chooseWeights(sample, random)];
  const [kept, keptWeights] = [sample.values, weights.values].map(
    (items) => items && mask.keep(items),
  );
  const edges = edgesFor(sample.dtype, kept, axis);
  const { missing, refused } = chooseMissing(random, kept, keptWeights);
  const agrees = (got) =>
    difference(got, { edges, closed: axis.closed }) ||
    difference(got, tally(asMet(sample.dtype, got.edges), kept, keptWeights, axis.closed));
  expectCall(
    "histogram",
    [sample.data, { ...axis, ...mask.options, ...weights.options, missing }],
    refused || edges === RangeError ? RangeError : agrees,
  );
}

export function histogram2d(first, random) {
  const dtype = random.chance() ? first.dtype : random.pick(REAL_TYPES);
  const values = generate(dtype, random.pick(PATTERN_NAMES), first.values.length, random);
  const pair = random.shuffled([first, sampleWithNulls(dtype, values, random, anyForm(random))]);
  const axes = pair.map((sample) =>
    chooseAxis(sample, random, random.chance(0.04) ? 300 : random.pick([1, 2, 5, 16, 64])),
  );
  const [mask, weights] = [chooseMask(first, random), chooseWeights(first, random)];
  const [xs, ys] = pair.map((sample) => mask.keep(sample.values));
  const rowWeights = mask.keep(weights.values ?? first.values.map(() => 1));
  const [xEdges, yEdges] = [xs, ys].map((column, i) => edgesFor(pair[i].dtype, column, axes[i]));
  const agrees = (got) => {
    const [across, down] = [got.xEdges, got.yEdges].map((edges, i) => asMet(pair[i].dtype, edges));
    const shape = [across.length - 1, down.length - 1];
    const counts = new Float64Array(shape[0] * shape[1]);
    rowWeights.forEach((weight, row) => {
      const [i, j] = [
        binAmong(across, xs[row], axes[0].closed),
        binAmong(down, ys[row], axes[1].closed),
      ];
      if (typeof i === "number" && typeof j === "number" && !isMissing(weight))
        counts[i * shape[1] + j] += weight;
    });
    return difference(got, { xEdges, yEdges, counts: tensorOf("float64", shape, counts) });
  };
  const { missing, refused } = chooseMissing(random, xs, ys, rowWeights);
  const options = { x: axes[0], y: axes[1], missing, ...mask.options, ...weights.options };
  expectCall(
    "histogram2d",
    [pair[0].data, pair[1].data, options],
    refused || [xEdges, yEdges].includes(RangeError) ? RangeError : agrees,
  );
}

export function bincount({ dtype, values, form, shape }, random) {
  // Folds the pattern into small whole numbers; now and then one value is left invalid.
  const limit = random.chance(0.05) ? 70_000 : random.pick([2, 100, 300]);
  const fold = (x) =>
    isMissing(x)
      ? x
      : cast(
          dtype,
          Math.min(Math.floor(Math.abs(Number(x)) % limit) || 0, Number(TYPES[dtype].max)),
        );
  const folded = values.map(fold);
  if (folded.length > 0 && random.chance(0.1))
    folded[random.below(folded.length)] = cast(dtype, random.pick([-1, 0.5]));
  const sample = sampleOf(dtype, folded, random, form, shape);
  const [mask, weights, minLength] = [
    chooseMask(sample, random),
    chooseWeights(sample, random),
    random.pick([0, 0, 5, 400]),
  ];
  const rows = mask.keep(sample.values.map((x, i) => [x, weights.values?.[i] ?? 1]));
  const known = rows
    .filter((row) => !row.some(isMissing))
    .map(([x, weight]) => [Number(x), weight]);
  const counts = new Float64Array(
    known.reduce((length, [x]) => Math.max(length, Math.floor(x) + 1), minLength),
  );
  for (const [x, weight] of known) counts[x] += weight;
  const { missing, refused } = chooseMissing(random, rows.flat());
  const invalid = refused || known.some(([x]) => x < 0 || x % 1 !== 0);
  expectCall(
    "bincount",
    [sample.data, { minLength, missing, ...mask.options, ...weights.options }],
    invalid ? RangeError : counts,
  );
}
