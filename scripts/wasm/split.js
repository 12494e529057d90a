// Cuts the linked module into parts, so that a bundle holds only the code that its exports reach.
// Functions that the same exports reach share a part. A part then calls only parts that more exports
// reach, so it can import their functions directly, and needs no stub.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assemblePart, disassemble } from "./text-format.js";
import { BUILD, linkMap } from "./tools.js";
/** @import { Export } from "./interface.js" */
/** @import { Func, Module } from "./text-format.js" */

// A part takes about 0.2 ms to load, however small. Saving that is worth so many more instructions.
const PART_COST = 100;

// What js/core/instance.js needs of Emscripten's runtime.
const RUNTIME = ["_initialize", "_emscripten_stack_restore", "emscripten_stack_get_current"];

/**
 * @typedef {object} Part
 * @property {string[]} users The exports that need it.
 * @property {Func[]} functions
 * @property {number} size In instructions.
 */

/**
 * The functions in a linker's map, in order, each as "object:(name)".
 * @param {string} map
 */
const functionsIn = (map) => map.split(/ (?:CODE|DATA)$/m)[1].match(/\S+:\(.*/g) ?? [];

/**
 * Gives a way to find the functions of the optimised module that some exports can run. Calls by name
 * are in its code. Which pointers they can come by, only the linker knows.
 * @param {Module} optimized
 */
function reachIn(optimized) {
  // The optimiser inlines and merges functions, but leaves each pointer's value alone.
  const linked = disassemble("binrank.wasm");
  const symbols = functionsIn(readFileSync(join(BUILD, "binrank.map"), "utf8"));
  if (symbols.length !== linked.functions.length) throw new Error("binrank.map does not match.");
  const pointers = new Map(
    [...linked.table].map(([pointer, func]) => [symbols[linked.functions.indexOf(func)], pointer]),
  );
  /** @param {string[]} names */
  return (names) => {
    const kept = functionsIn(linkMap(names.filter((name) => !RUNTIME.includes(name))));
    const reached = new Set([
      ...names.flatMap((name) => optimized.exports.get(name) ?? []),
      ...kept.flatMap((symbol) => optimized.table.get(pointers.get(symbol) ?? 0) ?? []),
    ]);
    for (const { callees } of reached) for (const callee of callees) reached.add(callee);
    return reached;
  };
}

/**
 * What merging two parts saves, summed over the exports. Those that need both load one part fewer,
 * and those that need one get the other's code too.
 * @param {Part} a
 * @param {Part} b
 */
function saving(a, b) {
  const both = a.users.filter((name) => b.users.includes(name)).length;
  return both * PART_COST - (a.users.length - both) * b.size - (b.users.length - both) * a.size;
}

/**
 * Merges the two parts that save the most, if any save something.
 * @param {Part[]} parts
 * @returns {Part[] | undefined}
 */
function mergeBest(parts) {
  const pairs = parts.flatMap((a, i) =>
    parts.slice(i + 1).map((b) => ({ a, b, saved: saving(a, b) })),
  );
  for (const { a, b } of pairs.filter(({ saved }) => saved > 0).sort((x, y) => y.saved - x.saved)) {
    const users = [...new Set([...a.users, ...b.users])];
    const functions = [...a.functions, ...b.functions];
    const callees = new Set(functions.flatMap((func) => func.callees));
    const rest = parts.filter((part) => part !== a && part !== b);
    const called = rest.filter((part) => part.functions.some((func) => callees.has(func)));
    if (called.every((part) => users.every((name) => part.users.includes(name)))) {
      return [{ users, functions, size: a.size + b.size }, ...rest];
    }
  }
  return undefined;
}

/**
 * The parts, each after those that it calls. Every export needs the first.
 * @param {Export[]} exports
 */
export function split(exports) {
  const core = exports.filter(({ isCore }) => isCore).map(({ name }) => name);
  const others = exports.filter(({ isCore }) => !isCore).map(({ name }) => name);
  const whole = disassemble("optimized.wasm");
  const reach = reachIn(whole);
  const always = reach([...RUNTIME, ...core]);
  const reaches = others.map((name) => reach([name]));
  /** @type {Map<string, Part>} */
  const byUsers = new Map();
  for (const func of whole.functions) {
    const users = others.filter((_, i) => always.has(func) || reaches[i].has(func));
    if (users.length === 0) continue;
    const part = byUsers.get(String(users)) ?? { users, functions: [], size: 0 };
    byUsers.set(String(users), part);
    part.functions.push(func);
    part.size += func.text.split(/^ +\(/m).length;
  }
  let parts = [...byUsers.values()];
  for (let merged; (merged = mergeBest(parts));) parts = merged;
  const exported = [...RUNTIME, ...core, ...others];
  return parts
    .sort((a, b) => b.users.length - a.users.length)
    .map(({ users, functions }, index) => ({
      users,
      bytes: assemblePart(whole, new Set(functions), exported, index === 0),
    }));
}
