// Builds the kernels as an instrumented Emscripten module, once for each state of src/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/lib/programs.js";
import { sourceHash } from "../../../scripts/wasm/source-hash.js";

// Instrumented loops cannot be vectorized as their pragmas ask.
const SANITIZERS = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -Wno-pass-failed";
const COMPILE =
  "-c -std=c11 -msimd128 -mbulk-memory -mnontrapping-fptoint -fno-strict-aliasing -ffp-contract=off";
// Memory is fixed, since the library's views of it would not survive a growth inside malloc.
const LINK =
  "--no-entry -Wl,--export-dynamic --profiling-funcs -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=node -sINITIAL_MEMORY=512MB -sSTACK_SIZE=1MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wno-js-compiler";

const TOUCH = join(import.meta.dirname, "touch.c");

/**
 * @param {string} folder
 * @param {RegExp} pattern  Matches paths below the folder.
 */
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(folder, path));

/** Gives the path of the module's CommonJS loader. */
export function buildInstrumented() {
  const inputs = [sourceHash(ROOT), SANITIZERS, COMPILE, LINK, readFileSync(TOUCH)];
  const key = createHash("sha256").update(inputs.join()).digest("hex");
  const folder = join(ROOT, "build/instrumented", key.slice(0, 16));
  const loader = join(folder, "kernels.cjs");
  if (existsSync(loader)) return loader;

  const emcc = (cwd, flags, ...args) =>
    execFileSync("emcc", [...`${SANITIZERS} ${flags}`.split(" "), ...args], { cwd });
  const src = join(ROOT, "src");
  const keyed = filesIn(src, /\.keyed\.c$/);
  const parts = {
    plain: [TOUCH, ...filesIn(src, /^(?!tests)[^.]*\.c$/)],
    keyed32: ["-DKEY_BITS=32", ...keyed],
    keyed64: ["-DKEY_BITS=64", ...keyed],
  };
  for (const [name, args] of Object.entries(parts)) {
    mkdirSync(join(folder, name), { recursive: true });
    emcc(join(folder, name), COMPILE, "-I", src, ...args);
  }
  emcc(folder, LINK, ...filesIn(folder, /\.o$/), "-o", loader);
  return loader;
}
