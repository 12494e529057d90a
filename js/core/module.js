// The wasm module, which is compiled on first use.
import { compile } from "./compile.js";

/** @type {WebAssembly.Module | undefined} */
let compiled;

/** @param {string} caller */
export const compiledModule = (caller) => (compiled ??= compile(caller));

/** @param {WebAssembly.Module} module What another thread compiled. */
export function adoptModule(module) {
  compiled = module;
}

/**
 * The exports of a new instance.
 * @param {string} caller
 * @param {WebAssembly.ModuleImports} env
 * @returns {Record<string, any>}
 */
export function instantiate(caller, env) {
  const module = compiledModule(caller);
  let instance;
  try {
    instance = new WebAssembly.Instance(module, { env });
  } catch (cause) {
    throw new RangeError(
      `${caller}: the engine could not reserve WebAssembly memory; under a limit on address space, run Node with --disable-wasm-trap-handler`,
      { cause },
    );
  }
  /** @type {() => void} */ (instance.exports._initialize)();
  return instance.exports;
}
