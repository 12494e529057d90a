import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { ROOT } from "../../scripts/lib/programs.js";
import { examplesIn } from "../support/examples.js";
import { pack, projectWith, run, temporaryFolder } from "./consumer.js";
import { NAMES } from "./names.js";

const folder = temporaryFolder();
const tarball = pack(folder);
const project = projectWith(folder, tarball);
const node = (...args) => run(project, process.execPath, ...args);
const tool = (path, ...args) => node(join(ROOT, "node_modules", path), ...args);

test("the tarball installs with no dependency, and holds only the built package", () => {
  const visible = (path) => readdirSync(join(project, path)).filter((name) => name[0] !== ".");
  assert.deepEqual(visible("node_modules"), ["binrank"]);
  assert.deepEqual(visible("node_modules/binrank"), [
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "package.json",
  ]);
});

for (const [way, args] of Object.entries({
  import: ["import.mjs"],
  require: ["require.cjs"],
  "require and import together": ["mixed.cjs"],
  "require where it cannot load ES modules": ["--no-experimental-require-module", "require.cjs"],
})) {
  test(`the entries run as one library by ${way}`, () => {
    assert.deepEqual(JSON.parse(node(...args)), NAMES);
  });
}

test("a bundle of the main entry holds none of the others", async () => {
  const bundleOf = async (entry) => {
    const stdin = { contents: `export * from "${entry}";`, resolveDir: project };
    const options = { bundle: true, format: "esm", minify: true, write: false };
    return (await build({ stdin, ...options })).outputFiles[0].text;
  };
  assert.match(await bundleOf("binrank/pool"), /postMessage/);
  assert.match(await bundleOf("binrank/bullmq"), /scanPartition/);
  assert.doesNotMatch(await bundleOf("binrank"), /postMessage|scanPartition/);
});

test("publint has nothing to say", async () => {
  const bytes = new Uint8Array(readFileSync(tarball)).buffer;
  const { messages, pkg } = await publint({ pack: { tarball: bytes }, strict: true });
  assert.deepEqual(
    messages.map((message) => formatMessage(message, pkg)),
    [],
  );
});

test("are-the-types-wrong finds no problem", () => {
  const report = tool("@arethetypeswrong/cli/dist/index.js", tarball, "--no-definitely-typed");
  assert.match(report, /No problems found/);
});

for (const [file, module, resolution] of [
  ["types.mts", "node16", "node16"],
  ["types.cts", "node16", "node16"],
  ["types.ts", "esnext", "bundler"],
]) {
  test(`the declarations give precise types to ${file} under ${resolution} resolution`, () => {
    if (file !== "types.ts") copyFileSync(join(project, "types.ts"), join(project, file));
    const flags = ["--strict", "--noEmit", "--target", "es2022", "--skipDefaultLibCheck"];
    const modules = ["--module", module, "--moduleResolution", resolution];
    assert.equal(tool("typescript/bin/tsc", ...flags, ...modules, file), "");
  });
}

test("every recipe, and the README's example, compiles as strict TypeScript", () => {
  // The other packages that they import are found in a folder above the project.
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const files = ["README.md", "docs/recipes.md"].flatMap((page) =>
    examplesIn(readFileSync(join(ROOT, page), "utf8")).map(({ line, code }) => {
      const file = `${basename(page, ".md")}-${line}.mts`;
      writeFileSync(join(project, file), code);
      return file;
    }),
  );
  const flags = "--strict --noEmit --target es2022 --module nodenext --skipLibCheck --types node";
  assert.equal(tool("typescript/bin/tsc", ...flags.split(" "), ...files), "");
});
