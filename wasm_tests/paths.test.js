// Inputs built to reach the fallbacks and the fast paths that ordinary patterns rarely do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  histogramFixedWidth,
  median,
  nthElement,
  quantile,
  quantileOfStream,
  topK,
  upperBound,
} from "../js/index.js";
import { runCheck } from "./support/checks/index.js";
import { quantilesOf } from "./support/checks/order.js";
import { assertSame } from "./support/compare.js";
import { sampleOf } from "./support/forms.js";
import { lanes, quantileOfSorted, rank, sorted } from "./support/oracles.js";
import { generate } from "./support/patterns.js";
import { Random, times } from "./support/random.js";
import { sampledPlaces } from "./support/sample.js";
import { cast, flat, neighbour, pack, specialValues, TYPES } from "./support/types.js";

const LENGTH = 140_000;
const SAMPLED = new Set(sampledPlaces(LENGTH));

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

/** Gives the largest values to the places that quickselect will take its pivots from, in turn. */
function againstPivots(values) {
  const source = readFileSync(new URL("../src/sort/partition.keyed.c", import.meta.url), "utf8");
  const places = /places\[\d+\] = \{(.*?)\}/s.exec(source)[1].split(",").map(Number);
  const result = [...values];
  let left = [...values.keys()];
  for (let round = 0; round < 20; round++) {
    const sampled = new Set(places.map((place) => left[(left.length * place) >> 8]));
    for (const index of sampled) result[index] = 1e6 - round;
    left = left.filter((index) => !sampled.has(index));
  }
  return result;
}

test("selection is right when every pivot is among the largest values", () => {
  for (const dtype of ["int32", "uint64", "float32", "float64"]) {
    for (const pattern of ["normal", "periodic", "twoValued", "prices"]) {
      const values = againstPivots(generate("int16", pattern, 5000)).map((x) => cast(dtype, x));
      const q = times(200, (k) => k / 210);
      assertSame(
        quantile(pack(dtype, values), q),
        quantilesOf(values, q),
        `for ${dtype} ${pattern}`,
      );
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
    const values = times(2 ** 16, () => random.pick(members));
    // Whole copies of the values leave these quantiles as they are, and crowd every cluster.
    const [data, q, method] = [pack(dtype, values), times(257, (k) => k / 256), "inverted_cdf"];
    const want = quantilesOf(values, q, method);
    assertSame(quantile(data, q, { method }), want, `for ${dtype}`);
    const streamed = await quantileOfStream(() => new Array(48).fill(data), q, {
      method,
      maxBytes: 0,
    });
    assertSame(streamed, want, `for a stream of ${dtype}`);
  }
});

test("a null in a float tensor comes last in topK, in either direction", () => {
  for (const largest of [true, false]) {
    assertSame(
      topK(
        [
          [null, 0, 0],
          [0, 0, null],
        ],
        3,
        { largest },
      ).indices.toArray(),
      [
        [1, 2, 0],
        [0, 1, 2],
      ],
    );
  }
});

test("searches are right on both sides of each change in the lookup table's buckets", () => {
  const random = new Random("guide");
  for (const length of [5, 200, 16_384, 16_385, 65_536, 65_537]) {
    for (const dtype of ["float32", "float64", "int64"]) {
      const pattern = random.pick(["normal", "heavyTailed", "anyBits", "prices", "rareOutliers"]);
      const row = sorted(generate(dtype, pattern, length, random));
      const least = 384 + Math.ceil(length / 8);
      for (const count of [least - 1, least, 2 * least]) {
        const queries = times(count, (i) =>
          i % 4 ? random.pick(row) : neighbour(dtype, random.pick(row), -1),
        );
        const want = new Int32Array(queries.map((x) => rank(row, x, "right")));
        assertSame(
          upperBound(pack(dtype, row), pack(dtype, queries)),
          want,
          `for ${length} ${dtype} ${pattern}`,
        );
      }
    }
  }
});

test("topK is right in rows of every width that is batched, and in wider ones", () => {
  const random = new Random("wide rows");
  for (const dtype of ["uint8", "float32", "int64"]) {
    for (const width of [64, 300, 513, 1000, 2049, 4096, 4097]) {
      for (const pattern of ["ascending", "special", "twoValued"]) {
        const sample = sampleOf(
          dtype,
          generate(dtype, pattern, 2 * width, random),
          random,
          "tensor",
          [2, width],
        );
        runCheck("topK", sample, random, `${width} ${dtype} ${pattern}`);
      }
    }
  }
});

test("a histogram names the first NaN, in whichever batch and table of counters it falls", () => {
  for (const Type of [Float32Array, Float64Array]) {
    for (const index of [0, 1, 2, 3, 4095, 4096, 70_001, 99_999]) {
      const values = new Type(100_000).fill(0.5);
      values[index] = values[99_999] = NaN;
      const message = new RegExp(`values\\[${index}\\] is missing`);
      assert.throws(() => histogramFixedWidth(values, [0, 1], 10), { name: "RangeError", message });
    }
  }
});
