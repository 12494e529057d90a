// Tensors made by the real libraries.
import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import ndarray from "ndarray";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as npy from "npyjs";
import { Tensor as OnnxTensor } from "onnxruntime-common";
import * as binrank from "../../js/index.js";
import { createPool } from "../../js/pool.js";
import { allResults } from "../support/calls.js";
import { refusal } from "../support/compare.js";
import { cast, pack, REAL_TYPES } from "../support/types.js";

const { DataType, histogramFixedWidth, histogramFixedWidthBins, median, nthElement } = binrank;
tf.env().set("PROD", true);

const ROWS = [
  [3, 0, 100],
  [7, 7, 41],
];
const COLUMNS = [3, 7, 0, 7, 100, 41];
const storage = (dtype, values = ROWS.flat()) =>
  pack(
    dtype,
    values.map((x) => cast(dtype, x)),
  );

function assertReadsAs(tensor, dtype) {
  assert.equal(DataType.dataTypeOf(tensor).name, dtype);
  assert.deepEqual(
    nthElement(tensor, 1).toArray(),
    [3, 7].map((x) => cast(dtype, x)),
  );
  assert.deepEqual(allResults(tensor), allResults({ data: storage(dtype), shape: [2, 3], dtype }));
}

test("ndarray: every storage, and transposed, reversed and picked views", () => {
  for (const dtype of REAL_TYPES.filter((name) => !/bool|float16/.test(name))) {
    assertReadsAs(ndarray(storage(dtype), [2, 3]), dtype);
    assertReadsAs(ndarray(storage(dtype, COLUMNS), [3, 2]).transpose(1, 0), dtype);
    assertReadsAs(ndarray(storage(dtype).reverse(), [2, 3]).step(-1, -1), dtype);
    const pixels = storage(
      dtype,
      ROWS.flat().flatMap((x) => [9, x, 9]),
    );
    assertReadsAs(ndarray(pixels, [2, 3, 3]).pick(null, null, 1), dtype);
  }
  assertReadsAs(ndarray(ROWS.flat(), [2, 3]), "float64");
  assertReadsAs(ndarray(new Uint8ClampedArray(ROWS.flat()), [2, 3]), "uint8");
  assertReadsAs(ndarray(Buffer.from(ROWS.flat()), [2, 3]), "uint8");
});

test("ndarray: an empty view that runs backwards", () => {
  const empty = ndarray(new Float32Array(0), [0], [-1], -1);
  for (const view of [empty, ndarray(new Float32Array(0)).step(-1)])
    assert.equal(median(view), NaN);
  assert.throws(() => median({ data: [1], shape: [1], offset: -1 }), RangeError);
});

/** The bytes of a version 1 .npy file, which npyjs can read but not write in Fortran order. */
function npyFile(code, data, fortran) {
  const header = `{'descr': '${code}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (2, 3), }`;
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1");
  return Uint8Array.of(...start, ...new Uint8Array(data.buffer)).buffer;
}

test("npyjs: every type, in either order", () => {
  const codes = {
    "|b1": "bool",
    "|i1": "int8",
    "|u1": "uint8",
    "<i2": "int16",
    "<u2": "uint16",
    "<i4": "int32",
    "<u4": "uint32",
    "<i8": "int64",
    "<u8": "uint64",
    "<f4": "float32",
    "<f8": "float64",
  };
  for (const [code, dtype] of Object.entries(codes)) {
    assertReadsAs(npy.parse(npyFile(code, storage(dtype))), dtype);
    assertReadsAs(npy.parse(npyFile(code, storage(dtype, COLUMNS), true)), dtype);
  }
  const halves = npyFile("<f2", storage("float16"));
  assertReadsAs(npy.parse(halves), "float32");
  assertReadsAs(npy.parse(halves, { convertFloat16: false }), "float16");
});

test("ONNX Runtime: every type", () => {
  for (const dtype of REAL_TYPES.filter((name) => name !== "bfloat16")) {
    assertReadsAs(new OnnxTensor(dtype, storage(dtype), [2, 3]), dtype);
  }
});

test("TensorFlow.js: every type, and the result of an operation", () => {
  for (const dtype of ["float32", "int32", "bool"])
    assertReadsAs(tf.tensor(ROWS, [2, 3], dtype), dtype);
  assertReadsAs(tf.transpose(tf.tensor(COLUMNS, [3, 2])), "float32");
  assert.equal(median(tf.scalar(4)), 4);
});

test("their complex and string tensors are refused by name", () => {
  const cases = [
    [tf.complex([1], [2]), /complex64/],
    [tf.tensor(["a"]), /string/],
    [new OnnxTensor("string", ["a"], [1]), /string/],
    [npy.parse(npyFile("<c8", new Float32Array(12))), /complex64|c8/],
    [npy.parse(npyFile("<U1", new Uint32Array(6).fill(97))), /string|U1/],
  ];
  for (const [tensor, says] of cases)
    assert.throws(() => median(tensor), refusal(TypeError, "median", says));
});

const MAKERS = [
  (values, shape) => tf.tensor(values, shape, "int32"),
  (values, shape) => tf.tensor(values, shape, "float32"),
  (values, shape) => new OnnxTensor("int64", storage("int64", values), shape),
  (values, shape) => ndarray(storage("float64", [9, ...values]), shape, undefined, 1),
];

test("a range, a count of bins and n may be tensors, in the pool too", async (t) => {
  const pool = createPool({ workers: 2 });
  t.after(() => pool.close());
  const values = tf.tensor([-1, 0, 1.5, 2, 5, 15]);
  for (const make of MAKERS) {
    const [range, five] = [make([0, 5], [2]), make([5], [])];
    for (const api of [binrank, pool]) {
      const counts = await api.histogramFixedWidth(values, range, five);
      assert.deepEqual(counts, Int32Array.of(2, 1, 1, 0, 2));
      assert.deepEqual((await api.nthElement(tf.tensor(ROWS), make([1], []))).toArray(), [3, 7]);
    }
    assert.deepEqual(histogramFixedWidthBins(values, range, five).toArray(), [0, 0, 1, 2, 4, 4]);
  }
});

test("a float32 tensor's ends mean the decimals that were written", () => {
  const tenths = tf.tensor([0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2]);
  const counts = histogramFixedWidth(tenths, tf.tensor([0.6, 1.2]), 6);
  assert.deepEqual(counts, Int32Array.of(1, 1, 1, 1, 1, 2));
});

test("such a tensor is refused for its shape or value, or if out would overwrite it", () => {
  const out = Int32Array.of(2, 5);
  for (const [args, says] of [
    [[tf.tensor([[0, 5]])], /valueRange .* shape \[1, 2\].* \[2\]/],
    [[tf.tensor([5, 0])], /valueRange is \[5, 0\]/],
    [[[0, 5], tf.tensor([5])], /nbins .* shape \[1\].* \[\]/],
    [[[0, 5], tf.scalar(2.5)], /nbins is 2.5/],
    [[{ data: out, shape: [2] }, 2, { out }], /out shares memory with valueRange/],
    [[[0, 5], { data: out, shape: [] }, { out }], /out shares memory with nbins/],
  ]) {
    const refused = refusal(RangeError, "histogramFixedWidth", says);
    assert.throws(() => histogramFixedWidth([1], ...args), refused);
  }
  assert.throws(() => nthElement([1], tf.scalar(1)), refusal(RangeError, "nthElement", /n is 1/));
});

test("topK takes a mask on one dimension, in the pool too", async (t) => {
  const pool = createPool({ workers: 2 });
  t.after(() => pool.close());
  const rising = tf.range(0, 300_000);
  const mask = tf.equal(tf.mod(rising, 100_000), 7);
  const rows = [200_007, 100_007, 7];
  for (const api of [binrank, pool]) {
    const { values, indices } = await api.topK(rising, 5, { mask });
    assert.deepEqual([values.toArray(), indices.toArray()], [rows, rows]);
    assert.deepEqual(
      (await api.topK(rising.dataSync(), 5, { mask })).indices,
      Int32Array.from(rows),
    );
    await assert.rejects(
      async () => api.topK(ROWS, 1, { mask: ROWS }),
      refusal(TypeError, "topK", /several rows/),
    );
  }
});
