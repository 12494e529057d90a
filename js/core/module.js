// The wasm comes in parts, so that a bundle holds only those it uses. Each is compiled on first use.
import { PARTS } from "../generated/wasm.js";
import { compile } from "./compile.js";
/** @import { Part } from "../generated/wasm.js" */

/** @type {Map<Part, WebAssembly.Module>} */
const compiled = new Map();

/**
 * @param {string} caller
 * @param {Part} part
 */
function moduleOf(caller, part) {
  const module = compiled.get(part) ?? compile(caller, part);
  compiled.set(part, module);
  return module;
}

/** @param {string} caller */
export const compiledModules = (caller) => PARTS.map((part) => moduleOf(caller, part));

/** @param {WebAssembly.Module[]} modules What another thread compiled. */
export const adoptModules = (modules) => PARTS.forEach((part, i) => compiled.set(part, modules[i]));

/**
 * The exports of a new instance of a part. They are also added to `env`, for later parts to import.
 * @param {string} caller
 * @param {Part} part
 * @param {WebAssembly.ModuleImports} env
 * @returns {Record<string, any>}
 */
export function instantiate(caller, part, env) {
  const module = moduleOf(caller, part);
  try {
    const { exports } = new WebAssembly.Instance(module, { env });
    Object.assign(env, exports);
    return exports;
  } catch (cause) {
    const problem = "the engine could not reserve WebAssembly memory";
    const fix = "under a limit on address space, run Node with --disable-wasm-trap-handler";
    throw new RangeError(`${caller}: ${problem}; ${fix}`, { cause });
  }
}
