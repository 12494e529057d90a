// Junk in every argument gives a result or the contract's error, and never spoils the next call.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../js/index.js";
import { CALLS } from "../support/calls.js";
import { show } from "../support/compare.js";

const cyclic = { shape: [1] };
cyclic.data = cyclic;
const bytes = new Uint8Array(4);

const JUNK = [
  undefined,
  null,
  true,
  0,
  -0,
  -1,
  0.5,
  NaN,
  Infinity,
  -Infinity,
  5e-324,
  2 ** 31,
  2 ** 32,
  2 ** 53,
  1e308,
  1n,
  -(10n ** 400n),
  "",
  "1",
  "__proto__",
  "constructor",
  "x".repeat(100_000),
  Symbol("junk"),
  () => 1,
  /1/,
  new Date(NaN),
  new Date(1),
  new Map(),
  Promise.resolve(1),
  {},
  Object.create(null),
  { length: 2 ** 40 },
  { valueOf: () => 1 },
  cyclic,
  new Error("junk"),
  [],
  [[]],
  [[], [1]],
  [1, [2]],
  [[1], 2],
  [[1], null],
  [null, null],
  new Array(3),
  [NaN, NaN],
  [-Infinity, Infinity],
  [1e308, -1e308],
  [-1e308, 1e308],
  [0, 5e-324],
  [0n, 10n ** 400n],
  [Symbol("junk"), 1],
  [Object.create(null), 1],
  [() => 1],
  ["a", "b", "c"],
  [0, 2 ** 53, 1],
  [true, false],
  new Float32Array(0),
  new BigUint64Array(3).fill(2n ** 64n - 1n),
  new SharedArrayBuffer(8),
  Object.create(Float32Array.prototype),
  new Proxy(bytes, {}),
  ...[null, 5, "abc", {}, [[1]], [bytes], [{}], [null]].map((data) => ({ data })),
  ...[null, [NaN], [2 ** 40, 2 ** 40], [0, 2 ** 40], [2 ** 40, 0], [1n], ["4"], [], bytes].map(
    (shape) => ({ data: bytes, shape }),
  ),
  ...[null, 1, [0.5], [NaN], [2 ** 53], ["1"]].map((stride) => ({
    data: bytes,
    shape: [3],
    stride,
  })),
  ...[null, -1, 0.5, NaN, "1", 2 ** 32].map((offset) => ({ data: bytes, shape: [3], offset })),
  ...[null, 4, {}, "toString", Symbol("junk")].map((dtype) => ({ data: bytes, dtype })),
  { data: bytes, dims: [9], type: "uint8" },
  { dataSync: () => 1, shape: [3], dtype: "float32" },
  { dataSync: 1 },
  { data: [], type: {} },
  { data: [null], type: { typeId: 2, bitWidth: 32 }, length: 3 },
  { data: [{ length: 3, values: bytes.subarray(3) }], type: { typeId: 2, bitWidth: 8 }, length: 3 },
];

const OPTIONS = `dtype missing compat outType checkSorted side reverse bins range nice scale weights
  mask x y method axis largest right minLength closed maxBytes signal onProgress`.split(/\s+/);

const data = [3, 1, 2];
const fresh = () => new binrank.Histogram({ bins: [0, 2, 4] });
// name: [function, valid arguments]
const TARGETS = {
  ...Object.fromEntries(
    Object.entries(CALLS).map(([name, args]) => [name, [binrank[name], args(data)]]),
  ),
  // What an iterable throws comes through as it is, so these rows have an iterator that works.
  column: [
    (rows, key) =>
      binrank.column(rows?.[Symbol.iterator] === bytes[Symbol.iterator] ? bytes : rows, key),
    [[{ a: 1 }], "a"],
  ],
  quantileOfStream: [binrank.quantileOfStream, [() => [data], 0.5, {}]],
  Histogram: [(options) => new binrank.Histogram(options), [{ bins: 2, range: [0, 1] }]],
  add: [(...args) => fresh().add(...args), [data, {}]],
  merge: [(other) => fresh().merge(other), [fresh()]],
  "Histogram.quantile": [(q) => fresh().add(data).quantile(q), [0.5]],
  fromJSON: [(stored) => binrank.Histogram.fromJSON(stored), [JSON.stringify(fresh())]],
  dataTypeOf: [binrank.DataType.dataTypeOf, [data]],
  fromName: [binrank.DataType.fromName, ["int8"]],
  fromCValue: [binrank.DataType.fromCValue, [1]],
  mostPrecise: [binrank.DataType.mostPrecise, ["int8", "bool"]],
};

function* spoiled(args, junk) {
  for (const i of args.keys()) yield args.with(i, junk);
  if (args.at(-1).constructor !== Object) return;
  for (const key of OPTIONS) yield args.with(-1, { ...args.at(-1), [key]: junk });
}

for (const [name, [run, args]] of Object.entries(TARGETS)) {
  test(
    `${name} answers junk with a result or its own short error`,
    { timeout: 60_000 },
    async () => {
      const snapshot = async () => show(await run(...args));
      const [before, problems] = [await snapshot(), []];
      for (const junk of JUNK) {
        for (const attempt of spoiled(args, junk)) {
          try {
            await run(...attempt);
          } catch (error) {
            const isOwn =
              [TypeError, RangeError].includes(error.constructor) &&
              new RegExp(`^(new |\\w+\\.)?${name}\\b`).test(error.message);
            if (!isOwn || error.message.length > 500)
              problems.push(`${show(attempt).slice(0, 200)}: ${String(error).slice(0, 200)}`);
          }
        }
        assert.equal(await snapshot(), before);
      }
      assert.deepEqual(problems, []);
    },
  );
}
