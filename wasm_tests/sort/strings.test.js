import assert from "node:assert/strict";
import { test } from "node:test";
import * as arrow from "apache-arrow";
import { argsort, argsortBy, groupBy, rank } from "../../js/index.js";
import { assertSame } from "../support/compare.js";
import { Random, times } from "../support/random.js";

const random = new Random("strings");
const word = (units, length) => times(length, () => random.pick(units)).join("");
const id = () => word([..."0123456789abcdef"], 8);

const KINDS = {
  ids: id,
  "few distinct strings": () => word(["a", "b"], 3),
  "zeros, surrogates and the highest unit": () =>
    word(["\0", "\0", "a", "\xff", "\u0100", "\ud83d", "\ude00", "\uffff"], random.below(7)),
  "strings of zeros, which differ only in length": () => "\0".repeat(random.below(150)),
  "paths with a common start": () =>
    `https://example.com/api/v2/${random.chance(0.99) ? id() : ""}`,
  "strings that differ at any depth": () => "x".repeat(random.below(200)) + word(["w", "y"], 2),
  "ids, of which a few share a long start": () =>
    (random.chance(0.03) ? "x".repeat(40) : "") + id(),
  "strings too long to hash": () => word(["a", "b"], 1) + "x".repeat(16_400) + random.below(20),
};

/** The engine's own sort orders strings by code units. */
function denseRanks(strings) {
  const sorted = strings.filter((string) => string !== null).sort();
  const distinct = sorted.filter((string, i) => string !== sorted[i - 1]);
  const rankOf = new Map(distinct.map((string, i) => [string, i + 1]));
  return { distinct, ranks: Float64Array.from(strings, (string) => rankOf.get(string) ?? NaN) };
}

const byRank = (ranks, rows) => rows.sort((i, j) => (ranks[i] || 1e9) - (ranks[j] || 1e9));

for (const [kind, make] of Object.entries(KINDS)) {
  test(`the order of ${kind} agrees with the engine's sort`, () => {
    for (const length of kind.includes("too long") ? [300] : [1, 199, 200, 3000]) {
      const shuffled = times(length, make);
      const sorted = shuffled.toSorted();
      const withNulls = shuffled.map((string, i) => (i % 7 === 3 ? null : string));
      for (const strings of [withNulls, sorted, sorted.toReversed(), [...sorted, sorted[0]]]) {
        const { ranks, distinct } = denseRanks(strings);
        assertSame(rank(strings, { ties: "dense" }), ranks);
        assertSame(argsort(strings), Int32Array.from(byRank(ranks, [...strings.keys()])));
        const keys = groupBy([strings]).keys[0];
        assert.deepEqual(
          [...keys].filter((key) => key !== null),
          distinct,
        );
      }
    }
  });
}

test("more strings than fit in cache are ranked, with their repeats", () => {
  const strings = times(140_000, () => id().slice(3));
  assertSame(rank(strings, { ties: "dense" }), denseRanks(strings).ranks);
});

test("a mask picks the same rows of strings in every form, and of the numbers beside them", () => {
  const strings = times(4000, () => (random.chance(0.1) ? null : word(["a", "\uffff", "😀"], 4)));
  const numbers = Int8Array.from(strings, () => random.below(3));
  const { ranks } = denseRanks(strings);
  const dictionary = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32());
  const types = [new arrow.Utf8(), new arrow.Utf8View(), dictionary];
  for (const share of [0, 0.01, 0.05, 0.5]) {
    const mask = strings.map(() => +random.chance(share));
    const kept = [...mask.keys()].filter((i) => mask[i]);
    const want = byRank(
      ranks,
      kept.sort((i, j) => numbers[i] - numbers[j]),
    );
    for (const column of [strings, ...types.map((type) => arrow.vectorFromArray(strings, type))]) {
      assertSame(argsortBy([column, numbers, strings], { mask }), Int32Array.from(want));
    }
  }
});

test("under a mask, an element of another kind is named by its own index", () => {
  assert.throws(() => argsort(["b", "a", 3], { mask: [0, 1, 1] }), /values\[2\] is 3/);
});
