// The engines that `npm test` leaves out, because they are large. Run by `npm run test:engines`.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findProgram, ROOT } from "../../../scripts/lib/programs.js";
import { assertAnswers, assertRefused, printedBy } from "../expected.js";

const CURRENT_NODE = 26;

function required(command, advice) {
  const path = findProgram(command);
  if (!path) throw new Error(`${command} is not on PATH: ${advice}`);
  return path;
}

/** A major version of Node: this one, the one in a setting, or conda-forge's. */
function node(major) {
  const setting = `NODE_${major}_PATH`;
  if (process.env[setting]) return process.env[setting];
  if (process.versions.node.startsWith(`${major}.`)) return process.execPath;
  const prefix = join(ROOT, "build", `node-${major}`);
  if (!existsSync(join(prefix, "bin/node"))) {
    const micromamba = required("micromamba", `install it, or name Node ${major} in ${setting}`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    execFileSync(micromamba, [
      "create",
      "--yes",
      "--prefix",
      prefix,
      ...channel,
      `nodejs=${major}`,
    ]);
  }
  return join(prefix, "bin/node");
}

/** Bun's and Deno's install scripts put the binary for this platform in place. */
function fromNpm(name) {
  execFileSync("npm", ["rebuild", name], { cwd: import.meta.dirname, stdio: "pipe" });
  return join(import.meta.dirname, "node_modules/.bin", name);
}

const jsc = () => required("jsc", "on Debian, install libjavascriptcoregtk-4.0-bin");

const ENGINES = {
  "Node 20": () => [node(20), []],
  [`Node ${CURRENT_NODE}`]: () => [node(CURRENT_NODE), []],
  JavaScriptCore: () => [jsc(), ["-m"]],
  Bun: () => [fromNpm("bun"), ["--no-install"]],
  Deno: () => [fromNpm("deno"), ["run", "--no-config", "--no-remote"]],
};

for (const [name, locate] of Object.entries(ENGINES)) {
  test(`${name} gives the oracles' answers`, async () => {
    await assertAnswers(printedBy(...locate(), "answer.js"));
  });
}

test("JavaScriptCore without SIMD imports and then says what is needed", () => {
  assertRefused(printedBy(jsc(), ["--useWasmSIMD=false", "-m"], "first-call.js"), /SIMD/, /Safari/);
});
