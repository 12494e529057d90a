// Emscripten's own LLVM and Binaryen, which CMakeLists.txt describes in toolchain.json.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "../lib/programs.js";

export const BUILD = join(ROOT, "build/wasm");

/** @returns {Record<"LLVM_ROOT" | "BINARYEN_ROOT" | "features" | "objects", string>} */
const toolchain = () => JSON.parse(readFileSync(join(BUILD, "toolchain.json"), "utf8"));

/**
 * Runs one of Binaryen's tools in the build's folder, and gives what it prints.
 * @param {string} tool
 * @param {string[]} args
 * @param {string} [input]
 */
export function binaryen(tool, args, input) {
  const { BINARYEN_ROOT, features } = toolchain();
  const options = { cwd: BUILD, input, maxBuffer: Infinity };
  return execFileSync(join(BINARYEN_ROOT, "bin", tool), [...args, ...features.split(";")], options);
}

/**
 * The linker's map of a module that has only these exports.
 * @param {string[]} names
 */
export function linkMap(names) {
  const { LLVM_ROOT, objects } = toolchain();
  const flags = [
    "--no-entry",
    "--export-table",
    "--allow-undefined",
    "--threads=1",
    "-Map=-",
    "-o",
    "reach.wasm",
  ];
  // The map names each object as it is given, which must be as CMake gives it.
  const paths = objects.split(";").map((path) => relative(BUILD, path));
  const args = [...paths, ...flags, ...names.map((name) => `--export=${name}`)];
  return execFileSync(join(LLVM_ROOT, "wasm-ld"), args, { cwd: BUILD, encoding: "utf8" });
}
