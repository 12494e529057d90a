import assert from "node:assert/strict";
import { test } from "node:test";
import * as arrow from "apache-arrow";
import { argsort, argsortBy, rank, sort, topK } from "../../js/index.js";
import { runCheck, testOnGrid } from "../support/checks/index.js";
import { orderBy, ranksOf, TIES } from "../support/checks/sorting.js";
import { assertSame } from "../support/compare.js";
import { sampleOf, sampleWithNulls } from "../support/forms.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { pack, REAL_TYPES } from "../support/types.js";

testOnGrid("sort", "agrees with the engine's sort");
testOnGrid("argsort", "agrees with a stable sort");
testOnGrid("argsortBy", "agrees with a stable sort");
testOnGrid("rank", "agrees with a count of the earlier values");

for (const dtype of REAL_TYPES) {
  test(`rows of ${dtype} are ordered independently, whatever their width and number`, () => {
    const random = new Random(dtype);
    const shapes = [...times(70, (width) => [3, width]), [0, 4], [1400, 3], [170, 25], [3, 5000]];
    if (/8|bool|^float16/.test(dtype)) shapes.push(dtype === "float16" ? [2, 2 ** 17] : [9, 600]);
    for (const shape of shapes) {
      const pattern = random.pick(["normal", "anyBits", "special", "adjacent"]);
      const values = generate(dtype, pattern, shape[0] * shape[1], random);
      const sample = sampleOf(dtype, values, random, random.pick(["tensor", "strided"]), shape);
      for (const name of ["sort", "argsort", "rank", "topK"])
        runCheck(name, sample, random, `${shape}`);
    }
  });
}

// Past 2^16 keys the sort works in place, and past 2^18 an order starts by counting.
const LONG = 2 ** 18 + 77;

/** Checks an order in linear time: it has every index, and each pair of neighbours is right. */
function assertStableOrder(values, order, label) {
  assert.equal(order.length, values.length, label);
  for (let i = 0; i < order.length; i++) {
    const [a, b] = [values[order[i - 1]], values[order[i]]];
    const tied = a === b || (a !== a && b !== b);
    const follows = i === 0 || (tied ? order[i - 1] < order[i] : a < b || (a === a && b !== b));
    if (b === undefined || !follows) assert.fail(`${label}: wrong at ${i}`);
  }
}

for (const dtype of ["int16", "uint32", "float32", "int64", "float64"]) {
  test(`long rows of ${dtype} are sorted and ordered, in every pattern`, () => {
    for (const pattern of PATTERN_NAMES) {
      const values = pack(dtype, generate(dtype, pattern, LONG));
      const [got, want] = [sort(values), values.slice().sort()];
      const wrong = want.findIndex((x, i) => x !== got[i] && (x === x || got[i] === got[i]));
      assert.deepEqual([got.length, wrong], [LONG, -1], pattern);
      assertStableOrder(values, argsort(values), pattern);
    }
  });
}

test("long columns with nulls, masks and ties are ordered and ranked", () => {
  for (const [dtype, pattern] of [
    ["float64", "prices"],
    ["int64", "special"],
    ["float32", "someNaN"],
  ]) {
    const random = new Random(dtype);
    const sample = sampleWithNulls(dtype, generate(dtype, pattern, LONG), random, "arrow");
    runCheck(dtype === "float32" ? "argsortBy" : "rank", sample, random, pattern);
  }
  const values = generate("float64", "normal", 2 * LONG);
  const mask = Uint8Array.from(values, (_, i) => i % 3);
  const kept = [...values.keys()].filter((i) => mask[i]);
  assert.deepEqual(argsort(values, { mask }), new Int32Array(orderBy([{ values }], kept)));
});

// A comparison network that sorts all rows of 0s and 1s sorts all rows.
test("every short row of zeros and ones is sorted", () => {
  for (const Storage of [Int32Array, Float64Array]) {
    for (let width = 1; width <= 16; width++) {
      const data = new Storage(width << width).map((_, i) => ((i / width) >> (i % width)) & 1);
      const want = data.slice();
      for (let at = 0; at < want.length; at += width) want.subarray(at, at + width).sort();
      assert.deepEqual(sort({ data, shape: [2 ** width, width] }).data, want);
    }
  }
});

test("values that differ only in their last bits are told apart beside distant ones", () => {
  const random = new Random("last bits");
  const centres = [-(2n ** 63n), -(2n ** 40n), 0n, 2n ** 62n, 2n ** 63n - 40n];
  for (const length of [7, 100, 5000]) {
    const values = times(length, () => random.pick(centres) + BigInt(random.below(40)));
    assertSame(argsort(values), new Int32Array(orderBy([{ values }])));
    for (const ties of TIES) {
      assertSame(rank(values, { ties }), new Float64Array(ranksOf(values, ties, false)), ties);
    }
  }
});

test("values of a long row that differ only in their first bits get different ranks", () => {
  const steps = times(LONG, (i) => i % 8);
  const values = BigUint64Array.from(steps, (step) => BigInt(step) << 61n);
  // This one keeps the low bits from being dropped.
  [steps[7], values[7]] = [8, values[7] + 1n];
  assertSame(
    rank(values, { ties: "dense" }),
    Float64Array.from(steps, (step) => step + 1),
  );
});

test("the last of many wide columns breaks the ties of all the others", () => {
  const wide = Float64Array.of(0.1, -1e300, 0.1, 0.1, -1e300);
  const columns = [...new Array(1023).fill(wide), [3, 2, 1, 2, 1]];
  assertSame(argsortBy(columns), Int32Array.of(4, 1, 2, 3, 0));
  assertSame(argsortBy(columns, { descending: true }), Int32Array.of(0, 3, 2, 1, 4));
});

test("strings are ordered by code units, in every form", () => {
  const values = ["pear", null, "😀", "Fig", "\uffff", "", "pear", "10", "9"];
  const dictionary = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32());
  const columns = [new arrow.Utf8(), dictionary].map((type) => arrow.vectorFromArray(values, type));
  for (const data of [values, ...columns]) {
    assertSame(argsort(data), Int32Array.of(5, 7, 8, 3, 0, 6, 2, 4, 1));
    assertSame(argsort(data, { descending: true }), Int32Array.of(4, 2, 0, 6, 3, 8, 7, 5, 1));
    assertSame(rank(data), Float64Array.of(5.5, NaN, 7, 4, 8, 1, 5.5, 2, 3));
  }
});

test("Arrow times are told apart by their ticks", () => {
  const data = BigInt64Array.of(2n, 0n, 1n, 0n).map((n) => n + 1_700_000_000_000_000_000n);
  const stamps = arrow.makeVector(arrow.makeData({ type: new arrow.TimestampNanosecond(), data }));
  assertSame(argsort(stamps), Int32Array.of(1, 3, 2, 0));
  assertSame(argsortBy([stamps, [0, 9, 0, 1]]), Int32Array.of(3, 1, 2, 0));
  assertSame(rank(stamps, { ties: "dense" }), Float64Array.of(3, 1, 2, 1));
  assertSame(topK(stamps, 2), {
    values: new Float64Array(2).fill(1_700_000_000_000),
    indices: Int32Array.of(0, 2),
  });
  assertSame(topK(stamps, 3, { largest: false }).indices, Int32Array.of(1, 3, 2));
  assertSame(sort(stamps), new Float64Array(4).fill(1_700_000_000_000));
});

test("`out` is overwritten and returned, and may be the array that is sorted", () => {
  const values = Float32Array.of(3, NaN, 1, 2);
  for (const [order, options, want] of [
    [sort, { missing: "skip" }, Float32Array.of(1, 2, 3)],
    [argsort, { mask: [1, 1, 1, 0] }, Int32Array.of(2, 0, 1)],
    [argsort, { mask: [0, 0, 0, 0] }, Int32Array.of()],
    [rank, {}, Float64Array.of(3, NaN, 1, 2)],
  ]) {
    const out = want.map(() => 9);
    assert.equal(order(values, { ...options, out }), out);
    assert.deepEqual(out, want);
  }
  const pixels = Uint8ClampedArray.of(9, 2, 5);
  assert.equal(sort(pixels, { out: pixels }), pixels);
  assert.deepEqual([...pixels], [2, 5, 9]);

  const data = Int32Array.from({ length: 30_000 }, (_, i) => -i);
  const want = data.map((_, i) => (i % 3) * 2 - i - 2);
  assert.equal(sort({ data, shape: [10_000, 3] }, { out: data }).data, data);
  assert.deepEqual(data, want);
});

test("an `out` of another class or length, or that overlaps an input, is refused untouched", () => {
  const memory = Int32Array.of(4, 3, 2, 1, 9, 9, 9, 9);
  const [values, beside] = [memory.subarray(0, 4), memory.subarray(4)];
  const transposed = { data: values, shape: [2, 2], stride: [1, 2] };
  for (const [call, name, message] of [
    [() => sort(values, { out: new Float64Array(4) }), "TypeError", /^sort: out .*Int32Array$/],
    [() => rank(values, { out: [0, 0, 0, 0] }), "TypeError", /^rank: out .*Float64Array$/],
    [() => sort(values, { out: memory.subarray(5) }), "RangeError", /out has 3 .* result's 4/],
    [() => argsort(values, { mask: [1, 0, 1, 1], out: beside }), "RangeError", /result's 3/],
    [() => sort(values, { out: memory.subarray(3, 7) }), "RangeError", /shares memory with values/],
    [() => sort(transposed, { out: values }), "RangeError", /shares memory with values/],
    [() => argsort(values, { out: values }), "RangeError", /shares memory with values/],
    [() => argsort(arrow.makeVector(values), { out: values }), "RangeError", /shares memory/],
    [() => argsort(values, { mask: beside, out: beside }), "RangeError", /shares memory with mask/],
  ]) {
    assert.throws(call, { name, message });
  }
  assert.deepEqual([...memory], [4, 3, 2, 1, 9, 9, 9, 9]);
  assert.deepEqual([...sort(values, { out: beside })], [1, 2, 3, 4]);
});

test("what cannot be ordered is refused, with the reason", () => {
  const repeated = (length) => ({ data: new Float64Array(1), shape: [length], stride: [0] });
  for (const [call, name, message] of [
    [() => sort([1n, null]), "RangeError", /^sort: values\[1\] is null.*missing: "skip"/],
    [() => sort([[1n], [null]], { missing: "skip" }), "RangeError", /values\[1\]\[0\].* is null/],
    [() => sort([1, NaN], { missing: "throw" }), "RangeError", /^sort: values\[1\]/],
    [() => sort(["b", "a"]), "TypeError", /^sort: values/],
    [() => sort({ data: [1], shape: [] }), "RangeError", /rank 0/],
    [() => sort(repeated(250_000_001)), "RangeError", /250000001, but the limit is 250000000/],
    [() => argsort(repeated(100_000_001)), "RangeError", /100000001, but the limit is 100000000/],
    [() => rank(repeated(100_000_001)), "RangeError", /^rank: values .* the limit is 100000000/],
    [() => rank([1], { ties: "first" }), "RangeError", /^rank: ties .*"ordinal"/],
    [() => argsort([[1]], { mask: [1] }), "TypeError", /^argsort: .*mask needs flat data/],
    [() => argsort([1], { mask: [1, 0] }), "RangeError", /^argsort: mask has 2 entries/],
    [() => argsortBy(Float64Array.of(1)), "TypeError", /^argsortBy: columns .* array of 1 to/],
    [() => argsortBy([]), "RangeError", /^argsortBy: columns/],
    [() => argsortBy(new Array(1025).fill([1])), "RangeError", /1 to 1024 columns/],
    [() => argsortBy([3, 1]), "TypeError", /^argsortBy: columns\[0\] is 3/],
    [() => argsortBy([[1], [1, 2]]), "RangeError", /columns\[1\] has 2 entries, but columns\[0\]/],
    [() => argsortBy([[[1], [2]]]), "RangeError", /columns\[0\] has 2 dimensions/],
    [() => argsortBy([[1]], { descending: [true, false] }), "RangeError", /one for each/],
    [() => argsortBy([[1]], { descending: [1] }), "TypeError", /descending\[0\] is 1/],
    [() => argsortBy(times(3, () => repeated(1e8))), "RangeError", /needs 3052 MiB/],
  ]) {
    assert.throws(call, { name, message });
  }
});
