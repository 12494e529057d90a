import assert from "node:assert/strict";
import { test } from "node:test";
import { nthElement } from "../../js/index.js";
import { runCheck, testOnGrid } from "../support/checks/index.js";
import { sampleOf } from "../support/forms.js";
import { sorted } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { flat, pack, REAL_TYPES } from "../support/types.js";
import { assertSame } from "../support/compare.js";

testOnGrid("nthElement", "agrees with a sort");

for (const dtype of REAL_TYPES) {
  test(`every rank of a row of ${dtype} is right`, () => {
    for (const pattern of PATTERN_NAMES) {
      for (const length of [3, 9, 33, 300]) {
        const values = generate(dtype, pattern, length);
        const data = flat(dtype, pack(dtype, values));
        assertSame(
          times(length, (n) => nthElement(data, n)),
          sorted(values),
          `for ${length} ${pattern}`,
        );
      }
    }
  });

  test(`rows of ${dtype} are selected from independently, whatever their width and number`, () => {
    const random = new Random(dtype);
    const widths = [...times(34, (i) => i + 1), 49, 64, 65, 1024, 5000];
    const shapes = [
      ...widths.map((width) => [random.pick([1, 3, 4, 5, 9]), width]),
      [4099, 5],
      [2001, 9],
      [701, 25],
      [2, 70_000],
    ];
    for (const shape of shapes) {
      const values = generate(
        dtype,
        random.pick(["normal", "anyBits", "special"]),
        shape[0] * shape[1],
        random,
      );
      const sample = sampleOf(dtype, values, random, random.pick(["tensor", "strided"]), shape);
      for (const name of ["nthElement", "quantile"])
        runCheck(name, sample, random, `shape ${shape}`);
    }
  });
}

// A comparison network that selects rightly from all rows of 0s and 1s does so from all rows.
test("every short row of zeros and ones is right at every rank", () => {
  for (let width = 1; width <= 13; width++) {
    const rows = times(2 ** width, (bits) => times(width, (i) => (bits >> i) & 1));
    const tensor = { data: new Float32Array(rows.flat()), shape: [rows.length, width] };
    const ordered = rows.map(sorted);
    for (let n = 0; n < width; n++) {
      assertSame(
        nthElement(tensor, n).toArray(),
        ordered.map((row) => row[n]),
        `at rank ${n} of ${width}`,
      );
    }
  }
});

test("a tensor without rows gives an empty one, and a rank-1 tensor one of rank 0", () => {
  assertSame(nthElement({ data: new Int16Array(0), shape: [0, 3] }, 1), {
    data: new Int16Array(0),
    shape: [0],
    dtype: "int16",
  });
  const single = nthElement({ data: Int16Array.of(7, 1, 4), shape: [3] }, 1);
  assert.deepEqual([single.shape, single.toArray()], [[], 4]);
});
