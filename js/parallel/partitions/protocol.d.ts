// What the two sides share, and say to each other.
import type { ElementType } from "../../core/dtype.js";
import type { Job } from "../../core/job.js";
import type { Source } from "../../input/source.js";
import type { Passes } from "../passes.js";
import type { Kind } from "./schema.js";

export type Key = number | bigint | boolean | string | null;

/** A method's name and its arguments, from which either side makes the same Method. */
export interface Asked {
  method: string;
  q?: unknown;
  options: Record<string, unknown>;
}

/** All that the rounds know of an operation. */
export interface Method {
  /** In a form that survives as JSON. */
  asked: Asked;
  /** The function that errors name. */
  caller: string;
  missing: number;
  /** Those that have begun, by the name of their kind of rows. */
  passes: Map<string, Passes>;
  /** `values` stands in for those of `type`, in their widest type. Groups are places in `keys`. */
  jobOf(values: Source, type: ElementType, keys: Key[]): Job;
  /** The type to make the job for, given the values'. The fewer there are, the less work. */
  typeFor(type: ElementType): ElementType;
  /** A chunk's weights, if they count. */
  weightsOf(chunk: Record<string, unknown>): unknown;
  /** Whether a row of weight 0 is absent. */
  dropsWeightless?: boolean;
  /** Only if the rows need groups. The first round then does nothing but list their keys. */
  maxGroups?: number;
}

export interface Request {
  /** No other request has it. */
  id: string;
  asked: Asked;
  /** In the first round there is none: the worker makes the first pass for each possible kind. */
  pass?: { plan: string; kind: Kind };
  keys?: Key[];
}

export interface Reply {
  id: string;
  /** Of the rows. It is the same in every round, unless they change. */
  checksum: number;
  /** By the name of the kind. None if no row came. */
  partials: Record<string, string>;
  /** Only in the first round. */
  found?: { kind?: Kind; keys: Key[] };
}
