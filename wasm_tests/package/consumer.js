import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { ROOT } from "../../scripts/lib/programs.js";

/** Runs a program without the settings that `npm test` or `node --test` passes down. */
export function run(cwd, command, ...args) {
  const inherited =
    /^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_TEST|GIT_(DIR|WORK|INDEX))/;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !inherited.test(key)),
  );
  const shell = process.platform === "win32" && command === "npm";
  try {
    return execFileSync(command, args, { cwd, env, shell, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** A folder outside the checkout, removed when the file's tests end. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "binrank-package-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Copies the checkout as a new clone would have it: nothing installed and nothing built. */
export function copyCheckout(folder) {
  const made = new Set([".git", "node_modules", "dist", "build", ".cache"]);
  const copy = join(folder, "checkout");
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (path) => path === ROOT || !made.has(basename(path)),
  });
  return copy;
}

/** Runs `npm pack` on a copy, so that the dist/ which other tests are reading stays in place. */
export function pack(folder) {
  const copy = copyCheckout(folder);
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  return join(copy, run(copy, "npm", "pack", "--silent").trim().split("\n").at(-1));
}

/** A new project that has installed binrank from `spec`, with the programs in fixtures/. */
export function projectWith(folder, spec) {
  const project = join(folder, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true }');
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", spec);
  cpSync(join(import.meta.dirname, "fixtures"), project, { recursive: true });
  return project;
}
