// Checks of everything that groups rows by their keys.
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { column as packed } from "../../../js/index.js";
import { anyForm, chooseMask, chooseMissing, chooseQ, chooseWeights } from "../choices.js";
import { arrayOf, difference, refusal, tensorOf } from "../compare.js";
import { fraction, nearestFloat } from "../exact.js";
import { FLAT_FORMS, sampleOf, sampleWithNulls } from "../forms.js";
import { compare, METHODS, present, quantileOfSorted, sorted, tally } from "../oracles.js";
import { times } from "../random.js";
import { asMet, cast, isHalf, isMissing, TYPES } from "../types.js";
import { weightedQuantiles } from "../weighted-oracle.js";
import { chooseAxis, edgesFor } from "./binning.js";
import { expectCall } from "./expect.js";
import { quantilesOf } from "./order.js";
import { WEIGHTS } from "./weighted.js";

function chooseGroups(length, random) {
  const [count, run] = [random.pick([1, 2, 7, 200, 1 + (length >> 1)]), random.pick([1, 1, 100])];
  const codes = times(length, (i) => (run > 1 ? Math.floor(i / run) % count : random.below(count)));
  if (random.chance(0.3)) {
    const values = codes.map((code) => (code === 1 ? null : `group ${code}`));
    const type = random.pick([
      undefined,
      new arrow.Utf8(),
      new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
    ]);
    if (type) return { values, data: arrow.vectorFromArray(values, type) };
    // A column of nothing but nulls has no kind.
    return { values, data: values.some(Boolean) && random.chance() ? packed(values) : values };
  }
  const dtype = random.pick([
    "uint8",
    "int16",
    "int32",
    "uint32",
    "int64",
    "uint64",
    "float16",
    "float32",
    "float64",
  ]);
  const [scale, shift] = [random.pick([1, 1, 0.25, 65537, 2 ** 33]), random.pick([0, 0, -3])];
  const label = (code) => cast(dtype, code === 5 ? NaN : (code + shift) * scale);
  return sampleWithNulls(dtype, codes.map(label), random, anyForm(random, FLAT_FORMS));
}

export function quantileBy(sample, random) {
  const { options, keep } = chooseMask(sample, random);
  const groups = chooseGroups(sample.values.length, random);
  const [q, method] = [chooseQ(10, random), random.pick(METHODS)];
  const members = new Map();
  for (const i of keep([...sample.values.keys()])) {
    const group = isMissing(groups.values[i]) ? null : groups.values[i];
    if (!members.has(group)) members.set(group, []);
    members.get(group).push(sample.values[i]);
  }
  const want = new Map(
    [...members].map(([group, values]) => [group, quantilesOf(values, q, method)]),
  );
  const { missing, refused } = chooseMissing(random, keep(sample.values));
  const args = [sample.data, groups.data, q, { ...options, method, missing }];
  expectCall("quantileBy", args, refused ? RangeError : want);
}

/** The rows of each combination of keys, in ascending order, by a sort of the rows. */
function membersBySort(columns, rows) {
  const byKeys = (i, j) =>
    columns.reduce((order, { values }) => order || compare(values[i], values[j]), 0);
  const members = [];
  for (const row of rows.toSorted(byKeys)) {
    if (members.length === 0 || byKeys(members.at(-1)[0], row)) members.push([]);
    members.at(-1).push(row);
  }
  return members;
}

function keyOf({ dtype, values }, row) {
  if (isMissing(values[row])) return null;
  return dtype === "bool" ? Boolean(values[row]) : values[row];
}

function checkQuantiles(groups, members, sample, random) {
  const { options, keep } = chooseMask(sample, random);
  const [q, method] = [chooseQ(10, random), random.pick(METHODS)];
  const kept = new Set(keep([...sample.values.keys()]));
  const runs = members.map((rows) =>
    sorted(present(rows.filter((row) => kept.has(row)).map((row) => sample.values[row]))),
  );
  const answers = [q].flat().flatMap((p) => runs.map((run) => quantileOfSorted(run, p, method)));
  return difference(
    groups.quantile(sample.data, q, { ...options, method }),
    Array.isArray(q)
      ? tensorOf("float64", [q.length, members.length], answers)
      : arrayOf(Float64Array, answers),
  );
}

/** Exact arithmetic, and the error bound of a compensated sum. */
function summaryOf(values) {
  const run = sorted(present(values));
  const [count, min, max] = [run.length, Number(run[0] ?? NaN), Number(run.at(-1) ?? NaN)];
  if (!Number.isFinite(min) || !Number.isFinite(max)) {
    return { count, min, max, sum: count && min + max, mean: min + max, slack: 0 };
  }
  // Every double is a whole multiple of this unit.
  const unit = 1n << 1088n;
  const units = Array.from(run, (x) => fraction(x)).reduce(
    (sum, [a, b]) => sum + a * (unit / b),
    0n,
  );
  const [sum, mean] = [1, count].map((by) => nearestFloat("float64", [units, unit * BigInt(by)]));
  return { count, min, max, sum, mean, slack: Math.max(-min, max) * 2 ** -104 * count ** 3 };
}

function checkSummaries(groups, members, sample, random) {
  const { options, keep } = chooseMask(sample, random);
  const kept = new Set(keep([...sample.values.keys()]));
  const runs = members.map((rows) => rows.filter((i) => kept.has(i)).map((i) => sample.values[i]));
  const { missing, refused } = chooseMissing(random, runs.flat());
  const call = () => groups.summary(sample.data, { ...options, missing });
  if (refused) return assert.throws(call, refusal(RangeError, "summary"));
  const [got, each] = [call(), runs.map(summaryOf)];
  const want = {};
  for (const name of ["count", "sum", "mean", "min", "max"]) {
    want[name] = Float64Array.from(each, ({ [name]: exact, slack }, group) => {
      const error = Math.abs(got[name][group] - exact);
      const rounds = (name === "sum" || name === "mean") && Number.isFinite(exact);
      const allowed = Math.abs(exact) * 2 ** -51 + slack + Number.MIN_VALUE;
      return rounds && error <= allowed ? got[name][group] : exact;
    });
  }
  return difference(got, want);
}

function checkWeightedMedians(groups, members, { values, data }, random) {
  const [dtype, draw] = random.pick(Object.values(WEIGHTS));
  const weights = values.map(() => cast(dtype, draw(random)));
  const method = random.pick(["inverted_cdf", random.pick(METHODS)]);
  const missing = random.chance(0.1) ? "throw" : "skip";
  const runs = members.map((rows) => [
    rows.map((i) => values[i]),
    rows.map((i) => Number(weights[i])),
  ]);
  const each = runs.map((run) => weightedQuantiles(...run, method));
  const hasGaps = ([xs, ws]) => ws.some((w, i) => w !== 0 && (isMissing(w) || isMissing(xs[i])));
  const options = { weights: sampleOf(dtype, weights, random).data, method, missing };
  if (each.includes(RangeError) || (missing === "throw" && runs.some(hasGaps))) {
    return assert.throws(() => groups.median(data, options), refusal(RangeError, "median"));
  }
  return difference(
    groups.median(data, options),
    arrayOf(
      Float64Array,
      each.map((of) => of(0.5)),
    ),
  );
}

function checkHistograms(groups, members, sample, random) {
  const axis = chooseAxis(sample, random, random.pick([1, 3, 10, 64]));
  const [{ options, keep }, weights] = [chooseMask(sample, random), chooseWeights(sample, random)];
  const kept = new Set(keep([...sample.values.keys()]));
  const runs = members.map((rows) => rows.filter((row) => kept.has(row)));
  const at = (rows, items) => items && rows.map((row) => items[row]);
  const edges = edgesFor(sample.dtype, at(runs.flat(), sample.values), axis);
  if (edges === RangeError) return "";
  const got = groups.histogram(sample.data, { ...axis, ...options, ...weights.options });
  const met = asMet(sample.dtype, got.edges);
  const counts = runs.flatMap((rows) => [
    ...tally(met, at(rows, sample.values), at(rows, weights.values), axis.closed).counts,
  ]);
  const shape = [members.length, got.edges.length - 1];
  return difference(got, { edges, counts: tensorOf("float64", shape, counts) });
}

export function groupBy(sample, random) {
  const { length } = sample.values;
  const columns = times(1 + random.below(3), () =>
    !sample.shape && random.chance(0.3) ? sample : chooseGroups(length, random),
  );
  const { options, keep } = chooseMask(sample, random);
  const members = membersBySort(columns, keep([...sample.values.keys()]));
  const codes = new Int32Array(length).fill(-1);
  members.forEach((rows, group) => rows.forEach((row) => (codes[row] = group)));
  const want = {
    size: members.length,
    keys: columns.map((column) => members.map(([row]) => keyOf(column, row))),
    counts: Float64Array.from(members, (rows) => rows.length),
    codes,
  };
  expectCall(
    "groupBy",
    [columns.map(({ data }) => data), options],
    (groups) =>
      difference(groups, want) ||
      random.pick([checkQuantiles, checkWeightedMedians, checkHistograms, checkSummaries])(
        groups,
        members,
        sample,
        random,
      ),
  );
}

export function valueCounts(sample, random) {
  const column = random.chance(0.2) ? chooseGroups(sample.values.length, random) : sample;
  const { dtype, values } = column;
  const { options, keep } = chooseMask(sample, random);
  const weights = chooseWeights(sample, random);
  const weightOf = (row) => weights.values?.[row] ?? 1;
  const rows = keep([...values.keys()]);
  const known = rows.filter((row) => !isMissing(values[row]) && !isMissing(weightOf(row)));
  const members = membersBySort([column], known);
  const distinct = members.map(([row]) => values[row]);
  // A plain array of nulls has no kind.
  const isText = !dtype && (!Array.isArray(column.data) || values.some((x) => x !== null));
  const Storage = isHalf(dtype ?? "") ? Float32Array : TYPES[dtype ?? "float64"].Storage;
  const { missing, refused } = chooseMissing(random, keep(values), rows.map(weightOf));
  const args = [column.data, { ...options, ...weights.options, missing }];
  if (refused) return expectCall("valueCounts", args, RangeError);
  expectCall("valueCounts", args, {
    values: isText ? distinct : arrayOf(Storage, distinct),
    counts: Float64Array.from(members, (own) => own.reduce((sum, row) => sum + weightOf(row), 0)),
    missing: rows.length - known.length,
  });
}
