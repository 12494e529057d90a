// Checks of sort, argsort, argsortBy and rank, against the engine's own stable sort.
import * as arrow from "apache-arrow";
import { column as packed } from "../../../js/index.js";
import { anyForm, chooseMask } from "../choices.js";
import { arrayOf, tensorOf } from "../compare.js";
import { FLAT_FORMS, sampleOf, sampleWithNulls } from "../forms.js";
import { bestFirst, compare, lanes, present, rank as countBelow } from "../oracles.js";
import { generate, PATTERN_NAMES } from "../patterns.js";
import { times } from "../random.js";
import { isHalf, isMissing, REAL_TYPES, TYPES } from "../types.js";
import { expectCall, indicesLike } from "./expect.js";

export const TIES = ["average", "min", "max", "dense", "ordinal"];

/** A tensor of rank 1 can lose rows, as flat data can. */
const isOneRow = ({ shape }) => !(shape?.length > 1);

const rowsOf = ({ values, shape }) => lanes(values, shape ?? [values.length]);

/** The indices in order of columns of `{ values, descending }`. */
export function orderBy(columns, indices = [...columns[0].values.keys()]) {
  return indices.sort((i, j) => {
    for (const { values, descending } of columns) {
      const flips = descending && !isMissing(values[i]) && !isMissing(values[j]);
      const sign = compare(values[i], values[j]);
      if (sign) return flips ? -sign : sign;
    }
    return 0;
  });
}

/** A rank is a count of the values that come earlier. */
export function ranksOf(row, ties, descending) {
  if (ties === "ordinal") {
    const ranks = [];
    bestFirst(row, descending).forEach((at, i) => (ranks[at] = isMissing(row[at]) ? NaN : i + 1));
    return ranks;
  }
  const known = (ties === "dense" ? [...new Set(present(row))] : present(row)).sort(compare);
  return row.map((x) => {
    if (isMissing(x)) return NaN;
    const [below, upTo] = ["left", "right"].map((side) => countBelow(known, x, side));
    const earlier = descending ? known.length - upTo : below;
    const [min, max] = [earlier + 1, earlier + upTo - below];
    return ties === "average" ? (min + max) / 2 : ties === "max" ? max : min;
  });
}

export function sort(sample, random) {
  const { dtype, values, data } = sample;
  const descending = random.chance();
  const missing = random.pick([undefined, undefined, "skip", "skip", "throw"]);
  const expect = (want) => expectCall("sort", [data, { descending, missing }], want);
  const kept = missing === "skip" && isOneRow(sample) ? present(values) : values;
  const shape = sample.shape?.length === 1 ? [kept.length] : sample.shape;
  if (missing === "throw" && values.some(isMissing)) return expect(RangeError);
  if (!TYPES[dtype].isFloat && kept.includes(null)) return expect(RangeError);
  const sorted = rowsOf({ values: kept, shape }).flatMap((row) =>
    bestFirst(row, descending).map((i) => row[i] ?? NaN),
  );
  expect(
    shape
      ? tensorOf(dtype, shape, sorted)
      : arrayOf(isHalf(dtype) ? Float32Array : TYPES[dtype].Storage, sorted),
  );
}

/** The sample, or now and then as many strings. */
const orStrings = (sample, random) =>
  random.chance(0.1) ? chooseStrings(sample.values.length, random) : sample;

export function argsort(start, random) {
  const sample = orStrings(start, random);
  const { values, shape, data } = sample;
  const descending = random.chance();
  const { options, keep } = isOneRow(sample) ? chooseMask(sample, random) : {};
  const order = keep
    ? orderBy([{ values, descending }], keep([...values.keys()]))
    : rowsOf(sample).flatMap((row) => bestFirst(row, descending));
  const want = indicesLike({ shape: shape && keep ? [order.length] : shape }, "int32", order);
  expectCall("argsort", [data, { ...options, descending }], want);
}

export function rank(start, random) {
  const sample = orStrings(start, random);
  const [ties, descending] = [random.pick(TIES), random.chance()];
  const ranks = rowsOf(sample).flatMap((row) => ranksOf(row, ties, descending));
  expectCall("rank", [sample.data, { ties, descending }], indicesLike(sample, "float64", ranks));
}

function chooseStrings(length, random) {
  const words = ["", "a", "B", "ab", "é", "\uffff", "😀", null, "10", "9"];
  const values = times(length, () => random.pick(words));
  const type = random.pick([
    undefined,
    undefined,
    new arrow.Utf8(),
    new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
  ]);
  if (type) return { values, data: arrow.vectorFromArray(values, type) };
  return { values, data: random.chance() ? packed(values) : values };
}

function chooseColumn(length, random) {
  if (random.chance(0.2)) return chooseStrings(length, random);
  const dtype = random.pick(REAL_TYPES);
  // Few distinct values leave ties for the later columns.
  const pool = generate(dtype, random.pick(PATTERN_NAMES), random.pick([1, 2, 5, 300]), random);
  const values = times(length, () => random.pick(pool));
  return sampleWithNulls(dtype, values, random, anyForm(random, FLAT_FORMS));
}

export function argsortBy(sample, random) {
  const { dtype, values, form, shape } = sample;
  const others = times(random.below(4), () => chooseColumn(values.length, random));
  const columns = random
    .shuffled([shape ? sampleOf(dtype, values, random, form, [values.length]) : sample, ...others])
    .map((column) => ({ ...column, descending: random.chance() }));
  const { options, keep } = chooseMask(sample, random);
  expectCall(
    "argsortBy",
    [columns.map(({ data }) => data), { ...options, descending: columns.map((c) => c.descending) }],
    new Int32Array(orderBy(columns, keep([...values.keys()]))),
  );
}
