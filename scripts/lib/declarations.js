import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import ts from "typescript";
import { ENTRIES } from "./bundle.js";
import { ROOT } from "./programs.js";

const SOURCE = join(ROOT, "js");

/**
 * Turns the library's JSDoc into declarations, beside a copy of the hand-written ones.
 * @param {ts.CompilerOptions} options
 * @param {string} outDir
 */
function emit(options, outDir) {
  const emitting = { noEmit: false, declaration: true, emitDeclarationOnly: true };
  const entries = ENTRIES.map((entry) => join(ROOT, entry));
  const program = ts.createProgram(entries, { ...options, ...emitting, rootDir: SOURCE, outDir });
  const { diagnostics } = program.emit();
  if (diagnostics.length > 0) {
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  }
  for (const file of readdirSync(SOURCE, { recursive: true, encoding: "utf8" })) {
    if (file.endsWith(".d.ts")) cpSync(join(SOURCE, file), join(outDir, file));
  }
}

/**
 * Writes the declarations that the entries reach, to `esm/` and again to `cjs/`. TypeScript takes
 * a declaration's module format from the nearest package.json.
 * @param {string} outdir
 */
export function writeDeclarations(outdir) {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const everything = mkdtempSync(join(tmpdir(), "binrank-types-"));
  try {
    emit({ ...options, typeRoots: [join(ROOT, "node_modules/@types")] }, everything);
    const roots = ENTRIES.map((entry) => join(everything, `${basename(entry, ".js")}.d.ts`));
    const reached = ts
      .createProgram(roots, { ...options, noLib: true, types: [] })
      .getSourceFiles();
    for (const { fileName } of reached) {
      for (const format of ["esm", "cjs"]) {
        cpSync(fileName, join(outdir, format, relative(everything, fileName)));
      }
    }
    writeFileSync(join(outdir, "cjs/package.json"), '{ "type": "commonjs" }\n');
  } finally {
    rmSync(everything, { recursive: true });
  }
}
