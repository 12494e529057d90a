import { partitioned, scanPartition } from "../../../../js/partitions.js";

/** A partition is a list of chunks. */
export const scanHere = (chunks, request, options) => scanPartition(request, chunks, options);

export const here = (partitions, options) => partitioned(partitions, scanHere, options);

/** What `ask` gets from the partitions, and what that costs. */
export async function costOf(partitions, ask) {
  const cost = { scans: 0, bytes: 0, longest: 0 };
  async function scan(chunks, request) {
    const reply = await scanPartition(request, chunks);
    const sizes = [request, reply].map((message) => Buffer.byteLength(message));
    cost.scans++;
    cost.bytes += sizes[0] + sizes[1];
    cost.longest = Math.max(cost.longest, ...sizes);
    return reply;
  }
  const result = await ask(partitioned(partitions, scan));
  return { ...cost, rounds: cost.scans / partitions.length, result };
}
