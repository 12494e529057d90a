// fast-check properties: every function against its oracle, on any type, form and values.
import fc from "fast-check";
import { partitions, streamedQuantile } from "./checks/chunked.js";
import { CHECKS } from "./checks/index.js";
import { FORMS, sampleWithNulls } from "./forms.js";
import { BATCH, generate, LONG_LENGTHS, PATTERN_NAMES } from "./patterns.js";
import { Random } from "./random.js";
import { ALL_TYPES, cast, REAL_TYPES, specialValues, TYPES } from "./types.js";

/** Values that fast-check can shrink one by one. */
function listed(dtype) {
  const { isFloat, min, max } = TYPES[dtype];
  const any = isFloat
    ? dtype === "float64"
      ? fc.double()
      : fc.float()
    : fc.bigInt(BigInt(min), BigInt(max));
  const decimal = fc.integer({ min: -100, max: 100 }).map((n) => n / 10);
  const scalar = fc.oneof(any, decimal, fc.constantFrom(...specialValues(dtype)));
  return fc.array(
    scalar.map((x) => cast(dtype, x)),
    { maxLength: 40, size: "max" },
  );
}

const patterned = (length) => fc.record({ pattern: fc.constantFrom(...PATTERN_NAMES), length });

/** One input in `longEvery` is long enough for sampling, retries and several chunks. */
const inputs = (longEvery) =>
  fc.oneof(
    ...ALL_TYPES.map((dtype) => ({
      weight: REAL_TYPES.includes(dtype) ? (/32|64/.test(dtype) ? 10 : 5) : 1,
      arbitrary: fc.record({
        dtype: fc.constant(dtype),
        content: fc.oneof(
          { weight: longEvery, arbitrary: listed(dtype) },
          { weight: 0.8 * longEvery, arbitrary: patterned(fc.nat(80)) },
          { weight: 0.2 * longEvery, arbitrary: patterned(fc.nat(600)) },
          { weight: 1, arbitrary: patterned(fc.constantFrom(BATCH - 1, BATCH, BATCH + 1)) },
          { weight: 1, arbitrary: patterned(fc.nat(40_000)) },
          { weight: 1, arbitrary: patterned(fc.constantFrom(...LONG_LENGTHS, 2 ** 17, 200_001)) },
        ),
        form: fc.constantFrom(...Object.keys(FORMS)),
        seed: fc.noBias(fc.nat()),
      }),
    })),
  );

const PROPERTIES = { ...CHECKS, streamedQuantile, partitions };
export const PROPERTY_NAMES = Object.keys(PROPERTIES);

/** Rejects, with a shrunk counterexample, unless `numRuns` cases agree with the oracle. */
export function assertProperty(name, { seed, numRuns, longEvery }) {
  const property = fc.asyncProperty(inputs(longEvery), async ({ dtype, content, form, seed }) => {
    const random = new Random(seed);
    const values = Array.isArray(content)
      ? content
      : generate(dtype, content.pattern, content.length, random);
    await PROPERTIES[name](sampleWithNulls(dtype, values, random, form), random);
  });
  return fc.assert(property, { seed, numRuns, includeErrorInReport: true });
}
