// Checks of the statistics that rest on order.
import { chooseMask, chooseMissing, chooseQ, chooseRange, crowdAround } from "../choices.js";
import { arrayOf, tensorOf } from "../compare.js";
import { bestFirst, lanes, METHODS, present, quantileOfSorted, sorted } from "../oracles.js";
import { asMet, isHalf, isMissing, TYPES } from "../types.js";
import { expectCall } from "./expect.js";

/** What `quantile` should give for these scalars. */
export function quantilesOf(values, q, method) {
  const row = sorted(present(values));
  if (typeof q === "number") return quantileOfSorted(row, q, method);
  return arrayOf(
    Float64Array,
    q.map((p) => quantileOfSorted(row, p, method)),
  );
}

export function quantile(sample, random) {
  const { values, shape, data } = sample;
  const { options, keep } = chooseMask(sample, random);
  const useMedian = random.chance(0.2);
  const q = useMedian ? 0.5 : chooseQ(values.length, random);
  const method = random.chance(0.3) ? "linear" : random.pick(METHODS);
  const axis =
    shape && random.chance(0.8) ? random.below(2 * shape.length) - shape.length : undefined;
  const missing = random.chance(0.1) ? "throw" : "skip";
  const all = { ...options, method, axis, missing };
  const expect = (want) =>
    useMedian
      ? expectCall("median", [data, all], want)
      : expectCall("quantile", [data, q, all], want);
  if (missing === "throw" && keep(values).some(isMissing)) return expect(RangeError);
  if (axis === undefined) return expect(quantilesOf(keep(values), q, method));

  const kept = new Set(keep([...values.keys()]));
  const rows = lanes(
    values.map((x, i) => (kept.has(i) ? x : null)),
    shape,
    axis,
  ).map((row) => sorted(present(row)));
  const answers = [q].flat().flatMap((p) => rows.map((row) => quantileOfSorted(row, p, method)));
  expect(
    tensorOf(
      "float64",
      [...(Array.isArray(q) ? [q.length] : []), ...shape.toSpliced(axis, 1)],
      answers,
    ),
  );
}

export function topK(sample, random) {
  const { dtype, values, shape, data } = sample;
  const { options, keep } = shape?.length > 1 ? { keep: (all) => all } : chooseMask(sample, random);
  const width = shape?.at(-1) ?? values.length;
  const keepsMissing = shape && !options?.mask;
  const largest = random.chance();
  const rows = lanes(values, shape ?? [width]);
  const kept = new Set(keep([...values.keys()]));
  const orders = rows.map((row) => bestFirst(row, largest).filter((i) => kept.has(i)));
  for (const k of [random.pick([0, 1, 2, 10, 100, width, width + 1]), random.below(width + 1)]) {
    const best = orders.map((order) =>
      order.slice(0, keepsMissing ? k : Math.min(k, present(keep(values)).length)),
    );
    const [indices, picked] = [
      best.flat(),
      best.flatMap((order, row) => order.map((i) => rows[row][i])),
    ];
    const bestShape = shape?.length === 1 ? [indices.length] : shape?.with(-1, k);
    const want = shape
      ? {
          values: tensorOf(dtype, bestShape, picked),
          indices: tensorOf("int32", bestShape, indices),
        }
      : {
          values: arrayOf(isHalf(dtype) ? Float32Array : TYPES[dtype].Storage, picked),
          indices: new Int32Array(indices),
        };
    const { missing, refused } = chooseMissing(random, keep(values));
    const isRefused = refused || (keepsMissing && k > width);
    expectCall("topK", [data, k, { ...options, largest, missing }], isRefused ? RangeError : want);
  }
}

export function extent(sample, random) {
  const { options, keep } = chooseMask(sample, random);
  const [kept, missing] = [keep(sample.values), random.chance(0.2) ? "throw" : "skip"];
  const row = sorted(present(kept));
  const want =
    missing === "throw" && row.length < kept.length
      ? RangeError
      : [row[0] ?? NaN, row.at(-1) ?? NaN];
  expectCall("extent", [sample.data, { ...options, missing }], want);
}

export function inRange(start, random) {
  const range = chooseRange(start, random);
  const [lo, hi] = [
    random.chance(0.1) ? -Infinity : range[0],
    random.chance(0.1) ? Infinity : range[1],
  ];
  const sample = crowdAround(start, [lo, hi], random);
  const { options, keep } = chooseMask(sample, random);
  const closed = random.pick([false, true, "left", "right"]);
  const [holdsLo, holdsHi] = [closed !== "right", closed === true || closed === "right"];
  const [from, to] = asMet(sample.dtype, [lo, hi]);
  const flags = new Uint8Array(sample.values.length);
  for (const i of keep([...sample.values.keys()])) {
    const x = sample.values[i];
    flags[i] = x !== null && (holdsLo ? x >= from : x > from) && (holdsHi ? x <= to : x < to);
  }
  expectCall("inRange", [sample.data, [lo, hi], { ...options, closed }], flags);
}
