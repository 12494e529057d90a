export type NumberArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** One set of values, in the forms that different contenders read. */
export interface Input {
  dtype: string;
  /** What binrank is given. */
  data: any;
  /** The same storage, as a hand-written loop indexes it. */
  stored: any;
  /** The decoded values, for the oracles. */
  numbers: NumberArray;
}

/** A baseline is binrank on other data or in another way. */
export type Kind = "subject" | "earlier" | "js" | "native" | "baseline";

export interface Contender {
  name: string;
  kind: Kind;
  /** The timed call. */
  run(): any;
  /** Throws unless `run`'s answer is right. Not timed. */
  check(answer: any): void;
  /** What the time is divided by, where that differs from the work's count. */
  count?: number;
  /** Whether it may detach an ArrayBuffer, as wasm memory does when it grows. */
  detaches?: boolean;
}

/** Work for `native/peers.py` and `workloads/libraries.js`, whose answers are flat. */
export interface NativeWork {
  operation: string;
  arrays: Record<string, NumberArray>;
  parameters: Record<string, unknown>;
  check(answer: Float64Array): void;
}

export interface Work {
  /** What each time is divided by: elements, or calls. */
  count: number;
  /** binrank comes first. */
  contenders: Contender[];
  native?: NativeWork;
  close?(): unknown;
}

export interface Settings {
  /** Where the run's server listens. */
  origin: string;
  tiny: boolean;
  /** Leave out the peers. */
  alone: boolean;
  native: boolean;
  /** The commit to compare with, and the URL of the cases that call its library. */
  earlier?: { name: string; cases: string };
}

export interface Context extends Settings {
  /** A full-size length, cut down in a tiny run. */
  size(length: number): number;
}

export interface TimedCase {
  /** Its first part names its group. */
  name: string;
  title: string;
  per?: "element" | "call";
  /** Left out of the published run. */
  optional?: boolean;
  setup(context: Context): Work | Promise<Work>;
}

/** A figure that needs a fresh Node process. The script, in `probes/`, prints one number. */
export interface ProbeCase {
  name: string;
  title: string;
  probe: [script: string, ...args: string[]];
  unit: string;
  optional?: boolean;
}

export type Case = TimedCase | ProbeCase;

export interface Timing {
  /** For a peer: binrank in the same rounds. */
  beside?: Timing;
  name: string;
  kind: Kind;
  /** Nanoseconds per element or call, one for each round. */
  samples: number[];
  /** The same for the process's first call. */
  first?: number;
}

export interface Measured {
  /** binrank's comes first. */
  timings: Timing[];
  /** Why the earlier commit took no part. */
  omitted?: string;
}

export interface Result extends Measured {
  name: string;
  title: string;
  per?: string;
  /** What a probe found, with its unit. */
  figure?: string;
  error?: string;
}

export interface Report {
  processor: string;
  engine: string;
  versions: Record<string, string>;
  results: Result[];
}
