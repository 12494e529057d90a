import type { Histogram } from "./histogram/histogram-class.js";
import type {
  AxisOptions,
  Chunks,
  Data,
  Fractions,
  Groups,
  MissingOptions,
  QuantileMethod,
  QuantileResult,
} from "./types.js";

/** Each column has an entry for each value. */
export interface ChunkColumns {
  values: Data;
  mask?: Data;
  /** For every chunk, or for none. `extent` ignores them. */
  weights?: Data;
  /** Only `quantileBy` reads them. */
  groups?: Groups;
}

export type PartitionChunks = Chunks<Data | ChunkColumns>;

/** Gets `scanPartition`'s reply to the request. The signal aborts when the call has failed. */
export type Scan<Partition> = (
  partition: Partition,
  request: string,
  options: { signal: AbortSignal },
) => PromiseLike<string> | string;

export interface Progress {
  /** From 1. */
  round: number;
  /** The partitions that have replied in this round. */
  done: number;
  total: number;
}

export interface RoundOptions extends MissingOptions {
  /** Rejects the call with its reason. */
  signal?: AbortSignal;
  /** Called after each reply. */
  onProgress?: (progress: Progress) => void;
}

export interface RoundQuantileOptions extends RoundOptions {
  method?: QuantileMethod;
}

/** The functions of the same names, on the rows of all the partitions together. */
export interface Partitioned {
  quantile<Q extends Fractions>(q: Q, options?: RoundQuantileOptions): Promise<QuantileResult<Q>>;
  median(options?: RoundQuantileOptions): Promise<number>;
  /** In ascending order of key, with `null` last. */
  quantileBy<Q extends Fractions>(
    q: Q,
    options?: RoundQuantileOptions,
  ): Promise<Map<number | bigint | boolean | string | null, QuantileResult<Q>>>;
  histogram(options?: AxisOptions & RoundOptions): Promise<Histogram>;
  extent(options?: RoundOptions): Promise<[min: number | bigint, max: number | bigint]>;
}

// The members of BullMQ's classes that are used, so that these declarations need no BullMQ.

export interface JobQueue<JobOptions> {
  add(name: any, data: any, options?: JobOptions): Promise<unknown>;
  getJobState(jobId: string): Promise<string>;
  getJob(jobId: string): Promise<JobOutcome | undefined>;
  remove(jobId: string): Promise<number>;
  clean(grace: number, limit: number, state: "completed" | "failed"): Promise<unknown>;
  waitUntilReady(): Promise<unknown>;
  closing?: unknown;
  trimEvents(maxLength: number): Promise<unknown>;
}

export interface JobEvents {
  on(event: any, listener: any): unknown;
  off(event: any, listener: any): unknown;
}

export interface JobOutcome {
  returnvalue?: any;
  failedReason?: string;
}

export type OpenPartition<Partition> = (
  partition: Partition,
  options: { signal: AbortSignal },
) => PartitionChunks | PromiseLike<PartitionChunks>;

export type ScanProcessor = (
  job: { data: any },
  token?: string,
  signal?: AbortSignal,
) => Promise<string>;
