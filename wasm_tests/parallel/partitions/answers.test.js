// Partitions give what the functions give on all the rows together.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { extent, histogram, quantile, quantileBy } from "../../../js/index.js";
import { partitioned, scanPartition } from "../../../js/partitions.js";
import { assertSame } from "../../support/compare.js";
import { FLAT_FORMS, sampleOf } from "../../support/forms.js";
import { compare, METHODS } from "../../support/oracles.js";
import { generate, PATTERN_NAMES } from "../../support/patterns.js";
import { Random, times } from "../../support/random.js";
import { REAL_TYPES } from "../../support/types.js";
import { costOf, here } from "./support/here.js";

const QS = [0.5, 0, 0.01, 0.25, 0.999, 1];
const RULES = ["auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"];

/** Cuts rows into partitions of chunks, some of each empty. */
const scatter = (length, random, chunkOf) =>
  random
    .pieces(length)
    .map(([start, end]) =>
      random.pieces(end - start).map(([a, b]) => chunkOf(start + a, start + b)),
    );

const sliced = (columns) => (start, end) =>
  Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, all.slice(start, end)]));

const byKey = (map) => new Map([...map].sort(([a], [b]) => compare(a, b)));

/** Expects the same result, or the same error. */
async function assertLike(pending, call, label) {
  let want;
  try {
    want = call();
  } catch (error) {
    return assert.rejects(pending, error);
  }
  assertSame(await pending, want, label);
}

for (const dtype of REAL_TYPES) {
  test(`every method agrees with one machine for ${dtype}`, async () => {
    for (const pattern of PATTERN_NAMES) {
      const random = new Random(`partitions ${dtype} ${pattern}`);
      const scalars = generate(dtype, pattern, random.pick([1, 30, 3000]));
      const mask = scalars.map(() => random.chance(0.9));
      const groups = scalars.map(() => random.pick(["b", "a", "", null]));
      const dataOf = (values) => sampleOf(dtype, values, random).data;
      // Chunks with no values say nothing of the type.
      const all = scalars.every(Number.isNaN) ? scalars : dataOf(scalars);
      const data = here(
        scatter(scalars.length, random, (start, end) => ({
          ...sliced({ mask, groups })(start, end),
          values: dataOf(scalars.slice(start, end)),
        })),
      );
      const method = random.pick(METHODS);
      assertSame(await data.quantile(QS, { method }), quantile(all, QS, { method, mask }), pattern);
      assertSame(await data.extent(), extent(all, { mask }), pattern);
      const grouped = byKey(quantileBy(all, groups, QS, { method, mask }));
      assertSame(await data.quantileBy(QS, { method }), grouped, pattern);
      for (const options of [
        { bins: [-Infinity, 0.1, 2 ** 62, Infinity], closed: random.pick(["left", "right"]) },
        { bins: 7, range: [0.1, random.pick([90.3, 2n ** 62n + 1n])] },
        random.pick([{}, { nice: true }, { scale: "log" }]),
        { bins: random.pick(RULES), range: random.pick([undefined, [-5, 50]]) },
      ]) {
        await assertLike(
          data.histogram(options),
          () => histogram(all, { ...options, mask }),
          pattern,
        );
      }
    }
  });
}

test("chunks may be data of any form, from any kind of source", async () => {
  const random = new Random(1);
  const chunks = FLAT_FORMS.map((form) => sampleOf("int32", [1, 2, 6], random, form).data);
  const sources = [
    () => [...chunks, { data: Int32Array.of(1, 2, 6), shape: [1, 3] }],
    () => Readable.from(chunks),
    () => Readable.toWeb(Readable.from(chunks)),
    async function* () {
      yield* chunks;
    },
  ];
  const data = partitioned(sources, (open, request) => scanPartition(request, open()));
  const { counts } = await data.histogram({ bins: [1, 2, 3, 7] });
  assertSame(counts, new Float64Array(3).fill(4 * chunks.length + 1));
});

test("types may differ wherever float64 holds them, at no cost in rounds", async () => {
  const partitions = [[Float32Array.of(0.1, 7)], [Int8Array.of(-3), [2.5, null]], [[true]]];
  const all = [Math.fround(0.1), 7, -3, 2.5, null, 1];
  for (const options of [{ bins: [0, 0.1, 5] }, { bins: 3, range: [0.1, 5.3] }]) {
    const { result, rounds } = await costOf(partitions, (data) => data.histogram(options));
    assertSame(result, histogram(all, options));
    assert.equal(rounds, 1);
  }
  assert.deepEqual(await here(partitions).extent(), [-3, 7]);
  assert.equal(await here(partitions).median(), 1);
});

test("chunks and partitions with no values fit any type, and count as missing", async () => {
  const big = 2n ** 60n;
  const partitions = [[[null, NaN]], [[null], [big + 1n, null], [undefined], [big - 1n]], [], [[]]];
  const { result, rounds } = await costOf(partitions, (data) =>
    data.histogram({ bins: [0, big, 2n * big] }),
  );
  assertSame(result, { counts: Float64Array.of(1, 1), missing: 5 });
  assert.equal(rounds, 1);
  assert.equal((await here(partitions).histogram({ bins: "auto" })).missing, 5);
  assert.deepEqual(await here(partitions).extent(), [big - 1n, big + 1n]);
});

test("a row of weight 0 is absent from quantiles even in a chunk with no values", async () => {
  const full = { values: [3, 5], weights: [1, 1], groups: [0, 0] };
  const blank = { values: [null, NaN], weights: [0, 2], mask: [1, 0], groups: [0, 0] };
  const strict = { missing: "throw" };
  for (const partitions of [[[blank, full]], [[full, blank]], [[blank], [full]]]) {
    assert.equal(await here(partitions).median(strict), 4);
    assertSame(await here(partitions).quantile([], strict), new Float64Array(0));
    assert.deepEqual([...(await here(partitions).quantileBy(0.5, strict))], [[0, 4]]);
    assert.equal((await here(partitions).histogram({ bins: [0, 9] })).missing, 1);
  }
  assertSame(await here([[blank]]).median(strict), NaN);
  for (const weight of [1, null]) {
    const partitions = [[{ ...blank, weights: [weight, 0] }], [full]];
    await assert.rejects(here(partitions).median(strict), /values\[0\] is missing/);
  }
});

test("no rows give what empty data gives", async () => {
  for (const data of [here([]), here([[], [[]], [{ values: [], groups: [] }]])]) {
    assertSame(await data.quantile([0, 1]), Float64Array.of(NaN, NaN));
    assertSame(await data.median(), NaN);
    assertSame(await data.quantileBy(0.5), new Map());
    assertSame(await data.extent(), [NaN, NaN]);
    assertSame(await data.histogram({ bins: "fd" }), histogram([], { bins: "fd" }));
  }
  const data = here([[{ values: [1], groups: [7] }]]);
  assertSame(await data.quantile([]), new Float64Array(0));
  assertSame(await data.quantileBy([]), new Map([[7, new Float64Array(0)]]));
});

test("groups of each kind ascend, with null last and NaN for a group with no values", async () => {
  for (const [low, middle, high] of [
    [-Infinity, 0.1, Infinity],
    [-(2n ** 63n), 2n ** 60n, 2n ** 60n + 1n],
    ['"\ud800', "__proto__", "é"],
  ]) {
    const data = here([
      [{ values: [1, 2, 3], groups: [high, null, low] }],
      [
        { values: [null], groups: [middle] },
        { values: [4], groups: [null] },
      ],
      [{ values: [5, 9], groups: [high, low], mask: [1, 0] }],
    ]);
    const medians = [
      [low, 3],
      [middle, NaN],
      [high, 3],
      [null, 3],
    ];
    assert.deepEqual([...(await data.quantileBy(0.5))], medians);
  }
  const flags = { values: [1, 2], groups: [true, false] };
  assertSame(await here([[flags]]).quantileBy(1), byKey(quantileBy(flags.values, flags.groups, 1)));
});

test("a histogram sums weights, which the edges and the extent ignore", async () => {
  const random = new Random(2);
  const values = times(2000, () => (random.chance(0.1) ? null : random.normal()));
  const weights = times(2000, () => (random.chance(0.1) ? null : random.below(9) / 4));
  const data = here([[[null]], ...scatter(2000, random, sliced({ values, weights }))]);
  for (const options of [{}, { bins: [-1, 0, 1] }]) {
    const want = histogram([null, ...values], { ...options, weights: [1, ...weights] });
    assertSame(await data.histogram(options), want);
  }
  assertSame(await data.extent(), extent(values));
});

test("whole weights repeat their rows, for every method and by group", async () => {
  const random = new Random(4);
  const values = times(3000, () => (random.chance(0.1) ? null : random.normal()));
  const weights = times(3000, () => (random.chance(0.1) ? null : random.below(4)));
  const groups = weights.map((weight) => (weight === 0 ? "weightless" : random.pick(["a", "b"])));
  const repeated = (all) => all.flatMap((each, i) => times(weights[i], () => each));
  const data = here([
    [{ values: [null], groups: ["a"] }],
    ...scatter(3000, random, sliced({ values, weights, groups })),
  ]);
  for (const method of METHODS) {
    assertSame(await data.quantile(QS, { method }), quantile(repeated(values), QS, { method }));
  }
  assertSame(await data.quantileBy(QS), byKey(quantileBy(repeated(values), repeated(groups), QS)));
});

test("other weights give the same, however the rows are split", async () => {
  const method = "inverted_cdf";
  const sixths = here(times(6, (i) => [{ values: [i + 1], weights: [0.3] }]));
  assert.equal(await sixths.median({ method }), 3);
  await assert.rejects(sixths.median(), { name: "RangeError", message: /^median: .*inverted_cdf/ });

  const random = new Random(5);
  const values = Float32Array.from({ length: 300_000 }, () => random.normal());
  const weights = Float64Array.from(values, () => Math.exp(3 * random.normal()));
  const groups = Int8Array.from(values, () => random.below(3));
  const data = here(scatter(values.length, random, sliced({ values, weights, groups })));
  assertSame(await data.quantile(QS, { method }), quantile(values, QS, { method, weights }));
  const grouped = byKey(quantileBy(values, groups, QS, { method, weights }));
  assertSame(await data.quantileBy(QS, { method }), grouped);
});

test("scans may be repeated and end in any order, a few at a time, with progress", async () => {
  const random = new Random(3);
  const values = times(5000, () => random.normal());
  const partitions = times(20, (i) => [values.slice(250 * i, 250 * i + 250)]);
  let [running, most] = [0, 0];
  async function scan(chunks, request) {
    most = Math.max(most, ++running);
    const first = await scanPartition(request, chunks);
    await new Promise((resolve) => setTimeout(resolve, random.below(5)));
    assert.equal(await scanPartition(request, chunks), first);
    running--;
    return first;
  }
  const progress = [];
  const onProgress = (each) => progress.push(each);
  const data = partitioned(partitions, scan, { concurrency: 7 });
  assertSame(await data.quantile(QS, { onProgress }), quantile(values, QS));
  assert.equal(most, 7);
  const steps = times(40, (i) => ({
    round: 1 + Math.floor(i / 20),
    done: 1 + (i % 20),
    total: 20,
  }));
  assert.deepEqual(progress, steps);
});
