// A bundle that lacked a part of the wasm would trap only on the data that reaches it. So the tests
// that reach every path run again, with each public function taken from a bundle of its own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/lib/programs.js";
import { bundleOf } from "./bundlers.js";
import { run, temporaryFolder } from "./consumer.js";
import { NAMES } from "./names.js";

const FUNCTIONS = NAMES.filter((name) => name !== "DataType");

/** A module that exports each name from its bundle, and at the end prints those that were called. */
async function entry() {
  const lines = [
    "const called = new Set();",
    'process.on("exit", () => console.log("called:", [...called].join()));',
  ];
  for (const name of NAMES) {
    lines.push(`export let ${name};
      new Function("use", ${JSON.stringify(await bundleOf(name))})((value) => {
        const noting = (how) => (...args) => (called.add("${name}"), how(...args));
        ${name} = new Proxy(value, { apply: noting(Reflect.apply), construct: noting(Reflect.construct) });
      });`);
  }
  return lines.join("\n");
}

test("every function agrees with its oracle from a bundle of its own", async () => {
  const folder = temporaryFolder();
  const files = {
    "entry.mjs": await entry(),
    "hooks.mjs": `export const resolve = (path, context, next) =>
      next(path.endsWith("/js/index.js") ? new URL("entry.mjs", import.meta.url).href : path, context);`,
    "preload.mjs": `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const preload = pathToFileURL(join(folder, "preload.mjs")).href;
  const called = ["differential", "paths"].flatMap((name) => {
    const printed = run(ROOT, process.execPath, "--import", preload, `wasm_tests/${name}.test.js`);
    return printed.match(/^called: (.*)/m)[1].split(",");
  });
  assert.deepEqual(
    FUNCTIONS.filter((name) => !called.includes(name)),
    [],
  );
});
