// Counts the rounds and bytes that partitions take. They do not depend on the machine.
import { partitioned, scanPartition } from "../js/partitions.js";
import { filled } from "./data/inputs.js";
import { exactQuantiles, expectQuantiles } from "./workloads/checks.js";
/** @import { ChunkColumns, Partitioned } from "../js/partitions-types.js" */

const SIXTEEN = Array.from({ length: 16 }, (_, i) => (i + 0.5) / 16);
const TAIL = [0.5, 0.99, 0.999];

/** @type {Record<string, (normal: number, uniform: number) => number>} */
const SHAPES = {
  normal: (normal) => normal,
  latencies: (normal) => 20 * Math.exp(normal),
  "whole minutes": (normal) => Math.round(20 * Math.exp(normal)) - 25,
  "a day's timestamps": (_, uniform) => 1.7e12 + Math.floor(864e5 * uniform),
};

/** @type {(shape: string, length: number, seed?: number) => Float64Array} */
const valuesOf = (shape, length, seed) =>
  filled(new Float64Array(length), (_, r) => SHAPES[shape](r.normal(), r.float()), seed);

/**
 * @template Result
 * @param {ChunkColumns[]} partitions A chunk for each.
 * @param {(data: Partitioned) => Promise<Result>} ask
 */
async function costOf(partitions, ask) {
  let [scans, bytes, longest] = [0, 0, 0];
  const result = await ask(
    partitioned(partitions, async (chunk, request) => {
      const reply = await scanPartition(request, [chunk]);
      const sizes = [request, reply].map((message) => Buffer.byteLength(message));
      [scans, bytes, longest] = [
        scans + 1,
        bytes + sizes[0] + sizes[1],
        Math.max(longest, ...sizes),
      ];
      return reply;
    }),
  );
  return { result, rounds: scans / partitions.length, bytes: bytes / partitions.length, longest };
}

/** @param {number} bytes */
const inKiB = (bytes) => +(bytes / 1024).toFixed(1);

/** @param {number} rows In each of two partitions. Ten times as many are tried too. */
export async function showCosts(rows) {
  const table = [];
  for (const shape of Object.keys(SHAPES)) {
    const many = valuesOf(shape, 20 * rows);
    const few = many.subarray(0, 2 * rows);
    /** @param {Float64Array} all */
    const halves = (all) =>
      [all.subarray(0, all.length / 2), all.subarray(all.length / 2)].map((values) => ({ values }));
    for (const qs of [TAIL, SIXTEEN]) {
      const small = await costOf(halves(few), (data) => data.quantile(qs));
      const large = await costOf(halves(many), (data) => data.quantile(qs));
      expectQuantiles(small.result, exactQuantiles(few, qs));
      table.push({
        data: shape,
        quantiles: qs.length,
        rounds: small.rounds,
        KiB: inKiB(small.bytes),
        "10x rows: rounds": large.rounds,
        "10x: KiB": inKiB(large.bytes),
        "longest KiB": inKiB(Math.max(small.longest, large.longest)),
      });
    }
  }
  console.log(`Two partitions of ${rows} rows; KiB are a partition's requests and replies in all`);
  console.table(table);

  const groups = filled(new Int32Array(rows), (i) => i % 1000);
  const two = [1, 2].map((seed) => ({ values: valuesOf("latencies", rows, seed), groups }));
  /** @type {Record<string, (data: Partitioned) => Promise<unknown>>} */
  const others = {
    "quantileBy, 1,000 groups, 3 quantiles": (data) => data.quantileBy(TAIL),
    "histogram, 100 given edges": (data) =>
      data.histogram({ bins: Array.from({ length: 100 }, (_, i) => i) }),
    "histogram, 100 bins": (data) => data.histogram({ bins: 100 }),
    'histogram, "auto"': (data) => data.histogram({ bins: "auto" }),
    extent: (data) => data.extent(),
  };
  /** @type {Record<string, unknown>} */
  const costs = {};
  for (const [name, ask] of Object.entries(others)) {
    const { rounds, bytes, longest } = await costOf(two, ask);
    costs[name] = { rounds, KiB: inKiB(bytes), "longest KiB": inKiB(longest) };
  }
  console.table(costs);
}
