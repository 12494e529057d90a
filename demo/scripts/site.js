import { build } from "esbuild";
import { readFile, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DEMO = fileURLToPath(new URL("..", import.meta.url));

const COPIED = {
  "index.html": "index.html",
  "icon.svg": "icon.svg",
  "data/flights-200k.arrow": "node_modules/vega-datasets/data/flights-200k.arrow",
  "data/flights-3m.parquet": "node_modules/vega-datasets/data/flights-3m.parquet",
};

const DATA_CREDIT =
  "The flights are on-time performance data from the US Bureau of Transportation Statistics,\n" +
  "as prepared in the vega-datasets package (https://github.com/vega/vega-datasets).";

/** How the demo's modules are bundled. @satisfies {import("esbuild").BuildOptions} */
export const BUNDLING = {
  absWorkingDir: DEMO,
  alias: { binrank: "../js/index.js" },
  bundle: true,
  format: "esm",
  target: "es2022",
};

/** Every file of the site, by its path. @returns {Promise<Map<string, Uint8Array | string>>} */
export async function buildSite() {
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    // All in one folder, where the page looks for its workers.
    entryPoints: {
      main: "src/main.js",
      "table-worker": "src/compute/table-worker.js",
      "race-worker": "src/compute/race-worker.js",
      style: "styles/index.css",
    },
    outdir: "dist",
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
  });
  /** @type {Map<string, Uint8Array | string>} */
  const site = new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
  for (const [path, source] of Object.entries(COPIED)) {
    site.set(path, await readFile(join(DEMO, source)));
  }
  return site.set("licenses.txt", await licenses(Object.keys(metafile.inputs)));
}

/** The notices that the bundled packages ask to have passed on. @param {string[]} inputs */
async function licenses(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(["..", ...folders.sort()])].map(async (relative) => {
    const folder = join(DEMO, relative);
    const { name, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    const file = (await readdir(folder)).find((entry) => /^licen[sc]e/i.test(entry));
    return `${name} (${license})\n\n${file ? await readFile(join(folder, file), "utf8") : ""}`;
  });
  return [DATA_CREDIT, ...(await Promise.all(notices))].join(`\n\n${"-".repeat(80)}\n\n`);
}
