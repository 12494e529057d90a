// Checks of rolling quantiles, against a sorted list of each window.
import { anyForm, chooseQ } from "../choices.js";
import { arrayOf, tensorOf } from "../compare.js";
import { decimalFraction, fraction, minus } from "../exact.js";
import { FLAT_FORMS, sampleOf } from "../forms.js";
import { lanes, METHODS, quantileOfSorted, rank } from "../oracles.js";
import { times } from "../random.js";
import { cast, isHalf, isMissing, REAL_TYPES } from "../types.js";
import { expectCall } from "./expect.js";

/** Each row's window, as [start, end). */
export function countedWindows(length, window, center) {
  const after = center ? Math.ceil(window / 2) - 1 : 0;
  return times(length, (i) => [
    Math.max(i + after + 1 - window, 0),
    Math.min(i + after + 1, length),
  ]);
}

/**
 * The same for finite stamps, in exact arithmetic. If they were rounded from decimals, `written`
 * has those, and a stamp is also outside when they say so.
 */
export function stampedWindows(stamps, span, written) {
  const readings = [[stamps.map(fraction), fraction(span)]];
  if (written) readings.push([written.map(decimalFraction), decimalFraction(`${span}`)]);
  let start = 0;
  return stamps.map((stamp, i) => {
    const hasExpired = ([exact, limit]) => minus(minus(exact[i], exact[start]), limit)[0] >= 0n;
    while (readings.some(hasExpired)) start++;
    return [start, rank(stamps, stamp, "right")];
  });
}

/** For each q, what each window of the row should give. */
export function rolled(row, windows, qs, { method, minCount }) {
  const [space, answers] = [new Float64Array(row.length), qs.map(() => [])];
  let [members, oldest, next] = [space.subarray(0, 0), 0, 0];
  for (const [start, end] of windows) {
    for (; next < end; next++) {
      if (isMissing(row[next])) continue;
      const at = rank(members, Number(row[next]), "right");
      members = space.subarray(0, members.length + 1).copyWithin(at + 1, at);
      members[at] = Number(row[next]);
    }
    for (; oldest < start; oldest++) {
      if (isMissing(row[oldest])) continue;
      const at = rank(members, Number(row[oldest]), "left");
      members = members.copyWithin(at, at + 1).subarray(0, -1);
    }
    const enough = members.length >= minCount;
    qs.forEach((q, j) => answers[j].push(enough ? quantileOfSorted(members, q, method) : NaN));
  }
  return answers;
}

/** Stamps are whole numbers of hundredths, with no more digits than their type tells apart. */
function chooseStamps(length, random) {
  const dtype = random.pick([...REAL_TYPES, "int64", "float64", "float64"]);
  const step = random.pick([1, 10, 25, 100, 100, 700]);
  const origin = random.pick([0, 0, -100, 2n ** 62n]);
  const isEven = random.chance(0.3);
  const isHalfFloat = isHalf(dtype);
  let time = 0;
  const hundredths = times(length, () => {
    time += isEven ? 1 : random.pick([0, 1, 1, 2, random.chance(0.01) ? 300 : 1]);
    return time * step;
  });
  const written = hundredths.map((x) =>
    Math.min(x / 100 + (origin < 0 ? origin : 0), 60_000).toFixed(isHalfFloat ? 0 : 2),
  );
  const stamps = dtype.endsWith("int64")
    ? hundredths.map((x) => cast(dtype, BigInt(origin) + BigInt(Math.floor(x / 100))))
    : written.map((text) => cast(dtype, Number(text)));
  const sample = sampleOf(dtype, stamps, random, anyForm(random, FLAT_FORMS));
  const areDecimals = dtype === "float32" || dtype === "float64";
  return { ...sample, step: isHalfFloat ? 100 : step, written: areDecimals ? written : undefined };
}

export function rollingQuantile({ values, shape, data }, random) {
  const width = shape?.at(-1) ?? values.length;
  const rows = 1 + random.below(random.pick([3, 10, 70, 600, Math.min(2 * width + 1, 6000)]));
  const by = !shape && random.chance(0.35) && chooseStamps(width, random);
  const center = !by && random.chance();
  const window = by ? (rows * by.step) / 100 : rows;
  const minCount = random.pick([undefined, 0, 1, 1, 1 + random.below(rows)]);
  const method = random.chance(0.3) ? "linear" : random.pick(METHODS);
  const useMedian = random.chance(0.3);
  const q = useMedian ? 0.5 : chooseQ(rows, random);
  if (q.length > 2 && q.length * values.length > 100_000) q.length = 2;

  const windows = by
    ? stampedWindows(by.values, window, by.written)
    : countedWindows(width, window, center);
  const rules = { method, minCount: minCount ?? (by ? 1 : window) };
  const byRow = lanes(values, shape ?? [width]).map((row) =>
    rolled(row, windows, [q].flat(), rules),
  );
  const answers = [q].flat().flatMap((_, j) => byRow.flatMap((row) => row[j]));
  const resultShape = Array.isArray(q) ? [q.length, ...(shape ?? [width])] : shape;
  const want = resultShape
    ? tensorOf("float64", resultShape, answers)
    : arrayOf(Float64Array, answers);
  const options = { window, center, by: by ? by.data : undefined, minCount, method };
  if (useMedian) expectCall("rollingMedian", [data, options], want);
  else expectCall("rollingQuantile", [data, q, options], want);
}
