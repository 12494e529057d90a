import assert from "node:assert/strict";
import { test } from "node:test";
import { histogram, histogram2d, inRange } from "../../js/index.js";
import { testOnGrid } from "../support/checks/index.js";
import { assertSame, near } from "../support/compare.js";
import { isRising, niceEdges, RULES, ruleWidth } from "../support/edges.js";
import { sorted, tally } from "../support/oracles.js";
import { generate } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { asMet, flat, isFiniteScalar, pack, REAL_TYPES, TYPES } from "../support/types.js";

testOnGrid("histogram", "has the stated edges, and counts that agree with them,");
testOnGrid("histogram2d", "has the stated edges, and counts that agree with them,");

const f64 = (...values) => Float64Array.of(...values);
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

// [behaviour, values, options, edges, counts, other fields]
const CASES = [
  ["no values span [0, 1]", [], { bins: 2 }, [0, 0.5, 1], [0, 0]],
  ["a constant is widened by 0.5 each way", [5, 5], { bins: 2 }, [4.5, 5, 5.5], [0, 2]],
  [
    "weights do not change the edges",
    [0, 2],
    { bins: 1, weights: [1, null] },
    [0, 2],
    [1],
    { missing: 1 },
  ],
  [
    "infinities fall outside the default range",
    [-Infinity, 0, 2, Infinity, NaN],
    { bins: 1 },
    [0, 2],
    [2],
    { below: 1, above: 1, missing: 1 },
  ],
  [
    "infinite edges take infinities in",
    [-Infinity, 0, Infinity],
    { bins: [-Infinity, 0, Infinity] },
    [-Infinity, 0, Infinity],
    [1, 2],
  ],
  [
    "the last bin is closed even at zero width",
    [1, 2, 2],
    { bins: [1, 1, 2, 2] },
    [1, 1, 2, 2],
    [0, 1, 2],
  ],
  ["a span may overflow", [-1e308, 0, 1e308], { bins: 2 }, [-1e308, 0, 1e308], [1, 2]],
  [
    "int64 is rounded outward",
    [2n ** 53n + 1n, 2n ** 54n + 1n],
    { bins: 1 },
    [2 ** 53, 2 ** 54 + 4],
    [2],
  ],
  [
    "a range may be Dates",
    [new Date(10)],
    { bins: 2, range: [new Date(0), new Date(20)] },
    [0, 10, 20],
    [0, 1],
  ],
  ["edges may be bigints or Dates", [3], { bins: [0n, 5n] }, [0, 5], [1]],
  [
    "a small weight survives beside a large one",
    [0.5, 1.5],
    { bins: [0, 1, 2], weights: [1e17, 1] },
    [0, 1, 2],
    [1e17, 1],
  ],
  [
    "a missing weight makes its row missing",
    [-1, 0, 1, 9],
    { bins: [0, 1], weights: [-2, null, 3, 4] },
    [0, 1],
    [3],
    { below: -2, above: 4, missing: 1 },
  ],
  [
    "a masked row's weight may be anything",
    [1, 1],
    { bins: [0, 2], weights: [3, Infinity], mask: [1, 0] },
    [0, 2],
    [3],
  ],
  [
    "a masked row is not even missing",
    [1, NaN, 9],
    { bins: 1, mask: [1, 0, null], missing: "throw" },
    [0.5, 1.5],
    [1],
  ],
  [
    "nice edges are the floats nearest their decimals",
    [0.02, 0.3, 0.39],
    { bins: 4, nice: true },
    [0, 0.1, 0.2, 0.3, 0.4],
    [1, 0, 0, 2],
  ],
  [
    "nice reads the ends as decimals",
    [0.3],
    { bins: 3, range: [0.1, 0.4], nice: true },
    [0.1, 0.2, 0.3, 0.4],
    [0, 0, 1],
  ],
  [
    "nice may change the count",
    [1],
    { bins: 4, range: [-3, 9], nice: true },
    [-5, 0, 5, 10],
    [0, 1, 0],
  ],
  [
    "log spans the positive values",
    [-1, 0, 2, 8],
    { bins: 1, scale: "log" },
    [2, 8],
    [2],
    { below: 2 },
  ],
  ["log spans [1, 10] without any", [0], { bins: 1, scale: "log" }, [1, 10], [0], { below: 1 }],
  ["log halves and doubles a constant", [4], { bins: 1, scale: "log" }, [2, 8], [1]],
  ["a rule gives one bin to a constant", [3, 3], { bins: "auto" }, [2.5, 3.5], [2]],
  ["a rule gives one bin to no values", [], { bins: "fd" }, [0, 1], [0]],
];
for (const [title, values, options, edges, counts, fields] of CASES) {
  test(title, () => {
    const want = {
      edges: f64(...edges),
      counts: f64(...counts),
      below: 0,
      above: 0,
      missing: 0,
      ...fields,
    };
    assertSame(histogram(values, options), want);
  });
}

test("ten bins on [0, 1] put 0.3 in bin 3, nice or not", () => {
  assert.equal(histogram([0.3], { range: [0, 1] }).counts.indexOf(1), 3);
  assert.equal(histogram([0.3], { range: [0, 1], nice: true }).counts.indexOf(1), 3);
});

test("nice edges of a given range match decimal arithmetic at any magnitude", () => {
  const random = new Random("nice");
  for (let round = 0; round < 500; round++) {
    const [power, start, bins] = [
      random.below(600) - 300,
      random.below(2000) - 1000,
      1 + random.below(40),
    ];
    const range = [start, start + 1 + random.below(500)].map((digits) =>
      Number(`${digits}e${power}`),
    );
    const want = niceEdges(range, bins);
    assertSame(
      histogram([], { bins, range, nice: true }).edges,
      f64(...want),
      `for ${bins} bins on ${range}`,
    );
  }
});

test("a given log range is spaced geometrically, with exact ends", () => {
  const { edges, counts } = histogram([0.02, 20, 1000], {
    bins: 5,
    range: [0.01, 1000],
    scale: "log",
  });
  assertSame(
    [...edges],
    [0.01, ...[0.1, 1, 10, 100].map((edge) => near(edge, edge * 1e-14)), 1000],
  );
  assert.deepEqual(counts, f64(1, 0, 0, 1, 1));
});

for (const rule of RULES) {
  test(`the rule ${rule} is applied to the unmasked values within range`, () => {
    const random = new Random(rule);
    for (const dtype of ["uint8", "int32", "int64", "float16", "float32", "float64"]) {
      for (const pattern of [
        "normal",
        "prices",
        "periodic",
        /float/.test(dtype) ? "someNaN" : "organPipe",
      ]) {
        const values = generate(dtype, pattern, random.pick([3, 50, 1001, 40_000]), random);
        const [range, mask] = [
          random.pick([undefined, [-1.5, 60.25]]),
          random.pick([undefined, values.map(() => random.chance(0.8))]),
        ];
        const kept = values.filter((_, i) => mask?.[i] ?? true);
        const within = sorted(
          kept.filter((x) => isFiniteScalar(x) && (!range || (x >= range[0] && x <= range[1]))),
        );
        const got = histogram(flat(dtype, pack(dtype, values)), { bins: rule, range, mask });
        const width = within.length && ruleWidth(rule, within);
        const bins = width ? (got.edges.at(-1) - got.edges[0]) / width : 1;
        // A quotient that is all but whole may round either way.
        const allowed = [Math.ceil(bins * (1 - 1e-6)), Math.ceil(bins * (1 + 1e-6))];
        assert.ok(
          width ? allowed.includes(got.counts.length) : got.counts.length === 1,
          `${dtype} ${pattern}: ${got.counts.length} bins, not ${bins}`,
        );
        assertSame(got, tally(asMet(dtype, got.edges), kept));
      }
    }
  });

  test(`the rule ${rule} makes no bin narrower than 1 for whole numbers, whatever holds them`, () => {
    const ratings = times(8000, (i) => 1 + (i % 5));
    const forms = [
      ratings,
      [...ratings, null, NaN, Infinity],
      ...REAL_TYPES.slice(1).map((dtype) =>
        flat(dtype, pack(dtype, ratings.map(TYPES[dtype].scalar))),
      ),
    ];
    for (const data of forms) assertSame(histogram(data, { bins: rule }).edges, f64(1, 2, 3, 4, 5));
    for (const at of [0, 4095, 4096, 7999]) {
      const values = ratings.with(at, 2.5);
      const bins = Math.ceil(4 / ruleWidth(rule, values));
      assert.ok(bins > 4);
      assert.equal(histogram(values, { bins: rule }).counts.length, bins, `a half at ${at}`);
      const mask = values.map(Number.isInteger);
      assert.equal(histogram(values, { bins: rule, mask }).counts.length, 4, `masked at ${at}`);
    }
  });

  test(`the rule ${rule} survives extreme magnitudes`, () => {
    for (const values of [
      [-1.7e308, -1e308, 0, 1e308, 1.7e308],
      [0, 5e-324, 1e-323],
      [1e17, 1e17 + 16, 1e17 + 32],
    ]) {
      const { edges, counts } = histogram(values, { bins: rule });
      assert.ok(isRising(edges) && edges.every(Number.isFinite), `${edges}`);
      assert.equal(sum(counts), values.length);
    }
  });
}

test("density integrates to 1 between the edges, or is NaN without counts", () => {
  assert.deepEqual(histogram([0, 0, 1, 2, 99], { bins: [0, 1, 5] }).density(), f64(0.5, 0.125));
  assertSame(histogram([99], { bins: [0, 1, 5] }).density(), f64(NaN, NaN));
  assertSame(histogram([0], { bins: [-(2 ** 1023), 2 ** 1023] }).density(), f64(2 ** -1024));
});

test("a brush between two edges selects as many rows as its bars hold", () => {
  for (const dtype of ["int16", "float32", "float64"]) {
    const data = pack(dtype, generate(dtype, "prices", 20_000));
    const { edges, counts } = histogram(data, { bins: 100, range: [0, 10] });
    for (const [first, last] of times(100, (k) => [k >> 1, k + 1])) {
      const mask = inRange(data, [edges[first], edges[last]], { closed: last === 100 });
      assert.equal(
        sum(mask),
        sum(counts.subarray(first, last)),
        `${dtype} bars ${first} to ${last}`,
      );
    }
  }
});

test("histogram2d has ten bins on each axis by default, and takes rules", () => {
  const [x, y] = [generate("float64", "normal", 500), generate("float64", "prices", 500)];
  assert.deepEqual(histogram2d(x, y).counts.shape, [10, 10]);
  const { xEdges, counts } = histogram2d(x, y, { x: { bins: "sturges" }, y: { bins: 3 } });
  assert.deepEqual([xEdges.length, counts.shape, sum(counts.data)], [11, [10, 3], 500]);
});

test("a default log range is widened for any number of bins, even at the ends of the floats", () => {
  for (const dtype of ["float32", "float64"]) {
    const { tiny, max } = TYPES[dtype];
    for (const values of [[tiny], [5 * tiny, 39 * tiny], [1], [max]]) {
      for (const bins of [10, 300, 1000, 4097]) {
        const { edges, counts } = histogram(pack(dtype, values), { bins, scale: "log" });
        assert.ok(isRising(edges) && edges[0] > 0 && edges[bins] <= max, `${bins} for ${values}`);
        assert.equal(sum(counts), values.length);
      }
    }
  }
});

test("calls on one range share no edges, and each keeps its own options", () => {
  const options = { bins: 2, range: [0.1, 10] };
  const middle = 5.05;
  const values = [0.5, 1, 2, middle];
  const variants = [
    [values, {}, [0.1, middle, 10], [3, 1]],
    [values, { closed: "right" }, [0.1, middle, 10], [4, 0]],
    [values, { scale: "log" }, [0.1, 1, 10], [1, 3]],
    [values, { nice: true }, [0, 5, 10], [3, 1]],
    [values, { bins: 1 }, [0.1, 10], [4]],
    [[0], { bins: 1, range: [-1, -0] }, [-1, -0], [1]],
    [[0], { bins: 1, range: [-1, 0] }, [-1, 0], [1]],
    [Float32Array.from(values), {}, [0.1, middle, 10], [3, 1]],
  ];
  for (const [data, more, edges, counts] of [...variants, ...variants]) {
    const result = histogram(data, { ...options, ...more });
    assert.deepEqual([[...result.edges], [...result.counts]], [edges, counts]);
    result.edges.fill(-1);
  }
});
