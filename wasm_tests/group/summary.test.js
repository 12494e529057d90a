// groupBy's grid, in groups.test.js, compares summaries with exact arithmetic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupBy } from "../../js/index.js";
import { refusal } from "../support/compare.js";
import { times } from "../support/random.js";

const { MAX_VALUE: MAX, MIN_VALUE: TINY } = Number;
const BIG = 2n ** 62n;

// [title, values, count, sum, mean, min, max]
const CASES = [
  ["missing values are in no statistic", [10, null, NaN, 20], 2, 30, 15, 10, 20],
  ["a group may have no values", [null, NaN], 0, 0, NaN, NaN, NaN],
  [
    "a sum may cancel",
    [1e16, ...times(1000, () => 1), -1e16],
    1002,
    1000,
    1000 / 1002,
    -1e16,
    1e16,
  ],
  ["small values survive a later large one", [1, 1e100, 1, -1e100], 4, 2, 0.5, -1e100, 1e100],
  ["the mean of equal values is that value", [0.1, 0.1, 0.1], 3, 0.1 * 3, 0.1, 0.1, 0.1],
  ["-0 comes back as 0", [-0, -0], 2, 0, 0, 0, 0],
  ["an infinity gives an infinity", [1, Infinity, 2], 3, Infinity, Infinity, 1, Infinity],
  ["both infinities give NaN", [-Infinity, Infinity], 2, NaN, NaN, -Infinity, Infinity],
  ["an overflow is no infinity", [MAX, MAX, -Infinity], 3, -Infinity, -Infinity, -Infinity, MAX],
  ["a sum may overflow on its way", [MAX, MAX, NaN, -MAX], 3, MAX, MAX / 3, -MAX, MAX],
  ["a mean is finite though its sum is not", [MAX, MAX], 2, Infinity, MAX, MAX, MAX],
  ["int64 is summed with every digit", [BIG + 3n, -BIG - 1n], 2, 2, 1, -(2 ** 62), 2 ** 62],
  ["uint64 may round up to 2^64", [2n ** 64n - 1n], 1, 2 ** 64, 2 ** 64, 2 ** 64, 2 ** 64],
  ["booleans count as 0 and 1", [true, false, true, true], 4, 3, 0.75, 0, 1],
];
for (const [title, values, ...want] of CASES) {
  test(title, () => {
    const { count, sum, mean, min, max } = groupBy([new Uint8Array(values.length)]).summary(values);
    assert.deepEqual(
      [count, sum, mean, min, max],
      want.map((x) => Float64Array.of(x)),
    );
  });
}

test("one group's overflow costs another no digits", () => {
  const { sum } = groupBy([[0, 0, 0, 1, 1]]).summary([MAX, MAX, -MAX, TINY, TINY]);
  assert.deepEqual(sum, Float64Array.of(MAX, 2 * TINY));
});

test("no groups give empty arrays", () => {
  const none = new Float64Array(0);
  const want = { count: none, sum: none, mean: none, min: none, max: none };
  assert.deepEqual(groupBy([[1]], { mask: [0] }).summary([7]), want);
});

test("weights, strings and values of another length are refused", () => {
  const groups = groupBy([[1, 2]]);
  const refuses = (args, Class, says) =>
    assert.throws(() => groups.summary(...args), refusal(Class, "summary", says));
  refuses([[1, 2], { weights: [1, 1] }], TypeError, /weights/);
  refuses([["a", "b"]], TypeError, /values/);
  refuses([[1]], RangeError, /values/);
  refuses([[1, NaN], { missing: "throw" }], RangeError, /values\[1\]/);
});
