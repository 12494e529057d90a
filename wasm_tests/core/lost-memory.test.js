// A getter in one argument takes another's memory away, in the middle of a call. The call either had
// already read it, and gives the usual answer, or says what happened.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import * as binrank from "../../js/index.js";
import { CALLS } from "../support/calls.js";
import { refusal } from "../support/compare.js";
import { times } from "../support/random.js";

const FUNCTIONS = {
  ...binrank,
  "Histogram.add": (...args) => new binrank.Histogram({ bins: [0, 5, 99] }).add(...args),
  "Histogram.quantile": (...args) => binrank.histogram([1, 2, 9]).quantile(...args),
  "new Histogram": (...args) => new binrank.Histogram(...args),
  ...Object.fromEntries(
    ["quantile", "median", "histogram"].map((name) => [
      `groups.${name}`,
      (values, ...rest) => binrank.groupBy([times(rows, (i) => i % 3)])[name](values, ...rest),
    ]),
  ),
};

let rows;

/** Each function's arguments, with every array that it can take. */
function argumentsOf(name) {
  const filled = (at) => new Float64Array(rows).map((_, i) => at(i));
  const [values, others, rising] = [(i) => (i * 7) % 50, (i) => i % 3, (i) => i].map(filled);
  const [mask, weights] = [(i) => i % 5, (i) => 1 + (i % 4)].map(filled);
  const [q, edges, range] = [
    [0.5, 0.9],
    [0, 5, 20, 60],
    [0, 60],
  ].map((x) => Float64Array.from(x));
  const [ints, floats] = [new Int32Array(rows), new Float64Array(rows)];
  return {
    histogramFixedWidth: [values, range, 4, { out: new Int32Array(4) }],
    histogramFixedWidthBins: [values, range, 4, { out: ints }],
    upperBound: [rising, values, { out: ints }],
    lowerBound: [rising, edges, { checkSorted: true }],
    searchSorted: [edges, values, { out: ints }],
    nthElement: [values, 1, { reverse: true }],
    histogram: [values, { bins: edges, mask, weights }],
    histogram2d: [values, others, { x: { bins: edges }, y: { range }, mask, weights }],
    quantile: [values, q, { mask, weights }],
    median: [values, { mask, weights }],
    quantileBy: [values, others, q, { mask, weights }],
    groupBy: [[values, others], { mask }],
    valueCounts: [values, { mask, weights }],
    rollingQuantile: [values, q, { window: 3, by: rising }],
    rollingMedian: [values, { window: 3, by: rising, out: floats }],
    topK: [values, 3, { largest: true }],
    sort: [values, { out: floats }],
    argsort: [values, { mask: mask.fill(1), out: ints }],
    argsortBy: [[others, values], { mask }],
    rank: [values, { out: floats }],
    extent: [values, { mask }],
    digitize: [values, edges, { out: ints }],
    bincount: [values, { mask, weights }],
    inRange: [values, range, { mask, out: new Uint8Array(rows) }],
    "Histogram.add": [values, { mask, weights }],
    "Histogram.quantile": [q, { outside: undefined }],
    "new Histogram": [{ bins: edges, range: undefined }],
    "groups.quantile": [values, q, { mask, weights }],
    "groups.median": [values, { mask }],
    "groups.histogram": [values, { bins: edges, mask, weights }],
  }[name];
}

/** Every member, at any depth, as [holder, key]. */
const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, item]) => [
    [holder, key],
    ...(typeof item === "object" && !ArrayBuffer.isView(item) ? placesIn(item) : []),
  ]);

function onRead(holder, key, act) {
  const value = holder[key];
  return Object.defineProperty(holder, key, { get: () => (act(), value), enumerable: true });
}

const inElement = (fraction) => (holder, key, act) => {
  if (!ArrayBuffer.isView(holder[key]) || key === "out") return;
  holder[key] = onRead([...holder[key]], Math.floor(fraction * (holder[key].length - 1)), act);
};

const GETTERS = {
  "as a member": onRead,
  "in its first element": inElement(0),
  "in its last element": inElement(1),
};

const plain = (result) =>
  result.codes ? [result.keys, result.codes] : (result.toJSON?.() ?? result);

function outcomeOf(name, args) {
  try {
    return plain(FUNCTIONS[name](...args));
  } catch (error) {
    return error;
  }
}

const METHODS = Object.keys(FUNCTIONS).filter((name) => !(name in binrank));

for (const name of [...Object.keys(CALLS), ...METHODS]) {
  test(`${name} tells when a getter detaches another argument`, () => {
    const faults = [];
    let refusals = 0;
    for (rows of [12, 9000]) {
      const want = plain(FUNCTIONS[name](...argumentsOf(name)));
      const { length } = placesIn(argumentsOf(name));
      for (let pair = 0; pair < length ** 2; pair++) {
        for (const [where, addGetter] of Object.entries(GETTERS)) {
          const args = argumentsOf(name);
          const places = placesIn(args);
          const [[holder, key], trigger] = [
            places[pair % length],
            places[Math.floor(pair / length)],
          ];
          const lost = holder[key];
          if (!ArrayBuffer.isView(lost) || trigger[0][trigger[1]] === lost) continue;
          addGetter(
            ...trigger,
            () => lost.length && structuredClone(lost, { transfer: [lost.buffer] }),
          );
          const got = outcomeOf(name, args);
          if (got instanceof TypeError && /^[\w. ]+: \S+ has a detached buffer/.test(got.message))
            refusals++;
          else if (!isDeepStrictEqual(got, want)) {
            faults.push(
              `${rows} rows, ${key} lost to ${trigger[1]} ${where}: ${got.message ?? "a wrong answer"}`,
            );
          }
        }
      }
    }
    assert.deepEqual(faults, []);
    assert.ok(refusals > 0);
  });
}

test("every method of a Histogram says so if its counts were transferred", () => {
  const make = () => new binrank.Histogram({ bins: 1000, range: [0, 9] });
  const take = (array) => array.length && structuredClone(array, { transfer: [array.buffer] });
  const lost = (method) => refusal(TypeError, method, /this histogram has a detached buffer/);
  const calls = { add: [1], merge: [make()], quantile: [0.5], density: [], toRows: [], toJSON: [] };
  for (const [method, args] of Object.entries(calls)) {
    const histogram = make();
    // The edges that it hands out are a copy.
    take(histogram.edges);
    assert.deepEqual(histogram[method](...args), make()[method](...args));
    take(histogram.counts);
    assert.throws(() => histogram[method](...args), lost(method));
  }
  for (const rows of [3, 5000]) {
    const histogram = make();
    const get = () => (take(histogram.counts), 1);
    const values = Object.defineProperty(new Array(rows).fill(1), 1, { get });
    assert.throws(() => histogram.add(values), lost("add"));
  }
});

test("Histogram.add counts nothing if reading its options transferred its counts", () => {
  for (const rows of [3, 100, 5000]) {
    const histogram = new binrank.Histogram({ bins: 1000, range: [0, 9] });
    const take = () => structuredClone(0, { transfer: [histogram.counts.buffer] });
    assert.throws(
      () => histogram.add(new Float64Array(rows).fill(1.5), onRead({}, "mask", take)),
      refusal(TypeError, "add", /this histogram has a detached buffer/),
    );
    const { counts, below, above, missing } = histogram;
    assert.ok([...Object.values(counts), below, above, missing].every((count) => count === 0));
  }
});
