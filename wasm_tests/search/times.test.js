// Two columns of Arrow times are compared by their ticks, which milliseconds in a double would blur.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitize, lowerBound, searchSorted, upperBound } from "../../js/index.js";
import { LONG, openPool } from "../parallel/pool/support/data.js";
import { assertSame, refusal } from "../support/compare.js";
import { compare, rank } from "../support/oracles.js";
import { Random, times } from "../support/random.js";

const NOW = 1_767_225_600_000_000_000n;
const UNITS = { Second: 10n ** 9n, Millisecond: 10n ** 6n, Microsecond: 1000n, Nanosecond: 1n };
const inUnits = (kind) => Object.entries(UNITS).map(([unit, tick]) => [kind + unit, tick]);

/** The nanoseconds in a tick of each type, among those that measure the same thing. */
const KINDS = {
  instants: [
    ...inUnits("Timestamp"),
    ["DateMillisecond", 10n ** 6n],
    ["DateDay", 86_400n * 10n ** 9n],
  ],
  durations: inUnits("Duration"),
  "times of day": inUnits("Time"),
};

function chunkOf(name, ticks) {
  const type = new arrow[name]();
  const data = type.ArrayType.from(ticks, (tick) => (isWide(name) ? (tick ?? 0n) : Number(tick)));
  const nullBitmap = arrow.util.packBools(ticks.map((tick) => tick !== null));
  return arrow.makeData({ type, data, nullBitmap });
}
const isWide = (name) => new arrow[name]().ArrayType === BigInt64Array;
const vectorOf = (name, ticks) => arrow.makeVector(chunkOf(name, ticks));

const FORMS = {
  whole: vectorOf,
  chunked: (name, ticks, random) =>
    new arrow.Vector(
      random.pieces(ticks.length).map((ends) => chunkOf(name, ticks.slice(...ends))),
    ),
  dictionary(name, ticks) {
    const dictionary = vectorOf(name, ticks.toReversed());
    const type = new arrow.Dictionary(dictionary.type, new arrow.Int32());
    const data = Int32Array.from(ticks.keys()).reverse();
    return arrow.makeVector(arrow.makeData({ type, data, dictionary }));
  },
  flechette(name, ticks) {
    const bytes = arrow.tableToIPC(new arrow.Table({ at: vectorOf(name, ticks) }));
    return flechette.tableFromIPC(bytes).getChild("at");
  },
};

/** Ticks on and beside some moments, and at the ends of the type, where a finer unit overflows. */
function ticksNear(moments, [name, tick], count, random) {
  const limit = isWide(name) ? 2n ** 63n : 2n ** 31n;
  const near = () => random.pick(moments) / tick + BigInt(random.below(5) - 2);
  return times(count, () => (random.chance(0.05) ? random.pick([-limit, limit - 1n]) : near()));
}

for (const [kind, types] of Object.entries(KINDS)) {
  test(`searches and digitize compare ${kind} exactly, in any two units`, () => {
    const random = new Random(kind);
    const origins = kind === "times of day" ? [43_200n * 10n ** 9n] : [NOW, -NOW, 0n];
    const moments = origins.flatMap((at) => Object.values(UNITS).map((tick) => at + tick - 1n));
    for (const [own, other] of types.flatMap((one) => types.map((two) => [one, two]))) {
      for (const [length, count] of [
        [40, 40],
        [5000, 3],
        [40, 5000],
      ]) {
        const row = ticksNear(moments, own, length, random).sort(compare);
        const sought = ticksNear(moments, other, count, random).with(1, null);
        const forms = times(2, () => random.pick(Object.keys(FORMS)));
        const label = `for ${count} ${other[0]} in ${length} ${own[0]}, ${forms}`;
        const sorted = FORMS[forms[0]](own[0], row, random);
        const values = FORMS[forms[1]](other[0], sought, random);
        const exact = row.map((tick) => tick * own[1]);
        const [left, right] = ["left", "right"].map((side) =>
          Int32Array.from(sought, (x) => rank(exact, x === null ? NaN : x * other[1], side)),
        );
        assertSame(lowerBound(sorted, values), left, label);
        assertSame(upperBound(sorted, values, { checkSorted: true }), right, label);
        assertSame(searchSorted(sorted, values, { side: "right" }), right, label);
        assertSame(digitize(values, sorted), right.with(1, -1), label);
        assertSame(digitize(values, sorted, { right: true }), left.with(1, -1), label);
        const falling = vectorOf(own[0], row.toReversed());
        assertSame(digitize(values, falling), right.map((n) => length - n).with(1, -1), label);
      }
    }
  });
}

const nanoseconds = (...offsets) =>
  vectorOf(
    "TimestampNanosecond",
    offsets.map((n) => NOW + n),
  );

test("a descent of one tick is found, and tells falling edges from rising ones", () => {
  const check = () => upperBound(nanoseconds(1n, 0n), nanoseconds(0n), { checkSorted: true });
  assert.throws(check, refusal(RangeError, "upperBound", /sorted/));
  const mixed = () => digitize(nanoseconds(0n), nanoseconds(0n, 2n, 1n));
  assert.throws(mixed, refusal(RangeError, "digitize", /edges/));
  assertSame(digitize(nanoseconds(0n, 3n, 9n), nanoseconds(4n, 2n)), Int32Array.of(2, 1, 0));
});

test("beside numbers or Dates, Arrow times are milliseconds", () => {
  const [stamps, ms] = [nanoseconds(0n, 2_000_000n), Number(NOW / 10n ** 6n)];
  assertSame(upperBound(stamps, [ms - 1, ms, ms + 2]), Int32Array.of(0, 1, 2));
  assertSame(upperBound([new Date(ms + 1)], stamps), Int32Array.of(0, 1));
  assert.equal(upperBound(stamps, new Date(ms + 1)), 1);
});

test("the pool's as-of search finds no row from the future", async (t) => {
  const pool = openPool(2, t);
  const quotes = vectorOf(
    "TimestampMicrosecond",
    times(300, (i) => NOW / 1000n + BigInt(i)),
  );
  for (const length of [2000, LONG]) {
    const trades = vectorOf(
      "TimestampNanosecond",
      times(length, (i) => NOW + BigInt(i)),
    );
    const want = Int32Array.from(times(length, (i) => Math.floor(i / 1000) + 1));
    assertSame(await pool.upperBound(quotes, trades), want);
  }
});
