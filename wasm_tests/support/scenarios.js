// Work at the library's limits. limits.test.js runs each in a process of its own, under caps:
//   node --expose-gc scenarios.js NAME
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import * as binrank from "../../js/index.js";
import { call, CALLS } from "./calls.js";
import { refusal } from "./compare.js";
import { Random, times } from "./random.js";

const {
  bincount,
  extent,
  histogram,
  histogram2d,
  histogramFixedWidth,
  lowerBound,
  median,
  nthElement,
  quantile,
  topK,
  upperBound,
} = binrank;
const MiB = 2 ** 20;

/** A column of `length` zeros and then the bytes `tail`, which takes almost no memory. */
function zerosThen(length, ...tail) {
  const chunk = (data) => arrow.makeData({ type: new arrow.Uint8(), length: data.length, data });
  const full = chunk(new Uint8Array(MiB));
  const rest = [new Uint8Array(length % MiB), new Uint8Array(tail)].map(chunk);
  return new arrow.Vector([...new Array(Math.floor(length / MiB)).fill(full), ...rest]);
}

const repeated = (data, length) => ({ data, shape: [length], stride: [0] });

const peakMiB = () => process.resourceUsage().maxRSS / 1024;

async function residentMiB() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await sleep(30);
  }
  return process.memoryUsage.rss() / MiB;
}

const SCENARIOS = {
  columnRows() {
    function* ones(count) {
      for (let i = 0; i < count; i++) yield 1;
    }
    assert.equal(binrank.column(ones(2 ** 26)).length, 2 ** 26);
    assert.throws(() => binrank.column(ones(Infinity)), refusal(RangeError, "column", /2\^26/));
  },

  earlyRefusals() {
    const unread = () => assert.fail("a row was read");
    const tooMany = 2 ** 26 + 1;
    const sized = { size: tooMany, [Symbol.iterator]: unread };
    for (const rows of [new Uint8Array(tooMany), new Array(tooMany), zerosThen(tooMany), sized]) {
      assert.throws(() => binrank.column(rows, unread), refusal(RangeError, "column", /2\^26/));
    }
    const nested = Object.defineProperty(new Array(2 ** 26), 1, { get: unread });
    nested[0] = [[1], [2]];
    assert.throws(() => median(nested), refusal(RangeError, "median", /2\^26/));
  },

  quickRefusals() {
    const ones = (length) => repeated(Uint8Array.of(1), length);
    const strings = (length) => Object.assign(new Array(length), ["a"]);
    const grid = (x, y) => ({ x: { bins: x }, y: { bins: y } });
    const cases = [
      [/16777216/, "histogram", ones(2 ** 33), { bins: 2 ** 24 + 1 }],
      [/16777217/, "histogram", [1], { bins: ones(2 ** 24 + 2) }],
      [/16777216/, "histogram", [0, 1e-9, 2e-9, 3e-9, 1e9], { bins: "fd" }],
      [/16777216/, "histogramFixedWidth", ones(2 ** 33), [0, 1], 2 ** 24 + 1],
      [/16777216/, "histogram2d", ones(2 ** 33), ones(2 ** 33), grid(4097, 4096)],
      [/16777215/, "bincount", [2 ** 24]],
      [/32/, "median", { data: [1], shape: new Array(2 ** 32 - 1) }],
      [/2\^24/, "quantile", [1], new Float64Array(2 ** 24 + 1)],
      [/2\^24/, "quantile", [1], new Array(2 ** 32 - 1)],
      [/2\^28/, "groupBy", [ones(2 ** 28 + 1)]],
      [/2\^28/, "quantileBy", ones(2 ** 28 + 1), ones(2 ** 28 + 1), 0.5],
      [/2\^28/, "valueCounts", strings(2 ** 28 + 1)],
      [/250000000/, "sort", ones(250_000_001)],
      ...[ones, strings].flatMap((columnOf) => [
        [/100000000/, "argsort", columnOf(1e8 + 1)],
        [/100000000/, "argsortBy", [columnOf(1e8 + 1)]],
        [/100000000/, "rank", columnOf(1e8 + 1)],
      ]),
      [/1024/, "argsortBy", new Array(1025).fill(ones(1e8))],
      [/2 GiB/, "argsortBy", new Array(1024).fill(ones(1e8))],
      [/2 GiB/, "topK", ones(2 ** 31), 2 ** 30],
      [/2\^24/, "rollingMedian", ones(2 ** 25), { window: 2 ** 24 + 1 }],
      [/MiB/, "rollingQuantile", ones(2 ** 30), new Float64Array(1e5), { window: 3 }],
      [/2147483647/, "digitize", [1], ones(2 ** 31 + 1)],
    ];
    const before = peakMiB();
    for (const [says, name, ...args] of cases) {
      assert.throws(() => binrank[name](...args), refusal(RangeError, name, says));
      assert.ok(peakMiB() - before < 32, `${name} took memory before it said ${says}`);
    }
  },

  async manyQuantiles() {
    const length = 2 ** 20;
    // An odd multiplier permutes the numbers below a power of two.
    const values = new Float64Array(length).map((_, i) => Math.imul(i, 2654435761) & (length - 1));
    const q = new Float64Array(1e6).map((_, i) => ((i * 7919) % 1e6) / 1e6);
    const before = await residentMiB();
    const got = quantile(values, q, { method: "lower" });
    // A sort holds two copies of the values. Each side of the wasm holds q and the answers.
    const allowed = (1.25 * (2 * values.byteLength + 4 * q.byteLength)) / MiB;
    assert.ok(
      peakMiB() - before < allowed,
      `the peak was ${peakMiB() - before} MiB above the start`,
    );
    assert.ok(got.every((x, i) => x === Math.floor((length - 1) * q[i])));
  },

  bins() {
    const [bins, values] = [2 ** 24, [0.5, 2 ** 23, 2 ** 24 - 1]];
    const results = [
      () => histogramFixedWidth(values, [0, bins], bins),
      () => histogram(values, { bins, range: [0, bins] }).counts,
      () => bincount(values.map(Math.floor)),
      () =>
        histogram2d([0, 2048, 4096], [0, 0, 4096], { x: { bins: 4096 }, y: { bins: 4096 } }).counts
          .data,
    ];
    for (const result of results) {
      const counts = result();
      assert.deepEqual([counts.length, counts[0], counts[2 ** 23], counts.at(-1)], [bins, 1, 1, 1]);
    }
  },

  manyGroups() {
    const values = new Int32Array(4e6).map((_, i) => i);
    const scattered = values.map((i) => (i % 1e6) * 2003);
    const million = binrank.groupBy([scattered, values.map((i) => i % 2)]);
    assert.deepEqual(
      million.median(values),
      new Float64Array(1e6).map((_, i) => i + 1.5e6),
    );
    assert.ok(million.histogram(values, { bins: 2 }).counts.data.every((count) => count === 2));
    const giant = binrank.groupBy([values.map((i) => Math.max(i - 3_959_999, 0))]);
    const medians = new Float64Array(40_001).map((_, i) => (i ? 3_959_999 + i : 1_979_999.5));
    assert.deepEqual(giant.median(values), medians);
  },

  countMemory() {
    const length = 8e6;
    const weights = repeated(Uint8Array.of(2), length);
    const column = (Storage, value) => new Storage(length).map((_, i) => value(i));
    for (const distinct of [length / 33, length / 16, length / 8, length / 4, length]) {
      // The multiplier is a prime, so the values are dense but arrive out of order.
      const shuffled = (i) => (i * 1_000_003) % distinct;
      for (const [values, options] of [
        [column(BigInt64Array, (i) => BigInt(i % Math.ceil(distinct)))],
        [column(Int32Array, shuffled)],
        [column(Float64Array, (i) => Math.floor(shuffled(i)) / 7), { weights }],
      ]) {
        const { counts } = binrank.valueCounts(values, options);
        assert.equal(counts.length, Math.ceil(distinct));
        assert.equal(
          counts.reduce((sum, count) => sum + count),
          options ? 2 * length : length,
        );
      }
    }
  },

  countLimit() {
    const values = new Int32Array(2 ** 24).map((_, i) => i);
    const sixTimes = (width) => ({ data: values, shape: [6, width], stride: [0, 1] });
    assert.equal(binrank.valueCounts(sixTimes(2 ** 24 - 1)).counts.length, 2 ** 24 - 1);
    assert.throws(
      () => binrank.valueCounts(sixTimes(2 ** 24)),
      refusal(RangeError, "valueCounts", /2\^24/),
    );
  },

  mostCountedRows() {
    const data = new BigInt64Array(4e6).map((_, i) => BigInt(i));
    const { counts } = binrank.valueCounts(
      { data, shape: [25, 4e6], stride: [0, 1] },
      { weights: repeated(Uint8Array.of(2), 1e8) },
    );
    assert.deepEqual(counts, new Float64Array(4e6).fill(50));
  },

  groupRefusals() {
    const tooLong = repeated(new Uint8Array(1), 2 ** 28 + 1);
    assert.throws(() => binrank.groupBy([tooLong]), refusal(RangeError, "groupBy", /2\^28/));
    const values = new Int32Array(2 ** 16).map((_, i) => i);
    const groups = binrank.groupBy([values]);
    for (const bins of [257, times(258, (k) => k), "sqrt"]) {
      assert.throws(
        () => groups.histogram(values, { bins, range: bins === "sqrt" ? [0, 1e6] : undefined }),
        refusal(RangeError, "histogram", /65536 by \d+ cells/),
      );
    }
    assert.throws(
      () => groups.quantile(values, new Float64Array(2 ** 13)),
      refusal(RangeError, "quantile", /2 GiB/),
    );
  },

  longestWindow() {
    const window = 2 ** 24;
    const ramp = new Int32Array(1.5 * window).map((_, i) => i);
    const out = new Float64Array(ramp.length);
    for (const by of [undefined, ramp]) {
      binrank.rollingQuantile(ramp, 0, { window, by, minCount: 1, out: out.fill(-1) });
      assert.ok(out.every((x, i) => x === Math.max(i + 1 - window, 0)));
    }
    assert.throws(
      () => binrank.rollingMedian(ramp, { window: window + 1, by: ramp, out }),
      refusal(RangeError, "rollingMedian", /by\[16777216\].*2\^24/),
    );
  },

  sortMemory() {
    const random = new Random(1);
    // Each result takes 128 MiB. The bits of 1 and 2 as bfloat16 are 0x3f80 and 0x4000.
    for (const [dtype, Type, length, low, high, expected = [low, high]] of [
      ["uint8", Uint8Array, 2 ** 27, 1, 2],
      ["bfloat16", Uint16Array, 2 ** 25, 0x3f80, 0x4000, [1, 2]],
      ["float32", Float32Array, 2 ** 25, -1, 2],
      ["float64", Float64Array, 2 ** 24, -1, 2],
    ]) {
      const data = new Type(length).fill(high);
      for (let i = 0; i < 1000; i++) data[1000 * i + random.below(1000)] = low;
      const sorted = binrank.sort({ data, dtype });
      assert.deepEqual([sorted[999], sorted[1000], sorted.length], [...expected, length]);
    }
  },

  longRoll() {
    const ramp = new Int32Array(2e7).map((_, i) => i);
    const out = new Float64Array(ramp.length);
    for (const by of [undefined, ramp]) {
      binrank.rollingMedian(ramp, { window: 1001, by, out: out.fill(-1) });
      assert.ok(out.every((x, i) => i < 1000 || x === i - 500));
    }
  },

  elements() {
    const most = zerosThen(2 ** 33 - 1, 9);
    assert.deepEqual(extent(most), [0, 9]);
    // Past what a 32-bit counter holds.
    const many = zerosThen(2 ** 32 + 1, 9);
    assert.deepEqual(histogram(many, { bins: [0, 1, 9] }).counts, Float64Array.of(2 ** 32 + 1, 1));
    assert.deepEqual(binrank.valueCounts(many).counts, Float64Array.of(2 ** 32 + 1, 1));
    assert.deepEqual(quantile(many, [0.5, 1]), Float64Array.of(0, 9));
    for (const name of Object.keys(CALLS)) {
      assert.throws(
        () => call(name, repeated(new Uint8Array(1), 2 ** 33 + 1)),
        refusal(RangeError, name),
      );
    }
  },

  int32Results() {
    const suggestsInt64 = (name) => refusal(RangeError, name, /int64/);
    assert.deepEqual(
      histogramFixedWidth(zerosThen(2 ** 31 - 1, 9), [0, 2], 2),
      Int32Array.of(2 ** 31 - 1, 1),
    );
    assert.throws(
      () => histogramFixedWidth(zerosThen(2 ** 31), [0, 2], 2),
      suggestsInt64("histogramFixedWidth"),
    );
    assert.deepEqual(
      histogramFixedWidth(zerosThen(2 ** 31), [0, 2], 1, { dtype: "int64" }),
      BigInt64Array.of(2n ** 31n),
    );
    assert.equal(lowerBound(zerosThen(2 ** 31 - 1), 9), 2 ** 31 - 1);
    assert.throws(() => upperBound(zerosThen(2 ** 31), 0), suggestsInt64("upperBound"));
    assert.deepEqual(
      upperBound(zerosThen(2 ** 32 + 5, 9), [0, 9], { outType: "int64" }),
      BigInt64Array.of(2n ** 32n + 5n, 2n ** 32n + 6n),
    );
    assert.throws(() => topK(zerosThen(2 ** 31, 9), 1), refusal(RangeError, "topK"));
  },

  workingMemory() {
    const tooMany = repeated(new Float64Array(1), 2 ** 29);
    assert.throws(() => topK(tooMany, 2 ** 28), refusal(RangeError, "topK", /\d.* (bytes|[GM]iB)/));
    assert.equal(median([1, 2, 4]), 2);
  },

  failedGrowth() {
    const values = new Float64Array(2 ** 23);
    for (let attempt = 0; attempt < 2; attempt++) {
      assert.throws(() => topK(values, values.length), refusal(RangeError, "topK", /memory/));
      assert.deepEqual(topK([1, 4, 2], 1).indices, Int32Array.of(1));
    }
    assert.deepEqual(histogramFixedWidth(values, [0, 1], 1), Int32Array.of(values.length));
  },

  past4GiB() {
    // Pages that are only read take no memory.
    const values = new Float64Array(2 ** 29 + 3).fill(5, -2).fill(-1, 0, 1);
    assert.deepEqual(histogramFixedWidth(values, [-1, 2], 3), Int32Array.of(1, 2 ** 29, 2));
    assert.deepEqual(extent(values), [-1, 5]);
    assert.equal(nthElement(values, 1, { reverse: true }), 5);
    assert.deepEqual(quantile(values, [0.5, 1]), Float64Array.of(0, 5));
    assert.equal(lowerBound(values, 5), 2 ** 29 + 1);
  },

  async changingData() {
    const buffer = new SharedArrayBuffer(MiB);
    const scribble = `
      const { parentPort, workerData } = require("node:worker_threads");
      const words = new Int32Array(workerData);
      parentPort.postMessage("started");
      for (let x = 1; ; x = (Math.imul(x, 1664525) + 1013904223) | 0) {
        const start = (x >>> 8) % words.length;
        words.fill([0, -1, 7, x][x >>> 30], start, start + (1 << ((x >>> 4) % 19)));
      }`;
    const worker = new Worker(scribble, { eval: true, workerData: buffer });
    await once(worker, "message");
    const mask = new Uint8Array(buffer, 0, MiB / 4);
    for (let round = 0; round < 5; round++) {
      for (const Storage of [Uint16Array, Int32Array, Float32Array, Float64Array, BigInt64Array]) {
        const data = new Storage(buffer);
        const attempts = [
          ...Object.keys(CALLS).map((name) => [name, () => call(name, data)]),
          ["upperBound", () => upperBound(data, data)],
          [
            "quantile",
            () =>
              quantile(
                data,
                times(99, (k) => k / 100),
              ),
          ],
          ["median", () => median(new Float32Array(buffer), { mask })],
          ["histogram", () => histogram(data, { bins: "auto" })],
        ];
        for (const [name, attempt] of attempts) {
          try {
            attempt();
          } catch (error) {
            refusal(RangeError, name)(error);
          }
        }
      }
    }
    await worker.terminate();
    assert.equal(median([1, 2, 4]), 2);
  },

  async manyCalls() {
    const random = new Random("many calls");
    const inputs = [
      [3, 1, 2],
      Float32Array.of(5, NaN, 1),
      BigInt64Array.of(4n, 1n),
      new Uint8Array(9),
      { data: Int16Array.of(1, 2), shape: [2], stride: [-1], offset: 1 },
    ];
    const names = Object.keys(CALLS);
    const run = (count) => {
      for (let i = 0; i < count; i++) {
        if (i % 100 === 0) assert.throws(() => call(random.pick(names), [1, "2"]), TypeError);
        else call(random.pick(names), random.pick(inputs));
      }
    };
    run(200_000);
    const before = await residentMiB();
    run(1_000_000);
    const growth = (await residentMiB()) - before;
    assert.ok(growth < 16, `memory grew by ${growth} MiB`);
  },

  async largeCall() {
    const values = new Float64Array(2 ** 24).fill(1);
    const before = await residentMiB();
    assert.equal(binrank.quantileBy(values, values, 0.5).get(1), 1);
    const peak = peakMiB() - before;
    assert.ok(peak > 128, `the call took only ${peak} MiB, which shows nothing`);
    const kept = (await residentMiB()) - before;
    assert.ok(kept < 64, `${kept} MiB stayed in use`);
    assert.equal(median(values), 1);
  },

  async middlingCall() {
    const values = new Float64Array(2 ** 23).map(Math.random);
    const out = new Int32Array(values.length).fill(1);
    const before = await residentMiB();
    binrank.argsort(values, { out });
    const once = process.memoryUsage.rss() / MiB - before;
    assert.ok(once > 100, `the call took only ${once} MiB, which shows nothing`);
    const faults = process.resourceUsage().minorPageFault;
    binrank.argsort(values, { out });
    const fresh = process.resourceUsage().minorPageFault - faults;
    assert.ok(fresh < 5000, `the second call touched ${fresh} new pages`);
    await sleep(0);
    const kept = (await residentMiB()) - before;
    assert.ok(kept < 64, `${kept} MiB stayed in use`);
    assert.equal(median([1, 3]), 2);
  },

  async longStream() {
    const chunk = new Float64Array(2 ** 16);
    function* open() {
      for (let start = 0; start < 2 ** 26; start += chunk.length) {
        // An odd multiplier permutes the numbers below 2^26.
        for (let i = 0; i < chunk.length; i++)
          chunk[i] = Math.imul(start + i, 2654435761) & (2 ** 26 - 1);
        yield chunk;
      }
    }
    const before = await residentMiB();
    const q = [0.5, 0.99, 0.999];
    const got = await binrank.quantileOfStream(open, q, { method: "lower" });
    assert.deepEqual(
      [...got],
      q.map((p) => Math.floor((2 ** 26 - 1) * p)),
    );
    const growth = peakMiB() - before;
    assert.ok(growth < 150, `the peak was ${growth} MiB above the start`);
  },
};

await SCENARIOS[process.argv[2]]();
