import assert from "node:assert/strict";
import { test } from "node:test";
import { digitize, lowerBound, searchSorted, upperBound } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { assertSame, refusal } from "../support/compare.js";
import { rank, sorted } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { cast, flat, neighbour, pack, REAL_TYPES, specialValues } from "../support/types.js";

testOnGrid("searchSorted", "agrees with a plain bisection");
testOnGrid("digitize", "agrees with a plain bisection");

const input = (dtype, values) => flat(dtype, pack(dtype, values));
const withNeighbours = (dtype, values) =>
  values.flatMap((x) => [neighbour(dtype, x, -1), x, neighbour(dtype, x, 1)]);

function assertBounds(dtype, row, queryType, queries, label) {
  for (const [search, side] of [
    [lowerBound, "left"],
    [upperBound, "right"],
  ]) {
    const want = new Int32Array(queries.map((x) => rank(row, x, side)));
    assertSame(search(input(dtype, row), input(queryType, queries)), want, `${label}, ${side}`);
  }
}

for (const dtype of REAL_TYPES) {
  test(`a row of ${dtype} compares exactly with values of every type`, () => {
    const row = sorted(withNeighbours(dtype, specialValues(dtype)));
    for (const other of REAL_TYPES) {
      const near = [...row, ...specialValues(other), 0.5, -0.5, 2.5].map((x) => cast(other, x));
      const queries = withNeighbours(other, near);
      assertBounds(dtype, row, other, queries, other);
      assertBounds(dtype, row, other, times(20, () => queries).flat(), `many ${other}`);
      const ownRows = {
        data: pack(dtype, row),
        dtype,
        shape: [queries.length, row.length],
        stride: [0, 1],
      };
      const oneEach = { data: pack(other, queries), dtype: other, shape: [queries.length, 1] };
      for (const side of ["left", "right"]) {
        const want = new Int32Array(queries.map((x) => rank(row, x, side)));
        assertSame(searchSorted(ownRows, oneEach, { side }).data, want, `each ${other}, ${side}`);
      }
      for (const x of near) {
        assert.equal(upperBound(input(dtype, row), x), rank(row, x, "right"), `${other} ${x}`);
        assert.equal(lowerBound(input(dtype, row), x), rank(row, x, "left"), `${other} ${x}`);
      }
    }
  });
}

for (const dtype of ["int16", "uint32", "int64", "float32", "float64"]) {
  test(`many searches in ${dtype} rows of every pattern are right`, () => {
    for (const pattern of PATTERN_NAMES) {
      for (const length of [1, 100, 5000]) {
        const row = sorted(generate(dtype, pattern, length));
        const queries = [...withNeighbours(dtype, row), ...generate(dtype, "special", 6000)];
        assertBounds(dtype, row, dtype, queries, `${length} ${pattern}`);
      }
    }
  });
}

test("a single value gives a single index, and the default side is left", () => {
  const row = [1, 2, 2, 3];
  assert.deepEqual([searchSorted(row, 2), upperBound(row, 2), upperBound(row, 2n)], [1, 3, 3]);
  assert.equal(upperBound(row, 2, { outType: "int64" }), 3n);
  assert.equal(upperBound([new Date(5), new Date(9)], new Date(5)), 1);
});

test("one number is found in a row that is longer than the cache, typed or plain", () => {
  const row = times(2 ** 18 + 3, (i) => i >> 1);
  for (const sorted of [row, Int32Array.from(row)]) {
    for (const x of [-1, 0, 0.5, 77, 2 ** 17, 2 ** 17 + 1, Infinity]) {
      assert.equal(lowerBound(sorted, x), rank(row, x, "left"));
      assert.equal(upperBound(sorted, x), rank(row, x, "right"));
    }
  }
});

test("a missing value is searched as NaN", () => {
  assert.deepEqual(lowerBound([1, Infinity, NaN], [null, NaN, undefined]), Int32Array.of(2, 2, 2));
  assert.deepEqual(upperBound([1, Infinity, NaN], [null, 1]), Int32Array.of(3, 1));
  assert.deepEqual(
    lowerBound(BigInt64Array.of(2n ** 63n - 1n), [null, 2n ** 63n - 1n]),
    Int32Array.of(1, 0),
  );
});

test("digitize gives -1 to missing values alone", () => {
  const values = [NaN, Infinity, null, -Infinity];
  const cases = [
    [[], 0, 0],
    [[1, 2], 2, 0],
    [[2, 1], 0, 2],
    [[1, Infinity], 2, 0],
    [[1, NaN], 1, 0],
  ];
  for (const [edges, highest, lowest] of cases) {
    const want = [-1, highest, -1, lowest];
    const many = (items) => times(3000, () => items).flat();
    for (const options of [undefined, { missing: "skip" }, { missing: "mark" }]) {
      assert.deepEqual(
        values.map((x) => digitize(x, edges, options)),
        want,
      );
      assert.deepEqual([...digitize(values, edges, options)], want);
      assert.deepEqual([...digitize(many(values), edges, options)], many(want));
    }
  }
  assert.deepEqual(digitize([1n, null, 9n], [5]), Int32Array.of(0, -1, 1));
});

test("an unsorted row gives some index within it", () => {
  for (const dtype of REAL_TYPES) {
    for (const [length, count] of [
      [3, 3],
      [1000, 2],
      [1000, 9000],
      [40_000, 40_000],
    ]) {
      const [row, queries] = [
        generate(dtype, "anyBits", length),
        generate(dtype, "special", count),
      ];
      const found = upperBound(input(dtype, row), input(dtype, queries));
      assert.ok(
        found.length === count && found.every((index) => index >= 0 && index <= length),
        dtype,
      );
    }
  }
});

test("checkSorted finds one descent wherever it is", () => {
  const random = new Random("descent");
  for (const Storage of [Int32Array, Float32Array, Float64Array]) {
    for (const length of [2, 5, 16, 17, 70_000]) {
      const places = [1, length - 1, 1 + random.below(length - 1), ...times(17, (k) => 2 ** k)];
      for (const at of places.filter((place) => place < length)) {
        const row = new Storage(length).fill(5).fill(4, at);
        assert.throws(
          () => upperBound(row, 1, { checkSorted: true }),
          refusal(RangeError, "upperBound"),
          `at ${at}`,
        );
      }
    }
  }
});

test("a few searches read only a few entries of a long row", () => {
  let reads = 0;
  const entries = times(100_000, (i) => i);
  const row = new Proxy(entries, { get: (target, key) => (reads++, target[key]) });
  assert.deepEqual(upperBound(row, [7, 99_000]), Int32Array.of(8, 99_001));
  assert.ok(reads < 1000, `${reads} reads`);
});

test("checkSorted lets each row start afresh, and finds a descent beside a row's end", () => {
  for (const [rows, width] of [
    [3, 1],
    [2000, 5],
    [3, 4095],
    [3, 4096],
    [2, 9000],
  ]) {
    const data = Int32Array.from({ length: rows * width }, (_, i) => i % width);
    const search = () =>
      upperBound(
        { data, shape: [rows, width] },
        times(rows, () => [0]),
        { checkSorted: true },
      );
    assertSame(search().data, new Int32Array(rows).fill(1));
    for (const at of width > 1 ? [width - 1, width + 1, data.length - 1] : []) {
      data[at] -= 2;
      assert.throws(search, refusal(RangeError, "upperBound"), `at ${at} in rows of ${width}`);
      data[at] += 2;
    }
  }
});
