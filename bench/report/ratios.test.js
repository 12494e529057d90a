import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf } from "./tables.js";
import { describe, summarizeChanges } from "./terminal.js";

/**
 * binrank took 2 ns in the rounds of a loop, and 6 in those of NumPy and an earlier commit.
 * @param {string} name
 * @param {number} earlierNs
 */
function result(name, earlierNs) {
  /** @type {(...samples: number[]) => import("../types.js").Timing} */
  const own = (...samples) => ({ name: "binrank", kind: "subject", samples, first: 5 });
  /** @type {import("../types.js").Timing[]} */
  const timings = [
    own(2, 6),
    { name: "loop", kind: "js", samples: [8], first: 15, beside: own(2) },
    { name: "v1", kind: "earlier", samples: [earlierNs], beside: own(6) },
    { name: "other data", kind: "baseline", samples: [12], beside: own(6) },
    { name: "NumPy", kind: "native", samples: [3], beside: own(6) },
  ];
  return { name, title: "sums", per: "element", timings };
}

test("a ratio is of the two times that are printed with it", () => {
  const results = [result("shapes/sum", 6), result("types/sum/int8", 6)];
  const text = describe(results[0]);
  assert.match(text, /^ {2}binrank 2 ±0% \| loop 8 ±0%$[^]*4× as fast as loop/m);
  assert.match(text, /^ {2}binrank 6 ±0% .* NumPy 3 ±0%$[^]*0.5× as fast as NumPy/m);
  const block = blocksOf({ processor: "", engine: "", versions: {}, results });
  assert.match(block("losses", "^shapes/"), /\| sums \| 0.5× NumPy \|$/);
  assert.match(block("peers", "^shapes/"), /\| 4× \| 0.5× NumPy \|$/);
  assert.doesNotMatch(block("losses", "^shapes/"), /NumPy/);
  assert.match(block("itself"), /\| sums \| 0.5× \| other data \|$/);
  assert.match(block("first"), /\| sums \| 5 \| 3× loop \|$/);
  assert.match(block("slowest", "^types/"), /\| sum \| int8 \| 0.5× \|$/);
});

test("only the cases that are more than a tenth slower are listed", () => {
  assert.equal(
    summarizeChanges([result("near", 5.5), result("far", 5)], "v1"),
    "1 of 2 cases are more than 10% slower than v1\n  far: 6 ns against 5, 1.2× as long",
  );
});
