import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { loggedByPage } from "../engines/page.js";
import { launch, skipWithout } from "../support/browser.js";
import { NAMES } from "./names.js";

const script = readFileSync(new URL("../../dist/binrank.min.js", import.meta.url), "utf8");

test("the script-tag build is under 125,000 bytes gzipped", (t) => {
  const { length } = gzipSync(script);
  t.diagnostic(`${length} bytes gzipped`);
  assert.ok(length < 125_000, `it is ${length} bytes`);
});

test("the script-tag build holds none of the other entries", () => {
  assert.doesNotMatch(script, /createPool|postMessage|worker_threads|scanPartition|queueScan/);
});

const skip = skipWithout("chromium");
test("a script tag defines one global, which answers at once", { skip }, async (t) => {
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = `<script>const before = new Set(Object.keys(window));</script>
    <script src="/dist/binrank.min.js"></script>
    <script>
      console.log(JSON.stringify({
        globals: Object.keys(window).filter((name) => !before.has(name)),
        names: Object.keys(binrank).sort(),
        counts: [...binrank.histogramFixedWidth([-1, 0, 1.5, 2, 5, 15], [0, 5], 5)],
        ranks: binrank.upperBound([[0, 3, 9, 9, 10], [1, 2, 3, 4, 5]], [[2, 4, 9], [0, 2, 6]]).toArray(),
        largest: binrank.nthElement(Float32Array.of(7, 1, 4), 0, { reverse: true }),
      }));
    </script>`;
  assert.deepEqual(await loggedByPage(browser, page), {
    globals: ["binrank"],
    names: NAMES,
    counts: [2, 1, 1, 0, 2],
    ranks: [
      [1, 2, 4],
      [0, 2, 5],
    ],
    largest: 7,
  });
});
