import { TYPES } from "./dtype.js";
import { Fault } from "./faults.js";
import { instantiate } from "./module.js";
/** @import { Kernels } from "../generated/interface.js" */
/** @import { TypedArray } from "../types.js" */
/** @import { Cache } from "./cache.js" */
/** @import { Workspace } from "./workspace.js" */

/** One copy of the C library, with its memory. */
export class Instance {
  /**
   * All of memory, by storage. Growth detaches them, so none may be held across a call into C or
   * to user code.
   * @type {TypedArray[]}
   */
  views = [];
  capacity = 0;
  openWorkspaces = 0;
  /** @type {Workspace | undefined} Serves every call that overlaps no other. */
  usual;
  /**
   * The latest window on each storage. A repeated call uses the same addresses, and making a view
   * costs more than a small result does.
   * @type {{ pointer: number, count: number, array: TypedArray }[]}
   */
  windows = [];
  /** @type {Cache | undefined} */
  cache;

  /** @param {string} caller */
  constructor(caller) {
    const makeViews = () => {
      const { buffer } = exports.memory;
      this.windows = [];
      this.capacity = buffer.byteLength;
      for (const type of Object.values(TYPES)) this.views[type.code] = new type.Array(buffer);
    };
    const exports = instantiate(caller, {
      emscripten_notify_memory_growth: makeViews,
      /** @type {(what: number, role: number, detail: number) => never} */
      br_fail(what, role, detail) {
        // C never calls user code, so the exception unwinds all of its stack.
        exports._emscripten_stack_restore(emptyStack);
        throw new Fault(what, role, detail);
      },
    });
    const emptyStack = exports.emscripten_stack_get_current();
    this.kernels = /** @type {Kernels} */ (exports);
    makeViews();
  }
}
