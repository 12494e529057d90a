import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { minify } from "terser";
import { decode } from "../../js/core/compile.js";
import { PARTS } from "../../js/generated/wasm.js";
import { ROOT } from "./programs.js";
import { markingPure } from "./pure.js";

export const ENTRIES = ["js/index.js", "js/pool.js", "js/partitions.js", "js/bullmq.js"];

/** @type {import("esbuild").BuildOptions} */
const COMMON = { absWorkingDir: ROOT, bundle: true, target: "es2022", logLevel: "warning" };

/**
 * A plugin that gives one of the library's modules other contents.
 * @param {RegExp} filter  Matches its path.
 * @param {string} contents
 * @returns {import("esbuild").Plugin}
 */
const replacing = (filter, contents) => ({
  name: `replace ${filter}`,
  setup: ({ onLoad }) => onLoad({ filter }, () => ({ contents })),
});

/**
 * A plugin that leaves the wasm's bytes out.
 * @param {(name: string, index: number) => string} declare  Gives what stands for a part instead.
 * @returns {import("esbuild").Plugin}
 */
const replacingParts = (declare) => ({
  name: "replace the parts",
  setup: ({ onLoad }) =>
    onLoad({ filter: /generated[\\/]wasm\.js$/ }, async ({ path }) => {
      let index = 0;
      const text = await readFile(path, "utf8");
      const part = /^export const (CORE|PART_\d+) = .*/gm;
      return { contents: text.replace(part, (_, name) => declare(name, index++)) };
    }),
});

const COMPILE = /core[\\/]compile\.js$/;
const WORKER_SCRIPT = /worker-script\.js$/;

/** A plugin that embeds the workers' code as a string, so that the pool needs no second file. */
async function embeddingWorker() {
  const { outputFiles = [] } = await build({
    ...COMMON,
    entryPoints: ["js/worker.js"],
    format: "iife",
    minify: true,
    // Workers are sent the compiled parts, so they need no copy of their bytes.
    plugins: [
      replacing(COMPILE, "export function compile() {}"),
      replacingParts((name, index) => `export const ${name} = ${index};`),
    ],
    write: false,
  });
  const text = JSON.stringify(outputFiles[0].text);
  return replacing(WORKER_SCRIPT, `export const WORKER_SCRIPT = ${text};`);
}

/**
 * What the entries share goes into files of its own, so that they use the same classes.
 * @type {import("esbuild").BuildOptions}
 */
const MODULES = {
  ...COMMON,
  entryPoints: ENTRIES,
  format: "esm",
  splitting: true,
  chunkNames: "shared-[hash]",
};

/**
 * Writes each entry as an ES module and as CommonJS. A bundle imports far faster than its sources.
 * @param {string} outdir
 */
export async function bundleModules(outdir) {
  const plugins = [await embeddingWorker(), markingPure];
  const { outputFiles = [] } = await build({ ...MODULES, outdir, plugins, write: false });
  await mkdir(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    const relinked = text.replace(/("\.\/shared-\w+)\.js"/g, '$1.cjs"');
    const { code } = await transform(relinked, { format: "cjs", platform: "node" });
    await writeFile(path, text);
    await writeFile(join(outdir, `${basename(path, ".js")}.cjs`), `"use strict";\n${code}`);
  }
}

/**
 * Writes the entries for Cloudflare Workers, which forbid compiling and import wasm as a module.
 * @param {string} outdir
 */
export async function bundleForWorkerd(outdir) {
  const plugins = [
    replacing(COMPILE, "export const compile = (caller, part) => part;"),
    replacingParts((name, i) => `import ${name} from "./part-${i}.wasm"; export { ${name} };`),
    // There are no threads to start.
    replacing(WORKER_SCRIPT, 'export const WORKER_SCRIPT = "";'),
    markingPure,
  ];
  await build({ ...MODULES, outdir, plugins, external: ["*.wasm"] });
  for (const [i, part] of PARTS.entries()) {
    await writeFile(join(outdir, `part-${i}.wasm`), decode(part));
  }
}

/**
 * Writes the script-tag build, which defines the global `binrank`.
 * @param {string} outfile
 */
export async function bundleScript(outfile) {
  const { outputFiles = [] } = await build({
    ...COMMON,
    entryPoints: ["js/index.js"],
    format: "iife",
    globalName: "binrank",
    minifySyntax: true,
    write: false,
  });
  // Terser's output gzips smaller than esbuild's.
  const { code = "" } = await minify(outputFiles[0].text, {
    ecma: 2020,
    compress: { passes: 2 },
    format: { ascii_only: true, comments: false, preamble: "/*! binrank | MIT licence */" },
  });
  await writeFile(outfile, code);
}
