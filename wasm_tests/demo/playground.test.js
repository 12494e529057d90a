import fc from "fast-check";
import assert from "node:assert/strict";
import { test } from "node:test";
import { importDemo } from "./support/bundle.js";

const { parseList, runHistogram, runSearch, runSelection } =
  await importDemo("compute/operations.js");

test("a comma groups thousands or separates numbers, and where it could do either the field says so", () => {
  for (const [text, list] of [
    ["[1, -2.5; 3e2 4]", [1, -2.5, 300, 4]],
    ["12, 1,250, 3,472.5,", [12, 1250, 3472.5]],
    ["1,250 −1,000,000", [1250, -1e6]],
    ["1,2,-3,.5,250", [1, 2, -3, 0.5, 250]],
  ]) {
    assert.deepEqual(parseList("Values", text), list);
  }
  for (const text of ["1,250", "100,200,300", "1,5; 2,5"])
    assert.throws(() => parseList("Values", text), /could be one number or several/);
  const { range } = runHistogram({ values: "1", lo: "-1,250", hi: "2,500", nbins: "3" });
  assert.deepEqual(range, [-1250, 2500]);
});

test("any input gives a result, or an error that starts with the label of a field", () => {
  const words = [
    "0",
    "1",
    "2",
    "-1",
    "2.5",
    "61",
    "1e300",
    "-1e300",
    "5e-324",
    "1.0000000000000002",
  ];
  const word = fc.constantFrom(...words);
  const junk = fc.string({ unit: fc.constantFrom(..."12.,e- x") });
  const [one, list] = [word, fc.array(word).map((some) => some.join(", "))].map((arbitrary) =>
    fc.oneof({ weight: 9, arbitrary }, junk),
  );
  const fields = fc.record({ values: list, sorted: list, lo: one, hi: one, nbins: one, n: one });
  const operations = fc.constantFrom(runHistogram, runSearch, runSelection);
  const property = fc.property(operations, fields, (run, typed) => {
    let result;
    try {
      result = run(typed);
    } catch (error) {
      return assert.match(error.message, /^(?:Values|Sorted|From|To|Bins|n) (?:has|must|needs) /);
    }
    assert.ok(result.values.length > 0 && result.values.every(Number.isFinite));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
