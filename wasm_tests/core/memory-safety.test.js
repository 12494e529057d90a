// A wasm kernel that reads out of bounds gives a wrong answer, not a crash. So the seeded tests run
// again on a build with AddressSanitizer and UBSan, whose arenas poison the gaps between buffers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { SOURCE_HASH } from "../../js/generated/wasm.js";
import { findProgram, ROOT } from "../../scripts/lib/programs.js";
import { sourceHash } from "../../scripts/wasm/source-hash.js";
import { buildInstrumented } from "../support/sanitizer/build.js";

test("the embedded wasm was generated from the C as it is now", () => {
  assert.equal(sourceHash(ROOT), SOURCE_HASH, "src/ has changed: run `npm run build:wasm`");
});

const skip =
  !process.env.CI &&
  !findProgram("emcc") &&
  "emcc was not found: the sanitizers need Emscripten on PATH";

function runSanitized(file, flags = [], args = []) {
  const preload = new URL("../support/sanitizer/preload.js", import.meta.url).href;
  const env = {
    ...process.env,
    BINRANK_KERNELS: buildInstrumented(),
    NODE_TEST_CONTEXT: undefined,
  };
  const command = [
    "--import",
    preload,
    ...flags,
    fileURLToPath(new URL(`../${file}`, import.meta.url)),
    ...args,
  ];
  return spawnSync(process.execPath, command, {
    env,
    encoding: "utf8",
    timeout: 600_000,
    maxBuffer: 2 ** 28,
  });
}

test(
  "the sanitizers report an over-read and a misaligned store, and nothing otherwise",
  { skip },
  () => {
    const misuse = (kind) => runSanitized("support/sanitizer/misuse.js", [], [kind]);
    assert.equal(misuse("none").status, 0);
    for (const [kind, report] of [
      ["overRead", /AddressSanitizer: use-after-poison[^]*READ of size 4/],
      ["misaligned", /runtime error/],
    ]) {
      const { status, stderr } = misuse(kind);
      assert.notEqual(status, 0);
      assert.match(stderr, report);
    }
  },
);

// file: the titles to run. Together they reach every path of the kernels.
const WORKLOADS = {
  differential: /./,
  paths: /./,
  reference: /./,
  "input/columns": /millisecond|dictionary/,
  "rolling/rolling": /short window|stay apart|bursts.*someNaN/,
  "histogram/histogram-fixed-width": /^(float32|float64|int64|uint64) values on/,
};
for (const [name, titles] of Object.entries(WORKLOADS)) {
  test(`the ${name} tests pass under the sanitizers`, { skip }, () => {
    const flags = ["--test-reporter=tap", `--test-name-pattern=${titles}`];
    const { status, stdout, stderr } = runSanitized(`${name}.test.js`, flags);
    assert.equal(stderr.slice(0, 4000), "");
    assert.equal(status, 0, stdout.slice(stdout.indexOf("not ok")).slice(0, 4000));
    assert.match(stdout, /^# pass [1-9]/m);
  });
}
