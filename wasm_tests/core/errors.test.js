// Every refusal in the contract: its class, and a message that starts with the function's name and
// names the cause.
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../js/index.js";
import { call, CALLS } from "../support/calls.js";
import { refusal, show } from "../support/compare.js";

const f32 = (...values) => Float32Array.of(...values);
const nested = (depth) => (depth ? [nested(depth - 1)] : 1);

function detached() {
  const view = f32(1, 2);
  structuredClone(view.buffer, { transfer: [view.buffer] });
  return view;
}

function cyclic() {
  const array = [];
  array.push(array);
  return array;
}

// [data, class, what the message says]
const BAD_DATA = {
  "a string": ["12", TypeError, /string|"12"/],
  "a plain object": [{ length: 2 }, TypeError],
  "a Set": [new Set([1, 2]), TypeError],
  "an ArrayBuffer": [new ArrayBuffer(8), TypeError],
  "a DataView": [new DataView(new ArrayBuffer(8)), TypeError],
  "a detached array": [detached(), TypeError, /detached/],
  "a tensor of detached data": [{ data: detached(), shape: [0] }, TypeError, /detached/],
  "a string among numbers": [[1, 2, 0, "3"], TypeError, /\b3\b/],
  "a string late among numbers": [[...new Array(20_000).fill(1), "3"], TypeError, /20,?000/],
  "a bigint among numbers": [[1, 1, 2n], TypeError, /\b2\b/],
  "a number among bigints": [[1n, 1n, 5], TypeError, /\b2\b/],
  "a boolean among numbers": [[1, true], TypeError],
  "a number among Dates": [[new Date(0), 1], TypeError],
  "a boxed number": [[Object(1), 2], TypeError],
  "rows of different types": [[f32(1, 2), Int8Array.of(1, 2)], TypeError],
  "a bigint past 64 bits": [[1n, 2n ** 64n], RangeError],
  "bigints that fit neither int64 nor uint64": [[-1n, 2n ** 63n], RangeError],
  "ragged rows": [[[1, 2], [3]], RangeError],
  "33 levels of nesting": [nested(33), RangeError, /32/],
  "over 2^26 innermost rows": [
    new Array(8193).fill(new Array(8192).fill([1])),
    RangeError,
    /2\^26/,
  ],
  "a damaged column": [
    { ...binrank.column([1, null]), validity: new Uint8Array(0) },
    TypeError,
    /column/,
  ],
  "a cyclic array": [cyclic(), RangeError],
  "rank 33": [{ data: f32(1), shape: new Array(33).fill(1) }, RangeError, /32/],
  "a shape larger than its data": [{ data: f32(1, 2), shape: [2, 2] }, RangeError, /shape/],
  "a negative dimension": [{ data: f32(1, 2), shape: [-1, -2] }, RangeError, /shape/],
  "a fractional dimension": [{ data: f32(1, 2), shape: [1.5] }, RangeError, /shape/],
  "a shape that is no array": [{ data: f32(1, 2), shape: "2" }, TypeError, /shape/],
  "a stride past the end": [{ data: f32(1, 2), shape: [2], stride: [2] }, RangeError, /stride/],
  "a stride before the start": [
    { data: f32(1, 2), shape: [2], stride: [-1] },
    RangeError,
    /stride/,
  ],
  "a stride of the wrong rank": [
    { data: f32(1, 2), shape: [2], stride: [1, 1] },
    RangeError,
    /stride/,
  ],
  "an offset past the end": [{ data: f32(1, 2), shape: [2], offset: 1 }, RangeError, /offset/],
  "a dtype that does not fit": [{ data: f32(1, 2), dtype: "float16" }, TypeError, /float16/],
  "an unknown dtype": [{ data: f32(1, 2), dtype: "float128" }, RangeError, /float128/],
  ...Object.fromEntries(
    ["complex64", "complex128", "string", "resource", "variant"].map((dtype) => [
      `${dtype} data`,
      [{ data: f32(1, 2), dtype }, TypeError, new RegExp(dtype)],
    ]),
  ),
};
for (const [title, [data, Class, says]] of Object.entries(BAD_DATA)) {
  test(`every function refuses ${title}`, () => {
    for (const name of Object.keys(CALLS))
      assert.throws(() => call(name, data), refusal(Class, name, says), name);
  });
}

test("every function refuses an unknown option by name, and options that are no object", () => {
  for (const [name, argsFor] of Object.entries(CALLS)) {
    const args = argsFor([1, 2, 3]).slice(0, -1);
    assert.throws(() => binrank[name](...args, { dType: 1 }), refusal(TypeError, name, /dType/));
    assert.throws(() => binrank[name](...args, 5), refusal(TypeError, name, /options/));
  }
});

const STATISTICS = [
  "histogram",
  "histogram2d",
  "quantile",
  "median",
  "quantileBy",
  "valueCounts",
  "topK",
  "extent",
  "digitize",
  "bincount",
  "inRange",
];
const callWith = (name, data, options) => () =>
  binrank[name](...CALLS[name](data).slice(0, -1), options);

test('missing: "throw" names the index of the first missing value', () => {
  const [floats, bigints] = [
    new Float32Array(30_000).fill(NaN, 20_011),
    new Array(30_000).fill(1n).fill(null, 20_011),
  ];
  for (const name of ["histogramFixedWidth", "histogramFixedWidthBins", ...STATISTICS]) {
    for (const data of [floats, bigints, arrow.vectorFromArray(bigints, new arrow.Int64())]) {
      assert.throws(
        callWith(name, data, { missing: "throw" }),
        refusal(RangeError, name, /20,?011/),
        name,
      );
    }
    assert.throws(callWith(name, [1], { missing: "drop" }), refusal(RangeError, name, /missing/));
  }
});

test("a mask or weights must be data with one entry per value", () => {
  const takers = {
    mask: STATISTICS.filter((name) => !/digitize/.test(name)),
    weights: STATISTICS.filter((name) => !/topK|digitize|extent|inRange/.test(name)),
  };
  for (const [option, names] of Object.entries(takers)) {
    for (const name of STATISTICS) {
      const cases = names.includes(name)
        ? [
            [[1], RangeError],
            [[1, 1, 1], RangeError],
            ["11", TypeError],
          ]
        : [[[1, 1], TypeError]];
      for (const [value, Class] of cases) {
        assert.throws(
          callWith(name, [1, 2], { [option]: value }),
          refusal(Class, name, new RegExp(option)),
        );
      }
    }
  }
  for (const name of takers.weights) {
    for (const weight of [Infinity, -Infinity]) {
      assert.throws(
        callWith(name, [1, 2, 3], { weights: [1, 1, weight] }),
        refusal(RangeError, name, /weights.*\b2\b|\b2\b.*weights/),
      );
    }
  }
});

const FIXED_WIDTH = [
  [
    [
      [1, 2, 3, NaN],
      [0, 5],
    ],
    RangeError,
    /\b3\b/,
  ],
  [
    [
      [1, null],
      [0, 5],
    ],
    RangeError,
    /\b1\b/,
  ],
  ...[[5, 0], [1, 1], [0, Infinity], [NaN, 1], [0], [0, 1, 2], [new Date(NaN), new Date(0)]].map(
    (range) => [[[1], range], RangeError, /valueRange/],
  ),
  ...[undefined, 5, ["0", "1"]].map((range) => [[[1], range], TypeError, /valueRange/]),
  ...[0, -1, 2.5, NaN, 2 ** 24 + 1, 2 ** 32 + 1].map((nbins) => [
    [[1], [0, 1], nbins],
    RangeError,
    /nbins/,
  ]),
  [[[1], [0, 1], "5"], TypeError, /nbins/],
  [[[1], [0, 1], 5, { dtype: "float32" }], RangeError, /dtype/],
  [[[1], [0, 1], 5, { compat: "numpy" }], RangeError, /compat/],
  [[f32(1), [1, 1 + 1e-9], 5, { compat: "tensorflow" }], RangeError, /step/],
  [[[1], [-1.7e308, 1.7e308], 1, { compat: "tensorflow" }], RangeError, /step/],
];

const SEARCH = [
  [
    [
      [[1], [2]],
      [[1], [2], [3]],
    ],
    RangeError,
    /shape|dimension/,
  ],
  [
    [
      [[1], [2]],
      [1, 2],
    ],
    RangeError,
    /shape|dimension/,
  ],
  [[[[1], [2]], 1], RangeError],
  [[{ data: f32(1), shape: [] }, [1]], RangeError, /sorted/],
  [[[3, 1, 2], [2], { checkSorted: true }], RangeError, /sorted/],
  [[[NaN, 1], [2], { checkSorted: true }], RangeError, /sorted/],
  [
    [
      [
        [1, 2],
        [2, 1],
      ],
      [[1], [1]],
      { checkSorted: true },
    ],
    RangeError,
    /sorted/,
  ],
  [[[null], [2]], RangeError, /sorted/],
  [[[1n, null, 3n], new Array(5000).fill(2n)], RangeError, /sorted/],
  [[[1], [1], { outType: "int16" }], RangeError, /outType/],
  [[[1], [1], { checkSorted: "yes" }], TypeError, /checkSorted/],
  [[1, [1]], TypeError, /sorted/],
];

const AXIS = [
  ...[0, 1.5, 2 ** 24 + 1, "stone", [], [1], [2, 1], [0, NaN], [0, null]].map((bins) => [
    { bins },
    RangeError,
    /bins/,
  ]),
  [{ bins: true }, TypeError, /bins/],
  ...[
    [1, 0],
    [0, Infinity],
    [NaN, 1],
    [1, 1 + 4e-16],
    [1, 1],
  ].map((range) => [{ range }, RangeError, /range/]),
  [{ range: "0,1" }, TypeError, /range/],
  ...[
    [0, 1],
    [-1, 1],
  ].map((range) => [{ range, scale: "log" }, RangeError, /log/]),
  [{ scale: "sqrt" }, RangeError, /scale/],
  [{ nice: 1 }, TypeError, /nice/],
  [{ nice: true, scale: "log" }, TypeError, /nice/],
  ...[{ range: [0, 1] }, { nice: true }, { scale: "log" }].map((more) => [
    { bins: [1, 2], ...more },
    TypeError,
    new RegExp(Object.keys(more)[0]),
  ]),
  [{ bin: 5 }, TypeError, /\bbin\b/],
];

const Q = [
  ...[99, -0.1, NaN, [0.5, 1.5]].map((q) => [q, RangeError, /\bq\b/]),
  ...[undefined, "0.5", ["0.5"]].map((q) => [q, TypeError, /\bq\b/]),
];

// name: [[arguments, class, what the message says], ...]
const REFUSALS = {
  histogramFixedWidth: FIXED_WIDTH,
  histogramFixedWidthBins: FIXED_WIDTH,
  upperBound: [...SEARCH, [[[1], [1], { side: "left" }], TypeError, /side/]],
  lowerBound: SEARCH,
  searchSorted: [...SEARCH, [[[1], [1], { side: "middle" }], RangeError, /side/]],
  nthElement: [
    ...[3, -1, 0.5, NaN].map((n) => [[[1, 2, 3], n], RangeError, /\bn\b/]),
    ...[undefined, "1"].map((n) => [[[1, 2, 3], n], TypeError, /\bn\b/]),
    [[[], 0], RangeError],
    [[{ data: f32(1), shape: [] }, 0], RangeError, /rank|dimension/],
    [[[1, 5, null], 0], RangeError, /\b2\b/],
    [
      [
        [
          [1, 5],
          [undefined, 1],
        ],
        0,
      ],
      RangeError,
    ],
    [[[1], 0, { reverse: 1 }], TypeError, /reverse/],
  ],
  histogram: [
    ...AXIS.map(([options, ...rest]) => [[[1, 2], options], ...rest]),
    [[[1, 2], { bins: "auto", weights: [1, 1] }], TypeError, /weights/],
    [[[1, 2], { weights: [1, NaN], missing: "throw" }], RangeError, /\b1\b/],
    [[[0, 5, 5, 5, 5 + 1e-12, 5 + 1e-12, 5 + 1e-12, 10], { bins: "fd" }], RangeError, /bins/],
  ],
  histogram2d: [
    ...AXIS.map(([axis, ...rest], i) => [[[1, 2], [1, 2], { [i % 2 ? "x" : "y"]: axis }], ...rest]),
    [[[1, 2], [1]], RangeError, /\by\b/],
    [[[1], [1], { x: { bins: 4097 }, y: { bins: 4096 } }], RangeError, /cells|bins/],
    [[[1], [1], { x: { bins: "auto" }, weights: [1] }], TypeError, /weights/],
  ],
  quantile: [
    ...Q.map(([q, ...rest]) => [[[1], q], ...rest]),
    [[[1], 0.5, { method: "cubic" }], RangeError, /method/],
    ...[2, -3, 0.5].map((axis) => [[[[1]], 0.5, { axis }], RangeError, /axis/]),
    [[[[1]], 0.5, { axis: "0" }], TypeError, /axis/],
  ],
  quantileBy: [
    ...Q.map(([q, ...rest]) => [[[1], [1], q], ...rest]),
    [[[1, 2], ["a"], 0.5], RangeError, /groups/],
    [[[1, 2], ["a", 1], 0.5], TypeError, /groups/],
    [[[1, 2], "ab", 0.5], TypeError, /groups/],
  ],
  topK: [
    ...[-1, 0.5].map((k) => [[[1], k], RangeError, /\bk\b/]),
    [[[1]], TypeError, /\bk\b/],
    [[[[1, 2]], 3], RangeError, /\bk\b/],
    [[{ data: f32(1), shape: [] }, 1], RangeError, /rank|dimension/],
  ],
  digitize: [
    ...[[1, 3, 2], [3, 1, 2], [1, null], [[1, 2]]].map((edges) => [
      [[1], edges],
      RangeError,
      /edges/,
    ]),
    [[[1]], TypeError, /edges/],
    [[[1], { data: f32(1), shape: [2 ** 31], stride: [0] }], RangeError, /int64/],
  ],
  bincount: [
    ...[-1, 0.5, Infinity].map((x) => [[[7, 7, 7, x]], RangeError, /\b3\b/]),
    ...[[2 ** 24], [2n ** 32n + 1n], Uint32Array.of(2 ** 32 - 1)].map((values) => [
      [values],
      RangeError,
    ]),
    ...[-1, 0.5, 2 ** 24 + 1].map((minLength) => [[[1], { minLength }], RangeError, /minLength/]),
  ],
  inRange: [
    ...[[2, 1], [NaN, 1], [1]].map((range) => [[[1], range], RangeError, /range/i]),
    [[[1]], TypeError, /range/],
  ],
  column: [
    [[5], TypeError, /rows/],
    [[[{ a: 1 }], {}], TypeError, /key/i],
    [[[{ a: 1 }, { a: 1 }, { a: "x" }], "a"], TypeError, /\b2\b/],
  ],
};
for (const [name, cases] of Object.entries(REFUSALS)) {
  for (const [args, Class, says] of cases) {
    test(`${name}(${args.map(show).join(", ").slice(0, 120)}) is a ${Class.name}`, () => {
      assert.throws(() => binrank[name](...args), refusal(Class, name, says));
    });
  }
}
