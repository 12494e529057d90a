import { MAX_WORKING_BYTES, outOfMemory } from "../check/limits.js";
import { TYPES } from "../data/element-types.js";
import { decodeScalar } from "../data/scalars.js";
import { SLACK, STORAGE } from "../generated/interface.js";
import { Lasting } from "./lasting.js";
import { instantiate } from "./module.js";
/** @import { ElementType } from "../data/element-types.js" */
/** @import { Kernels, KeyedKernels } from "../generated/interface.js" */
/** @import { TypedArray } from "../types.js" */

const PAGE = 65536;

// Memory never shrinks, so an instance that has grown past this is dropped after its call. Below
// it, reuse saves the page faults that cost as much as the work itself.
export const MOST_RETAINED_BYTES = 64 * 2 ** 20;

/**
 * @param {Record<string, any>} exports
 * @param {string} suffix
 */
const withSuffix = (exports, suffix) =>
  /** @type {KeyedKernels} */ (
    Object.fromEntries(
      Object.keys(exports)
        .filter((name) => name.endsWith(suffix))
        .map((name) => [name.slice(0, -suffix.length), exports[name]]),
    )
  );

/** A wasm instance, with its memory as a stack of scratch buffers. */
export class Workspace {
  /** @type {TypedArray[]} */
  #views = [];

  /** @param {string} caller */
  constructor(caller) {
    const exports = instantiate(caller);
    this.caller = caller;
    this.kernels = /** @type {Kernels} */ (exports);
    this.keyed32 = withSuffix(exports, "_32");
    this.keyed64 = withSuffix(exports, "_64");
    /** @type {WebAssembly.Memory} */
    this.memory = exports.memory;
    /** The next free address. Setting it back to an earlier value frees what came since. */
    this.top = Math.ceil(this.kernels.scratch_start() / 64) * 64;
    this.lasting = new Lasting(this);
    /** Calls in progress. */
    this.depth = 0;
    this.capacity = 0;
    this.#makeViews();
  }

  // Growth detaches views, so none may be held across an allocation or a call to user code.
  #makeViews() {
    const buffer = /** @type {ArrayBuffer} */ (this.memory.buffer);
    this.capacity = buffer.byteLength;
    for (const type of Object.values(TYPES)) this.#views[type.storage] = new type.Array(buffer);
  }

  /**
   * All of memory, as elements of a type.
   * @param {ElementType} type
   */
  view(type) {
    return this.#views[type.storage];
  }

  get bytes() {
    return /** @type {Uint8Array} */ (this.#views[STORAGE.uint8]);
  }

  get words() {
    return /** @type {Uint32Array} */ (this.#views[STORAGE.uint32]);
  }

  get doubles() {
    return /** @type {Float64Array} */ (this.#views[STORAGE.float64]);
  }

  /**
   * The kernels for this type's keys.
   * @param {ElementType} type
   */
  keyed(type) {
    return type.keySize === 4 ? this.keyed32 : this.keyed64;
  }

  /**
   * A buffer, aligned to a cache line, with the slack that kernels need after it.
   * @param {number} bytes
   */
  alloc(bytes) {
    const pointer = this.top;
    const end = pointer + Math.ceil((bytes + SLACK) / 64) * 64;
    if (end > this.capacity) this.#grow(end);
    this.top = end;
    return pointer;
  }

  /** @param {number} bytes */
  zeroed(bytes) {
    const pointer = this.alloc(bytes);
    this.kernels.fill_bytes(pointer, 0, bytes);
    return pointer;
  }

  /**
   * Fails at once if buffers of this size in all could not be had.
   * @param {number} bytes
   */
  reserve(bytes) {
    if (this.top + bytes > this.capacity) this.#grow(this.top + bytes);
  }

  /** @param {number} end */
  #grow(end) {
    if (end > MAX_WORKING_BYTES) throw outOfMemory(this.caller, end, "the limit is 2 GiB");
    // Untouched pages cost nothing, and each growth costs some microseconds.
    const capacity = Math.min(MAX_WORKING_BYTES, end + 16 * PAGE);
    try {
      this.memory.grow(Math.ceil((capacity - this.capacity) / PAGE));
    } catch (cause) {
      throw outOfMemory(this.caller, end, "the engine refused to grow its memory", cause);
    }
    this.#makeViews();
  }

  /**
   * A new buffer that holds these elements.
   * @param {ElementType} type
   * @param {ArrayLike<number | bigint>} elements
   */
  copyIn(type, elements) {
    const pointer = this.alloc(elements.length * type.size);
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
    return this.view(type).subarray(pointer / type.size, pointer / type.size + count);
  }

  /**
   * A new array.
   * @param {ElementType} type
   * @param {number} pointer
   * @param {number} count
   */
  copyOut(type, pointer, count) {
    return this.view(type).slice(pointer / type.size, pointer / type.size + count);
  }

  /**
   * @param {TypedArray} result Of this type.
   * @param {number} at
   * @param {ElementType} type
   * @param {number} pointer
   * @param {number} count
   */
  copyInto(result, at, type, pointer, count) {
    result.set(/** @type {any} */ (this.window(type, pointer, count)), at);
  }

  /**
   * @param {ElementType} type
   * @param {number} pointer
   */
  scalarAt(type, pointer) {
    return decodeScalar(type, this.view(type)[pointer / type.size]);
  }
}

/** @type {Workspace | undefined} */
let shared;

/**
 * Runs synchronous work in the shared workspace. An accessor in the data may call the library
 * again: that call's buffers then lie above this one's.
 * @template Result
 * @param {string} caller
 * @param {(workspace: Workspace) => Result} work
 */
export function withWorkspace(caller, work) {
  const workspace = (shared ??= new Workspace(caller));
  const { top, caller: outerCaller } = workspace;
  workspace.caller = caller;
  workspace.depth++;
  try {
    return work(workspace);
  } finally {
    workspace.top = --workspace.depth > 0 ? top : workspace.lasting.trim();
    workspace.caller = outerCaller;
    if (workspace.capacity > MOST_RETAINED_BYTES && shared === workspace) shared = undefined;
  }
}
