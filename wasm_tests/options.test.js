// Every option of every function, on every form of input, on both sides of one batch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { CHECKS, runCheck } from "./support/checks/index.js";
import { show } from "./support/compare.js";
import { FORMS, sampleOf, sampleWithNulls } from "./support/forms.js";
import {
  callWith,
  companions,
  FUNCTION_NAMES,
  needsOneDimension,
  optionSets,
} from "./support/options.js";
import { BATCH, generate, PATTERN_NAMES } from "./support/patterns.js";
import { Random, times } from "./support/random.js";
import { cast } from "./support/types.js";

for (const name of Object.keys(CHECKS)) {
  test(`${name} agrees with its oracle in every form, with one batch and with a row more`, () => {
    for (const form of Object.keys(FORMS)) {
      for (const length of [BATCH, BATCH + 1]) {
        const label = `${name}: ${length} rows, ${form}`;
        const random = new Random(label);
        const dtype = random.pick(["float64", "int64"]);
        const values = generate(dtype, random.pick(PATTERN_NAMES), length, random);
        runCheck(name, sampleWithNulls(dtype, values, random, form), random, label);
      }
    }
  });
}

/** The same scalars in each form that holds them: as one row, where a form needs two dimensions. */
function inEveryForm(dtype, values, random) {
  return Object.entries(FORMS).flatMap(([form, { nullable, accepts = () => true }]) => {
    const shapes = [[values.length], [1, values.length]];
    const shape = shapes.find((each) => accepts(dtype, values, each));
    if (!shape || (values.includes(null) && !nullable)) return [];
    const toData = (scalars) => sampleOf("float64", scalars, random, form, shape).data;
    const { data } = sampleOf(dtype, values, random, form, shape);
    return [{ form, data, isFlat: shape.length === 1, beside: companions(values.length, toData) }];
  });
}

// The last row is missing in some, so that it alone lies in a second batch.
const TABLES = [9, BATCH, BATCH + 1].flatMap((length) =>
  [["float64", NaN], ["int64", null], ["int32"]].map(([dtype, gap = 7]) => {
    const random = new Random(`${length} ${dtype}`);
    const valueAt = (i) => ([3, length - 1].includes(i) ? gap : cast(dtype, random.below(100)));
    const [plain, ...others] = inEveryForm(dtype, times(length, valueAt), random);
    return { dtype, length, plain, others };
  }),
);

function outcome(...args) {
  try {
    return callWith(...args);
  } catch (error) {
    return error.name;
  }
}

// The plain form's answers are compared with the oracles above, and in differential.test.js.
for (const name of FUNCTION_NAMES) {
  test(`${name} gives one answer in every form, under each of its options`, () => {
    const wrong = [];
    for (const { dtype, length, plain, others } of TABLES) {
      for (const options of optionSets(name, length < BATCH)) {
        const mayRefuse = dtype !== "int32" || Object.keys(options).length > 1;
        const want = (mayRefuse ? outcome : callWith)(name, plain.data, plain.beside, options);
        for (const { form, data, isFlat, beside } of others) {
          if (!isFlat && needsOneDimension(name, options)) continue;
          const mixes = [[data, beside]];
          if (isFlat) mixes.push([data, plain.beside], [plain.data, beside]);
          if (mixes.some((mix) => !isDeepStrictEqual(outcome(name, ...mix, options), want)))
            wrong.push(`${length} ${dtype}, ${form}, ${show(options)}`);
        }
      }
    }
    assert.deepEqual(wrong.slice(0, 5), []);
  });
}
