// Inputs built to reach the fallbacks and the fast paths that ordinary patterns rarely do.
import { test } from "node:test";
import { median, nthElement, quantile, quantileOfStream } from "../js/index.js";
import { samplePlace, sampleSize } from "../js/wasm/brackets.js";
import { runCheck } from "./support/checks/index.js";
import { quantilesOf } from "./support/checks/order.js";
import { assertSame } from "./support/compare.js";
import { sampleOf } from "./support/forms.js";
import { lanes, quantileOfSorted, sorted } from "./support/oracles.js";
import { generate } from "./support/patterns.js";
import { Random, times } from "./support/random.js";
import { cast, flat, neighbour, pack, specialValues, TYPES } from "./support/types.js";

const LENGTH = 140_000;
const SAMPLED = new Set(
  times(sampleSize(LENGTH), (i) => samplePlace(i, sampleSize(LENGTH), LENGTH)),
);

// Each gives [a value at a sampled place, a value elsewhere] from a number in [0, 1).
const DECEPTIONS = {
  "is far too low": (u) => [u, 1e4 + 1e4 * u],
  "is far too high": (u) => [6e4 - 100 * u, 1e3 * u],
  "is one repeated value": (u) => [500, 1e3 * u],
  "is all NaN": (u) => [NaN, 1e3 * u],
  "hides a crowd inside its bracket": (u) => [6e4 * u, 3e4 + 50 * u],
  "hides one repeated value": (u) => [6e4 * u, 3e4],
  "holds the only numbers": (u) => [1e3 * u, NaN],
};
for (const [deception, choose] of Object.entries(DECEPTIONS)) {
  test(`selection is right when its sample ${deception}`, () => {
    const random = new Random(deception);
    for (const dtype of ["float32", "float64", random.pick(["float16", "uint32", "int64"])]) {
      const values = times(LENGTH, (i) =>
        cast(dtype, choose(random.float())[SAMPLED.has(i) ? 0 : 1]),
      );
      const [data, row] = [flat(dtype, pack(dtype, values)), sorted(values)];
      for (const n of [0, 700, LENGTH / 2, LENGTH - 1])
        assertSame(nthElement(data, n), row[n], `for ${dtype} at ${n}`);
      const q = times(20, (k) => (k + 0.5) / 20);
      const all = quantile(data, q);
      assertSame(all, quantilesOf(values, q), `for ${dtype}`);
      assertSame(quantile(data, [q[0], q[10], q[19]]), Float64Array.of(all[0], all[10], all[19]));
    }
  });
}

test("selection is right when a mask hides exactly its sample", () => {
  const values = generate("float32", "normal", LENGTH);
  const mask = times(LENGTH, (i) => !SAMPLED.has(i));
  assertSame(
    median(pack("float32", values), { mask }),
    quantilesOf(
      values.filter((_, i) => mask[i]),
      0.5,
    ),
  );
});

test("selection is right after many lopsided partitions", () => {
  // Nearly all values are one of a few, so pivots split off almost nothing.
  const random = new Random("lopsided");
  for (const dtype of ["int32", "uint64", "float32", "float64"]) {
    for (let round = 0; round < 12; round++) {
      const level = () => Math.floor(Math.log(1 - random.float()) / Math.log(0.07));
      const values = times(20_000, () =>
        cast(
          dtype,
          1e6 + random.pick([-1, 1, 1]) * (level() + (random.chance(0.01) ? random.below(1e5) : 0)),
        ),
      );
      const q = times(200, (k) => k / 199);
      assertSame(quantile(pack(dtype, values), q), quantilesOf(values, q), `for ${dtype}`);
    }
  }
});

for (const dtype of ["bool", "int8", "uint8", "int16", "uint16", "float16"]) {
  test(`each channel of an image of ${dtype} has its own quantiles and counts`, () => {
    const random = new Random(dtype);
    const least = TYPES[dtype].Storage.BYTES_PER_ELEMENT === 1 ? 13_001 : 2 ** 17 + 1;
    for (const channels of dtype === "float16" ? [3] : [2, 3, 4]) {
      const noise = generate(dtype, "anyBits", least * channels, random);
      const values = noise.map((x, i) => (i % channels === 1 ? cast(dtype, x / 3) : x));
      const [data, shape] = [pack(dtype, values), [least, channels]];
      const rows = lanes(values, shape, 0);
      const want = rows
        .map((row) => sorted(row.filter((x) => x === x)))
        .map((row) => [0.01, 0.7].map((q) => quantileOfSorted(row, q)));
      assertSame(
        quantile({ data, shape, dtype }, [0.01, 0.7], { axis: 0 }).toArray(),
        [0, 1].map((j) => want.map((pair) => pair[j])),
      );
      const channel = { data, dtype, shape: [least], stride: [channels], offset: 1 };
      runCheck(
        "histogramFixedWidth",
        { ...sampleOf(dtype, rows[1], random, "tensor", [least]), data: channel },
        random,
        `${channels} channels`,
      );
    }
  });
}

test("every stride is read rightly, forwards and backwards, at every element size", () => {
  for (const dtype of ["uint8", "int16", "float32", "float64"]) {
    const values = generate(dtype, "periodic", 5000 * 18, new Random(1)).map((x, i) =>
      cast(dtype, (x + i) % 127),
    );
    const data = pack(dtype, values);
    for (const stride of times(37, (i) => i - 18)) {
      for (const length of [47, 48, 49, 4099]) {
        // The view touches the first or the last element of its buffer.
        const offset =
          stride < 0 ? -stride * (length - 1) : data.length - 1 - stride * (length - 1);
        const view = { data, shape: [length, 1], stride: [stride, 1], offset };
        assertSame(
          nthElement(view, 0).toArray(),
          times(length, (i) => values[offset + i * stride]),
          `for ${dtype} by ${stride}`,
        );
      }
    }
  }
});

test("many quantiles are right among clusters that reach the ends of the type", async () => {
  const random = new Random("clusters");
  for (const dtype of ["int32", "uint64", "float32", "float64"]) {
    const ends = specialValues(dtype);
    const centres = [...ends, ...generate(dtype, "anyBits", 12, random)];
    const members = centres.flatMap((x) => [x, neighbour(dtype, x, -1), neighbour(dtype, x, 1)]);
    const values = times(60_000, () => random.pick(members));
    const [data, q] = [pack(dtype, values), times(201, (k) => k / 200)];
    const want = quantilesOf(values, q, "lower");
    assertSame(quantile(data, q, { method: "lower" }), want, `for ${dtype}`);
    assertSame(
      await quantileOfStream(() => [data], q, { method: "lower", maxBytes: 0 }),
      want,
      `for a stream of ${dtype}`,
    );
  }
});
