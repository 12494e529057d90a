// A reduction whose rows do not come all at once, or not on this thread. The stream, the pool and
// partitions differ only in how they make one pass.
import { TYPES } from "../core/dtype.js";
import { currentInstance } from "../core/instance.js";
import { withWorkspace } from "../core/workspace.js";
import * as wasm from "../generated/wasm.js";
/** @import { Job } from "../core/job.js" */
/** @import { Workspace } from "../core/workspace.js" */

/**
 * As br_defer takes them.
 * @typedef {{ maxCells?: number, maxKept?: number, watches?: boolean, spares?: boolean }} Limits
 * @typedef {Job["operation"]["start"]} Start
 */

/**
 * Starts one pass that was begun elsewhere. Any kind of reduction may be, so this needs them all.
 * @type {(plan: Uint8Array) => Start}
 */
export const fromPlan = (plan) => (workspace) =>
  workspace.link(wasm.br_resume)(workspace.call, workspace.copyIn(TYPES.uint8, plan), plan.length);

export class Passes {
  #job;
  #instance;
  #arena = 0;
  /** That of the pass under way. It changes when an operation moves on to its next stage. */
  reduction = 0;
  done = false;
  /** @type {any} */
  result;

  /**
   * @param {Job} job Only the types of its columns matter, and the length as a guide.
   * @param {Limits} [limits]
   * @param {Start} [start] In place of the job's operation.
   */
  constructor(job, limits = {}, start = job.operation.start) {
    const { maxCells = 2 ** 26, maxKept = 0, watches, spares } = limits;
    this.#job = job;
    this.#instance = currentInstance(job.values.caller);
    try {
      this.#step((workspace) => {
        const { link, call } = workspace;
        this.#arena = link(wasm.br_defer)(call, maxCells, maxKept, !!watches, !!spares);
        workspace.arena = this.#arena;
        this.reduction = start(workspace, job);
      });
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** @type {<Result>(work: (workspace: Workspace) => Result, job?: Job) => Result} */
  #step(work, job = this.#job) {
    return withWorkspace(job, work, this.#instance);
  }

  /** Whether this pass reads only a sample, which `feed` draws from all the rows. */
  get samples() {
    return this.#instance.link(wasm.br_sample_rows)(this.reduction) > 0;
  }

  /** What a part of this pass costs before its first row, counted in rows. */
  get setupCost() {
    return this.#instance.link(wasm.br_partial_cells)(this.reduction);
  }

  /** A checksum of this pass's rows so far, if changes are watched. */
  get checksum() {
    return this.#instance.link(wasm.br_digest)(this.reduction);
  }

  /** @param {Job} rows A job with some of the rows. */
  feed(rows) {
    this.#step(({ link, call }) => link(wasm.br_feed_rows)(call, this.reduction), rows);
  }

  /** @type {(kind: "plan" | "partial") => Uint8Array} */
  message(kind) {
    const write = kind === "plan" ? wasm.br_plan : wasm.br_partial;
    return this.#step((workspace) =>
      workspace.copyArray(workspace.link(write)(this.reduction), 0, TYPES.uint8),
    );
  }

  /** @param {Uint8Array} partial It takes the place of feeding its rows. This gives their checksum. */
  merge(partial) {
    return this.#step((workspace) => {
      const bytes = workspace.copyIn(TYPES.uint8, partial);
      return workspace.link(wasm.br_merge)(this.reduction, bytes, partial.length);
    });
  }

  endPass() {
    const job = this.#job;
    this.#step((workspace) => {
      const next = workspace.link(wasm.br_end_pass)(this.reduction);
      if (next) return void (this.reduction = next);
      const results = workspace.link(wasm.br_finish)(this.reduction);
      this.result = job.result ?? job.operation.finish?.(workspace, results, job);
      this.done = true;
    });
  }

  /** @param {() => unknown} makePass Feeds or merges all the rows. */
  async complete(makePass) {
    while (!this.done) {
      await makePass();
      this.endPass();
    }
    return this.result;
  }

  close() {
    if (this.#arena) this.#instance.kernels.br_free_arena(this.#arena);
    this.#arena = 0;
  }
}
