import assert from "node:assert/strict";
import { test } from "node:test";
import * as binrank from "../../../js/index.js";
import { createPool } from "../../../js/pool.js";
import { refusal } from "../../support/compare.js";
import { LONG, MEMORIES, openPool } from "./support/data.js";

const pool = openPool(3);

/** Expects the rejection to say this, and to be what the synchronous call throws. */
async function assertRefused([Class, says, name, ...args]) {
  const error = await pool[name](...args).then(
    () => assert.fail(`${name} did not reject with ${says}`),
    (reason) => reason,
  );
  refusal(Class, name, says)(error);
  assert.throws(() => binrank[name](...args), { name: error.name, message: error.message });
}

/** Rising numbers, with the same bad element in the second part and in the third. */
const spoiled = (bad) =>
  Array.from({ length: LONG }, (_, i) => (i === 100_001 || i === LONG - 2 ? bad : i));

test("bad arguments reject with the synchronous call's class and message", async () => {
  const refusals = [
    [TypeError, /values is the string/, "median", "1 2"],
    [TypeError, /unknown option "binCount"/, "histogram", [1], { binCount: 3 }],
    [TypeError, /unknown option "missing"/, "nthElement", [1], 0, { missing: "throw" }],
    [TypeError, /options is null/, "median", [1], null],
    [TypeError, /options is an array/, "quantile", [1], 0.5, []],
    [TypeError, /checkSorted is 1/, "upperBound", [1], [1], { checkSorted: 1 }],
    [RangeError, /missing is the string/, "histogram", [1], { missing: "drop" }],
    [RangeError, /lo must be less than hi/, "histogramFixedWidth", [1], [2, 1]],
    [RangeError, /too narrow/, "histogram", [1], { range: [1, 1 + 2 ** -52] }],
    [RangeError, /y has 2 entries/, "histogram2d", [1], [1, 2]],
    [RangeError, /must be equal/, "lowerBound", [[1], [2]], [[1]]],
    [RangeError, /n is 5/, "nthElement", [1, 2, 3], 5],
    [RangeError, /q is 99/, "quantile", [1], 99],
    [TypeError, /values\[100001\] is the string/, "histogram", spoiled("x")],
  ];
  for (const each of refusals) await assertRefused(each);
});

test("the pool refuses `out`, and leaves it as it was", async () => {
  const out = Int32Array.of(7);
  for (const [name, ...args] of [
    ["histogramFixedWidth", [1], [0, 2], 1],
    ["searchSorted", [1], [1]],
  ]) {
    await assert.rejects(pool[name](...args, { out }), refusal(TypeError, name, /not take out/));
  }
  assert.deepEqual([...out], [7]);
});

for (const [memory, place] of Object.entries(MEMORIES)) {
  test(`the first bad element is named by its place in all of the ${memory} data`, async () => {
    const [good, nans, infinite, falling] = [1e9, NaN, Infinity, -1].map((bad) =>
      place(Float64Array.from(spoiled(bad))),
    );
    const nulls = place(binrank.column(spoiled(null)));
    const flags = place(binrank.column(spoiled(null).map((x) => (x === null ? x : x % 2 === 0))));
    const rows = (data) => ({ data, shape: [LONG / 6, 6] });
    const strict = { missing: "throw" };
    const refusals = [
      [/values\[100001\] is missing \(NaN\)/, "histogramFixedWidth", nans, [0, 1]],
      [/values\[100001\] is missing \(null\)/, "histogram", nulls, strict],
      [/values\[16666\]\[5\] \(index 100001\)/, "median", rows(nans), { axis: 0, ...strict }],
      [/values\[100001\] is missing \(NaN\)/, "extent", nans, strict],
      [/values\[100001\] is missing \(null\)/, "topK", nulls, 3, strict],
      [/values\[100001\] is -1/, "bincount", falling],
      [/y\[100001\] is missing/, "histogram2d", good, nans, strict],
      [/weights\[100001\] is missing/, "histogram", good, { weights: nans, ...strict }],
      [/weights\[100001\] is infinite/, "histogram", good, { weights: infinite }],
      [/input\[100001\] is null/, "nthElement", nulls, 5],
      [/input\[100001\] is null/, "nthElement", flags, 5],
      [/input\[16666\]\[5\] \(index 100001\) is null/, "nthElement", rows(spoiled(null)), 5],
      [/sorted\[100001\] is null/, "upperBound", nulls, good],
      [/sorted\[100001\] is below/, "upperBound", falling, 1, { checkSorted: true }],
      [
        /sorted\[16666\]\[5\] .* is below/,
        "upperBound",
        rows(falling),
        rows(good),
        { checkSorted: true },
      ],
    ];
    for (const each of refusals) await assertRefused([RangeError, ...each]);
    assert.equal(await pool.median(nans.subarray(0, 11), strict), 5);
  });
}

test("checkSorted compares the neighbours on each side of a cut", async () => {
  const third = Math.floor(LONG / 3);
  for (let index = third - 2; index <= third + 2; index++) {
    const row = new Int32Array(LONG).fill(1, 0, index);
    await assert.rejects(
      pool.lowerBound(row, 0, { checkSorted: true }),
      new RegExp(`sorted\\[${index}\\]`),
    );
  }
});

const LOSSES = {
  detached: (buffer) => structuredClone(buffer, { transfer: [buffer] }),
  shrunk: (buffer) => buffer.resize(80),
};

for (const [loss, lose] of Object.entries(LOSSES)) {
  test(`data that is ${loss} during a call is a TypeError, in any form`, async () => {
    const kept = new Float64Array(LONG);
    const calls = [
      ["values", "histogram", (lost) => [lost]],
      ["values", "histogramFixedWidth", (lost) => [{ data: lost, stride: [2] }, [0, 1]]],
      ["weights", "histogram", (lost) => [kept, { weights: lost }]],
      ["values", "extent", (lost) => [lost]],
      ["values", "topK", (lost) => [lost, 3]],
      ["weights", "bincount", (lost) => [kept, { weights: lost }]],
      ["y", "histogram2d", (lost) => [kept, lost]],
      ["values", "median", (lost) => [[kept, lost], { axis: 0 }]],
      ["input", "nthElement", (lost) => [[kept, lost], 5]],
      ["sorted", "upperBound", (lost) => [lost, [1, 2]]],
      ["values", "lowerBound", (lost) => [[1, 2], lost]],
    ];
    for (const [argument, name, argumentsWith] of calls) {
      const buffer = new ArrayBuffer(8 * LONG, { maxByteLength: 8 * LONG });
      const pending = pool[name](...argumentsWith(new Float64Array(buffer)));
      lose(buffer);
      const says = new RegExp(`${argument} has a detached buffer, or one that shrank`);
      await assert.rejects(pending, refusal(TypeError, name, says));
    }
  });
}

test("options may be a class's getters of private fields", async () => {
  class Options {
    #method = "lower";
    signal = new AbortController().signal;
    missing = "throw";
    get method() {
      return this.#method;
    }
  }
  assert.equal(await pool.median([1, 2], new Options()), 1);
  const misspelt = Object.assign(new Options(), { axes: 0 });
  await assert.rejects(pool.median([1, 2], misspelt), refusal(TypeError, "median", /"axes"/));
});

test("a getter among the options may abort the call, or close the pool", async () => {
  const controller = new AbortController();
  const doing = (act) =>
    Object.defineProperty({ signal: controller.signal }, "method", { get: act });
  const other = createPool();
  const closing = other.median(
    [1],
    doing(() => void other.close()),
  );
  await assert.rejects(closing, refusal(Error, "median", /closed during this call/));
  await assert.rejects(
    pool.median(
      [1],
      doing(() => controller.abort()),
    ),
    { name: "AbortError" },
  );
});

test("a signal must be an AbortSignal, or undefined", async () => {
  await assert.rejects(pool.median([1], { signal: true }), refusal(TypeError, "median", /signal/));
  assert.equal(await pool.median([1], Object.freeze({ signal: undefined, missing: "throw" })), 1);
});

test("createPool refuses bad options", () => {
  for (const workers of [0, -1, 1.5, NaN, Infinity]) {
    assert.throws(() => createPool({ workers }), refusal(RangeError, "createPool", /workers/));
  }
  for (const options of [4, { workers: "2" }, { threads: 2 }]) {
    assert.throws(() => createPool(options), refusal(TypeError, "createPool"));
  }
});
