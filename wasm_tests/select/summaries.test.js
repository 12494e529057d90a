import assert from "node:assert/strict";
import { test } from "node:test";
import { bincount, extent, inRange, topK } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { assertSame } from "../support/compare.js";
import { times } from "../support/random.js";
import { cast, flat, pack, REAL_TYPES } from "../support/types.js";

testOnGrid("topK", "agrees with a stable sort");
testOnGrid("extent", "agrees with a sort");
testOnGrid("bincount", "agrees with a counting loop");
testOnGrid("inRange", "agrees with two comparisons");

for (const dtype of REAL_TYPES) {
  test(`a lone extreme ${dtype} is found in every lane and in the tail`, () => {
    for (const [usual, rare] of [
      [0, 1],
      [1, 0],
    ].map((pair) => pair.map((x) => cast(dtype, x)))) {
      for (let at = 0; at < 131; at++) {
        const data = flat(
          dtype,
          pack(
            dtype,
            times(131, (i) => (i === at ? rare : usual)),
          ),
        );
        assertSame(extent(data), [cast(dtype, 0), cast(dtype, 1)], `at ${at}`);
        assertSame(topK(data, 1, { largest: rare > usual }).indices, Int32Array.of(at));
      }
    }
  });
}

test("by default topK takes the largest, inRange is half open and bincount ends at the maximum", () => {
  assertSame(topK([1, 9, null, 9, 4], 3), {
    values: Float64Array.of(9, 9, 4),
    indices: Int32Array.of(1, 3, 4),
  });
  assert.deepEqual(inRange([1, 2, 3, null], [1, 3]), Uint8Array.of(1, 1, 0, 0));
  assert.deepEqual(bincount([2, 0, -0, null]), Float64Array.of(2, 0, 1));
  assert.deepEqual(bincount([]), new Float64Array(0));
});

test("a range of zero width holds its value only when closed", () => {
  assert.deepEqual(inRange([1, 2], [2, 2]), Uint8Array.of(0, 0));
  assert.deepEqual(inRange([1, 2], [2, 2], { closed: true }), Uint8Array.of(0, 1));
});
