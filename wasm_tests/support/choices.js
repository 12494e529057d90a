// Seeded arguments that go with a sample: masks, weights, ranges, queries.
import { FORMS, sampleOf, sampleWithNulls } from "./forms.js";
import { times } from "./random.js";
import { cast, isFiniteScalar, isMissing, neighbour, TYPES } from "./types.js";

/** Half of all companions are plain typed arrays; the rest take any form. */
export const anyForm = (random, forms = Object.keys(FORMS)) =>
  random.chance() ? "typed" : random.pick(forms);

function companion(dtype, values, random) {
  return sampleWithNulls(
    dtype,
    values.map((x) => cast(dtype, x)),
    random,
    anyForm(random),
  );
}

/** Perhaps a mask: `options` for the call, and `keep(items)` to drop the masked rows for the oracle. */
export function chooseMask({ values }, random) {
  if (random.chance(0.6)) return { options: {}, keep: (items) => items };
  const dtype = random.pick([
    "bool",
    "uint8",
    "uint8",
    "int16",
    "int64",
    "float16",
    "float32",
    "float64",
  ]);
  const [share, run] = [random.pick([0, 0.02, 0.5, 0.5, 0.98, 1]), random.pick([1, 1, 50, 5000])];
  // Any value but 0 and NaN holds, even one whose low byte is 0.
  const [yes, no] = TYPES[dtype].isFloat
    ? [
        [1, 0.25, -2],
        [0, -0, NaN],
      ]
    : [[1, 1, 2, 128, 256, 2 ** 32], [0]];
  const runs = times(Math.ceil(values.length / run), () =>
    random.pick(random.chance(share) ? yes : no),
  );
  const mask = companion(
    dtype,
    times(values.length, (i) => runs[Math.floor(i / run)]),
    random,
  );
  return { options: { mask: mask.data }, keep: (items) => items.filter((_, i) => mask.values[i]) };
}

/** Perhaps weights. They are multiples of 1/8, so that sums are exact in any order. */
export function chooseWeights({ values }, random) {
  if (random.chance(0.65)) return { options: {} };
  const dtype = random.pick([
    "float64",
    "float64",
    "float32",
    "float16",
    "uint8",
    "int32",
    "int64",
  ]);
  const gaps = random.pick([0, 0, 0.1]);
  const weights = companion(
    dtype,
    values.map(() =>
      random.chance(gaps) && TYPES[dtype].isFloat ? NaN : random.below(80) / 8 - 2,
    ),
    random,
  );
  return {
    options: { weights: weights.data },
    values: weights.values.map((x) => (isMissing(x) ? NaN : Number(x))),
  };
}

/** A finite value of the data, one beside it, or an unrelated number. */
export function choosePoint({ dtype, values }, random) {
  const x = random.pick(values);
  if (!isFiniteScalar(x) || random.chance(0.15))
    return random.pick([0, 1, -1, 10, 256, 0.1, 99.5, -3.7, 1e30]);
  const point = random.pick([
    x,
    x,
    x,
    Number(x) + 0.5,
    neighbour(dtype, x, 1),
    neighbour("float64", Number(x), -1),
  ]);
  return isFiniteScalar(point) ? point : x;
}

/** [lo, hi] with lo < hi, often decimals; `convert` is applied to each end first. */
export function chooseRange(sample, random, convert = (x) => x) {
  const places = random.chance(0.3) ? random.pick([0, 1, 2, 7, 12, 13]) : undefined;
  const rounded = (x) => (places === undefined ? x : Number(Number(x).toFixed(places)));
  for (;;) {
    const [a, b] = times(2, () => convert(rounded(choosePoint(sample, random))));
    if (a < b || b < a) return a < b ? [a, b] : [b, a];
  }
}

export const chooseBins = (random) =>
  random.chance(0.02)
    ? random.pick([1000, 4096, 4097])
    : random.pick([1, 2, 3, 7, 10, 10, 16, 50, 100, 255, 256, 257]);

/** The sample with some of its values moved onto, or just beside, the given points. */
export function crowdAround(sample, points, random) {
  if (points.length === 0 || random.chance()) return sample;
  const { dtype, values, form, shape } = sample;
  const spots = times(Math.min(values.length, 200), () => {
    const point = cast(dtype, random.pick(points));
    return random.chance() ? point : neighbour(dtype, point, random.pick([-1, 1]));
  });
  return sampleOf(
    dtype,
    values.map((x) => (random.chance() ? random.pick(spots) : x)),
    random,
    form,
    shape,
  );
}

/** One probability or a list of them, many of them on or beside a rank. */
export function chooseQ(length, random) {
  const one = () => {
    const onRank = random.below(2 * length + 1) / (2 * length - random.pick([0, 2]));
    return random.pick([
      0,
      1,
      0.5,
      0.25,
      0.99,
      random.float(),
      random.float(),
      onRank <= 1 && onRank >= 0 ? onRank : 0,
    ]);
  };
  if (random.chance(0.05)) return times(99, (i) => (i + 1) / 100);
  return random.chance(0.3) ? one() : times(random.pick([0, 1, 2, 3, 4, 9, 30]), one);
}

/** Now and then `missing: "throw"`, and whether that refuses these columns of kept rows. */
export function chooseMissing(random, ...columns) {
  const missing = random.chance(0.1) ? "throw" : "skip";
  return {
    missing,
    refused: missing === "throw" && columns.some((items) => items?.some(isMissing)),
  };
}
