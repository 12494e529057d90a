import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { median, quantile, quantileOfStream, upperBound } from "../../js/index.js";
import { quantilesOf } from "../support/checks/order.js";
import { assertSame, refusal } from "../support/compare.js";
import { METHODS } from "../support/oracles.js";
import { generate, PATTERN_NAMES } from "../support/patterns.js";
import { Random, times } from "../support/random.js";
import { flat, pack, REAL_TYPES, TYPES } from "../support/types.js";

const Q = [0.999, 0, 0.5, 1];
const SMALL = { maxBytes: 2 ** 14 };

/** A source that counts how often it is opened and closed. `chunksOf` gets the pass, from 1. */
function watched(chunksOf) {
  const source = {
    opened: 0,
    closed: 0,
    async *open() {
      try {
        yield* chunksOf(++source.opened);
      } finally {
        source.closed++;
      }
    },
  };
  return source;
}

/** Gives `storage` in chunks that all lie in one buffer, which is overwritten each time. */
function* throughOneBuffer(dtype, storage, size) {
  const buffer = new storage.constructor(size);
  for (let start = 0; start < storage.length; start += size) {
    const part = storage.subarray(start, start + size);
    buffer.set(part);
    yield flat(dtype, buffer.subarray(0, part.length));
  }
  buffer.fill(TYPES[dtype].max);
}

for (const dtype of REAL_TYPES) {
  test(`streams of ${dtype} through a reused buffer agree with a sort, in one pass or several`, async () => {
    const random = new Random(dtype);
    for (const pattern of PATTERN_NAMES) {
      const values = generate(dtype, pattern, 20_000, random);
      const [storage, method] = [pack(dtype, values), random.pick(METHODS)];
      const q = random.chance(0.2) ? times(101, (k) => k / 100) : [...Q, random.float()];
      const [want, inMemory] = [
        quantilesOf(values, q, method),
        quantile(flat(dtype, storage), q, { method }),
      ];
      for (const maxBytes of [undefined, storage.byteLength, SMALL.maxBytes]) {
        const source = watched(() =>
          throughOneBuffer(dtype, storage, random.pick([333, 4096, 20_000])),
        );
        const got = await quantileOfStream(source.open, q, { method, maxBytes });
        assertSame(got, want, `for ${pattern} within ${maxBytes} bytes`);
        assertSame(got, inMemory);
        assert.equal(source.closed, source.opened);
        if (maxBytes !== SMALL.maxBytes) assert.equal(source.opened, 1, `passes for ${pattern}`);
      }
    }
  });
}

for (const [dtype, limit] of Object.entries({
  int16: 2,
  uint32: 2,
  float32: 2,
  int64: 4,
  float64: 4,
})) {
  test(`more ${dtype} than the default maxBytes takes at most ${limit} passes on every pattern`, async () => {
    for (const pattern of PATTERN_NAMES) {
      // Whole copies of a block leave its inverted_cdf quantiles as they are.
      const values = generate(dtype, pattern, 2 ** 15);
      const block = flat(dtype, pack(dtype, values));
      const source = watched(() => new Array(2 ** 26 / block.byteLength + 8).fill(block));
      const q = [0, 0.5, 1023 / 1024];
      const got = await quantileOfStream(source.open, q, { method: "inverted_cdf" });
      assertSame(got, quantilesOf(values, q, "inverted_cdf"), `for ${pattern}`);
      assert.ok(source.opened <= limit, `${source.opened} passes for ${pattern}`);
    }
  });
}

const VALUES = generate("float64", "normal", 40_000);
const CHUNKS = times(10, (i) => new Float64Array(VALUES.slice(4000 * i, 4000 * (i + 1))));
const WANT = quantilesOf(VALUES, Q);

test("a source may be any iterable or stream, of chunks in any form", async () => {
  const sources = [
    () => CHUNKS,
    () => CHUNKS.values(),
    () => Readable.from(CHUNKS),
    () => ReadableStream.from(CHUNKS),
    () => ({ getReader: () => ReadableStream.from(CHUNKS).getReader() }),
    () => [[], [null], ...CHUNKS.map((chunk) => [...chunk, null]), new Float64Array(0)],
    () => CHUNKS.map((chunk) => arrow.vectorFromArray([null, ...chunk], new arrow.Float64())),
    () => CHUNKS.map((data) => ({ data, shape: [40, 100], stride: [1, 40] })),
  ];
  for (const open of sources)
    assertSame(await quantileOfStream(open, Q, SMALL), WANT, `from ${open}`);
});

test("an empty or all-null array does not settle the stream's type", async () => {
  assert.equal(await quantileOfStream(() => [[], [null], [1n, 5n], [null]], 0.5), 3);
});

const WHOLE = times(24_000, (i) => (i * 7919) % 251);
const CHUNK_FORMS = {
  uint8: (part) => Uint8Array.from(part),
  int32: (part) => Int32Array.from(part, (x) => x * 2 ** 22 + 1),
  float32: (part) => Float32Array.from(part, (x) => x / 10),
  "a plain array with nulls": (part) => part.map((x) => (x % 9 ? x + 0.1 : null)),
};

for (const [first, firstForm] of Object.entries(CHUNK_FORMS)) {
  test(`chunks of ${first} may be followed by any that float64 also holds, however late`, async () => {
    for (const [later, laterForm] of Object.entries(CHUNK_FORMS)) {
      for (const change of [1, 5]) {
        const chunks = times(6, (i) =>
          (i === change ? laterForm : firstForm)(WHOLE.slice(4000 * i, 4000 * (i + 1))),
        );
        const q = times(41, (k) => k / 40);
        const want = quantilesOf(
          chunks.flatMap((chunk) => [...chunk]),
          q,
        );
        for (const maxBytes of [undefined, 0, SMALL.maxBytes]) {
          const source = watched((pass) => (pass % 2 ? chunks : chunks.toReversed()));
          const got = await quantileOfStream(source.open, q, { maxBytes });
          assertSame(got, want, `with ${later} at ${change}, within ${maxBytes} bytes`);
          if (maxBytes === undefined) assert.equal(source.opened, 1);
        }
      }
    }
  });
}

test("a chunk with no values fits any type, and 64-bit integers fit no other", async () => {
  const longs = [BigInt64Array.of(1n, 9n), [4n, null]];
  const blanks = [new Float32Array(0), [NaN], arrow.vectorFromArray([null], new arrow.Int8())];
  for (const options of [{}, { maxBytes: 0 }]) {
    assert.equal(await quantileOfStream(() => [...blanks, ...longs, ...blanks], 0.5, options), 4);
    for (const other of [Int32Array.of(1), [0.5], BigUint64Array.of(2n ** 63n)]) {
      await assert.rejects(
        quantileOfStream(() => [...longs, other], 0.5, options),
        refusal(
          TypeError,
          "quantileOfStream",
          /chunks\[2\] is \w+, but the chunks before it are int64/,
        ),
      );
    }
  }
});

test("the order of the chunks may differ between passes", async () => {
  const source = watched((pass) => new Random(pass).shuffled(CHUNKS));
  assertSame(await quantileOfStream(source.open, Q, SMALL), WANT);
  assert.ok(source.opened > 1);
});

test("no values give NaN", async () => {
  assert.equal(await quantileOfStream(() => [], 0.5), NaN);
  assertSame(
    await quantileOfStream(() => [new Float32Array(50_000).fill(NaN)], [0], SMALL),
    Float64Array.of(NaN),
  );
});

test("streams may interleave with each other and with other calls", async () => {
  const large = new Float64Array(2 ** 20);
  const interrupted = (sign) =>
    async function* () {
      for (const chunk of CHUNKS) {
        assert.deepEqual([median(large), upperBound(large, large).at(-1)], [0, large.length]);
        yield chunk.map((x) => sign * x);
      }
    };
  const got = await Promise.all([
    quantileOfStream(interrupted(1), Q, SMALL),
    quantileOfStream(interrupted(-1), Q, SMALL),
    quantileOfStream(interrupted(1), Q),
  ]);
  assertSame(got, [
    WANT,
    quantilesOf(
      VALUES.map((x) => -x),
      Q,
    ),
    WANT,
  ]);
});

test("onProgress counts the bytes of each pass", async () => {
  const [reports, source] = [[], watched(() => CHUNKS)];
  await quantileOfStream(source.open, Q, {
    ...SMALL,
    onProgress: (report) => reports.push(report),
  });
  assert.deepEqual(
    reports,
    times(source.opened, (pass) =>
      times(10, (i) => ({ pass: pass + 1, bytes: 32_000 * (i + 1) })),
    ).flat(),
  );
});

const isSame = (reason) => (error) => error === reason;

test("an abort rejects with its reason and closes the source, in any pass", async () => {
  for (const abortedPass of [1, 2]) {
    const [controller, reason, source] = [
      new AbortController(),
      new Error("enough"),
      watched(() => CHUNKS),
    ];
    const onProgress = ({ pass }) => pass === abortedPass && controller.abort(reason);
    await assert.rejects(
      quantileOfStream(source.open, Q, { ...SMALL, signal: controller.signal, onProgress }),
      isSame(reason),
    );
    assert.deepEqual([source.opened, source.closed], [abortedPass, abortedPass]);
  }
  const unopened = watched(() => CHUNKS);
  await assert.rejects(quantileOfStream(unopened.open, Q, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  assert.equal(unopened.opened, 0);
});

test(
  "an abort does not wait for a stalled source, and cancels it",
  { timeout: 10_000 },
  async () => {
    const controller = new AbortController();
    let cancelled = false;
    const open = () =>
      new ReadableStream({
        pull: () => void setTimeout(() => controller.abort()),
        cancel: () => void (cancelled = true),
      });
    await assert.rejects(quantileOfStream(open, Q, { signal: controller.signal }), {
      name: "AbortError",
    });
    assert.ok(cancelled);
  },
);

test("the failure of a source or of onProgress comes through, and the next call works", async () => {
  const failure = new Error("the disk is gone");
  const fail = () => {
    throw failure;
  };
  const failsLater = watched(function* (pass) {
    yield* CHUNKS;
    if (pass === 2) fail();
  });
  for (const open of [fail, failsLater.open, () => new ReadableStream({ pull: fail })]) {
    await assert.rejects(quantileOfStream(open, Q, SMALL), isSame(failure));
  }
  const source = watched(() => CHUNKS);
  await assert.rejects(quantileOfStream(source.open, Q, { onProgress: fail }), isSame(failure));
  assert.equal(source.closed, 1);
  assertSame(await quantileOfStream(() => CHUNKS, Q, SMALL), WANT);
});

const CHANGES = {
  shrinks: () => CHUNKS.slice(1),
  grows: () => [...CHUNKS, ...CHUNKS],
  "changes type": () => CHUNKS.map((chunk) => new Float32Array(chunk)),
  "is used up": () => [],
  "becomes constant": () => CHUNKS.map((chunk) => chunk.map(() => 0)),
  "shifts every value a little": () => CHUNKS.map((chunk) => chunk.map((x) => x * (1 + 2 ** -40))),
  "changes one value's last bits": () =>
    CHUNKS.with(3, CHUNKS[3].with(5, CHUNKS[3][5] * (1 + 2 ** -50))),
  "loses one value to NaN": () => CHUNKS.with(9, CHUNKS[9].with(-1, NaN)),
};
for (const [change, later] of Object.entries(CHANGES)) {
  test(`a source that ${change} between passes is an error`, async () => {
    const source = watched((pass) => (pass === 1 ? CHUNKS : later()));
    await assert.rejects(quantileOfStream(source.open, Q, SMALL), /quantileOfStream.*change/);
    assert.equal(source.closed, source.opened);
  });
}

test("bad chunks are refused, and the source is closed", async () => {
  const cases = [
    [[Float32Array.of(1), BigInt64Array.of(1n), [1]], {}, TypeError, /float32/],
    [[[1], "2", [3]], {}, TypeError],
    [[1, 2], {}, TypeError],
    [[[1, 2], [3, NaN], [4]], { missing: "throw" }, RangeError, /missing/],
  ];
  for (const [chunks, options, Class, says] of cases) {
    const source = watched(() => chunks);
    await assert.rejects(
      quantileOfStream(source.open, 0.5, options),
      refusal(Class, "quantileOfStream", says),
    );
    assert.equal(source.closed, 1);
  }
});

test("bad arguments reject", async () => {
  const open = () => CHUNKS;
  const cases = [
    [[CHUNKS, 0.5], TypeError, /open/],
    [[() => 5, 0.5], TypeError, /open/],
    [[open, 50], RangeError, /\bq\b/],
    [[open, 0.5, { maxBytes: -1 }], RangeError, /maxBytes/],
    [[open, 0.5, { method: "cubic" }], RangeError, /method/],
    ...["signal", "onProgress", "mask"].map((key) => [
      [open, 0.5, { [key]: {} }],
      TypeError,
      new RegExp(key),
    ]),
  ];
  for (const [args, Class, says] of cases)
    await assert.rejects(quantileOfStream(...args), refusal(Class, "quantileOfStream", says));
});

test("a timer can abort a source that never waits", async () => {
  const deadline = Date.now() + 20_000;
  function* open() {
    while (Date.now() < deadline) yield CHUNKS[0];
  }
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 20);
  await assert.rejects(quantileOfStream(open, Q, { ...SMALL, signal: controller.signal }), {
    name: "AbortError",
  });
});
