// Rows of one quantile or rank that are long enough for bucket select.
import { test } from "node:test";
import { nthElement, quantile } from "../../js/index.js";
import { assertSame } from "../support/compare.js";
import { present, quantileOfSorted, sorted } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { cast, flat, pack, TYPES } from "../support/types.js";

/** Patterns whose span, or whose middle, is hard on buckets of equal width. */
const HARD = {
  alternating: (i) => i % 2,
  mostlyZero: (_, random) => (random.chance(0.9) ? 0 : random.normal()),
  twoClusters: (i, random) => (i % 2) * 1e6 + 100 * random.float(),
  neighbours: (_, random, { digits = 24 }) => 2 ** (digits - 1) + random.below(9),
  subnormal: (_, random, { tiny = 1 }) => tiny * (random.below(600) - 300),
  widest: (_, random, { max }) => Number(max) * (2 * random.float() - 1),
};

function check(dtype, values, label) {
  const data = flat(dtype, pack(dtype, values));
  const ordered = sorted(values);
  const numbers = present(ordered);
  for (const q of [0, 0.01, 0.3, 0.5, 0.9, 1]) {
    const n = Math.floor(q * (values.length - 1));
    assertSame(nthElement(data, n), ordered[n], `at rank ${n} of ${label}`);
    assertSame(quantile(data, q), quantileOfSorted(numbers, q), `at ${q} of ${label}`);
  }
}

for (const dtype of ["float32", "float64", "int32", "int64"]) {
  test(`one rank or two of a row of ${dtype} agree with a sort`, () => {
    const random = new Random(dtype);
    // Around the shortest such row, a word of its bitmap, and the most that a byte lane counts.
    for (const width of [64, 65, 66, 127, 128, 130, 1024, 4034, 9000]) {
      for (const name of PATTERN_NAMES) {
        check(dtype, generate(dtype, name, width, random), `${width} ${name}`);
      }
      for (const [name, draw] of Object.entries(HARD)) {
        const values = times(width, (i) => cast(dtype, draw(i, random, TYPES[dtype])));
        check(dtype, values, `${width} ${name}`);
      }
    }
  });
}
