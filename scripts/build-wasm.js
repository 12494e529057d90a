// Rebuilds js/generated/ from src/. With --check, fails instead if that would change a file.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findProgram, ROOT } from "./lib/programs.js";
import { interfaceModule, readExports } from "./wasm/interface.js";
import { alphabetOf, partsModule } from "./wasm/parts-module.js";
import { sourceHash } from "./wasm/source-hash.js";
import { split } from "./wasm/split.js";
import { BUILD } from "./wasm/tools.js";

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} command */
function run(command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: ROOT, shell: true });
  if (status !== 0) fail(`${stdout}${stderr}\`${command}\` failed.`);
}

if (!findProgram("emcc")) {
  fail(`Rebuilding the wasm needs CMake, and Emscripten with emcc on PATH:
  micromamba create -n binrank -c conda-forge emscripten=4.0.9 && micromamba activate binrank`);
}
// Once configured, the build notices new files and changed settings by itself.
if (!existsSync(join(BUILD, "cmake_install.cmake"))) run(`emcmake cmake -S . -B "${BUILD}"`);
run(`cmake --build "${BUILD}" --parallel ${availableParallelism()}`);
const header = readFileSync(join(ROOT, "src/binrank.h"), "utf8").replaceAll("\r\n", "\n");
const exports = readExports(header);
const parts = split(exports);

const NOTICE = "// Generated from src/ by `npm run build:wasm`. Do not edit.\n\n";
const whole = readFileSync(join(BUILD, "optimized.wasm"));
const generated = {
  "interface.js": NOTICE + interfaceModule(header),
  "wasm.js": `${NOTICE}export const SOURCE_HASH = "${sourceHash(ROOT)}";\n\n${partsModule(parts, exports, alphabetOf(whole))}`,
  "binrank.wasm": whole,
};
for (const [name, contents] of Object.entries(generated)) {
  const path = join(ROOT, "js/generated", name);
  if (!process.argv.includes("--check")) writeFileSync(path, contents);
  else if (!readFileSync(path).equals(Buffer.from(contents))) {
    fail(`js/generated/${name} differs from what src/ builds: run \`npm run build:wasm\`.`);
  }
}
console.log(`The wasm is ${whole.length} bytes, in ${parts.length} parts.`);
