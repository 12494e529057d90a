import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import { quantile, rollingMedian, rollingQuantile } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { countedWindows, rolled, stampedWindows } from "../support/checks/rolling.js";
import { arrayOf, assertSame, refusal } from "../support/compare.js";
import { METHODS } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { cast, pack } from "../support/types.js";

testOnGrid("rollingQuantile", "and rollingMedian agree with a sorted list of each window");

function assertRolls(dtype, values, q, options) {
  const { window, center, by, method, minCount = by ? 1 : window } = options;
  const windows = by ? stampedWindows(by, window) : countedWindows(values.length, window, center);
  const want = rolled(values, windows, [q].flat(), { method, minCount }).flat();
  const got = rollingQuantile(pack(dtype, values), q, options);
  assertSame(got.data ?? got, arrayOf(Float64Array, want), `for ${dtype}, window ${window}`);
}

/** Several batches, with missing values in only some of them. */
function patchy(dtype, length) {
  const random = new Random(length);
  const missing = (i) => i > 0.6 * length && i < 0.7 * length && random.chance(0.3);
  return generate(dtype, "normal", length).map((x, i) => (missing(i) ? NaN : x));
}

for (const dtype of ["float32", "float64"]) {
  test(`every short window is right in ${dtype}`, () => {
    const values = patchy(dtype, 13_000);
    for (let window = 1; window <= 34; window++) {
      assertRolls(dtype, values, [0.5, 0.9], { window, center: window % 3 === 0, minCount: 1 });
    }
  });

  test(`windows beside each power of two, to past the network's longest, are right in ${dtype}`, () => {
    for (let power = 64; power <= 16_384; power *= 2) {
      const values = patchy(dtype, Math.min(60 * power, 300_000));
      for (const window of [power - 1, power]) {
        assertRolls(dtype, values, 0.3, { window, center: window === power, minCount: power / 2 });
      }
    }
  });
}

for (const method of METHODS) {
  test(`${method} gives exactly what quantile does, with any number of values missing`, () => {
    const random = new Random(method);
    const special = [Infinity, -Infinity, -0, Number.MAX_VALUE, -Number.MAX_VALUE];
    const draw = () => (random.chance(0.2) ? random.pick(special) : random.normal());
    const values = times(400, (i) => (random.chance(i / 400) ? NaN : draw()));
    for (const q of [0, 0.1, 1 / 3, 0.5, 0.99, 1]) {
      const windows = countedWindows(400, 12).map((ends) => values.slice(...ends));
      const want = windows.map((window) => quantile(window, q, { method }));
      for (const by of [undefined, [...values.keys()]]) {
        const got = rollingQuantile(values, q, { window: 12, by, minCount: 1, method });
        assert.deepEqual([...got], want);
      }
    }
  });
}

for (const pattern of PATTERN_NAMES) {
  test(`stamps in bursts, lulls and long ties are right for ${pattern} values`, () => {
    const random = new Random(pattern);
    let time = 0;
    const pace = (i) => [1, 0.02, 0, 40, 1][Math.floor(i / 6000)];
    const by = times(30_000, (i) => (time += pace(i) * random.below(3)));
    assertRolls("float32", generate("float32", pattern, 30_000), [0.99, 0.5], { window: 100, by });
  });
}

test("rows of a tensor stay apart, wherever batches end", () => {
  const values = patchy("float64", 30_030);
  // So many quantiles of the longer window are found by sliding.
  const qs = times(8, (i) => i / 7);
  for (const window of [10, 1000]) {
    for (const width of [1, 3, 70, 5005]) {
      const options = { window, center: true, minCount: 1 };
      const windows = countedWindows(width, window, true);
      const rows = times(30_030 / width, (row) =>
        rolled(values.slice(row * width, (row + 1) * width), windows, qs, options),
      );
      const got = rollingQuantile({ data: values, shape: [rows.length, width] }, qs, options);
      const want = qs.flatMap((_, j) => rows.flatMap((row) => row[j]));
      assertSame(got.data, arrayOf(Float64Array, want), `for rows of ${width}`);
    }
  }
});

test("a window of a million follows a ramp", () => {
  const ramp = new Int32Array(4e6).map((_, i) => i);
  const got = rollingMedian(ramp, { window: 1e6, minCount: 1 });
  assert.equal(
    got.findIndex((x, i) => x !== (i + Math.max(i + 1 - 1e6, 0)) / 2),
    -1,
  );
});

/** Where each window starts. */
const startsBy = (by, window) => [
  ...rollingQuantile(
    times(by.length, (i) => i),
    0,
    { window, by },
  ),
];

function arrowTimes(type, data) {
  return arrow.makeVector(arrow.makeData({ type, length: data.length, data }));
}

const NOW = 1_800_000_000_000_000_000n;
const nanoseconds = (...offsets) =>
  arrowTimes(
    new arrow.TimestampNanosecond(),
    BigInt64Array.from(offsets, (x) => NOW + BigInt(x)),
  );
const microseconds = (...ticks) =>
  arrowTimes(new arrow.DurationMicrosecond(), BigInt64Array.from(ticks, BigInt));
const days = (...ticks) => arrowTimes(new arrow.DateDay(), Int32Array.from(ticks));
const DAY = 86_400_000;
const { MAX_VALUE } = Number;

// [title, by, window, where each window starts]
const STAMPS = [
  ["int64 stamps keep every digit", [NOW, NOW + 1n, NOW + 2n], 2, [0, 0, 1]],
  ["a span may be a bigint", [0n, NOW, NOW + 1n], NOW + 1n, [0, 0, 1]],
  ["a span may be a fraction of an integer", Int8Array.of(0, 1, 2), 1.5, [0, 0, 1]],
  [
    "a gap may pass the largest int64",
    [-(2n ** 63n), 0n, 2n ** 63n - 1n],
    2n ** 64n - 1n,
    [0, 0, 1],
  ],
  ["a span may pass every gap", [0n, 2n ** 63n, 2n ** 64n - 1n], Infinity, [0, 0, 0]],
  ["a gap that rounds up to the span is within it", [1e-20, 1], 1, [0, 0]],
  ["a gap that rounds down to the span is not", [-1e-20, 1], 1, [0, 1]],
  ["a span may be below a stamp's precision", [1e20, 1e20, 2e20], 1, [0, 0, 2]],
  ["a gap may overflow", [-MAX_VALUE, MAX_VALUE], MAX_VALUE, [0, 1]],
  ["but not past an infinite span", [-MAX_VALUE, MAX_VALUE], Infinity, [0, 0]],
  ["equal infinities share a window", [-Infinity, 0, Infinity, Infinity], 1, [0, 1, 2, 2]],
  [
    "tenths are a window apart as they are written",
    [0.1, 0.2, 0.3, 0.4, 0.5],
    0.2,
    [0, 0, 1, 2, 3],
  ],
  ["a span may have more places than the stamps", [0.1, 0.2, 0.3], 0.2000001, [0, 0, 0]],
  [
    "16-bit stamps are decimals too",
    {
      data: pack(
        "float16",
        [0.1, 0.2, 0.3, 0.4].map((x) => cast("float16", x)),
      ),
      dtype: "float16",
      shape: [4],
      length: 4,
    },
    0.2,
    [0, 0, 1, 2],
  ],
  ["Dates are milliseconds", [0, 999, 1000].map((ms) => new Date(ms)), 1000, [0, 0, 1]],
  ["nanoseconds are told apart", nanoseconds(0, 999_999, 1_000_000, 1_000_001), 1, [0, 0, 1, 1]],
  ["a span may be one nanosecond", nanoseconds(0, 1, 1, 2), 1e-6, [0, 1, 1, 3]],
  ["0.1 ms is 100 µs", microseconds(0, 99, 100), 0.1, [0, 0, 1]],
  ["1.1 ms is 1,100 µs", microseconds(0, 1099, 1100), 1.1, [0, 0, 1]],
  ["a week of days ends before the eighth", days(0, 6, 7), 7 * DAY, [0, 0, 1]],
  ["a millisecond more holds it", days(0, 6, 7), 7 * DAY + 1, [0, 0, 0]],
];
for (const [title, by, window, want] of STAMPS) {
  test(title, () => assert.deepEqual(startsBy(by, window), want));
}

// [array, the first stamp in ticks, decimal places]
const DECIMAL_STAMPS = [
  [Float64Array, 0, 1],
  [Float64Array, -5000, 2],
  [Float64Array, 1_800_000_000_000, 3],
  [Float64Array, 1_800_000_000_000_000, 6],
  [Float64Array, -999_999_999_999_999, 4],
  [Float64Array, -3000, 20],
  [Float32Array, 0, 1],
  [Float32Array, -5000, 3],
  [Float32Array, 900_000, 2],
  [Float32Array, -999_999, 1],
];
for (const [Stamps, origin, places] of DECIMAL_STAMPS) {
  test(`a ${Stamps.name} of decimals from ${origin}e-${places} rolls as their digits do`, () => {
    const random = new Random(origin);
    const decimal = (ticks) => Number(`${ticks}e-${places}`);
    for (const steps of [[1], [0, 1, 1, 2, 7]]) {
      let time = origin;
      const ticks = times(10_000, () => (time += random.pick(steps)));
      for (const span of [1, 3, 7, 10, 30, 299]) {
        const want = stampedWindows(ticks, span).map(([start]) => start);
        assertSame(startsBy(Stamps.from(ticks, decimal), decimal(span)), want, `span ${span}`);
      }
    }
  });
}

test("stamps that are exact in binary stay exact, though they look like decimals", () => {
  const by = Float32Array.from({ length: 70_000 }, (_, i) => i / 256);
  assertSame(
    startsBy(by, 1),
    times(by.length, (i) => Math.max(i - 255, 0)),
  );
});

for (const window of [1, 2, 5, 16, 17, 33, 47, 48, 49, 255, 256]) {
  test(`windows of ${window} stamps are right while they are even, and across gaps and ties`, () => {
    const random = new Random(window);
    let time = 0;
    const step = (i) =>
      i < 13_000 || i > 21_000 ? 1 : random.pick(i < 17_000 ? [1, 2] : [0, 1, 2]);
    const by = times(30_000, (i) => (time += step(i)));
    for (const minCount of [1, window, window + 1]) {
      assertRolls("float64", patchy("float64", 30_000), [0.5, 1], { window, by, minCount });
    }
  });
}

test("-0 and 0 are one stamp", () => {
  assertSame(rollingMedian([1, 3], { window: 1, by: [-0, 0] }), Float64Array.of(2, 2));
});

test("a window may be far longer than the data", () => {
  const options = { window: 2 ** 50, minCount: 1 };
  assertSame(rollingMedian([5, 1, 2], options), Float64Array.of(5, 3, 2));
  assertSame(rollingMedian([5, 1, 2], { ...options, center: true }), Float64Array.of(2, 2, 2));
  assertSame(rollingMedian([5, 1, 2], { window: 2 ** 32 + 1 }), Float64Array.of(NaN, NaN, NaN));
});

test("too few values give the usual NaN, which strict comparisons of typed arrays need", () => {
  assert.deepEqual(rollingMedian([null, null, 1, 2], { window: 3 }), new Float64Array(4).fill(NaN));
});

test("out is overwritten and returned", () => {
  const out = new Float64Array(6).fill(9).subarray(1, 5);
  assert.equal(rollingMedian([1, 3, 5, 7], { window: 2, out }), out);
  assertSame(new Float64Array(out.buffer), Float64Array.of(9, NaN, 2, 4, 6, 9));
  assert.equal(rollingQuantile([1, 3], [1, 0], { window: 2, minCount: 1, out }).data, out);
  assertSame(out, Float64Array.of(1, 3, 1, 1));
});

const three = Float64Array.of(1, 2, 3);
const stamps = Float64Array.of(4, 5, 6);
const zeros = (length) => ({ data: new Uint8Array(1), shape: [length], stride: [0] });
const lateFall = times(9000, (i) => (i === 8192 ? 0 : i));

// [what is wrong, values, options, class, what the message says]
const REFUSALS = [
  ["no options", three, undefined, TypeError, /window/],
  ["a window of 0", three, { window: 0 }, RangeError, /window/],
  ["a fractional window", three, { window: 1.5 }, RangeError, /window/],
  ["a span of 0", three, { window: 0n, by: three }, RangeError, /window.*positive/],
  ["a span of NaN", three, { window: NaN, by: three }, RangeError, /window/],
  ["a span in words", three, { window: "5m", by: three }, TypeError, /window.*milliseconds/],
  ["a negative minCount", three, { window: 2, minCount: -1 }, RangeError, /minCount/],
  ["center with by", three, { window: 2, by: three, center: true }, TypeError, /center/],
  ["too few stamps", three, { window: 2, by: [1, 2] }, RangeError, /by has 2/],
  ["stamps for a matrix", [[1, 2, 3]], { window: 2, by: three }, RangeError, /one dimension/],
  ["a falling stamp", three, { window: 2, by: [0, 5, 4] }, RangeError, /by\[2\]/],
  ["a fall between batches", lateFall, { window: 2, by: lateFall }, RangeError, /by\[8192\]/],
  ["a fall of a nanosecond", three, { window: 2, by: nanoseconds(0, 2, 1) }, RangeError, /by\[2\]/],
  ["a NaN stamp", three, { window: 2, by: [NaN, 1, 2] }, RangeError, /by\[0\].*missing/],
  ["a null stamp", three, { window: 2, by: [0n, null, 2n] }, RangeError, /by\[1\].*missing/],
  ["a window of over 2^24 rows", zeros(2 ** 32), { window: 2 ** 24 + 1 }, RangeError, /2\^24/],
  ["out of another class", three, { window: 2, out: new Float32Array(3) }, TypeError, /out/],
  ["out of another length", three, { window: 2, out: new Float64Array(4) }, RangeError, /out/],
  ["out over the values", three, { window: 2, out: three }, RangeError, /out/],
  ["out over the stamps", three, { window: 2, by: stamps, out: stamps }, RangeError, /out/],
];
for (const [title, values, options, Class, says] of REFUSALS) {
  test(`${title} is refused`, () => {
    assert.throws(() => rollingMedian(values, options), refusal(Class, "rollingMedian", says));
  });
}
