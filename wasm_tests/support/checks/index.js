// Every check, by the name of the function that it calls: check(sample, random).
import { test } from "node:test";
import { sampleOf } from "../forms.js";
import { grid } from "../patterns.js";
import { REAL_TYPES } from "../types.js";
import { bincount, histogram, histogram2d } from "./binning.js";
import { mergedHistogram } from "./chunked.js";
import * as core from "./core.js";
import * as groups from "./groups.js";
import { extent, inRange, quantile, topK } from "./order.js";
import { rollingQuantile } from "./rolling.js";
import { argsort, argsortBy, rank, sort } from "./sorting.js";
import { take } from "./take.js";
import { weightedQuantile } from "./weighted.js";

export const CHECKS = {
  ...core,
  histogram,
  histogram2d,
  mergedHistogram,
  bincount,
  ...groups,
  extent,
  inRange,
  quantile,
  weightedQuantile,
  topK,
  rollingQuantile,
  sort,
  argsort,
  argsortBy,
  rank,
  take,
};

/** Runs a check, and puts the label that replays it in front of a failure. */
export function runCheck(name, sample, random, label) {
  try {
    CHECKS[name](sample, random);
  } catch (error) {
    throw new Error(`${label}: ${error.message}`, { cause: error });
  }
}

/** Registers a test per type that runs a check on every pattern and length. */
export function testOnGrid(name, behaviour) {
  for (const dtype of REAL_TYPES) {
    test(`${name} ${behaviour} for ${dtype}`, () => {
      for (const { label, random, values } of grid(dtype, name)) {
        runCheck(name, sampleOf(dtype, values, random), random, label);
      }
    });
  }
}
