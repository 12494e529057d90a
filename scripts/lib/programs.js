import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout's top folder. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const ON_WINDOWS = process.platform === "win32";

/**
 * The full path of the first of these commands that is on PATH.
 * @param {...string} commands
 */
export function findProgram(...commands) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = ON_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  return commands
    .flatMap((command) => endings.map((ending) => command + ending))
    .flatMap((file) => folders.map((folder) => join(folder, file)))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/**
 * Runs a program on this process's terminal, and exits with its status if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function runOrExit(command, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = ON_WINDOWS && command === "npm";
  const result = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", shell, ...options });
  if (result.error) console.error(`Could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
}
