// The pool's answers, on inputs that are long enough to be split, against the oracles.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as arrow from "apache-arrow";
import * as binrank from "../../../js/index.js";
import { quantilesOf } from "../../support/checks/order.js";
import { arrayOf, assertSame, tensorOf } from "../../support/compare.js";
import { RULES } from "../../support/edges.js";
import { FORMS, sampleOf } from "../../support/forms.js";
import * as oracle from "../../support/oracles.js";
import { generate, PATTERN_NAMES } from "../../support/patterns.js";
import { Random, times } from "../../support/random.js";
import { sampledPlaces } from "../../support/sample.js";
import { cast, flat, pack, REAL_TYPES } from "../../support/types.js";
import { LONG, MEMORIES, openPool, scrambled, shared } from "./support/data.js";

const pool = openPool(3);
const Q = [0.9, 0, 0.5, 1];
const EDGES = [-20, 0, 0.5, 7, 100];

/** Checks one sample's histograms, search and quantiles in both kinds of memory. */
async function checkSummaries({ dtype, values, shape, data }) {
  const edges = oracle.fixedWidthEdges(dtype, [-50, 150], 7);
  const counts = new Int32Array(7);
  for (const bin of oracle.fixedWidthBins(values, edges)) if (bin >= 0) counts[bin]++;
  const tally = oracle.tally(EDGES, values);
  const ranks = Int32Array.from(values, (x) => oracle.rank(EDGES, x, "right"));
  const quantiles = quantilesOf(values, Q, "linear");
  for (const [memory, place] of Object.entries(MEMORIES)) {
    const input = place(data);
    const fixed = await pool.histogramFixedWidth(input, [-50, 150], 7, { missing: "skip" });
    assertSame(fixed, counts, memory);
    assertSame(await pool.histogram(input, { bins: EDGES }), tally, memory);
    assertSame(await pool.upperBound(EDGES, input), shape ? { shape, data: ranks } : ranks, memory);
    assertSame(await pool.quantile(input, Q), quantiles, memory);
    assert.deepEqual((await pool.histogram(input)).edges, binrank.histogram(data).edges, memory);
  }
}

for (const dtype of REAL_TYPES) {
  test(`split calls agree with the oracles for ${dtype}`, async () => {
    const random = new Random(dtype);
    const values = generate(dtype, "normal", LONG, random);
    const sample = sampleOf(dtype, values, random);
    await checkSummaries(sample);
    const n = random.below(LONG);
    assertSame(await pool.nthElement(sample.data, n), oracle.sorted(values)[n]);
  });
}

for (const [form, { nullable }] of Object.entries(FORMS)) {
  test(`split calls read data in the form "${form}"`, async () => {
    const random = new Random(form);
    const values = times(LONG, () =>
      nullable && random.chance(0.1) ? null : random.below(300) - 99,
    );
    const sample = sampleOf("float64", values, random, form, [6, LONG / 6]);
    assert.equal(sample.form, form);
    await checkSummaries(sample);
  });
}

test("split calls read Arrow booleans and timestamps", async () => {
  const random = new Random("arrow");
  const flags = times(LONG, () => random.pick([0, 1, 1, null]));
  await checkSummaries(sampleOf("bool", flags, random, "arrow"));
  const values = times(LONG, () => random.below(2000) / 8);
  const ticks = BigInt64Array.from(values, (ms) => BigInt(ms * 1000));
  const data = arrow.makeVector(
    arrow.makeData({ type: new arrow.TimestampMicrosecond(), data: ticks }),
  );
  await checkSummaries({ dtype: "float64", values, data });
});

for (const pattern of PATTERN_NAMES) {
  test(`selection in one long row agrees with a sort for the pattern "${pattern}"`, async () => {
    for (const dtype of ["float32", "int64"]) {
      const random = new Random(pattern + dtype);
      const values = generate(dtype, pattern, LONG, random);
      const [{ data }, row] = [
        sampleOf(dtype, values, random, "sharedView"),
        oracle.sorted(values),
      ];
      for (const n of [0, LONG >> 1, LONG - 1]) assertSame(await pool.nthElement(data, n), row[n]);
      assertSame(await pool.nthElement(data, 9, { reverse: true }), row.at(-10));
      // So many quantiles count digits first, and need a second pass.
      const [q, method] = [times(40, () => random.float()), random.pick(oracle.METHODS)];
      assertSame(await pool.quantile(data, q, { method }), quantilesOf(values, q, method), dtype);
    }
  });
}

for (const dtype of REAL_TYPES) {
  test(`extent, topK and bincount agree with the oracles for ${dtype}`, async () => {
    const random = new Random(dtype);
    // So few distinct values that ties lie in every part.
    const values = times(LONG, () => cast(dtype, 1 + random.below(100)));
    [values[LONG >> 1], values[LONG - 1]] = [cast(dtype, 0), cast(dtype, 120)];
    const weights = Float32Array.from(values, () => random.below(8) / 4);
    const mask = Uint8Array.from(values, (_, i) => i !== LONG - 1 && random.below(4));
    const kept = oracle.sorted(values.filter((_, i) => mask[i]));
    const counts = new Float64Array(Number(kept.at(-1)) + 1);
    values.forEach((x, i) => mask[i] && (counts[x] += weights[i]));
    const best = (sign) =>
      [...values.keys()].sort((i, j) => sign * Number(values[j] - values[i])).slice(0, 3000);
    const tops = [
      [true, best(1)],
      [false, best(-1)],
    ];
    for (const [memory, place] of Object.entries(MEMORIES)) {
      const data = place(flat(dtype, pack(dtype, values)));
      assertSame(await pool.extent(data), [values[LONG >> 1], values[LONG - 1]], memory);
      assertSame(await pool.extent(data, { mask }), [kept[0], kept.at(-1)], memory);
      assertSame(await pool.bincount(data, { mask, weights: place(weights) }), counts, memory);
      for (const [largest, indices] of tops) {
        const top = await pool.topK(data, indices.length, { largest });
        assertSame(top.indices, Int32Array.from(indices), memory);
        assertSame(
          [...top.values],
          indices.map((i) => values[i]),
          memory,
        );
      }
    }
  });
}

test("selection recovers from a sample that misleads it", async () => {
  const places = sampledPlaces(LONG);
  const size = places.length;
  // Every bracket either misses, or lets through far more keys than it has room for.
  for (const decoy of [(i) => -i, (i) => (i < size / 2 ? -1e9 - i : 1e9 + i)]) {
    const values = scrambled(LONG);
    for (let i = 0; i < size; i++) values[places[i]] = decoy(i);
    assert.equal(await pool.nthElement(values, LONG >> 1), values.toSorted()[LONG >> 1]);
  }
});

for (const [memory, place] of Object.entries(MEMORIES)) {
  const random = new Random(memory);
  const numbers = times(2 * LONG, () => random.below(1000));

  for (const shape of [
    [LONG / 3, 6],
    [6, LONG / 3],
    [2, LONG],
    [LONG / 6, 4, 3],
  ]) {
    test(`rows of shape ${shape.join(" x ")} are selected and searched in ${memory} memory`, async () => {
      const tensor = place({ data: Int32Array.from(numbers), shape });
      const rows = oracle.lanes(numbers, shape).map(oracle.sorted);
      const seconds = rows.map((row) => row[1]);
      assertSame(await pool.nthElement(tensor, 1), tensorOf("int32", shape.slice(0, -1), seconds));
      const haystack = place({ data: Int32Array.from(rows.flat()), shape });
      const ranks = numbers.map((x, i) =>
        BigInt(oracle.rank(rows[Math.floor(i / shape.at(-1))], x, "left")),
      );
      const found = await pool.lowerBound(haystack, tensor, {
        outType: "int64",
        checkSorted: true,
      });
      assertSame(found, tensorOf("int64", shape, ranks));
    });
  }

  for (const form of ["strided", "typedRows"]) {
    test(`quantiles go along either axis of masked "${form}" data in ${memory} memory`, async () => {
      const shape = [2, LONG];
      const data = place(sampleOf("float32", numbers, random, form, shape).data);
      const mask = place(Uint8Array.from(numbers, () => random.below(5)));
      const masked = numbers.map((x, i) => (mask[i] ? x : null));
      for (const axis of [0, 1]) {
        const rows = oracle
          .lanes(masked, shape, axis)
          .map((lane) => oracle.present(lane).sort((a, b) => a - b));
        const want = [0.75, 0.25].flatMap((q) =>
          rows.map((row) => oracle.quantileOfSorted(row, q)),
        );
        const got = await pool.quantile(data, [0.75, 0.25], { axis, mask });
        assertSame(got, { shape: [2, rows.length], data: arrayOf(Float64Array, want) });
      }
    });
  }

  test(`weights and masks stay with their rows in ${memory} memory`, async () => {
    const [x, y] = [numbers.slice(0, LONG), numbers.slice(LONG)];
    const weights = times(LONG, () => random.pick([-1, 0.5, 3, NaN]));
    const mask = times(LONG, () => random.chance(0.7));
    const keep = (items) => items.filter((_, i) => mask[i]);
    const options = { weights: place(Float32Array.from(weights)), mask };
    const [xs, ys] = [place(Float64Array.from(x)), place(Int16Array.from(y))];
    const histogram = await pool.histogram(xs, { bins: EDGES, ...options });
    assert.ok(histogram instanceof binrank.Histogram);
    assertSame(histogram, oracle.tally(EDGES, keep(x), keep(weights)));
    const cells = new Float64Array(4);
    x.forEach(
      (_, i) => (cells[2 * (x[i] >= 499.5) + (y[i] >= 250)] += (mask[i] && weights[i]) || 0),
    );
    const grid = await pool.histogram2d(xs, ys, {
      x: { bins: 2 },
      y: { bins: [0, 250, 999] },
      ...options,
    });
    assertSame(grid, { counts: { data: cells }, xEdges: Float64Array.of(0, 499.5, 999) });
    assert.deepEqual(grid.counts.toArray(), [[...cells.slice(0, 2)], [...cells.slice(2)]]);
  });

  test(`bins keep their closed end in ${memory} memory`, async () => {
    const [values, bins] = [place(Float64Array.from(numbers)), [0, 250, 999]];
    const [left, right] = ["left", "right"].map((closed) => ({ bins, closed }));
    const want = { ...oracle.tally(bins, numbers, undefined, "right"), closed: "right" };
    assertSame(await pool.histogram(values, right), want);
    const count = (holds) => numbers.filter(holds).length;
    const grid = await pool.histogram2d(values, values, { x: left, y: right });
    assert.deepEqual(grid.counts.toArray(), [
      [count((x) => x > 0 && x < 250), 0],
      [count((x) => x === 250), count((x) => x > 250 && x < 999)],
    ]);
  });

  test(`a few values are found in a long row in ${memory} memory`, async () => {
    const row = place(new Float64Array(2 ** 22).map((_, i) => 2 * i));
    const sought = times(3000, () => random.below(2 ** 23));
    assertSame(
      await pool.searchSorted(row, sought),
      Int32Array.from(sought, (x) => Math.ceil(x / 2)),
    );
    assert.equal(await pool.searchSorted(row, 6, { side: "right", outType: "int64" }), 4n);
  });

  test(`results are those of the synchronous calls, class for class, in ${memory} memory`, async () => {
    const values = place(Float32Array.from(numbers, (x) => x / 7 - 3));
    const mask = numbers.map((x) => x < 900);
    const none = { data: place(new Int8Array(0)), shape: [3, 0] };
    const calls = [
      ...RULES.map((bins) => ["histogram", values, { bins, mask }]),
      ["histogram", values, { nice: true, mask, missing: "throw" }],
      ["histogram", values, { scale: "log" }],
      ["histogram", values, { bins: 200_000, range: [0, 100] }],
      ["histogram", [new Date(5), null, new Date(9)]],
      ["histogram", [2n ** 60n + 1n, 2n ** 62n - 1n]],
      ["histogram", none],
      ["histogram2d", [], []],
      ["histogramFixedWidth", values, [0n, 100n]],
      [
        "histogramFixedWidth",
        values,
        [4, 7],
        3,
        { compat: "tensorflow", dtype: binrank.DataType.INT64 },
      ],
      ["histogramFixedWidth", none, [0, 1]],
      ["upperBound", none, [[1], [2], [3]], { checkSorted: true }],
      ["upperBound", [], values],
      ["lowerBound", [1], none],
      ["lowerBound", [1], { data: [2], shape: [] }],
      ["nthElement", { data: values, shape: [values.length] }, 5],
      ["nthElement", { data: values, shape: [0, 3] }, 2],
      ["nthElement", [true, false], 1],
      ["median", { data: values, shape: [values.length] }, { axis: 0 }],
      ["median", none, { axis: 1 }],
      ["median", values, { mask: new Uint8Array(values.length) }],
      ["quantile", values, []],
      ["extent", none],
      ["extent", values, { mask: new Uint8Array(values.length) }],
      ["bincount", [], { minLength: 3 }],
      ["bincount", [...numbers, null, 300_000]],
      ["topK", values, 0],
      ["topK", [NaN, ...numbers, null], values.length],
      ["topK", { data: values, shape: [LONG / 3, 6] }, 2],
      ["topK", { data: values, shape: [2, LONG] }, 5, { largest: false }],
    ];
    for (const [name, ...args] of calls) {
      assert.deepEqual(await pool[name](...args), binrank[name](...args), name);
    }
  });
}

test("counts past 2^31 need int64, and are exact in it", async () => {
  const bytes = shared(new Uint8Array(2 ** 16));
  const zeros = { data: bytes, shape: [2 ** 15 + 1, 2 ** 16], stride: [0, 1] };
  const counts = await pool.histogramFixedWidth(zeros, [0, 2], 2, { dtype: "int64" });
  assert.deepEqual(counts, BigInt64Array.of(2n ** 31n + 2n ** 16n, 0n));
  await assert.rejects(pool.histogramFixedWidth(zeros, [0, 2], 2), /RangeError: .*int64/);
});

test("no values give NaN or nothing, in every type", async () => {
  for (const dtype of REAL_TYPES) {
    const none = flat(dtype, []);
    assertSame(await pool.median(none), NaN, dtype);
    assertSame(
      await pool.quantile(none, [0, 1], { weights: [] }),
      Float64Array.of(NaN, NaN),
      dtype,
    );
    assertSame(await pool.extent(none), [NaN, NaN], dtype);
    assert.equal((await pool.topK(none, 3)).indices.length, 0, dtype);
    assertSame((await pool.histogram(none, { bins: "fd" })).counts, Float64Array.of(0), dtype);
  }
});
