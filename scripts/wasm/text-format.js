// Reads and writes modules in WebAssembly's text format, as Binaryen prints it: each of a module's
// fields starts a line, after one space.
import { binaryen } from "./tools.js";

/**
 * @typedef {object} Func
 * @property {string} name
 * @property {string} text
 * @property {Func[]} callees Those that it calls by name.
 *
 * @typedef {object} Module
 * @property {(kind: string) => string[]} fields The text of all "type" fields, say.
 * @property {Func[]} functions In order, without the imported ones.
 * @property {Map<string, Func>} exports
 * @property {Map<number, Func>} table The functions that pointers can name, by pointer.
 */

/**
 * @param {string} file
 * @returns {Module}
 */
export function disassemble(file) {
  const all = String(binaryen("wasm-dis", [file]))
    .replace(/^\)[^]*/m, "")
    .split(/^ (?=\()/m);
  /** @param {string} kind */
  const fields = (kind) => all.filter((text) => text.startsWith(`(${kind} `));
  /** @type {Func[]} */
  const functions = fields("func").map((text) => ({
    name: text.split(/\s/)[1],
    text,
    callees: [],
  }));
  const byName = new Map(functions.map((func) => [func.name, func]));
  for (const func of functions) {
    const names = func.text.match(/(?<=\(call )[^\s)]+/g) ?? [];
    func.callees = [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
  }
  const exports = new Map();
  for (const [, name, func] of fields("export")
    .join("")
    .matchAll(/"(\w+)" \(func (\S+)\)\)/g)) {
    exports.set(name, byName.get(func));
  }
  const table = new Map();
  for (const [, first, names] of fields("elem")
    .join("")
    .matchAll(/i32.const (\d+)\) (.*)\)/g)) {
    names.split(" ").forEach((name, i) => table.set(Number(first) + i, byName.get(name)));
  }
  return { fields, functions, exports, table };
}

/**
 * A module of some of the functions. It imports the others that they call, exports those that
 * others call, and puts its own in their places in the table.
 * @param {Module} whole
 * @param {Set<Func>} own
 * @param {string[]} exported Names of the whole module's exports.
 * @param {boolean} isFirst The first part has the memory, table and stack, which the rest import.
 */
export function assemblePart({ fields, functions, exports, table }, own, exported, isFirst) {
  const inside = functions.filter((func) => own.has(func));
  const called = new Set(inside.flatMap(({ callees }) => callees));
  const imported = functions.filter((func) => called.has(func) && !own.has(func));
  const shared = new Set(functions.flatMap((func) => (own.has(func) ? [] : func.callees)));
  /** @param {Func} func */
  const id = (func) => functions.indexOf(func).toString(36);
  const state = [
    ["memory", "(memory $0", fields("memory")[0]],
    ["table", "(table $0", fields("table")[0]],
    ["stack", "(global $global$0", "(global $global$0 (mut i32))"],
  ];
  const text = [
    ...fields("type"),
    ...fields("import"),
    ...imported.map((func) => `(import "env" "${id(func)}" ${func.text.split("\n")[0]}))`),
    ...(isFirst ? ["memory", "table", "global", "data"].flatMap(fields) : []),
    ...state.map(([name, head, type]) =>
      isFirst ? `(export "${name}" ${head}))` : `(import "env" "${name}" ${type})`,
    ),
    ...[...table].flatMap(([at, f]) => (own.has(f) ? `(elem (i32.const ${at}) ${f.name})` : [])),
    ...exported.flatMap((name) => {
      const func = /** @type {Func} */ (exports.get(name));
      return own.has(func) ? `(export "${name}" (func ${func.name}))` : [];
    }),
    ...inside.flatMap((f) => (shared.has(f) ? `(export "${id(f)}" (func ${f.name}))` : [])),
    ...inside.map(({ text }) => text),
  ];
  const flags = ["--remove-unused-module-elements", "--strip-target-features", "-q", "-o", "-"];
  return binaryen("wasm-opt", ["-", ...flags], `(module ${text.join("\n")})`);
}
