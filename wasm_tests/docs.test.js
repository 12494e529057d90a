// Runs every ```js example of the manual, and checks the results that its `// =>` comments state.
import assert from "node:assert/strict";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import "@tensorflow/tfjs-backend-cpu";
import { deregisterOp, loadGraphModelSync } from "@tensorflow/tfjs-converter";
import * as tf from "@tensorflow/tfjs-core";
import { parquetWriteFile } from "hyparquet-writer";
import * as binrank from "../js/index.js";
import { examplesIn, helpers, instrument } from "./support/examples.js";

// Inside the package, so that require("binrank") and other packages resolve.
const root = fileURLToPath(new URL("..", import.meta.url));
mkdirSync(join(root, "build"), { recursive: true });
const folder = mkdtempSync(join(root, "build", "examples-"));
symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
process.chdir(folder);
after(() => {
  process.chdir(root);
  rmSync(folder, { recursive: true });
});

let [checked, modules] = [0, 0];
Object.assign(
  globalThis,
  binrank,
  helpers(() => checked++),
  { require: createRequire(import.meta.url) },
);

async function run(code) {
  assert.doesNotMatch(code, /;\s*\/\/ (-?\d|\[|\w+Array \[)/, "state a result as `// => value`");
  const file = join(folder, `${modules++}.js`);
  const fromSource = (_, entry = "/index") =>
    `from "${new URL(`../js${entry}.js`, import.meta.url)}"`;
  writeFileSync(file, instrument(code).replace(/from "binrank(\/\w+)?"/g, fromSource));
  checked = 0;
  await import(pathToFileURL(file));
  assert.equal(checked, code.split("// =>").length - 1, "each stated result is checked once");
}

// libraries/run.js has the packages that libraries.md needs.
const pages = readdirSync(join(root, "docs")).filter((name) => /(?<!libraries)\.md$/.test(name));
for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
  for (const { line, code } of examplesIn(readFileSync(join(root, page), "utf8"))) {
    test(`the example at ${page}:${line} does what it says`, (t) => {
      t.mock.method(console, "log", () => {});
      return run(code);
    });
  }
}

const recipes = examplesIn(readFileSync(join(root, "docs/recipes.md"), "utf8"));
const recipeWith = (word) => recipes.find(({ code }) => code.includes(word)).code;

for (const type of ["INT32", "INT64", "FLOAT", "DOUBLE"]) {
  test(`the Parquet recipe reads ${type} with a null in one row group, and only nulls in another`, () => {
    const groups = [
      [-9, 3, 20],
      [70, null, 16],
      [null, null, null],
      [5, 1, 70],
    ];
    const data = groups.flat().map((x) => (x !== null && type === "INT64" ? BigInt(x) : x));
    const filename = `${type}.parquet`;
    parquetWriteFile({ filename, columnData: [{ name: "delay", data, type }], rowGroupSize: 3 });
    const results = ["[10.5, 70]", "[1, 3, 2, 2]"];
    return run(
      recipeWith("parquetScan")
        .replace(/"[^"]*\.parquet"/, `"${filename}"`)
        .replace(/(?<==> Float64Array ).*/g, () => results.shift()),
    );
  });
}

// scripts/oracles/graph_model.py wrote the model and its answers.
test("with the recipe's two ops, a graph model gives TensorFlow's answers", async () => {
  const fixture = readFileSync(join(root, "wasm_tests/fixtures/graph-model.json"), "utf8");
  const { modelTopology, weights, inputs, outputs } = JSON.parse(fixture);
  const tensorsOf = (described) =>
    Object.fromEntries(
      Object.entries(described).map(([name, x]) => [name, tf.tensor(x.values, x.shape, x.dtype)]),
    );
  tf.env().set("PROD", true);
  const { data: weightData, specs: weightSpecs } = await tf.io.encodeWeights(tensorsOf(weights));
  function answer(name) {
    const handler = tf.io.fromMemorySync({ modelTopology, weightSpecs, weightData });
    const output = loadGraphModelSync(handler).execute(tensorsOf(inputs), name);
    return { dtype: output.dtype, shape: output.shape, values: [...output.dataSync()] };
  }

  for (const op of ["HistogramFixedWidth", "NthElement"]) deregisterOp(op);
  for (const name of ["counts", "third"]) assert.throws(() => answer(name), /Unknown op/);
  await run(recipeWith("registerOp"));
  for (const [name, want] of Object.entries(outputs)) assert.deepEqual(answer(name), want, name);
});

test("an example that states a wrong result, or hides one, fails", async () => {
  await assert.rejects(run("median([1, 2]); // => 2"), /is 1.5, not 2/);
  await assert.rejects(run("const x = bincount([0]);\n// => Int32Array [1]"), /not a Int32Array/);
  await assert.rejects(run("Math.PI; // => 3.16…"), /not 3.16/);
  await assert.rejects(run("if (!median) median([1]); // => 1"), /checked once/);
  await assert.rejects(run("median([1]); // 1"), /state a result/);
});

test("the reference has a heading for every export", () => {
  const headings = readFileSync(join(root, "docs/api.md"), "utf8")
    .match(/^#+ .*/gm)
    .join("\n");
  for (const name of Object.keys(binrank)) assert.match(headings, new RegExp(`\\b${name}\\b`));
});
