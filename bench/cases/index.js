import bins from "./bins.js";
import core from "./core.js";
import forms from "./forms.js";
import groups from "./groups.js";
import order from "./order.js";
import patterns from "./patterns.js";
import pool from "./pool.js";
import resources from "./resources.js";
import rolling from "./rolling.js";
import small from "./small.js";
import statistics from "./statistics.js";
import streams from "./streams.js";
import strings from "./strings.js";
import sweep from "./sweep.js";

/** @type {import("../types.js").Case[]} */
export const CASES = [
  ...[core, statistics, order, rolling, groups, strings, forms, bins].flat(),
  ...[small, patterns, streams, pool, resources, sweep].flat(),
];
