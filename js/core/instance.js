// The copy of the C library that calls run in, and when it is replaced.
import { CORE } from "../generated/wasm.js";
import { TYPES } from "./dtype.js";
import { hostOf } from "./host.js";
import { instantiate } from "./module.js";
/** @import { Kernels } from "../generated/interface.js" */
/** @import { Kernel } from "../generated/wasm.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Workspace } from "./workspace.js" */

// Memory never shrinks, so an instance that has grown past this takes no more calls. Below it,
// reuse saves the page faults that cost as much as the work itself.
const MAX_REUSED_BYTES = 256 * 2 ** 20;
// One that is past this is reused only until the garbage collector takes it.
const MAX_RETAINED_BYTES = 64 * 2 ** 20;

export class Instance {
  /**
   * All of memory, by dtype. Growth detaches them, so none may be held across a call into C or to
   * user code.
   * @type {TypedArray[]}
   */
  views = [];
  /**
   * The latest part of each that was copied out. A repeated call uses the same addresses, and
   * making a view costs more than a small result does.
   * @type {{ pointer: number, count: number, array: TypedArray }[]}
   */
  subarrays = [];
  capacity = 0;
  /** @type {Workspace | undefined} Serves every call that is not inside another. */
  usual;
  /** @type {Workspace | undefined} That of the call that is running. */
  active;
  /** @type {Record<string, any>} The host's functions, and the exports of the loaded parts. */
  #env;
  #parts = new Set();
  /** @type {any[]} By the index of the kernel. */
  #linked = [];

  /** @param {string} caller */
  constructor(caller) {
    const makeViews = () => {
      const { buffer } = exports.memory;
      this.subarrays = [];
      this.capacity = buffer.byteLength;
      for (const type of Object.values(TYPES)) this.views[type.code] = new type.Array(buffer);
    };
    this.#env = {
      ...hostOf(/** @type {any} */ (this)),
      emscripten_notify_memory_growth: makeViews,
    };
    const exports = instantiate(caller, CORE, this.#env);
    exports._initialize();
    this.kernels = /** @type {Kernels & Record<string, Function>} */ (exports);
    makeViews();
  }

  /** @type {<Signature>(kernel: Kernel<Signature>) => Signature} Loads its parts on first use. */
  link = (kernel) => this.#linked[kernel.index] ?? this.#load(kernel);

  /** @param {Kernel<unknown>} kernel */
  #load(kernel) {
    for (const part of kernel.parts.filter((each) => !this.#parts.has(each))) {
      instantiate(this.active?.job?.values.caller ?? "binrank", part, this.#env);
      this.#parts.add(part);
    }
    return (this.#linked[kernel.index] = this.#env[kernel.name]);
  }
}

/** @type {Instance | undefined} */
let current;
/** @type {WeakRef<Instance> | undefined} */
let collectable;
let loosening = false;

/** @param {string} caller */
export const currentInstance = (caller) =>
  (current ??= collectable?.deref() ?? new Instance(caller));

/** Waits for the caller's synchronous code to end, since a WeakRef is too slow for every call. */
async function loosenCurrent() {
  loosening = true;
  await undefined;
  loosening = false;
  if (!current || current.capacity <= MAX_RETAINED_BYTES) return;
  collectable = globalThis.WeakRef && new WeakRef(current);
  current = undefined;
}

/** @param {Instance} instance It has just served a call. */
export function retireIfLarge(instance) {
  if (instance.capacity <= MAX_RETAINED_BYTES) return;
  if (instance.capacity <= MAX_REUSED_BYTES) return void (loosening || loosenCurrent());
  if (instance === current) current = undefined;
  if (instance === collectable?.deref()) collectable = undefined;
}
