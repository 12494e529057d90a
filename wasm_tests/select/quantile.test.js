import assert from "node:assert/strict";
import { test } from "node:test";
import { median, quantile, quantileBy } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { quantilesOf } from "../support/checks/order.js";
import { assertSame } from "../support/compare.js";
import { METHODS } from "../support/oracles.js";
import { times } from "../support/random.js";

testOnGrid("quantile", "and median agree with a sort");
testOnGrid("quantileBy", "agrees with a sort of each group");

for (const method of METHODS) {
  test(`${method} is right on, between and beside the ranks of short rows`, () => {
    for (let n = 1; n <= 25; n++) {
      const values = times(n, (i) => (n - i) ** 2);
      const q = [...times(2 * n + 1, (k) => k / (2 * n)), ...times(101, (k) => k / 100)];
      assertSame(
        quantile(values, q, { method }),
        quantilesOf(values, q, method),
        `for ${n} values`,
      );
    }
  });
}

const { MAX_VALUE } = Number;
const CASES = [
  ["a weight of 0 on an infinity does not make NaN", [2, 7, Infinity], 0.5, 7],
  ["nor on a negative one", [-Infinity, 2, 7], 0.5, 2],
  ["between a number and an infinity lies the infinity", [7, Infinity], 0.01, Infinity],
  ["between a negative infinity and a number too", [-Infinity, 7], 0.99, -Infinity],
  ["between equal infinities lies that infinity", [Infinity, Infinity], 0.3, Infinity],
  ["between opposite infinities lies NaN", [-Infinity, Infinity], 0.5, NaN],
  ["a difference may overflow", [-MAX_VALUE, MAX_VALUE], 0.5, 0],
  ["a sum may overflow", [MAX_VALUE, MAX_VALUE], 0.5, MAX_VALUE],
  ["a narrow type does not wrap", Int16Array.of(-30000, 30000), 0.25, -15000],
  ["float32 is combined in float64", Float32Array.of(1, 1 + 2 ** -23), 0.5, 1 + 2 ** -24],
  ["booleans are 0 and 1", [true, false, true, false], 0.5, 0.5],
  ["Dates are milliseconds", [new Date(1000), new Date(NaN), new Date(2000)], 0.5, 1500],
  ["no values give NaN", [], 0.5, NaN],
  ["only missing values give NaN", [null, NaN], [0, 1], Float64Array.of(NaN, NaN)],
  [
    "q may be a typed array, in any order",
    [1, 2, 3],
    Float64Array.of(1, 0, 1),
    Float64Array.of(3, 1, 3),
  ],
];
for (const [title, values, q, want] of CASES)
  test(title, () => assertSame(quantile(values, q), want));

test("an axis is dropped, and an array of q leads the shape", () => {
  const table = [
    [1, 2, 3],
    [5, null, 9],
  ];
  assert.deepEqual(median(table, { axis: 0 }).toArray(), [3, 2, 6]);
  assert.deepEqual(quantile(table, [0, 1], { axis: -1 }).toArray(), [
    [1, 5],
    [3, 9],
  ]);
  assert.equal(median([1, 2, 4], { axis: 0 }).toArray(), 2);
  assert.deepEqual(median({ data: [], shape: [2, 0] }, { axis: 1 }).toArray(), [NaN, NaN]);
});

test("groups keep their names, whatever those are", () => {
  const groups = ["__proto__", "", "null", null, "1", undefined, "__proto__"];
  const want = [
    ["__proto__", 4],
    ["", 2],
    ["null", 3],
    [null, 5],
    ["1", 5],
  ];
  assert.deepEqual([...quantileBy([1, 2, 3, 4, 5, 6, 7], groups, 0.5)], want);
});

test("a group of only missing values gives NaN, and a masked one is absent", () => {
  const got = quantileBy([null, 2, 3], [7, 8, 9], 0.5, { mask: [1, 0, 1] });
  assert.deepEqual(
    [...got],
    [
      [7, NaN],
      [9, 3],
    ],
  );
});

test("no values of any type give NaN, whatever an earlier call left in memory", () => {
  for (const Storage of [Uint8Array, Int32Array, Float32Array, Float64Array]) {
    median(Storage.of(5, 6, 7));
    assertSame(median(new Storage(0)), NaN);
  }
});
