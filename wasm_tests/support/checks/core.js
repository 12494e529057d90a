// Each check calls a function on a sample, with seeded arguments, and compares with an oracle.
import { anyForm, chooseBins, chooseRange, crowdAround } from "../choices.js";
import { tensorOf } from "../compare.js";
import { sampleOf } from "../forms.js";
import {
  fixedWidthBins,
  fixedWidthEdges,
  lanes,
  rank,
  sorted,
  tensorflowBin,
  tensorflowCounts,
} from "../oracles.js";
import { times } from "../random.js";
import { asMet, cast, isMissing, neighbour, REAL_TYPES, specialValues } from "../types.js";
import { expectCall, indicesLike } from "./expect.js";

export function histogramFixedWidth(start, random) {
  const [range, count] = [chooseRange(start, random), chooseBins(random)];
  const edges = fixedWidthEdges(start.dtype, range, count);
  const sample = crowdAround(start, edges, random);
  const options = {
    dtype: random.pick(["int32", "int64"]),
    missing: random.chance(0.85) ? "skip" : "throw",
  };
  const bins = fixedWidthBins(sample.values, edges);
  const counts = new Array(count).fill(0);
  for (const bin of bins) if (bin >= 0) counts[bin]++;
  const refused = options.missing === "throw" && sample.values.some(isMissing);
  const args = [sample.data, range, count, options];
  expectCall(
    "histogramFixedWidth",
    args,
    refused ? RangeError : indicesLike({}, options.dtype, counts),
  );
  expectCall(
    "histogramFixedWidthBins",
    args,
    refused ? RangeError : indicesLike(sample, options.dtype, bins),
  );
}

export function tensorflowHistogram(start, random) {
  const [range, count] = [chooseRange(start, random), chooseBins(random)];
  const { dtype, values, data, shape } = crowdAround(
    start,
    fixedWidthEdges(start.dtype, range, count),
    random,
  );
  const args = [data, range, count, { compat: "tensorflow", missing: "skip" }];
  const counts = tensorflowCounts(dtype, values, range, count);
  expectCall("histogramFixedWidth", args, counts);
  const bins = values.map((x) => tensorflowBin(dtype, x, range, count));
  const want = counts === RangeError ? counts : indicesLike({ shape }, "int32", bins);
  expectCall("histogramFixedWidthBins", args, want);
}

/** Entries of the row, their neighbours in the queries' own type, and special values. */
function queriesFor(row, dtype, count, random) {
  const special = specialValues(dtype);
  const pool = times(Math.min(count, 500), () => {
    if (row.length === 0 || random.chance(0.1)) return random.pick(special);
    const x = cast(dtype, random.pick(row));
    return random.chance() ? x : neighbour(dtype, x, random.pick([-1, 1]));
  });
  return times(count, () => random.pick(pool));
}

export function searchSorted({ dtype, values, form, shape }, random) {
  const known = values.filter((x) => x !== null);
  const rows = lanes(known, shape ?? [known.length]).map(sorted);
  const haystack = sampleOf(dtype, rows.flat(), random, form, shape);
  const queryType = random.chance() ? dtype : random.pick(REAL_TYPES);
  const many = Math.ceil(3000 / (rows.length + 1));
  const perRow = random.chance(0.06) ? many : random.pick([0, 1, 3, 17, rows[0]?.length ?? 0]);
  const wanted = rows.flatMap((row) => queriesFor(row, queryType, perRow, random));
  const paired = shape?.length > 1;
  const queries = paired
    ? sampleOf(
        queryType,
        wanted,
        random,
        random.pick(["tensor", "strided", "nested"]),
        shape.with(-1, perRow),
      )
    : sampleOf(queryType, wanted, random, anyForm(random));
  const side = random.pick(["left", "right"]);
  const options = { outType: random.pick(["int32", "int64"]), checkSorted: random.chance(0.2) };
  const ranks = queries.values.map((x, i) => rank(rows[Math.floor(i / perRow)], x, side));
  const [name, more] = random.chance()
    ? ["searchSorted", { side }]
    : [side === "left" ? "lowerBound" : "upperBound"];
  expectCall(
    name,
    [haystack.data, queries.data, { ...options, ...more }],
    indicesLike(queries, options.outType, ranks),
  );
}

export function nthElement({ dtype, values, shape, data }, random) {
  const width = shape?.at(-1) ?? values.length;
  if (width === 0 || values.includes(null)) return expectCall("nthElement", [data, 0], RangeError);
  const rows = lanes(values, shape ?? [width]).map(sorted);
  for (const n of [random.pick([0, 1 % width, width - 1]), width >> 1, random.below(width)]) {
    const reverse = random.chance();
    const picked = rows.map((row) => row[reverse ? width - 1 - n : n]);
    expectCall(
      "nthElement",
      [data, n, { reverse }],
      shape ? tensorOf(dtype, shape.slice(0, -1), picked) : picked[0],
    );
  }
}

export function digitize(start, random) {
  const dtype = random.chance() ? "float64" : random.pick(REAL_TYPES);
  const known = start.values.filter((x) => !isMissing(x));
  const rising = sorted(
    queriesFor(known, dtype, chooseBins(random), random).filter((x) => x === x),
  );
  const falls = random.chance() && rising[0] < rising.at(-1);
  const edges = sampleOf(dtype, falls ? rising.toReversed() : rising, random, anyForm(random), [
    rising.length,
  ]);
  const [sample, right] = [crowdAround(start, rising, random), random.chance()];
  const met = asMet(sample.dtype, rising);
  const ranks = sample.values.map((x) => rank(met, x, right ? "left" : "right"));
  const bins = falls ? ranks.map((r) => rising.length - r) : ranks;
  const missing = random.pick([undefined, "skip", "mark"]);
  const marked = bins.map((bin, i) => (isMissing(sample.values[i]) ? -1 : bin));
  expectCall(
    "digitize",
    [sample.data, edges.data, { right, missing }],
    indicesLike(sample, "int32", marked),
  );
}
