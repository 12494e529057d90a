// Bundles the built package as a user's project would, with each bundler's defaults.
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { ROOT } from "../../scripts/lib/programs.js";
import { temporaryFolder } from "./consumer.js";

const project = temporaryFolder();
for (const name of ["package.json", "dist"]) {
  cpSync(join(ROOT, name), join(project, "node_modules/binrank", name), { recursive: true });
}

/** Each turns main.js into dist/main.js. */
export const BUNDLERS = {
  esbuild: (root) =>
    esbuild.build({
      absWorkingDir: root,
      entryPoints: ["main.js"],
      bundle: true,
      minify: true,
      outdir: "dist",
    }),
  Vite: (root) =>
    vite.build({
      root,
      configFile: false,
      logLevel: "warn",
      build: {
        rollupOptions: { input: join(root, "main.js"), output: { entryFileNames: "main.js" } },
      },
    }),
  webpack: (root) =>
    promisify(webpack)({
      mode: "production",
      context: root,
      entry: "./main.js",
      output: { path: join(root, "dist") },
    }),
};

/** A script that imports one name ("*" for all), and passes it to a function called `use`. */
export async function bundleOf(name, bundler = "esbuild") {
  const root = mkdtempSync(join(project, "page-"));
  const clause = name === "*" ? "* as imported" : `{ ${name} as imported }`;
  writeFileSync(join(root, "main.js"), `import ${clause} from "binrank"; use(imported);`);
  await BUNDLERS[bundler](root);
  return readFileSync(join(root, "dist/main.js"), "utf8");
}
