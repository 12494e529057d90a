import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { ROOT } from "../../../scripts/lib/programs.js";

/** What Node prints. It must end by itself, and without a warning. */
function output(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    encoding: "utf8",
    timeout: 30_000,
  });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout.trim();
}

const TWO_CALLS = `
  const pool = createPool({ workers: 2 });
  const values = new Float32Array(2 ** 20).map((_, i) => i);
  pool.nthElement(values, 5).then((n) => pool.nthElement(values, n + 1)).then(console.log);`;

test("a busy pool keeps Node alive, and an idle one lets it exit", () => {
  const program = `import { createPool } from "./js/pool.js"; ${TWO_CALLS}`;
  assert.equal(output("--input-type=module", "-e", program), "6");
});

test("the pool works from CommonJS", () => {
  for (const entry of ["binrank/pool", "./dist/pool.cjs"]) {
    assert.equal(output("-e", `const { createPool } = require("${entry}"); ${TWO_CALLS}`), "6");
  }
});

test("Node exits after an abort, and after close()", () => {
  const program = `
    import { createPool } from "./js/pool.js";
    const data = new Float64Array(new SharedArrayBuffer(8));
    const endless = { data, shape: [2 ** 33], stride: [0] };
    const pool = createPool({ workers: 2 });
    const signal = AbortSignal.timeout(50);
    await pool.histogram(endless, { bins: "fd", signal }).catch(({ name }) => console.log(name));
    const other = createPool();
    await other.median([1]);
    await other.close();
    console.log("closed");`;
  assert.equal(output("--input-type=module", "-e", program), "TimeoutError\nclosed");
});

test("a call that is aborted while it waits for its turn lets go of its data", () => {
  const program = `
    import { createPool } from "./js/pool.js";
    const data = new Float64Array(new SharedArrayBuffer(8));
    const pool = createPool({ workers: 1 });
    for (let i = 0; i < 32; i++) pool.extent({ data, shape: [2 ** 33], stride: [0] }).catch(() => {});
    async function abandon(values) {
      await pool.median(values, { signal: AbortSignal.timeout(1) }).catch(() => {});
      return new WeakRef(values);
    }
    const held = await abandon(new Float64Array(1000));
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    console.log(held.deref());
    await pool.close();`;
  assert.equal(output("--expose-gc", "--input-type=module", "-e", program), "undefined");
});
