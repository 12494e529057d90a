import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runOrExit } from "./programs.js";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * Whether the folder has each package that its package.json names, at the locked version.
 * @param {string} folder
 */
function isInstalled(folder) {
  const { dependencies, devDependencies } = readJson(join(folder, "package.json"));
  const { packages } = readJson(join(folder, "package-lock.json"));
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = join(folder, "node_modules", name, "package.json");
    const locked = packages[`node_modules/${name}`];
    return existsSync(manifest) && (locked?.link || readJson(manifest).version === locked?.version);
  });
}

/**
 * Installs the locked dependencies of those folders that lack them.
 * @param {...string} folders  Relative to the checkout.
 */
export function installMissing(...folders) {
  for (const folder of folders) {
    const cwd = join(ROOT, folder);
    if (isInstalled(cwd)) continue;
    console.error(`Installing the dependencies of ${join(folder, "package.json")}`);
    // No dependency needs its install script, and the root's own would build dist/ too early.
    const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
    runOrExit("npm", ["ci", ...flags], { cwd });
  }
}
