// Arrow columns made by the real libraries. The differential tests add random chunks and slices.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  DataType,
  extent,
  histogram,
  lowerBound,
  median,
  quantileBy,
  topK,
  upperBound,
} from "../../js/index.js";
import { valueAt } from "../../js/input/element.js";
import { toSource } from "../../js/input/to-source.js";
import { allResults } from "../support/calls.js";
import { assertSame, near, refusal } from "../support/compare.js";
import { FORMS } from "../support/forms.js";
import { generate } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { flat, pack, REAL_TYPES } from "../support/types.js";

/** A column as each library reads it from an IPC stream, and as it was made. */
function viaBothLibraries(vector) {
  const bytes = arrow.tableToIPC(new arrow.Table({ x: vector }));
  const tables = [
    arrow.tableFromIPC(bytes),
    flechette.tableFromIPC(bytes),
    flechette.tableFromIPC(bytes, { useBigInt: true, useDate: true }),
  ];
  return [vector, ...tables.map((table) => table.getChild("x"))];
}

for (const dtype of REAL_TYPES.filter((name) => name !== "bfloat16")) {
  test(`no way of chunking a column of ${dtype} changes a result`, () => {
    const random = new Random(dtype);
    for (const length of [2, 70, 9000]) {
      const values = generate(dtype, "prices", length, random);
      const whole = allResults(flat(dtype, pack(dtype, values)));
      for (const form of ["arrow", "arrow", "arrowDictionary"]) {
        assert.deepEqual(allResults(FORMS[form].make(dtype, values, random)), whole, form);
      }
      const gappy = values.map((x) => (random.chance(0.2) ? null : x));
      const [first, ...others] = ["arrow", "arrow", "arrowDictionary"].map((form) =>
        allResults(FORMS[form].make(dtype, gappy, random)),
      );
      for (const other of others) assert.deepEqual(other, first);
    }
  });

  test(`both libraries' columns of ${dtype} keep their type and their nulls through a file`, () => {
    const values = generate(dtype, "periodic", 100).map((x, i) => (i % 7 ? x : null));
    const type = FORMS.arrow.make(dtype, [], new Random(0)).type;
    const [start, end] = [values.slice(0, 37), values.slice(37)].map((part) =>
      arrow.vectorFromArray(part, type),
    );
    const [made, ...read] = viaBothLibraries(start.concat(end));
    for (const data of read) {
      assert.equal(DataType.dataTypeOf(data).name, dtype);
      assert.equal(histogram(data).missing, 15);
      assert.deepEqual(allResults(data), allResults(made));
    }
  });
}

test("thousands of tiny chunks read as one column", () => {
  const values = times(3000, (i) => (i * 7919) % 101);
  const chunked = flechette.columnFromArray(values, flechette.int32(), { maxBatchRows: 1 });
  assert.deepEqual(allResults(chunked), allResults(new Int32Array(values)));
});

test("a few searches in a long chunked column find their chunks", () => {
  const row = FORMS.arrow.make(
    "int32",
    times(50_000, (i) => i),
    new Random(3),
  );
  assert.deepEqual(upperBound(row, [-1, 0, 25_000.5, 49_999]), Int32Array.of(0, 1, 25_001, 50_000));
});

// [type, storage, milliseconds in a unit]
const TEMPORAL = [
  [new arrow.DateDay(), Int32Array, 86_400_000],
  [new arrow.DateMillisecond(), BigInt64Array, 1],
  [new arrow.TimeSecond(), Int32Array, 1000],
  [new arrow.TimeMillisecond(), Int32Array, 1],
  [new arrow.TimeMicrosecond(), BigInt64Array, 1e-3],
  [new arrow.TimeNanosecond(), BigInt64Array, 1e-6],
  ...["Timestamp", "Duration"].flatMap((kind) =>
    Object.entries({ Second: 1000, Millisecond: 1, Microsecond: 1e-3, Nanosecond: 1e-6 }).map(
      ([unit, factor]) => [new arrow[kind + unit](), BigInt64Array, factor],
    ),
  ),
];
for (const [type, Storage, factor] of TEMPORAL) {
  test(`${type} is read as float64 milliseconds`, () => {
    const data = Storage.from([19_500, 5, -3, 86_000], Storage === Int32Array ? Number : BigInt);
    const vector = arrow.makeVector(
      arrow.makeData({ type, length: 4, data, nullBitmap: Uint8Array.of(0b1101) }),
    );
    const want = [86_000, 19_500, -3].map((units) =>
      near(units * factor, Math.abs(units * factor) * Number.EPSILON),
    );
    for (const form of viaBothLibraries(vector)) {
      assert.equal(DataType.dataTypeOf(form), DataType.FLOAT64);
      assertSame([...topK(form, 4).values], want);
    }
  });
}

test("a nanosecond timestamp on a whole millisecond is that millisecond exactly", () => {
  const moments = times(2000, (i) => 1_700_000_000_001 + 7 * i);
  const data = BigInt64Array.from(moments, (ms) => BigInt(ms) * 1_000_000n);
  const vector = arrow.makeVector(
    arrow.makeData({ type: new arrow.TimestampNanosecond(), length: 2000, data }),
  );
  assertSame([...topK(vector, 2000, { largest: false }).values], moments);
});

test("dictionary-coded numbers and dates are read as their entries", () => {
  const numbers = arrow.vectorFromArray(
    [30, null, 10, 30],
    new arrow.Dictionary(new arrow.Float64(), new arrow.Int8()),
  );
  for (const data of viaBothLibraries(numbers))
    assert.deepEqual([extent(data), median(data)], [[10, 30], 30]);
  const days = flechette.columnFromArray(
    [new Date(864e5), null],
    flechette.dictionary(flechette.dateDay()),
  );
  assert.deepEqual(extent(days), [864e5, 864e5]);
});

test("a column of the null type is all missing", () => {
  for (const data of viaBothLibraries(arrow.vectorFromArray([null, null], new arrow.Null()))) {
    assert.deepEqual([median(data), histogram(data).missing], [NaN, 2]);
  }
});

test("strings of either library are groups, plain or dictionary-coded", () => {
  const want = [
    ["b", 3],
    ["é", 2],
    [null, 3],
    ["", 4],
  ];
  for (const type of [
    new arrow.Utf8(),
    new arrow.LargeUtf8(),
    new arrow.Dictionary(new arrow.Utf8(), new arrow.Int16()),
  ]) {
    const vector = arrow.vectorFromArray(["b", "é", null, "", "b"], type);
    for (const groups of viaBothLibraries(vector))
      assert.deepEqual([...quantileBy([1, 2, 3, 4, 5], groups, 0.5)], want);
    assert.deepEqual([...quantileBy([2, 3, 4], vector.slice(1, 4), 0.5)], want.slice(1));
  }
});

test("chunks with different dictionaries share their groups", () => {
  const groups = arrow.vectorFromArray(["a", "b"]).concat(arrow.vectorFromArray(["b", "c", "a"]));
  assert.deepEqual(
    [...quantileBy([1, 2, 4, 7, 9], groups, 0.5)],
    [
      ["a", 5],
      ["b", 3],
      ["c", 7],
    ],
  );
});

test("decimals from pyarrow and DuckDB are the doubles that Python rounds them to", () => {
  const bytes = readFileSync(new URL("../fixtures/decimals.arrow", import.meta.url));
  const tables = [
    arrow.tableFromIPC(bytes),
    flechette.tableFromIPC(bytes),
    flechette.tableFromIPC(bytes, { useDecimalInt: true }),
  ];
  for (const table of tables) {
    const names = table.schema.fields.map(({ name }) => name).filter((name) => !/^near/.test(name));
    assert.equal(names.length, 10);
    for (const name of names) {
      const [column, nearest] = [table.getChild(name), [...table.getChild(`nearest ${name}`)]];
      assert.deepEqual(topK(column, 96), topK(nearest, 96), name);
      const source = toSource("test", name, column);
      assert.deepEqual(
        nearest.map((_, i) => valueAt(source, i)),
        nearest,
      );
      if (!column.slice) continue;
      assert.deepEqual(topK(column.slice(3, 80), 77), topK(nearest.slice(3, 80), 77), name);
    }
  }
});

test("a decimal of any scale and length is the number that its digits spell", () => {
  const random = new Random(4);
  for (let scale = -128; scale <= 128; scale++) {
    const integers = times(256, (bits) =>
      BigInt.asIntN(
        bits + 1,
        BigInt(`0x${times(64, () => random.below(16).toString(16)).join("")}`),
      ),
    ).concat(1n, -(2n ** 255n));
    const data = Uint32Array.from(
      integers.flatMap((n) => times(8, (i) => Number(BigInt.asUintN(32, n >> BigInt(32 * i))))),
    );
    const type = new arrow.Decimal(scale, 76, 256);
    const column = arrow.makeVector(arrow.makeData({ type, length: 258, data }));
    const spelled = integers.map((n) => Number(`${n}e${-scale}`));
    assert.deepEqual(topK(column, 258), topK(spelled, 258), `scale ${scale}`);
  }
});

test("decimals may be dictionary-coded, and one of an absurd scale is refused", () => {
  const type = flechette.dictionary(flechette.decimal(10, 2));
  assert.deepEqual(extent(flechette.columnFromArray([1.5, null, -2.25, 1.5], type)), [-2.25, 1.5]);
  const data = new Uint32Array(4);
  const absurd = arrow.makeData({ type: new arrow.Decimal(1000, 38), length: 1, data });
  assert.throws(() => median(arrow.makeVector(absurd)), refusal(RangeError, "median", /scale/));
});

test("intervals, lists and strings are refused by name", () => {
  const cases = [
    [[3], flechette.interval(flechette.IntervalUnit.YEAR_MONTH), /interval/i],
    [[[1, 2]], flechette.list(flechette.int32()), /list/i],
    [["a"], flechette.utf8(), /string|utf8/i],
    [["a"], flechette.dictionary(flechette.utf8()), /string|utf8/i],
  ];
  for (const [values, type, says] of cases) {
    const table = flechette.tableFromArrays({ x: values }, { types: { x: type } });
    for (const source of [table, arrow.tableFromIPC(flechette.tableToIPC(table))]) {
      assert.throws(() => median(source.getChild("x")), refusal(TypeError, "median", says));
    }
  }
});

test("a dictionary code without an entry is missing, never another value", () => {
  const type = new arrow.Dictionary(new arrow.Float64(), new arrow.Int32());
  const data = Int32Array.of(1, 2, -1, 2 ** 31 - 1, 0);
  for (const entries of [2, 1000]) {
    const dictionary = arrow.makeVector(new Float64Array(entries).fill(7));
    const codes = data.map((code) => (code === 2 ? entries : code));
    const vector = arrow.makeVector(arrow.makeData({ type, length: 5, data: codes, dictionary }));
    assertSame(histogram(vector, { bins: [7, 7] }), { counts: Float64Array.of(2), missing: 3 });
  }
});

test("a timestamp has the same milliseconds whether it is probed or streamed", () => {
  for (const [type, first] of [
    [new arrow.TimestampNanosecond(), 1_700_000_000_000_000_000n],
    [new arrow.TimestampMicrosecond(), -5n],
    [new arrow.TimestampSecond(), 7n],
  ]) {
    const data = BigInt64Array.from({ length: 5000 }, (_, i) => first + 1_234_567n * BigInt(i));
    const vector = arrow.makeVector(arrow.makeData({ type, length: data.length, data }));
    topK(vector, 200, { largest: false }).values.forEach((ms, i) => {
      assert.deepEqual([lowerBound(vector, ms), upperBound(vector, ms)], [i, i + 1], `${type}`);
    });
  }
});
