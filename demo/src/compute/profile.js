import { histogram, inRange, quantile } from "binrank";
import { DAY } from "../read/dataset.js";

/** @import { Column, Values } from "../read/dataset.js" */
/**
 * @typedef {{ count: number, missing: number, min: number, median: number, p99: number,
 *   max: number }} Summary
 * @typedef {Omit<Column, "values" | "cells"> & { whole: Summary, single: boolean, grain: number,
 *   canLog: boolean, isYear: boolean }} Profile All that the page knows of a column. `single` is
 *   float32; `grain` is a step that every value is a multiple of (1, a day, or 0 for none).
 */

/** @param {Column} column @returns {Profile} */
export function profile({ values, cells, ...facts }) {
  const step = { number: 1, date: DAY, time: 0 }[facts.kind];
  const grain = step && values.every((value) => !(value % step)) ? step : 0;
  const whole = summarize(values);
  const looksLikeYears = /year/i.test(facts.name) || (whole.min >= 1000 && whole.max < 2200);
  return {
    ...facts,
    whole,
    single: values instanceof Float32Array,
    grain,
    isYear: grain === 1 && looksLikeYears && whole.max < 1e4,
    canLog: facts.kind === "number" && whole.max > 0,
  };
}

/**
 * @param {Values} values
 * @param {Uint8Array} [mask]
 * @param {number} [count] Of the masked rows, if none can be missing: it saves a pass.
 * @returns {Summary}
 */
export function summarize(values, mask, count) {
  const [min, median, p99, max] = quantile(values, [0, 0.5, 0.99, 1], { mask });
  if (count !== undefined) return { count, missing: 0, min, median, p99, max };
  const { counts, missing } = histogram(values, { bins: [-Infinity, Infinity], mask });
  return { count: counts[0], missing, min, median, p99, max };
}

/**
 * The rows that a linear or a log axis can place, or nothing if that is all of them.
 * @param {Values} values @param {Profile} facts @param {boolean} log @param {Uint8Array} [mask] Among these.
 */
export function placeable(values, { whole, kind, single }, log, mask) {
  // Past these a span overflows, or a date has no name.
  const largest = kind !== "number" ? 8e15 : single ? 1e37 : 1e300;
  const least = log ? 1 / largest : -largest;
  if (whole.min >= least && whole.max <= largest) return mask;
  return inRange(values, [least, largest], { closed: true, mask });
}
