// Each stated limit from both sides. errors.test.js has the refusals that cost nothing to reach.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { median, nthElement, quantileBy } from "../../js/index.js";

test("rank and nesting may be 32", () => {
  const nested = (depth) => (depth ? [nested(depth - 1)] : 7);
  assert.deepEqual(nthElement(nested(32), 0).toArray(), nested(31));
  assert.equal(median({ data: [7], shape: new Array(32).fill(1) }), 7);
});

// scenario: [behaviour, caps in MiB on WebAssembly memory and on the engine's heap]
const SCENARIOS = {
  bins: ["2^24 bins or cells work", 2048],
  elements: ["2^33 elements stream through little memory, and one more is refused", 64],
  columnRows: ["a column may have 2^26 rows, and an endless iterable is refused", 64],
  earlyRefusals: ["too many rows are refused before any is read", 64],
  quickRefusals: ["each limit is refused without the memory being taken", 64, 64],
  manyQuantiles: ["a million quantiles take the memory of a sort and of their answers", 128, 256],
  manyGroups: ["4 million rows in a million groups, or 99% in one, take under 192 MiB", 192],
  countMemory: ["valueCounts of 8 million rows takes 16 bytes each and a table of 64 MiB", 186],
  countLimit: ["valueCounts of over 100 million rows takes 2^24 - 1 values, and no more", 1024],
  mostCountedRows: ["valueCounts has room for 100 million rows once its table is given up", 2048],
  groupRefusals: ["too many rows or cells of groups are refused before their memory is taken", 64],
  sortMemory: ["a sort takes no more than its result's size again, whatever the type", 192],
  longestWindow: ["a rolling window may hold 2^24 rows, and by stamps no more", 2048],
  longRoll: ["a rolling quantile needs memory for its window, not its data", 64],
  int32Results: ["an int32 count or index may be 2^31 - 1, and past that int64 is suggested", 64],
  workingMemory: ["a call that needs over 2 GiB is refused with its size", 4096],
  failedGrowth: ["memory that cannot grow is a RangeError, and the next call works", 64],
  past4GiB: ["a typed array larger than 4 GiB streams", 512],
  changingData: ["data that another thread keeps changing causes no trap and no hang", 2048],
  manyCalls: ["a million mixed calls leave memory flat", 64],
  largeCall: ["the memory of one very large call is let go", 2048],
  middlingCall: ["the memory of a fairly large call serves the next, and is then let go", 2048],
  longStream: ["quantiles of a 512 MiB stream take under 150 MiB", 150],
};

const script = fileURLToPath(new URL("../support/scenarios.js", import.meta.url));

for (const [name, [behaviour, wasmMiB, heapMiB = 512]] of Object.entries(SCENARIOS)) {
  test(behaviour, () => {
    const caps = [`--max-old-space-size=${heapMiB}`, `--wasm-max-mem-pages=${wasmMiB * 16}`];
    const child = spawnSync(process.execPath, ["--expose-gc", ...caps, script, name], {
      encoding: "utf8",
      timeout: 180_000,
    });
    assert.equal(child.status, 0, child.error ?? child.stderr);
  });
}

// It comes last, since a child process starts with its parent's peak of memory.
test("there may be one group fewer than 2^24, and the missing one", () => {
  const groups = new Float32Array(2 ** 24).map((_, i) => i);
  const refusal = { name: "RangeError", message: /^quantileBy: groups .*2\^24/ };
  assert.throws(() => quantileBy(groups, groups, 0.5), refusal);
  groups[0] = NaN;
  const medians = quantileBy(groups, groups, 0.5);
  assert.deepEqual([medians.size, medians.get(2 ** 24 - 1)], [2 ** 24, 2 ** 24 - 1]);
});
