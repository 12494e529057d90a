import { readCallback, readInteger, readOptions, readSignal } from "../../core/arguments.js";
import { wrongKind } from "../../core/errors.js";
import { MAX_INT32 } from "../../core/limits.js";
import { readMethod } from "./methods.js";
import { runOnPartitions } from "./rounds.js";
/** @import { Partitioned, RoundOptions, Scan } from "../../partitions-types.js" */

const CALLER = "partitioned";

/**
 * Exact answers for data that lies in several places. `scan` takes a request to where a partition
 * is, and brings back what `scanPartition` replies there.
 * @example await partitioned([[1, 5], [3]], (rows, request) => scanPartition(request, [rows])).median() // 3
 * @template Partition
 * @param {readonly Partition[]} partitions
 * @param {Scan<Partition>} scan
 * @param {{ concurrency?: number }} [options] The most scans that a call has under way; 64 by default.
 * @returns {Partitioned}
 */
export function partitioned(partitions, scan, options) {
  if (!Array.isArray(partitions)) throw wrongKind(CALLER, "partitions", partitions, "an array");
  if (typeof scan !== "function") {
    throw wrongKind(CALLER, "scan", scan, "a function that gives a promise of the reply");
  }
  const { concurrency = 64 } = readOptions(CALLER, options, ["concurrency"]);
  readInteger(CALLER, "concurrency", concurrency, 1, MAX_INT32);
  const places = { partitions: [...partitions], scan, concurrency: Number(concurrency) };

  /** @type {(name: string, options?: RoundOptions, q?: unknown) => Promise<any>} */
  async function ask(name, options, q) {
    const method = readMethod(name, { method: name, q, options });
    const onProgress = readCallback(name, "onProgress", options?.onProgress);
    const signal = readSignal(name, options?.signal);
    return runOnPartitions({ ...places, method, signal, onProgress });
  }

  return {
    quantile: (q, options) => ask("quantile", options, q),
    median: (options) => ask("median", options, 0.5),
    quantileBy: (q, options) => ask("quantileBy", options, q),
    histogram: (options) => ask("histogram", options),
    extent: (options) => ask("extent", options),
  };
}
