import { BATCH, DTYPE } from "../generated/interface.js";
import { lengthOf } from "./builtins.js";
import { decodeScalar, TYPES } from "./dtype.js";
import { lostMemory } from "./errors.js";
import { explain } from "./faults.js";
import { currentInstance, retireIfLarge } from "./instance.js";
/** @import { Source } from "../input/source.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { ElementType } from "./dtype.js" */
/** @import { Instance } from "./instance.js" */
/** @import { Job } from "./job.js" */

/** @param {Source | undefined} source */
const codeOf = (source) => (source ? source.type.code : -1);

/** One call's share of wasm memory: its br_call and arena, and the ways to copy in and out. */
export class Workspace {
  /** @type {Job | undefined} */
  job;
  arena = 0;

  /** @param {Instance} instance */
  constructor(instance) {
    this.instance = instance;
    this.kernels = instance.kernels;
    this.link = instance.link;
    this.stack = this.kernels.emscripten_stack_get_current();
    this.call = this.kernels.br_new_call();
    this.values = this.kernels.br_values(this.call);
  }

  /** @param {Job} job */
  open(job) {
    const { values } = job;
    const { reader, length } = values;
    this.job = job;
    // A typed array that fits a batch is copied at once, and C need not call back for it.
    const fits = length <= BATCH && ArrayBuffer.isView(reader) && lengthOf(reader) === length;
    if (fits) this.copyTo(values.type, this.values, reader);
    this.arena = this.kernels.br_open(
      this.call,
      values.origin,
      length,
      job.missing,
      job.outputs !== undefined,
      fits,
      values.type.code,
      codeOf(job.second),
      codeOf(job.weights),
      codeOf(job.groups),
      codeOf(job.mask),
    );
    return this;
  }

  /**
   * All of memory, as elements of a type. It is valid until the next call into C or to user code.
   * @param {ElementType} type
   */
  view(type) {
    return this.instance.views[type.code];
  }

  get words() {
    return /** @type {Uint32Array} */ (this.instance.views[DTYPE.uint32]);
  }

  get doubles() {
    return /** @type {Float64Array} */ (this.instance.views[DTYPE.float64]);
  }

  /** @param {number} bytes */
  alloc(bytes) {
    return this.kernels.br_alloc(this.arena, bytes);
  }

  mark() {
    return this.kernels.br_mark(this.arena);
  }

  /** @param {number} mark Every buffer that came after it is freed. */
  release(mark) {
    this.kernels.br_release(this.arena, mark);
  }

  /** @type {(type: ElementType, pointer: number, elements: ArrayLike<any>) => number} */
  copyTo(type, pointer, elements) {
    this.view(type).set(elements, pointer >>> type.shift);
    return pointer;
  }

  /** @type {(type: ElementType, elements: ArrayLike<number | bigint>) => number} A new buffer. */
  copyIn(type, elements) {
    return this.copyTo(type, this.alloc(elements.length * type.size), elements);
  }

  /** @param {ArrayLike<number>} numbers The same, sooner for a few: `set` is slow to start on a plain array. */
  copyDoubles(numbers) {
    const pointer = this.alloc(8 * numbers.length);
    const { doubles } = this;
    for (let i = 0; i < numbers.length; i++) doubles[(pointer >>> 3) + i] = numbers[i];
    return pointer;
  }

  /** @type {(type: ElementType, pointer: number, count: number) => any} Valid as `view` is. */
  subarray(type, pointer, count) {
    const { subarrays } = this.instance;
    const latest = subarrays[type.code];
    if (latest?.pointer === pointer && latest.count === count) return latest.array;
    const first = pointer >>> type.shift;
    const array = this.view(type).subarray(first, first + count);
    subarrays[type.code] = { pointer, count, array };
    return array;
  }

  /** @type {(type: ElementType, pointer: number, count: number) => any} A new typed array. */
  copyOut(type, pointer, count) {
    return new type.Array(this.subarray(type, pointer, count));
  }

  /** @type {(result: TypedArray, at: number, type: ElementType, pointer: number, count: number) => void} */
  copyInto(result, at, type, pointer, count) {
    if (at + count > lengthOf(result)) {
      throw lostMemory({ caller: String(this.job?.values.caller), name: "out" });
    }
    result.set(this.subarray(type, pointer, count), at);
  }

  /** @param {number} arrays Some br_arrays. This gives the address of the elements of one. */
  dataOf(arrays, index = 0) {
    return this.words[(arrays >>> 2) + 2 * index];
  }

  /** @param {number} arrays */
  lengthOf(arrays, index = 0) {
    return this.words[(arrays >>> 2) + 2 * index + 1];
  }

  /** @param {number} arrays */
  copyArray(arrays, index = 0, type = TYPES.float64) {
    return this.copyOut(type, this.dataOf(arrays, index), this.lengthOf(arrays, index));
  }

  /** @type {(type: ElementType, pointer: number) => any} A number or a bigint. */
  scalarAt(type, pointer) {
    return decodeScalar(type, this.view(type)[pointer >>> type.shift]);
  }
}

/**
 * Gives work a workspace whose call describes the job, and words what goes wrong in it.
 * @template Result
 * @param {Job} job
 * @param {(workspace: Workspace, job: Job) => Result} work
 */
export function withWorkspace(job, work, instance = currentInstance(job.values.caller)) {
  // An accessor among one call's data may make another call, which then needs its own memory.
  const outer = instance.active;
  let workspace;
  try {
    workspace = outer ? new Workspace(instance) : (instance.usual ??= new Workspace(instance));
    instance.active = workspace;
    return work(workspace.open(job), job);
  } catch (thrown) {
    // An exception leaves the C's stack pointer where it was thrown.
    if (workspace) instance.kernels._emscripten_stack_restore(workspace.stack);
    throw explain(thrown, job);
  } finally {
    instance.active = outer;
    if (workspace) workspace.job = undefined;
    if (workspace && outer) instance.kernels.br_free_call(workspace.call);
    retireIfLarge(instance);
  }
}
