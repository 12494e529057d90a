// From 2^17 values, a row is split into parts by a sample, and each part is written by itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { argsort, argsortBy, rank, sort } from "../../js/index.js";
import { orderBy, ranksOf, TIES } from "../support/checks/sorting.js";
import { assertSame } from "../support/compare.js";
import { generate } from "../support/patterns.js";
import { Random, times } from "../support/random.js";

const LONG = 2 ** 17 + 77;

for (const [dtype, Typed] of Object.entries({ float32: Float32Array, float64: Float64Array })) {
  test(`a long row of ${dtype} keeps NaN last or skips it, in either direction`, () => {
    const values = Typed.from(generate(dtype, "someNaN", LONG));
    const numbers = values.filter((x) => x === x).sort();
    for (const descending of [false, true]) {
      if (descending) numbers.reverse();
      const all = values.map((_, i) => numbers[i] ?? NaN);
      assertSame(sort(values, { descending, missing: "skip" }), numbers);
      const inPlace = values.slice();
      assert.equal(sort(inPlace, { descending, out: inPlace }), inPlace);
      assertSame(inPlace, all);
    }
    const out = new Typed(LONG);
    assert.throws(() => sort(values, { missing: "skip", out }), /out has 131149 elements/);
    assert.ok(out.every((x) => x === 0));
  });

  test(`each long row of a tensor of ${dtype} goes to its own place`, () => {
    const data = Typed.from(generate(dtype, "normal", 2 * LONG));
    const rows = [data.subarray(0, LONG), data.subarray(LONG)];
    const tensor = { data, shape: [2, LONG] };
    assertSame(sort(tensor).data, Typed.from(rows.flatMap((row) => [...row.slice().sort()])));
    const orders = rows.flatMap((values) => orderBy([{ values }]));
    assertSame(argsort(tensor).data, Int32Array.from(orders));
  });
}

test("ranks run on from one part of a long row to the next", () => {
  for (const [i, ties] of TIES.entries()) {
    const values = [...generate(i % 2 ? "float64" : "int32", i % 2 ? "prices" : "normal", LONG)];
    for (const descending of [false, true]) {
      const want = Float64Array.from(ranksOf(values, ties, descending));
      assertSame(rank(values, { ties, descending }), want, ties);
    }
  }
});

test("one value in a long run of ties, which differs in its last bit, is put in its place", () => {
  const random = new Random("runs");
  const values = times(3000, () => random.pick([-1e300, 0.1, 1e300]));
  for (const at of [0, 700, 1500, 2999]) {
    const changed = values.with(at, 0.1 - 2 ** -56);
    assertSame(argsort(changed), Int32Array.from(orderBy([{ values: changed }])), `${at}`);
  }
});

test("a mask gives the same order whether it keeps few rows or most", () => {
  const random = new Random("masks");
  const first = times(2 * LONG, () => (random.chance(0.1) ? null : random.below(50)));
  const second = Float64Array.from(generate("float64", "normal", first.length));
  for (const share of [0, 0.001, 0.03, 0.033, 0.9]) {
    const mask = first.map(() => +random.chance(share));
    const kept = [...mask.keys()].filter((i) => mask[i]);
    const want = orderBy([{ values: first }, { values: second }], kept);
    assertSame(argsortBy([first, second], { mask }), Int32Array.from(want), `${share}`);
  }
});

test("a row is sorted though half of it, more than a part of `sort` may hold, is one value", () => {
  const values = new Float32Array(10_000_000).map((_, i) => (i % 2) * ((i * 7919) % 10_007));
  const [sorted, order] = [sort(values), argsort(values)];
  const isWrong = (row, i) =>
    values[row] !== sorted[i] || (sorted[i - 1] - sorted[i] || order[i - 1] - row) >= 0;
  assert.deepEqual([order.length, order.findIndex(isWrong)], [values.length, -1]);
});
