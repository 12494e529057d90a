// What the two sides share, and say to each other.
import type { ElementType } from "../../core/dtype.js";
import type { Table } from "../../input/table.js";
import type { DataTypeName } from "../../types.js";
import type { Program } from "../../core/tasks.js";
import type { Kind } from "./inventory.js";

export type Key = number | bigint | boolean | string | null;

/** A method and its arguments, from which either side makes the same Call. */
export interface Asked {
  method: string;
  q?: unknown;
  options: Record<string, unknown>;
}

/** All that the driver knows of an operation. */
export interface Call {
  /** In a form that survives as JSON. */
  asked: Asked;
  /** All its tasks are reductions. The table is a stand-in; its groups are places in `keys`. */
  program(table: Table, keys: Key[]): Program<any>;
  /** The type to run the program for, given the values'. The fewer there are, the less work. */
  typeFor(type: ElementType): ElementType;
  /** A chunk's weights, if they count. */
  weightsOf(chunk: Record<string, unknown>): unknown;
  /** Whether a row of weight 0 is absent. */
  dropsWeightless?: boolean;
  /** Only if the rows need groups. The first round then does nothing but list their keys. */
  mostGroups?: number;
}

/** One pass of a reduction, and the columns that it reads. */
export interface Pass {
  plan: string;
  type: DataTypeName;
  weighted: boolean;
}

export interface Request {
  /** No other request has it. */
  id: string;
  asked: Asked;
  /** In the first round there is none: the worker makes the first pass for each possible kind. */
  pass?: Pass;
  keys?: Key[];
}

export interface Reply {
  id: string;
  /** Of the rows. It is the same in every round, unless they change. */
  digest: number;
  /** In the first round by the name of the kind, and later under "pass". None if no row came. */
  partials: Record<string, string>;
  /** Only in the first round. */
  found?: { kind?: Kind; keys: Key[] };
}
