import assert from "node:assert/strict";
import { test } from "node:test";
import * as bullmq from "../../js/bullmq.js";
import * as binrank from "../../js/index.js";
import * as partitions from "../../js/partitions.js";
import * as pool from "../../js/pool.js";
import { NAMES } from "./names.js";

const publicMembers = (object) =>
  Object.getOwnPropertyNames(object)
    .filter((name) => !["constructor", "length", "name", "prototype"].includes(name))
    .sort();

test("the main entry exports these names and no others", () => {
  assert.deepEqual(Object.keys(binrank), NAMES);
  for (const name of NAMES) {
    assert.equal(typeof binrank[name], name === "DataType" ? "object" : "function", name);
  }
});

test("the pool's entry exports only createPool", () => {
  assert.deepEqual(Object.keys(pool), ["createPool"]);
  assert.equal(typeof pool.createPool, "function");
});

test("a pool has these methods and no others", () => {
  const methods = `bincount close extent histogram histogram2d histogramFixedWidth lowerBound
    median nthElement quantile searchSorted topK upperBound`;
  assert.deepEqual(publicMembers(pool.createPool()), methods.split(/\s+/));
});

test("the entries for partitions export these names and no others", () => {
  assert.deepEqual(Object.keys(partitions), ["partitioned", "scanPartition"]);
  assert.deepEqual(Object.keys(bullmq), ["queueScan", "scanProcessor"]);
  const methods = ["extent", "histogram", "median", "quantile", "quantileBy"];
  assert.deepEqual(publicMembers(partitions.partitioned([], () => "")), methods);
});

test("a Histogram has these members and no others", () => {
  const histogram = binrank.histogram([1, 2]);
  assert.deepEqual(publicMembers(binrank.Histogram), ["fromJSON"]);
  assert.deepEqual(
    new Set([histogram, binrank.Histogram.prototype].flatMap(publicMembers)),
    new Set(
      "above add below closed counts density edges merge missing quantile toJSON toRows".split(" "),
    ),
  );
});

test("groups have these members and no others", () => {
  const groups = binrank.groupBy([[1]]);
  assert.deepEqual(
    new Set([groups, Object.getPrototypeOf(groups)].flatMap(publicMembers)),
    new Set("codes counts histogram keys median quantile size summary".split(" ")),
  );
});
