// What the rest of the library asks of the input layer, for every form of data.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as arrow from "apache-arrow";
import { valueAt } from "../../js/input/element.js";
import { withAxisLast } from "../../js/input/layout.js";
import { asFloat64, asTicks } from "../../js/input/ticks.js";
import { toSource } from "../../js/input/to-source.js";
import { withDecoded } from "../../js/parallel/decode.js";
import { fromMessage, isShared, toMessage } from "../../js/parallel/pool/requests.js";
import { times } from "../support/random.js";

const sourceOf = (data) => toSource("test", "values", data);

/** Reads a source both ways: an element at a time, and through wasm memory. */
function elementsOf(source) {
  let data, validity;
  withDecoded(source, (chunk) => {
    data = chunk.workspace.copyOut(source.type, chunk.pointer, chunk.count);
    validity = chunk.copyValidity();
  });
  const loaded = Array.from(data, (x, i) =>
    validity && !((validity[i >> 3] >> (i & 7)) & 1) ? null : x,
  );
  assert.deepEqual(
    times(source.length, (i) => valueAt(source, i)),
    loaded,
  );
  return loaded;
}

function shared(Type, values) {
  const array = new Type(new SharedArrayBuffer(values.length * Type.BYTES_PER_ELEMENT));
  array.set(values);
  return array;
}

/** Every third value is null. */
const chunkOf = (type, data, dictionary) =>
  arrow.makeData({
    type,
    data,
    dictionary,
    length: data.length,
    nullBitmap: Uint8Array.of(0b10110110, 0b01101101),
  });

const TICKS = times(12, (i) => 1_700_000_000_000_000_000n + BigInt(i));
const nanoseconds = chunkOf(new arrow.TimestampNanosecond(), shared(BigInt64Array, TICKS));
const stamps = new arrow.Vector([nanoseconds, nanoseconds.slice(1, 10)]);
const coded = new arrow.Vector([
  chunkOf(
    new arrow.Dictionary(stamps.type, new arrow.Int8()),
    shared(Int8Array, [1, 2, 3, 4, 13]),
    stamps,
  ),
]);

const asWorkerGets = async (source) =>
  fromMessage(structuredClone(await toMessage({ shares: isShared }, source, [])));

test("a worker reads any slice of a shared column, after a structured clone", async () => {
  for (const column of [stamps, coded]) {
    const source = sourceOf(column);
    assert.ok(isShared(source));
    for (let start = 0; start < source.length; start++) {
      for (let count = 1; start + count <= source.length; count++) {
        assert.deepEqual(
          elementsOf(await asWorkerGets(source.slice(start, count))),
          times(count, (i) => column.get(start + i) && 1.7e12),
        );
      }
    }
  }
});

test("a turned tensor is shared if its base is", async () => {
  const rows = [shared(Int16Array, [1, 2, 3]), shared(Int16Array, [4, 5, 6])];
  const turned = (data) => withAxisLast(sourceOf(data), [2, 3], 0);
  assert.deepEqual(elementsOf(await asWorkerGets(turned(rows).slice(2, 4))), [2, 5, 3, 6]);
  assert.ok(isShared(turned(rows)));
  assert.ok(!isShared(turned(rows.map((row) => row.slice()))));
  assert.ok(!isShared(turned(rows.map((row) => [...row]))));
});

test("asTicks gives the integers of times, and nothing for other data", () => {
  const expected = TICKS.map((ticks, i) => (i % 3 ? ticks : null));
  const { source, unit } = asTicks(sourceOf(stamps));
  assert.deepEqual(unit, { times: 1, over: 1e6 });
  assert.deepEqual(elementsOf(source), [...expected, ...expected.slice(1, 11)]);
  const entries = [null, TICKS[2], null, null, TICKS[2]];
  assert.deepEqual(elementsOf(asTicks(sourceOf(coded)).source), entries);
  assert.equal(asTicks(sourceOf([new Date()])), undefined);
  assert.equal(asTicks(asFloat64(sourceOf([1n]))), undefined);
});

test("asFloat64 keeps nulls and the shape", () => {
  const source = asFloat64(sourceOf([[2n ** 63n + 1n], [null]]));
  assert.deepEqual(elementsOf(source), [2 ** 63, null]);
  assert.deepEqual(source.shape, [2, 1]);
  const halves = { data: Uint16Array.of(0x3c00, 0xc100), dtype: "float16" };
  assert.deepEqual(elementsOf(asFloat64(sourceOf(halves))), [1, -2.5]);
});
