// A public function reads its arguments into a job: an operation in C, and the data that it reads.
import { MISSING } from "../generated/interface.js";
import { toCompanion } from "../input/to-source.js";
import { readMissing } from "./arguments.js";
import { withWorkspace } from "./workspace.js";
/** @import { Source } from "../input/source.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { ElementType } from "./dtype.js" */
/** @import { Fault } from "./faults.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * @template [Spec=any]
 * @typedef {object} Operation
 * @property {(workspace: Workspace, job: Job<Spec>) => any} start Calls the operation's export.
 * @property {(workspace: Workspace, results: number, job: Job<Spec>) => unknown} [finish] Makes the
 *   result from the br_arrays that the export gave.
 * @property {(fault: Fault, job: Job<Spec>) => Error | undefined} [explain] Words its own faults.
 */

/**
 * A result that C writes piece by piece: `blocks` equal parts, each with entries for every row.
 * @typedef {{ data: TypedArray, type: ElementType, blocks?: number }} Output
 */

/**
 * The columns of a job, in the order of their numbers in ROLE.
 * @type {("values" | "second" | "weights" | "groups" | "mask" | "sorted")[]}
 */
export const ROLES = ["values", "second", "weights", "groups", "mask", "sorted"];

/** @type {(workspace: Workspace, job: Job) => unknown} */
function complete(workspace, job) {
  const results = job.operation.start(workspace, job);
  return job.result ?? job.operation.finish?.(workspace, results, job);
}

/** @template [Spec=any] */
export class Job {
  /**
   * @param {Operation<Spec>} operation
   * @param {Source} values
   * @param {Spec} [spec] The operation's parameters.
   * @param {number} [missing] One of MISSING.
   */
  constructor(operation, values, spec, missing = MISSING.skip) {
    this.operation = operation;
    this.values = values;
    this.spec = /** @type {Spec} */ (spec);
    /** @type {Source | undefined} */
    this.second = undefined;
    /** @type {Source | undefined} */
    this.weights = undefined;
    /** @type {Source | undefined} int32 codes from 0. A row with a negative or null one is absent. */
    this.groups = undefined;
    /** @type {Source | undefined} */
    this.mask = undefined;
    /** @type {Source | undefined} What a search looks in: the one column with its own length. */
    this.sorted = undefined;
    /** @type {Source[] | undefined} Columns to order or group by. Their numbers follow the roles'. */
    this.keys = undefined;
    this.missing = missing;
    /** The columns are this many rows of equal length, which do not affect each other. */
    this.rows = 1;
    /** @type {Output[] | undefined} */
    this.outputs = undefined;
    /** @type {unknown} The result, if it can be made beforehand, as it can from `outputs`. */
    this.result = undefined;
    /** @type {Job | undefined} Runs first, only to refuse bad data. */
    this.check = undefined;
  }

  /** @returns {any} Its result, from the calling thread. C loops over the data, through host.js. */
  run() {
    this.check?.run();
    return withWorkspace(this, complete);
  }

  /** @type {(number: number) => Source} As C numbers them. */
  column(number) {
    return /** @type {Source} */ (this[ROLES[number]] ?? this.keys?.[number - ROLES.length]);
  }

  /**
   * Reads the options that choose and weigh the rows.
   * @param {Record<string, unknown>} options
   */
  filter({ mask, weights, missing }) {
    this.mask = toCompanion(this.values, "mask", mask);
    this.weights = toCompanion(this.values, "weights", weights);
    this.missing = readMissing(this.values.caller, missing);
    return this;
  }

  /** @type {(result: unknown, ...outputs: Output[]) => this} */
  writes(result, ...outputs) {
    this.result = result;
    this.outputs = outputs;
    return this;
  }

  /** @type {(changes: Partial<Job>) => Job} */
  with(changes) {
    return Object.assign(new Job(this.operation, this.values, this.spec), this, changes);
  }

  /**
   * The job on some of its rows or, if it has just one, on some of its values.
   * @type {(first: number, count: number) => Job}
   */
  slice(first, count) {
    const { rows } = this;
    const slice = this.with({ rows: rows > 1 ? count : 1, check: undefined });
    for (const role of ROLES) {
      const source = this[role];
      if (!source || (role === "sorted" && rows === 1)) continue;
      const width = rows > 1 ? source.length / rows : 1;
      slice[role] = source.slice(first * width, count * width);
    }
    return slice;
  }
}
