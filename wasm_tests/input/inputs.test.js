// The forms of data that need no other library, and what comes out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import {
  column,
  extent,
  histogram,
  histogramFixedWidthBins,
  median,
  nthElement,
  quantile,
  topK,
  upperBound,
} from "../../js/index.js";
import { allResults, call, CALLS } from "../support/calls.js";
import { CHECKS, runCheck } from "../support/checks/index.js";
import { assertSame } from "../support/compare.js";
import { FORMS, sampleWithNulls } from "../support/forms.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { ALL_TYPES, flat, pack, REAL_TYPES, TYPES, unpack } from "../support/types.js";

const VALUES = [3, 0, 200, 7, 7, 41];

function resizable() {
  const buffer = new ArrayBuffer(2, { maxByteLength: 64 });
  const view = new Uint8Array(buffer);
  buffer.resize(VALUES.length);
  view.set(VALUES);
  return view;
}

class Awkward extends Uint8Array {
  constructor() {
    super(VALUES);
  }
}

const BYTE_FORMS = {
  "a view with an offset": () => Uint8Array.of(99, ...VALUES, 99).subarray(1, -1),
  "a Buffer inside its pool": () => Buffer.from(VALUES),
  "a clamped array": () => new Uint8ClampedArray(VALUES),
  "a view of a buffer that has grown": resizable,
  "another realm's array": () => runInNewContext(`Uint8Array.of(${VALUES})`),
  "a subclass with its own constructor": () => new Awkward(),
  "an object with data and no shape": () => ({ data: new Uint8Array(VALUES) }),
};
for (const [title, make] of Object.entries(BYTE_FORMS)) {
  test(`${title} reads like a Uint8Array`, () => {
    assert.deepEqual(allResults(make()), allResults(new Uint8Array(VALUES)));
  });
}

test("another realm's arrays and Dates are data", () => {
  assert.equal(median(runInNewContext("[[new Date(2)], [new Date(4)]]")), 3);
});

test(
  "a Float16Array is float16",
  { skip: !globalThis.Float16Array && "this engine has none" },
  () => {
    assert.deepEqual(
      topK(globalThis.Float16Array.of(1.5, -2, NaN), 3).values,
      Float32Array.of(1.5, -2),
    );
  },
);

for (const form of Object.keys(FORMS).filter((name) => name !== "typed")) {
  test(`every function reads long data in the form "${form}"`, () => {
    const random = new Random(form);
    const types = ALL_TYPES.filter((dtype) => FORMS[form].accepts?.(dtype, [1], [1, 1]) ?? true);
    for (const name of Object.keys(CHECKS)) {
      for (const length of [9000, 36_000]) {
        const [dtype, pattern] = [random.pick(types), random.pick(PATTERN_NAMES)];
        const sample = sampleWithNulls(
          dtype,
          generate(dtype, pattern, length, random),
          random,
          form,
        );
        runCheck(name, sample, random, `${length} ${dtype}, ${pattern}`);
      }
    }
  });
}

test("every kind of missing value is missing, and none is 0", () => {
  for (const [five, gaps] of [
    [5, [NaN]],
    [5n, []],
    [true, []],
    [new Date(5), [new Date(NaN)]],
  ]) {
    const values = [null, five, undefined, ...gaps];
    values[values.length + 1] = five;
    assertSame(histogram(values, { bins: [0, 0.5, 9] }), {
      counts: Float64Array.of(0, 2),
      missing: 3 + gaps.length,
    });
  }
});

test("a plain array's type is settled by all of it, not by how it starts", () => {
  const gap = new Array(50_000).fill(null);
  assert.deepEqual(extent([...gap, 5n]), [5n, 5n]);
  assert.deepEqual(extent([...gap.fill(1n), 2n ** 64n - 1n]), [1n, 2n ** 64n - 1n]);
});

test("any nonzero byte of bool data is 1", () => {
  assert.deepEqual(extent({ data: Uint8Array.of(2, 255, 1), dtype: "bool" }), [1, 1]);
});

test("a stride of 0 repeats, and an offset alone skips", () => {
  assert.deepEqual(
    nthElement({ data: Int8Array.of(9, 4, 6), shape: [2, 3], stride: [0, 1] }, 1).toArray(),
    [6, 6],
  );
  assert.deepEqual(nthElement({ data: [9, 4, 6], shape: [2], offset: 1 }, 1).toArray(), 6);
});

test("toArray nests a tensor at any rank", () => {
  const bins = (shape, ...data) => histogramFixedWidthBins({ data, shape }, [0, 9], 9).toArray();
  assert.deepEqual(bins([], 4), 4);
  assert.deepEqual(bins([2, 0]), [[], []]);
  assert.deepEqual(bins([2, 1, 2], 1, 2, 3, 4), [[[1, 2]], [[3, 4]]]);
});

test("a Tensor that comes out can go back in", () => {
  assert.deepEqual(
    nthElement(
      nthElement(
        [
          [
            [1, 5],
            [4, 2],
          ],
        ],
        1,
      ),
      0,
    ).toArray(),
    [4],
  );
});

for (const dtype of ["float16", "bfloat16"]) {
  test(`every ${dtype} comes back as bits in data and as a number from toArray`, () => {
    const data = new Uint16Array(times(65536, (bits) => bits));
    const picked = nthElement({ data, shape: [65536, 1], dtype }, 0);
    assertSame(picked.toArray(), unpack(dtype, data));
    assertSame(unpack(dtype, picked.data), unpack(dtype, data));
  });
}

test("inputs are never changed", () => {
  for (const dtype of REAL_TYPES) {
    for (const length of [9, 70_000]) {
      const storage = pack(dtype, generate(dtype, "special", length));
      const before = Buffer.from(storage.slice().buffer);
      allResults(flat(dtype, storage));
      assert.ok(before.equals(Buffer.from(storage.buffer)), dtype);
    }
  }
  const frozen = (values) => Object.freeze(values);
  assert.deepEqual(quantile(frozen([3, 1, 2]), frozen([1, 0]), frozen({})), Float64Array.of(3, 1));
});

test("results own their memory, and outlive later and larger calls", () => {
  const input = { data: new Float64Array(VALUES), shape: [2, 3] };
  const kept = allResults(input);
  const copy = structuredClone(kept);
  input.data.fill(1);
  nthElement({ data: new Float64Array(2 ** 23), shape: [2, 2 ** 22] }, 5);
  upperBound(new Float64Array(2 ** 21), new Float64Array(2 ** 21));
  allResults(input);
  assert.deepEqual(structuredClone(kept), copy);
  const edges = Float64Array.of(0, 1);
  assert.notEqual(histogram([], { bins: edges }).edges.buffer, edges.buffer);
});

test("an accessor may call the library in the middle of a call", () => {
  const values = generate("float64", "periodic", 40_000);
  const other = new TYPES.float64.Storage(2 ** 20).fill(9);
  const reentrant = Object.defineProperty([...values], 30_000, {
    get: () => values[30_000] + upperBound(other, other)[0] - other.length + median(other) - 9,
  });
  for (const name of Object.keys(CALLS))
    assert.deepEqual(call(name, reentrant), call(name, values), name);
});

test("memory that an accessor takes away in the middle of a call is a TypeError", () => {
  const forms = {
    typed: (data) => data,
    channel: (data) => ({ data, stride: [2] }),
    "wide stride": (data) => ({ data, shape: [9000], stride: [9] }),
    transposed: (data) => ({ data, shape: [90, 100], stride: [1, 90] }),
    rows: (data) => [data.subarray(0, 4500), data.subarray(4500, 9000)],
    bits: ({ buffer }) => ({
      ...column(new Array(9000).fill(1)),
      validity: new Uint8Array(buffer),
    }),
  };
  for (const [name, make] of Object.entries(forms)) {
    for (const summary of [median, extent, histogram]) {
      const data = new Float32Array({ typed: 9000, channel: 18_000 }[name] ?? 81_000);
      const mask = Object.defineProperty(new Array(9000).fill(1), 5, {
        get() {
          if (data.length) structuredClone(data.buffer, { transfer: [data.buffer] });
          return 1;
        },
      });
      const message = new RegExp(`^${summary.name}: values has a detached buffer`);
      assert.throws(() => summary(make(data), { mask }), { name: "TypeError", message }, name);
    }
  }
  const sorted = new Float64Array(2 ** 20);
  const sought = Object.defineProperty([1], 1, {
    get: () => (sorted.length && structuredClone(sorted, { transfer: [sorted.buffer] }), 1),
  });
  assert.throws(() => upperBound(sorted, sought), /^TypeError: upperBound: sorted has a detached/);
});

test("column takes its type from the first value that is present, however late", () => {
  const late = (...values) => [NaN, ...new Array(40).fill(null), ...values];
  for (const values of [late(1n, 2n ** 63n), late(-1n, NaN, 4n), late(true, false), late(1, NaN)]) {
    assert.deepEqual(allResults(column(values)), allResults(values));
    assert.deepEqual(allResults(column(values.values())), allResults(values));
  }
  function* reusing(record) {
    for (record.ms = 1; record.ms <= 99; record.ms++) yield record;
  }
  assert.equal(median(column(reusing({}), "ms")), 50);
});

test("column packs an iterable, a field or a function's results, once", () => {
  const rows = [{ ms: 1 }, {}, { ms: 5 }, { ms: null }];
  const packed = [
    column(rows, "ms"),
    column(rows.values(), (row) => row.ms),
    column(new Set([1, undefined, 5, null])),
    column(
      rows.map(({ ms }) => [0, ms]),
      1,
    ),
  ];
  rows[0].ms = 100;
  for (const data of packed)
    assert.deepEqual([data.length, median(data), histogram(data).missing], [4, 3, 2]);
  assert.deepEqual(extent(column([{ at: new Date(7) }], "at")), [7, 7]);
  assert.equal(column([]).length, 0);
});
