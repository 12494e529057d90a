// The rounds, bytes and memory that the manual promises.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { quantile, quantileBy } from "../../../js/index.js";
import { partitioned, scanPartition } from "../../../js/partitions.js";
import { currentInstance } from "../../../js/core/instance.js";
import { assertSame } from "../../support/compare.js";
import { Random, times } from "../../support/random.js";
import { costOf } from "./support/here.js";

const MIB = 2 ** 20;
const SIXTEEN = times(16, (i) => (i + 0.5) / 16);
const TAIL = [0.5, 0.99, 0.999];

const random = new Random("costs");
const normals = new Float64Array(10_000_000).map(() => random.normal());

const ORDINARY = {
  "normal values": () => normals,
  "float32 far from 0": () => new Float32Array(normals.map((x) => 1000 + 10 * x)),
  "float64 close to a million": () => normals.map((x) => 1e6 + x),
  latencies: () => normals.map((x) => 20 * Math.exp(x)),
  "whole minutes": () => new Int32Array(normals.map((x) => 20 * Math.exp(x) - 25)),
  "a day's timestamps": () => normals.map(() => 1.7e12 + random.below(864e5)),
};

async function checkedCost(chunk, qs, options) {
  const cost = await costOf([[chunk]], (data) => data.quantile(qs, options));
  assertSame(cost.result, quantile(chunk.values, qs, { ...options, weights: chunk.weights }));
  assert.ok(cost.longest <= MIB, `a message of ${cost.longest} bytes`);
  return cost;
}

for (const [name, make] of Object.entries(ORDINARY)) {
  test(`${name} take 3 rounds, and ten times the rows under twice the bytes`, async (t) => {
    const values = make();
    for (const qs of [SIXTEEN, TAIL, 0.5, 0.999]) {
      const few = await checkedCost({ values: values.subarray(0, 1_000_000) }, qs);
      const many = await checkedCost({ values }, qs);
      const seen = `${few.rounds} and ${many.rounds} rounds, ${few.bytes} and ${many.bytes} bytes`;
      t.diagnostic(`${qs.length ?? qs}: ${seen}`);
      assert.ok(few.rounds <= 3 && many.rounds <= 3 && many.bytes < 2 * few.bytes, seen);
    }
  });
}

test("int64 with a long tail, and weighted values, take 3 rounds too", async () => {
  const values = normals.subarray(0, 2_000_000);
  const nanoseconds = BigInt64Array.from(values, (x) => BigInt(Math.round(1e6 * Math.exp(2 * x))));
  assert.ok((await checkedCost({ values: nanoseconds }, SIXTEEN)).rounds <= 3);
  const weights = values.map(() => random.float());
  assert.ok(
    (await checkedCost({ values, weights }, SIXTEEN, { method: "inverted_cdf" })).rounds <= 3,
  );
});

test("weights from 1e-300 to 1e300 take 3 rounds, and 1 MiB a message", async () => {
  const weights = new Float64Array(1_000_000).map(() => 10 ** (600 * random.float() - 300));
  const latencies = normals.subarray(0, weights.length).map((x) => 20 * Math.exp(x));
  for (const values of [latencies, weights.map(() => 1.7e12 + random.below(864e5))]) {
    const { rounds } = await checkedCost({ values, weights }, SIXTEEN, { method: "inverted_cdf" });
    assert.ok(rounds <= 3, `${rounds} rounds`);
  }
});

/** The double with these bits. */
const bits = new BigUint64Array(1);
const doubleOf = (word) => ((bits[0] = word), new Float64Array(bits.buffer)[0]);

test("no data takes more than 7 rounds, or a message of more than 1 MiB", async (t) => {
  // Each rank lies in a crowd of neighbouring doubles, with strays at every distance, so that
  // no window shrinks by more than its cells make it, or holds few enough to keep.
  const crowds = times(17, (i) => (BigInt(1 + 100 * i) << 52n) + 0x5555555555555n);
  const values = new Float64Array(17 * 20_000);
  crowds.forEach((centre, i) => {
    const strays = times(50, (bit) => [centre - (1n << BigInt(bit)), centre + (1n << BigInt(bit))]);
    const own = [...strays.flat(), ...times(19_900, (j) => centre + BigInt(j % 2))];
    values.set(own.map(doubleOf), i * 20_000);
  });
  const qs = times(16, (i) => (i + 0.5) / 17);
  const anyBits = new Float64Array(new Uint32Array(4_000_000).map(() => random.bits()).buffer);
  const rounds = [];
  for (const chunk of [{ values }, { values, weights: values.map(() => 1) }, { values: anyBits }]) {
    rounds.push((await checkedCost(chunk, qs)).rounds);
  }
  const weights = values.map((_, i) => (i % 2 ? 1e-300 : 1e300));
  rounds.push((await checkedCost({ values, weights }, qs, { method: "inverted_cdf" })).rounds);
  t.diagnostic(`${rounds} rounds`);
  assert.ok(Math.max(...rounds) <= 7 && rounds[0] >= 5, String(rounds));
});

test("3 quantiles of 1,000 groups take 6 rounds, and 8 MiB a message", async (t) => {
  const groups = new Int16Array(normals.length).map(() => random.below(1000));
  const values = normals.map((x, i) => (1 + groups[i]) * Math.exp(x));
  const { result, rounds, longest } = await costOf([[{ values, groups }]], (data) =>
    data.quantileBy(TAIL),
  );
  const want = quantileBy(values, groups, TAIL);
  assertSame(result, new Map(times(1000, (group) => [group, want.get(group)])));
  t.diagnostic(`${rounds} rounds, and at most ${longest} bytes`);
  assert.ok(rounds <= 6 && longest <= 8 * MIB);
});

test("a histogram with given edges takes 1 round, whatever the rows", async () => {
  for (const chunk of [
    [1],
    [1n],
    [2n ** 63n],
    Float32Array.of(1),
    { values: [1], weights: [0.5] },
  ]) {
    assert.equal((await costOf([[chunk]], (data) => data.histogram({ bins: [0, 2] }))).rounds, 1);
  }
});

test("the caller's memory does not grow with 10,000 partitions", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  function memory() {
    collect();
    return process.memoryUsage().heapUsed + currentInstance("test").capacity;
  }
  const partitions = times(10_000, (i) => normals.subarray(400 * i, 400 * i + 400));
  let bytes = 0;
  async function scan(values, request) {
    const reply = await scanPartition(request, [values]);
    bytes += reply.length;
    return reply;
  }
  const samples = [];
  const onProgress = ({ done }) => done % 5000 === 1000 && samples.push(memory());
  const found = await partitioned(partitions, scan, { concurrency: 4 }).quantile(SIXTEEN, {
    onProgress,
  });
  assertSame(found, quantile(normals.subarray(0, 4_000_000), SIXTEEN));
  const growth = Math.max(...samples) - samples[0];
  assert.ok(
    growth < 2 * MIB && bytes > 8 * MIB,
    `grew by ${growth} bytes, for replies of ${bytes}`,
  );
});
