// Answers recorded from real NumPy and TensorFlow; scripts/oracles/cases.py says how to regenerate them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { disagreement, parseCase } from "./support/reference.js";

const file = readFileSync(new URL("fixtures/reference.jsonl.gz", import.meta.url));
const cases = gunzipSync(file).toString().trim().split("\n").map(parseCase);
const titleOf = ({ call, from }) => `${call} gives the answers of ${from}`;

for (const title of new Set(cases.map(titleOf))) {
  test(title, () => {
    const problems = cases.filter((item) => titleOf(item) === title).map(disagreement);
    assert.deepEqual(problems.filter(Boolean).slice(0, 3), []);
  });
}
