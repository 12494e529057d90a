// Each case gets a fresh process or page, so that no case shapes the code compiled for another.
/** @import { Measured, Settings } from "../types.js" */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {(name: string, settings: Settings) => Promise<Measured>} measure
 * @property {() => Promise<void>} close
 */

/** @param {string} path  Relative to this file. */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * Runs a script of the benchmark in a new Node process, and parses the last line that it prints.
 * @param {string} script
 * @param {string[]} args
 */
export async function runScript(script, args) {
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [here(`../${script}`), ...args]);
    return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  } catch (error) {
    const { stderr, message } = /** @type {Error & { stderr?: string }} */ (error);
    throw new Error(stderr?.match(/^\w*Error\b.*(\n.*){0,3}/m)?.[0] ?? message, { cause: error });
  }
}

/** @returns {Engine} */
export const nodeEngine = () => ({
  name: `Node ${process.versions.node}`,
  measure: (name, settings) => runScript("harness/child.js", [name, JSON.stringify(settings)]),
  close: async () => {},
});

/**
 * @param {string} scratch  The folder that the server offers as /scratch/.
 * @returns {Promise<Engine>}
 */
export async function chromiumEngine(scratch) {
  const { build } = await import("esbuild");
  const { launch } = await import("../../wasm_tests/support/browser.js");
  /** @type {import("esbuild").Plugin} */
  const libraryAsItIs = {
    name: "library as it is",
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\.\.\/\.\.\/js\// }, ({ path }) => ({
        path: path.slice("../..".length),
        external: true,
      })),
  };
  /** @type {import("esbuild").Plugin} */
  const withoutNode = {
    name: "without what the tests' oracles import from Node, which only words their failures",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "absent" }));
      onLoad({ filter: /./, namespace: "absent" }, () => ({
        contents: "exports.inspect = String",
      }));
    },
  };
  await build({
    entryPoints: [here("measure.js")],
    outdir: scratch,
    bundle: true,
    splitting: true,
    format: "esm",
    plugins: [libraryAsItIs, withoutNode],
  });
  const browser = await launch("chromium");
  return {
    name: (await browser.version()).replace(/^.*\//, "Chromium "),
    async measure(name, settings) {
      const page = await browser.newPage();
      try {
        await page.goto(settings.origin);
        const call = `measure(${JSON.stringify(name)}, ${JSON.stringify(settings)})`;
        const measured = await page.evaluate(
          `import("/scratch/measure.js").then((m) => m.${call})`,
        );
        return /** @type {Measured} */ (measured);
      } finally {
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}
