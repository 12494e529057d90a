// Builds the kernels as an instrumented Emscripten module, once for each state of src/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/lib/programs.js";
import { readKernels } from "../../../scripts/wasm/interface.js";
import { sourceHash } from "../../../scripts/wasm/source-hash.js";

export const SANITIZERS = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

const COMPILE =
  "-c -std=c11 -msimd128 -mbulk-memory -mnontrapping-fptoint -fno-strict-aliasing -ffp-contract=off";
// Memory is fixed, since the library's views of it would not survive a growth inside malloc.
const LINK =
  "--no-entry --profiling-funcs -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=node -sINITIAL_MEMORY=512MB -sSTACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=HEAPU8";

/** Gives the path of the module's CommonJS loader. */
export function buildInstrumented(flags) {
  const key = createHash("sha256").update([sourceHash(ROOT), flags, COMPILE, LINK].join());
  const folder = join(ROOT, "build/instrumented", key.digest("hex").slice(0, 16));
  const loader = join(folder, "kernels.cjs");
  if (existsSync(loader)) return loader;

  const emcc = (cwd, ...args) =>
    execFileSync("emcc", [...flags, ...args.flat()], { cwd, encoding: "utf8" });
  const filesIn = (path, ending) =>
    readdirSync(path)
      .filter((name) => name.endsWith(ending))
      .map((name) => join(path, name));
  const parts = [
    ["plain", "src"],
    ...[32, 64].map((bits) => [`keyed${bits}`, "src/keyed", `-DKEY_BITS=${bits}`]),
  ];
  const objects = parts.flatMap(([name, sources, ...defines]) => {
    mkdirSync(join(folder, name), { recursive: true });
    emcc(join(folder, name), COMPILE.split(" "), defines, filesIn(join(ROOT, sources), ".c"));
    return filesIn(join(folder, name), ".o");
  });
  const kernels = readKernels(
    readFileSync(join(ROOT, "src/binrank.h"), "utf8").replaceAll("\r\n", "\n"),
  );
  const names = kernels.flatMap(({ name, keyed }) =>
    keyed ? [`${name}_32`, `${name}_64`] : [name],
  );
  writeFileSync(
    join(folder, "exports.txt"),
    [...names, "malloc", "free"].map((name) => `_${name}`).join("\n"),
  );
  emcc(folder, LINK.split(" "), "-sEXPORTED_FUNCTIONS=@exports.txt", objects, "-o", loader);
  return loader;
}
