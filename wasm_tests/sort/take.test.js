import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import * as aq from "arquero";
import assert from "node:assert/strict";
import { test } from "node:test";
import { column, take } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { refusal } from "../support/compare.js";

testOnGrid("take", "gives the elements at its indices");

const ROWS = [2, -1, 0, 1, 2];

test("a typed array gives its own class, and fills an out of that class", () => {
  const classes = [
    Uint8ClampedArray,
    Int8Array,
    Uint16Array,
    Float32Array,
    globalThis.Float16Array,
  ];
  for (const Class of classes.filter(Boolean)) {
    const [values, out] = [Class.of(0, 5, 6, 7).subarray(1), new Class(6).subarray(1)];
    assert.deepEqual(take(values, ROWS, { fill: 9 }), Class.of(7, 9, 5, 6, 7));
    assert.equal(take(values, ROWS, { fill: 9, out }), out);
    assert.deepEqual(out, Class.of(7, 9, 5, 6, 7));
  }
  assert.deepEqual(take(Buffer.from([5, 6]), [1]), Uint8Array.of(6));
});

test("a bigint whose bits are those of a NaN stays as it is", () => {
  const values = BigInt64Array.of(0x7ff0000000000001n, -1n);
  assert.deepEqual(take(values, [0, 1, 0, 1]), BigInt64Array.of(...values, ...values));
});

test("a plain array of anything gives its very elements", () => {
  const values = [{ id: 1 }, [2], undefined];
  const taken = take(values, ROWS, { fill: null });
  assert.deepEqual(taken, [undefined, null, { id: 1 }, [2], undefined]);
  assert.equal(taken[2], values[0]);
});

test("strings in any form give a plain array", () => {
  const strings = ["é", null, "c"];
  for (const values of [
    arrow.vectorFromArray(strings),
    arrow.vectorFromArray(strings, new arrow.Utf8()),
    arrow.vectorFromArray(["x", ...strings], new arrow.LargeUtf8()).slice(1),
    flechette.columnFromArray(strings),
    flechette.columnFromArray(strings, flechette.utf8(), { maxBatchRows: 2 }),
    aq.fromArrow(flechette.tableFromArrays({ strings })).column("strings"),
    { length: 3, at: (row) => strings[row] },
    column(strings),
  ]) {
    assert.deepEqual(take(values, ROWS, { fill: "" }), ["c", "", "é", null, "c"]);
  }
});

test("Arrow times give milliseconds, and a fill may be a Date, null or a whole number", () => {
  const times = arrow.vectorFromArray([new Date(5), null], new arrow.TimestampMicrosecond());
  assert.deepEqual(take(times, [1, 0, -1], { fill: new Date(8) }), Float64Array.of(NaN, 5, 8));
  assert.deepEqual(take(new Float32Array(0), [-1], { fill: null }), Float32Array.of(NaN));
  assert.deepEqual(take(new BigInt64Array(1), [-1], { fill: 3 }), BigInt64Array.of(3n));
});

test("a refusal names the bad index or option, and writes nothing", () => {
  const [values, indices] = [Int32Array.of(1, 0), Int32Array.of(1, 0)];
  const integers = arrow.vectorFromArray([1, null], new arrow.Int32());
  const out = Int32Array.of(8, 8);
  for (const [args, Class, says] of [
    [[values, [0, 2], { out }], RangeError, /indices\[1\] is 2,.* 2 elements/],
    [[values, Int32Array.of(0, -1), { out }], RangeError, /indices\[1\] is -1,.* fill/],
    [[values, [0.5]], RangeError, /indices\[0\] is 0.5/],
    [[["a"], [0, null], { fill: "" }], RangeError, /indices\[1\] is null/],
    [[values, Uint32Array.of(2 ** 32 - 1), { fill: 0 }], RangeError, /is 4294967295/],
    [[values, [2n ** 32n]], RangeError, /is 4294967296/],
    [[values, [true, false]], TypeError, /indices.* not booleans/],
    [[integers, [0, 0, 1]], RangeError, /values\[1\] is null/],
    [[new Uint8Array(1), [0], { fill: -1 }], RangeError, /fill is -1.* uint8/],
    [[new BigInt64Array(1), [0], { fill: NaN }], RangeError, /fill is NaN.* int64/],
    [[values, [0], { fill: "0" }], TypeError, /fill is the string/],
    [[values, indices, { out: values }], RangeError, /out shares memory with values/],
    [[values, indices, { out: indices }], RangeError, /out shares memory with indices/],
    [[values, [0], { out }], RangeError, /out has 2 elements/],
    [[[1, 2], indices, { out }], TypeError, /out.* plain array/],
    [["ab", [0]], TypeError, /values is the string/],
  ]) {
    assert.throws(() => take(...args), refusal(Class, "take", says));
  }
  assert.deepEqual([...values, ...indices, ...out], [1, 0, 1, 0, 8, 8]);
});

test("an accessor among the indices that takes away the values or out is an error", () => {
  for (const name of ["values", "out"]) {
    const arrays = { values: new Float64Array(4), out: new Float64Array(4) };
    const { buffer } = arrays[name];
    const get = () => (structuredClone(buffer, { transfer: [buffer] }), 0);
    const indices = Object.defineProperty([0, 1, 2, 3], 3, { get });
    const refused = refusal(TypeError, "take", new RegExp(`${name} has a detached buffer`));
    assert.throws(() => take(arrays.values, indices, { out: arrays.out }), refused);
  }
});
