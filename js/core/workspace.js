import { lengthOf } from "./builtins.js";
import { lostMemory } from "./errors.js";
import { decodeScalar } from "./scalars.js";
import { DTYPE } from "../generated/interface.js";
import { Cache } from "./cache.js";
import { explain } from "./faults.js";
import { Instance } from "./instance.js";
/** @import { ElementType } from "./dtype.js" */
/** @import { TypedArray } from "../types.js" */

// Memory never shrinks, so an instance that has grown past this takes no more calls. Below it,
// reuse saves the page faults that cost as much as the work itself.
const MAX_REUSED_BYTES = 256 * 2 ** 20;
// One that is past this is reused only until the garbage collector takes it.
const MAX_RETAINED_BYTES = 64 * 2 ** 20;

/** @type {Instance | undefined} */
let current;
/** @type {WeakRef<Instance> | undefined} */
let collectable;
let loosening = false;

function takeCollectable() {
  const instance = collectable?.deref();
  collectable = undefined;
  return instance && instance.capacity <= MAX_REUSED_BYTES ? instance : undefined;
}

/** Waits for the caller's synchronous code to end, since a WeakRef is too slow for every call. */
async function loosenCurrent() {
  loosening = true;
  await undefined;
  loosening = false;
  if (!current || current.capacity <= MAX_RETAINED_BYTES) return;
  collectable = globalThis.WeakRef && new WeakRef(current);
  current = undefined;
}

/** @param {string} caller */
function currentInstance(caller) {
  if (!current || current.capacity > MAX_REUSED_BYTES)
    current = takeCollectable() ?? new Instance(caller);
  return current;
}

/**
 * For the functions that need no memory.
 * @param {string} caller
 */
export const currentKernels = (caller) => currentInstance(caller).kernels;

/** One call's share of wasm memory: an arena, and the ways to copy into and out of it. */
export class Workspace {
  /** @param {Instance} instance */
  constructor(instance) {
    this.caller = "";
    this.instance = instance;
    this.kernels = instance.kernels;
    this.arena = this.kernels.br_new_arena();
  }

  /**
   * It may stay open across an `await`, and while other calls run.
   * @param {string} caller
   */
  static open(caller) {
    const instance = currentInstance(caller);
    const workspace = instance.openWorkspaces
      ? new Workspace(instance)
      : (instance.usual ??= new Workspace(instance));
    instance.openWorkspaces++;
    workspace.caller = caller;
    return workspace;
  }

  close() {
    const { instance } = this;
    if (this === instance.usual) this.kernels.empty_arena(this.arena);
    else this.kernels.br_free_arena(this.arena);
    if (--instance.openWorkspaces === 0) instance.cache?.trim();
    if (instance !== current || instance.capacity <= MAX_RETAINED_BYTES) return;
    if (instance.capacity > MAX_REUSED_BYTES) current = undefined;
    else if (!loosening) loosenCurrent();
  }

  /**
   * Runs work with memory in the same instance that is freed at its end, whatever this workspace
   * allocates meanwhile.
   * @template Result
   * @param {(scratch: Workspace) => Result} work
   */
  withScratch(work) {
    const scratch = new Workspace(this.instance);
    try {
      return work(scratch);
    } finally {
      this.kernels.br_free_arena(scratch.arena);
    }
  }

  get cache() {
    return (this.instance.cache ??= new Cache(new Workspace(this.instance)));
  }

  /**
   * All of memory, as elements of a type. It is valid until the next call into C or to user code.
   * @param {ElementType} type
   */
  view(type) {
    return this.instance.views[type.code];
  }

  get bytes() {
    return /** @type {Uint8Array} */ (this.instance.views[DTYPE.uint8]);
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

  /**
   * Fails at once if buffers of this size in all would pass the limit on memory.
   * @param {number} bytes
   */
  reserve(bytes) {
    this.kernels.br_reserve(this.arena, bytes);
  }

  mark() {
    return this.kernels.br_mark(this.arena);
  }

  /** @param {number} mark Every buffer that came after it is freed. */
  release(mark) {
    this.kernels.br_release(this.arena, mark);
  }

  /**
   * A new buffer that holds these elements.
   * @param {ElementType} type
   * @param {ArrayLike<number | bigint>} elements
   */
  copyIn(type, elements, count = elements.length) {
    const pointer = this.alloc(count * type.size);
    this.view(type).set(/** @type {any} */ (elements), pointer / type.size);
    return pointer;
  }

  /**
   * A view that is valid until the next allocation.
   * @param {ElementType} type
   * @param {number} pointer
   * @param {number} count
   */
  window(type, pointer, count) {
    const { windows } = this.instance;
    const latest = windows[type.code];
    if (latest?.pointer === pointer && latest.count === count) return latest.array;
    const array = this.view(type).subarray(pointer / type.size, pointer / type.size + count);
    windows[type.code] = { pointer, count, array };
    return array;
  }

  /**
   * A new array.
   * @param {ElementType} type
   * @param {number} pointer
   * @param {number} count
   */
  copyOut(type, pointer, count) {
    return new type.Array(/** @type {any} */ (this.window(type, pointer, count)));
  }

  /**
   * @param {TypedArray} result Of this type.
   * @param {number} at
   * @param {ElementType} type
   * @param {number} pointer
   * @param {number} count
   */
  copyInto(result, at, type, pointer, count) {
    if (at + count > lengthOf(result)) throw lostMemory({ caller: this.caller, name: "out" });
    result.set(/** @type {any} */ (this.window(type, pointer, count)), at);
  }

  /**
   * The address of the elements of one of some br_arrays.
   * @param {number} arrays
   */
  dataOf(arrays, index = 0) {
    return this.words[arrays / 4 + 2 * index];
  }

  /** @param {number} arrays */
  lengthOf(arrays, index = 0) {
    return this.words[arrays / 4 + 2 * index + 1];
  }

  /**
   * The elements of one of some br_arrays.
   * @param {ElementType} type
   * @param {number} arrays
   * @param {TypedArray} [into] By default, a new array.
   */
  copyArray(type, arrays, index = 0, into = undefined) {
    const pointer = this.dataOf(arrays, index);
    const count = this.lengthOf(arrays, index);
    if (!into) return this.copyOut(type, pointer, count);
    this.copyInto(into, 0, type, pointer, count);
    return into;
  }

  /**
   * @param {ElementType} type
   * @param {number} pointer
   */
  scalarAt(type, pointer) {
    return decodeScalar(type, this.view(type)[pointer / type.size]);
  }
}

/**
 * Runs synchronous work in a workspace of its own.
 * @template Result
 * @param {string} caller
 * @param {(workspace: Workspace) => Result} work
 * @param {Record<string, any>} [columns] The sources that it reads, by role, to name a bad element.
 */
export function withWorkspace(caller, work, columns) {
  let workspace;
  try {
    return work((workspace = Workspace.open(caller)));
  } catch (thrown) {
    throw explain(thrown, caller, columns);
  } finally {
    workspace?.close();
  }
}
