// Checks of what takes its data in pieces: a Histogram, a stream, and partitions.
import assert from "node:assert/strict";
import { Histogram, quantileOfStream } from "../../../js/index.js";
import { partitioned, scanPartition } from "../../../js/partitions.js";
import {
  anyForm,
  chooseBins,
  chooseMask,
  chooseMissing,
  choosePoint,
  chooseQ,
  chooseWeights,
} from "../choices.js";
import { arrayOf, assertSame, difference, refusal } from "../compare.js";
import { FORMS, sampleOf } from "../forms.js";
import { METHODS, present, sorted, tally } from "../oracles.js";
import { times } from "../random.js";
import { asMet, cast } from "../types.js";
import { weightedQuantiles } from "../weighted-oracle.js";
import { chooseAxis, edgesFor } from "./binning.js";
import { quantilesOf } from "./order.js";
import { WEIGHTS } from "./weighted.js";

/** Rows [start, end) as data in any form. Where float64 holds them, that may be their type. */
function chunkOf({ dtype, values, keepsType }, [start, end], random) {
  const part = values.slice(start, end);
  const type = keepsType || dtype.endsWith("int64") || random.chance(0.8) ? dtype : "float64";
  if (!part.includes(null)) return sampleOf(type, part, random, anyForm(random));
  const forms = Object.values(FORMS).filter(
    ({ nullable, isTensor, accepts = () => true }) => nullable && !isTensor && accepts(type, part),
  );
  if (forms.length === 0) return { dtype: "float64", data: part };
  return { dtype: type, data: random.pick(forms).make(type, part, random) };
}

const chooseEdges = (sample, random) => ({
  bins: sorted(times(chooseBins(random) + 1, () => Number(choosePoint(sample, random)))),
  closed: random.pick([undefined, "left", "right"]),
});

async function expectResult(name, pending, want) {
  if (want === RangeError) await assert.rejects(pending, refusal(want, name));
  else assertSame(await pending, want, `from ${name}`);
}

export async function streamedQuantile(sample, random) {
  const { values } = sample;
  const chunks = random.pieces(values.length).map((piece) => chunkOf(sample, piece, random).data);
  const [q, method] = [chooseQ(values.length, random), random.pick(METHODS)];
  const maxBytes = random.pick([undefined, 0, values.length, 4 * values.length]);
  const { missing, refused } = chooseMissing(random, values);
  await expectResult(
    "quantileOfStream",
    quantileOfStream(() => random.shuffled(chunks), q, { method, maxBytes, missing }),
    refused ? RangeError : quantilesOf(values, q, method),
  );
}

/** Cuts the rows of these columns into partitions of chunks. */
function scatter(sample, columns, random) {
  const partitions = [[], [], []];
  for (const piece of random.pieces(sample.values.length, random.below(7))) {
    const others = Object.entries(columns).map(([name, all]) => [name, all?.slice(...piece)]);
    random
      .pick(partitions)
      .push({ values: chunkOf(sample, piece, random).data, ...Object.fromEntries(others) });
  }
  const scan = (chunks, request) => scanPartition(request, random.shuffled(chunks));
  return partitioned(partitions, scan, { concurrency: random.pick([1, 64]) });
}

export async function partitions(sample, random) {
  const { values } = sample;
  const name = random.pick(["quantile", "median", "quantileBy", "histogram", "extent"]);
  const mask = random.chance() ? values.map(() => random.chance(0.7)) : undefined;
  const [dtype, draw] = random.pick(
    name === "histogram" ? [WEIGHTS.small] : Object.values(WEIGHTS),
  );
  const weights =
    name !== "extent" && random.chance()
      ? values.map(() => Number(cast(dtype, draw(random))))
      : undefined;
  const groups =
    name === "quantileBy" ? values.map(() => random.pick(["b", "a", null])) : undefined;
  // The edges that a histogram finds, and how its values meet them, depend on their type.
  const data = scatter(
    { ...sample, keepsType: name === "histogram" },
    { mask, weights, groups },
    random,
  );

  const at = (rows, items) => rows.map((row) => (items ? items[row] : 1));
  const unmasked = [...values.keys()].filter((row) => !mask || mask[row]);
  const rows = name === "histogram" ? unmasked : unmasked.filter((row) => weights?.[row] !== 0);
  const { missing, refused } = chooseMissing(random, at(rows, values), at(rows, weights));
  const expect = (pending, want) => expectResult(name, pending, refused ? RangeError : want);
  if (name === "extent") {
    const row = sorted(present(at(rows, values)));
    return expect(data.extent({ missing }), [row[0] ?? NaN, row.at(-1) ?? NaN]);
  }
  if (name === "histogram") {
    const axis = chooseAxis(sample, random, chooseBins(random));
    const [kept, keptWeights] = [at(rows, values), at(rows, weights)];
    const edges = edgesFor(sample.dtype, kept, axis);
    const agrees = (got) =>
      difference(got, { edges }) ||
      difference(got, tally(asMet(sample.dtype, got.edges), kept, keptWeights, axis.closed));
    return expect(data.histogram({ ...axis, missing }), edges === RangeError ? edges : agrees);
  }
  const q = name === "median" ? 0.5 : random.pick([random.float(), [1, random.float(), 0.25]]);
  const options = { method: random.pick(["inverted_cdf", random.pick(METHODS)]), missing };
  const quantilesIn = (some) => {
    const of = weightedQuantiles(at(some, values), at(some, weights), options.method);
    return of === RangeError ? of : Array.isArray(q) ? arrayOf(Float64Array, q.map(of)) : of(q);
  };
  if (name === "median") return expect(data.median(options), quantilesIn(rows));
  if (name === "quantile") return expect(data.quantile(q, options), quantilesIn(rows));
  const keys = ["a", "b", null].filter((key) => rows.some((row) => groups[row] === key));
  const want = new Map(
    keys.map((key) => [key, quantilesIn(rows.filter((row) => groups[row] === key))]),
  );
  return expect(
    data.quantileBy(q, options),
    [...want.values()].includes(RangeError) ? RangeError : want,
  );
}

/** An estimate lies in the bin of the value of its rank. */
function checkEstimates(total, { counts, below, above }, random) {
  const { edges } = total;
  const outside = random.pick([undefined, "ignore", "count"]);
  const inside = [...counts].flatMap((count, bin) => times(count, () => bin));
  const bins =
    outside === "ignore"
      ? inside
      : [times(below, () => "below"), inside, times(above, () => "above")].flat();
  const q = random.below(17) / 16;
  const bin = bins[Math.max(Math.ceil(q * bins.length) - 1, 0)];
  const estimate = total.quantile(q, { outside });
  if (typeof bin !== "number") {
    return assertSame(estimate, { below: -Infinity, above: Infinity }[bin] ?? NaN);
  }
  assert.ok(edges[bin] <= estimate && estimate <= edges[bin + 1], `${q} gives ${estimate}`);
}

export function mergedHistogram(sample, random) {
  const options = chooseEdges(sample, random);
  const edges = options.bins;
  const total = new Histogram(options);
  const want = tally(edges, []);
  let isWeighted = false;
  for (const piece of random.pieces(sample.values.length)) {
    const part = { values: sample.values.slice(...piece) };
    const target = random.chance() ? total : new Histogram(options);
    let more;
    if (part.values.length < 20 && !part.values.includes(null) && random.chance()) {
      part.values.forEach((x) => target.add(x));
      more = tally(edges, part.values, undefined, options.closed);
    } else {
      const [mask, weights] = [chooseMask(part, random), chooseWeights(part, random)];
      const { dtype, data } = chunkOf(sample, piece, random);
      target.add(data, { ...mask.options, ...weights.options });
      const kept = [part.values, weights.values].map((items) => items && mask.keep(items));
      more = tally(asMet(dtype, edges), ...kept, options.closed);
      isWeighted ||= Boolean(weights.values);
    }
    more.counts.forEach((count, bin) => (want.counts[bin] += count));
    for (const field of ["below", "above", "missing"]) want[field] += more[field];
    if (target !== total) total.merge(Histogram.fromJSON(JSON.stringify(target)));
  }
  assertSame(total, { ...want, closed: options.closed });
  const records = Array.from(want.counts, (count, i) => ({
    x0: edges[i],
    x1: edges[i + 1],
    count,
  }));
  assertSame(total.toRows(), records);
  if (!isWeighted) checkEstimates(total, want, random);
}
