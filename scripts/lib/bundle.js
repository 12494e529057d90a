import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { minify } from "terser";
import { alphabetOf, encode } from "../wasm/parts-module.js";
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

const COMPILE = /core[\\/]compile\.js$/;
const DECODE = /core[\\/]decode\.js$/;
const WASM = /generated[\\/]wasm\.js$/;
const WORKER_SCRIPT = /worker-script\.js$/;

const IN_PARTS = await readFile(join(ROOT, "js/generated/wasm.js"), "utf8");
const WHOLE = await readFile(join(ROOT, "js/generated/binrank.wasm"));

/**
 * js/generated/wasm.js with the whole wasm as its only part, for builds that no bundler will trim.
 * @param {string} value  The code that gives that part.
 */
const inOnePart = (value) =>
  IN_PARTS.replace(/^export const PART_.*/gm, "")
    .replace(/(, )?PART_\d+/g, "")
    .replace(/(?<=^export const CORE = ).*/m, () => `${value};`);

/**
 * A plugin that embeds the workers' code as a string, so that the pool needs no second file.
 * @param {string} wasm  The pool's js/generated/wasm.js.
 */
async function embeddingWorker(wasm) {
  // Workers are sent the compiled parts, so they need only tell them apart.
  let count = 0;
  const numbered = wasm.replace(/(?<=^export const (CORE|PART_\d+) = ).*/gm, () => `${count++};`);
  const { outputFiles = [] } = await build({
    ...COMMON,
    entryPoints: ["js/worker.js"],
    format: "iife",
    minify: true,
    plugins: [replacing(COMPILE, "export function compile() {}"), replacing(WASM, numbered)],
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
  // This puts the wasm's text first. Between pieces of JavaScript it gzips up to 700 bytes larger.
  inject: ["js/generated/wasm.js"],
};

/**
 * Writes each entry as an ES module and as CommonJS. A bundle imports far faster than its sources.
 * @param {string} outdir
 */
export async function bundleModules(outdir) {
  const plugins = [await embeddingWorker(IN_PARTS), markingPure];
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
 * Writes the entries for Node, where size costs nothing and one module loads sooner than its parts.
 * @param {string} outdir
 */
export async function bundleForNode(outdir) {
  const wasm = inOnePart(`"${WHOLE.toString("base64")}"`);
  const plugins = [
    await embeddingWorker(wasm),
    replacing(WASM, wasm),
    replacing(DECODE, 'export const decode = (text) => Buffer.from(text, "base64");'),
  ];
  await build({ ...MODULES, outdir, plugins });
}

/**
 * Writes the entries for Cloudflare Workers, which forbid compiling and import wasm as a module.
 * @param {string} outdir
 */
export async function bundleForWorkerd(outdir) {
  const plugins = [
    replacing(COMPILE, "export const compile = (caller, part) => part;"),
    replacing(WASM, `import wasm from "./binrank.wasm";\n${inOnePart("wasm")}`),
    // There are no threads to start.
    replacing(WORKER_SCRIPT, 'export const WORKER_SCRIPT = "";'),
    markingPure,
  ];
  await build({ ...MODULES, outdir, plugins, external: ["*.wasm"] });
  await writeFile(join(outdir, "binrank.wasm"), WHOLE);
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
    plugins: [replacing(WASM, inOnePart(JSON.stringify(encode(WHOLE, alphabetOf(WHOLE)))))],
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
