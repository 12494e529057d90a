// The option `out` of the functions that bin and search. Those that sort and roll test most of their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../js/index.js";
import { refusal } from "../support/compare.js";

const EDGES = Int32Array.of(0, 10, 20, 30);
const count = (entries, holds) => entries.filter(holds).length;
const tenth = (x) => Math.floor(x / 10);

/** Each function's call, the class of its result, and the result by the obvious loop. */
const CALLS = {
  histogramFixedWidth: [
    (values, options) => binrank.histogramFixedWidth(values, [0, 40], 4, options),
    Int32Array,
    (values) => [0, 1, 2, 3].map((bin) => count(values, (x) => tenth(x) === bin)),
  ],
  histogramFixedWidthBins: [
    (values, options) => binrank.histogramFixedWidthBins(values, [0, 40], 4, options),
    Int32Array,
    (values) => values.map(tenth),
  ],
  upperBound: [
    (values, options) => binrank.upperBound(EDGES, values, options),
    Int32Array,
    (values) => values.map((x) => count(EDGES, (edge) => edge <= x)),
  ],
  lowerBound: [
    (values, options) => binrank.lowerBound(EDGES, values, options),
    Int32Array,
    (values) => values.map((x) => count(EDGES, (edge) => edge < x)),
  ],
  searchSorted: [
    (values, options) => binrank.searchSorted(EDGES, values, { outType: "int64", ...options }),
    BigInt64Array,
    (values) => values.map((x) => BigInt(count(EDGES, (edge) => edge < x))),
  ],
  digitize: [
    (values, options) => binrank.digitize(values, EDGES, options),
    Int32Array,
    (values) => values.map((x) => count(EDGES, (edge) => edge <= x)),
  ],
  inRange: [
    (values, options) => binrank.inRange(values, [5, 25], options),
    Uint8Array,
    (values) => values.map((x) => Number(x >= 5 && x < 25)),
  ],
};

const valuesOf = (length) => Array.from({ length }, (_, i) => (i * 7) % 40);

for (const [name, [call, Result, loop]] of Object.entries(CALLS)) {
  test(`${name} overwrites \`out\` and nothing beside it, and returns it`, () => {
    for (const length of [0, 1, 16, 100, 10_000]) {
      const values = valuesOf(length);
      const want = Result.from(loop(values));
      const junk = Result === BigInt64Array ? 99n : 99;
      const memory = new Result(want.length + 2).fill(junk);
      const out = memory.subarray(1, -1);
      assert.equal(call(Float32Array.from(values), { out }), out);
      assert.deepEqual([...memory], [junk, ...want, junk]);
      const shaped = call({ data: values, shape: [1, length] }, { out: out.fill(junk) });
      assert.equal(shaped.data ?? shaped, out);
      assert.deepEqual(out, want);
    }
  });

  test(`${name} refuses an \`out\` of another class or length, or that overlaps its values`, () => {
    const values = new Result(4);
    for (const [out, Class, says] of [
      [new Float32Array(4), TypeError, new RegExp(`out .*${Result.name}$`)],
      [[0, 0, 0, 0], TypeError, /out is an array/],
      [null, TypeError, /out is null/],
      [new Result(5), RangeError, /out has 5 .* result's 4/],
      [values, RangeError, /shares memory with values/],
    ]) {
      assert.throws(() => call(values, { out }), refusal(Class, name, says));
    }
  });
}

test("`out` must not overlap what is searched, and a single value takes none", () => {
  const [edges, values] = [Int32Array.of(3, 2), [1, 2]];
  for (const [name, args, Class, says] of [
    ["upperBound", [EDGES, valuesOf(4), { out: EDGES }], RangeError, /shares memory with sorted/],
    ["digitize", [values, edges, { out: edges }], RangeError, /shares memory with edges/],
    ["lowerBound", [EDGES, 1, { out: new Int32Array(1) }], TypeError, /single value/],
    ["digitize", [1, EDGES, { out: new Int32Array(1) }], TypeError, /single value/],
  ]) {
    assert.throws(() => binrank[name](...args), refusal(Class, name, says));
  }
});

test("`out` must not overlap a range or the quantiles either", () => {
  const [ends, bytes, q] = [Int32Array.of(0, 40), Uint8Array.of(5, 25), Float64Array.of(0.5, 1)];
  for (const [name, args, says] of [
    ["histogramFixedWidth", [[1, 2], ends, 2, { out: ends }], /shares memory with valueRange/],
    ["histogramFixedWidthBins", [[1, 2], ends, 2, { out: ends }], /shares memory with valueRange/],
    ["inRange", [[1, 2], bytes, { out: bytes }], /shares memory with range/],
    ["rollingQuantile", [[7], q, { window: 1, out: q }], /shares memory with q/],
  ]) {
    assert.throws(() => binrank[name](...args), refusal(RangeError, name, says));
  }
  assert.deepEqual([...ends, ...bytes, ...q], [0, 40, 5, 25, 0.5, 1]);
});

test("inRange narrows a mask in place, but refuses one that is shifted", () => {
  const values = valuesOf(10_000);
  const memory = Uint8Array.from({ length: values.length + 1 }, (_, i) => i % 3);
  const mask = memory.subarray(1);
  const want = mask.map((kept, i) => kept > 0 && values[i] < 20);
  assert.throws(
    () => binrank.inRange(values, [0, 20], { mask, out: memory.subarray(0, -1) }),
    refusal(RangeError, "inRange", /shares memory with mask/),
  );
  assert.equal(binrank.inRange(values, [0, 20], { mask, out: mask }), mask);
  assert.deepEqual(mask, want);
});

test("a call that throws leaves the input that is its `out` as it was", () => {
  const refuses = { missing: "throw" };
  for (const length of [2, 4096, 4097, 20_000]) {
    const values = valuesOf(length).reverse();
    const lastIs = (get) => Object.defineProperty([...values], length - 1, { get });
    const failures = [
      [Float32Array.from(values).fill(NaN, -1), refuses, RangeError],
      [values.with(-1, null), refuses, RangeError],
      [values.with(-1, "7"), {}, TypeError],
      [lastIs(() => JSON.parse("{")), {}, SyntaxError],
    ];
    for (const [data, options, Class] of failures) {
      const mask = new Uint8Array(length).fill(3);
      assert.throws(() => binrank.inRange(data, [5, 25], { ...options, mask, out: mask }), Class);
      assert.deepEqual(mask, new Uint8Array(length).fill(3));
    }
    const before = Float64Array.from(values).fill(NaN, -1);
    for (const [shape, options] of [
      [undefined, refuses],
      [undefined, { missing: "skip" }],
      [[length], { missing: "skip" }],
      [length % 2 ? [17, 241] : [length / 2, 2], refuses],
    ]) {
      const data = before.slice();
      assert.throws(() => binrank.sort({ data, shape }, { ...options, out: data }), RangeError);
      assert.deepEqual(data, before);
    }
  }
});

test("sort, argsort and rank refuse an out of the wrong length before they read the values", () => {
  // Reading them would find the string, which is a TypeError.
  const values = [...new Array(9000).fill(1), "x", 1];
  const classes = { sort: Float64Array, argsort: Int32Array, rank: Float64Array };
  for (const [name, Class] of Object.entries(classes)) {
    assert.throws(
      () => binrank[name](values, { out: new Class(1) }),
      refusal(RangeError, name, /out has 1 elements/),
    );
  }
});
