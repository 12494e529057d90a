// Every way of copying strided, nested and gappy data, against indexing by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withAxisLast } from "../../js/input/layout.js";
import { toSource } from "../../js/input/to-source.js";
import { withDecoded } from "../../js/parallel/decode.js";
import { nest } from "../support/forms.js";
import { sizeOf } from "../support/oracles.js";
import { Random, times } from "../support/random.js";

const sourceOf = (data) => toSource("test", "values", data);

function placesOf({ shape, stride, offset = 0 }) {
  let places = [offset];
  shape.forEach((length, axis) => {
    places = places.flatMap((place) => times(length, (i) => place + i * stride[axis]));
  });
  return places;
}

/** Loads the elements in order, in pieces of a few sizes, and then some from anywhere. */
function assertLoads(source, expected, random, label) {
  const { length } = expected;
  const check = (start, most) =>
    withDecoded(source.slice(start, Math.min(most, length - start)), (chunk) => {
      const values = chunk.workspace.subarray(source.type, chunk.pointer, chunk.count);
      const valid = chunk.copyValidity();
      for (let i = 0; i < chunk.count; i++) {
        const got = valid && !((valid[i >> 3] >> (i & 7)) & 1) ? null : values[i];
        if (!Object.is(got, expected[start + i])) {
          assert.fail(`${label}: element ${start} + ${i} is ${got}, not ${expected[start + i]}`);
        }
      }
    });
  for (const piece of [length, 4096, 1 + random.below(700)]) {
    for (let start = 0; start < length; start += piece) check(start, piece);
  }
  for (let i = 0; i < 20; i++) check(random.below(length), 1 + random.below(5000));
}

const LAYOUTS = {
  "a channel": { shape: [9001], stride: [4], offset: 1 },
  "RGB of RGBA": { shape: [9001, 3], stride: [4, 1] },
  "BGR of RGBA": { shape: [3001, 3], stride: [4, -1], offset: 2 },
  "a crop of pixels": { shape: [30, 70, 3], stride: [400, 4, 1], offset: 8 },
  "a crop with wide margins": { shape: [20, 1100], stride: [3000, 1] },
  "rows longer than the stage": { shape: [2, 20_000], stride: [50_000, 2] },
  "three frames": { shape: [9001, 3], stride: [1, 9001] },
  "two frames": { shape: [9002, 2], stride: [1, 9002] },
  "six frames, backwards": { shape: [4001, 6], stride: [-1, -4001], offset: 24_005 },
  "a transposition": { shape: [301, 203], stride: [1, 301] },
  "a transposition in several bands": { shape: [1301, 37], stride: [1, 1301] },
  "a transposed channel": { shape: [150, 131], stride: [2, 300] },
  "a few columns of many": { shape: [5, 3301], stride: [1, 70] },
  "transposed planes": { shape: [3, 90, 70], stride: [6300, 1, 90] },
  "all axes reversed": { shape: [20, 30, 40], stride: [1, 20, 600] },
  "a repeated row": { shape: [200, 100], stride: [0, 1] },
  "a repeated column": { shape: [200, 100], stride: [1, 0] },
  "sliding windows": { shape: [5000, 5], stride: [1, 1] },
};

for (const Storage of [Uint8Array, Int16Array, Float32Array, BigInt64Array]) {
  test(`every layout of a ${Storage.name} loads its own elements`, () => {
    const random = new Random(Storage.name);
    for (const [label, layout] of Object.entries(LAYOUTS)) {
      const places = placesOf(layout);
      const data = Storage.from({ length: places.reduce((a, b) => Math.max(a, b)) + 1 }, () =>
        (Storage === BigInt64Array ? BigInt : Number)(random.below(2 ** 24)),
      );
      const source = sourceOf({ data, ...layout });
      const expected = places.map((place) => data[place]);
      assertLoads(source, expected, random, label);
    }
  });
}

test("nested arrays load along either axis, with any share of nulls", () => {
  const random = new Random(1);
  const kinds = { number: (n) => (n % 9 ? n / 2 : NaN), boolean: (n) => n % 3 === 0, BigInt };
  for (const shape of [
    [3, 7001],
    [7001, 3],
    [131, 290],
  ]) {
    for (const [kind, make] of Object.entries(kinds)) {
      for (const share of [0, 0.01, 0.5]) {
        const missing = () => random.pick([null, undefined]);
        const values = times(sizeOf(shape), (n) => (random.chance(share) ? missing() : make(n)));
        const stored = values.map((x) => (typeof x === "boolean" ? Number(x) : (x ?? null)));
        const source = sourceOf(nest(values, shape));
        const label = `${kind}, ${shape}, ${share}`;
        assertLoads(source, stored, random, label);
        const turned = placesOf({ shape: shape.toReversed(), stride: [1, shape[1]] });
        const expected = turned.map((place) => stored[place]);
        assertLoads(withAxisLast(source, shape, 0), expected, random, `${label}, turned`);
      }
    }
  }
});

test("the gaps of a strided plain array are never read", () => {
  const data = times(2000, (i) => (i % 2 ? "label" : i));
  const source = sourceOf({ data, stride: [2] });
  const evens = times(1000, (i) => 2 * i);
  assertLoads(source, evens, new Random(2), "evens");
});
