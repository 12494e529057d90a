// Seeded data in the shapes that break selection, sampling and binning.
import { Random, times } from "./random.js";
import { cast, neighbour, specialValues, TYPES, unpack } from "./types.js";

/** Each takes { dtype, length, random } and gives the function from an index to a value. */
export const PATTERNS = {
  normal:
    ({ dtype, random }) =>
    () =>
      (dtype === "bool" ? 0.5 : TYPES[dtype].min ? 0 : 100) + 30 * random.normal(),
  anyBits({ dtype, length, random }) {
    const words = new Uint32Array(times(2 * length, () => random.bits()));
    const scalars = unpack(dtype, new TYPES[dtype].Storage(words.buffer, 0, length));
    return (i) => (dtype === "bool" ? scalars[i] & 1 : scalars[i]);
  },
  ascending:
    ({ dtype, length }) =>
    (i) =>
      ramp(dtype, i, length),
  descending:
    ({ dtype, length }) =>
    (i) =>
      ramp(dtype, length - i, length),
  organPipe:
    ({ dtype, length }) =>
    (i) =>
      ramp(dtype, 2 * Math.min(i, length - i), length),
  constant({ dtype, random, value }) {
    value ??= random.chance() ? 7 : random.pick(specialValues(dtype));
    return () => value;
  },
  twoValued({ dtype, random, pair }) {
    pair ??= random.chance() ? [0, 1] : times(2, () => random.pick(specialValues(dtype)));
    return () => random.pick(pair);
  },
  periodic({ random, period }) {
    period ??= random.pick([2, 3, 4, 16, 64, 100, 256, 1024]);
    return (i) => i % period;
  },
  heavyTailed:
    ({ random }) =>
    () =>
      Math.exp(4 * random.normal()),
  prices:
    ({ random }) =>
    () =>
      random.below(1001) / 100,
  rareOutliers:
    ({ random }) =>
    () =>
      random.chance(0.002) ? 1e4 * random.normal() : 1,
  // Consecutive scalars of large magnitude, which a detour through a narrower float would merge.
  adjacent({ dtype, random }) {
    const run = [cast(dtype, random.pick([1, 0, Number(TYPES[dtype].max) / 2, TYPES[dtype].min]))];
    while (run.length < 40) run.push(neighbour(dtype, run.at(-1), 1));
    return () => random.pick(run);
  },
  someNaN:
    ({ random }) =>
    () =>
      random.chance(0.1) ? NaN : 50 + 20 * random.normal(),
  mostlyNaN:
    ({ random }) =>
    () =>
      random.chance(0.97) ? NaN : 50 + 20 * random.normal(),
  special({ dtype, random }) {
    const values = specialValues(dtype);
    return () => (random.chance(0.6) ? random.pick(values) : 10 * random.normal());
  },
};
export const PATTERN_NAMES = Object.keys(PATTERNS);

function ramp(dtype, i, length) {
  const top = Math.min(Number(TYPES[dtype].max), length);
  return (top * i) / length - (TYPES[dtype].min ? top / 4 : 0);
}

/** The scalars of a pattern. */
export function generate(dtype, pattern, length, random = new Random(`${dtype} ${pattern}`)) {
  const valueAt = PATTERNS[pattern]({ dtype, length, random });
  return times(length, (i) => cast(dtype, valueAt(i)));
}

/** The rows that cross into wasm at a time. A call on no more than this takes a shorter path. */
export const BATCH = 4096;

const around = (boundaries) => boundaries.flatMap((n) => [n - 1, n, n + 1]);

/** Both sides of every lane and unrolling width, and of the thresholds for short rows. */
const SHORT_LENGTHS = [0, 1, 2, 6, 11, 25, 100, ...around([4, 8, 16, 32, 64])];
/** Both sides of the kernels' blocks and of a batch, and of where the locator builds a guide. */
const MIDDLE_LENGTHS = [...around([128, 256, 512, 1024, 2048, BATCH]), 400, 450, 2 * BATCH + 1];
/** Rows past 32,768 are streamed through sampled brackets. */
export const LONG_LENGTHS = [32_768, 32_769, 50_001];

/** Narrow types count their raw values, in batches of 24,576 bytes; 16-bit ones from 2^17 on. */
const CENSUS_LENGTHS = { 1: around([24_576]), 2: [2 ** 17 - 1, 2 ** 17] };

/** Every pattern at every short length, and the patterns in rotation at the longer ones. */
export function* grid(dtype, seed) {
  const rotation = new Random(`${seed} ${dtype}`).shuffled(PATTERN_NAMES);
  const census = CENSUS_LENGTHS[TYPES[dtype].Storage.BYTES_PER_ELEMENT];
  const longer = [...MIDDLE_LENGTHS, ...(census ? [...census, 32_769] : LONG_LENGTHS)];
  const cells = [
    ...SHORT_LENGTHS.flatMap((length) => PATTERN_NAMES.map((pattern) => [pattern, length])),
    ...longer.map((length, i) => [rotation[i % rotation.length], length]),
  ];
  for (const [pattern, length] of cells) {
    const label = `${seed}: ${length} ${dtype}, ${pattern}`;
    const random = new Random(label);
    yield { label, random, values: generate(dtype, pattern, length, random) };
  }
}
