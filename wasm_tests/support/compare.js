// Compares results with expectations. Unlike deepStrictEqual, -0 equals 0, an object may hold more
// keys than expected, and an expectation may be a function that returns what is wrong.
import assert from "node:assert/strict";
import { inspect } from "node:util";
import { TYPES, unpack } from "./types.js";

export const show = (value) =>
  inspect(value, { depth: 4, maxArrayLength: 40, breakLength: Infinity, compact: true });

/** Says where `got` first departs from `want`, or returns "". */
export function difference(got, want, tolerance = 0) {
  if (typeof want === "function") return want(got);
  if (typeof want !== "object" || want === null) {
    const close =
      typeof got === "number" && typeof want === "number" && Math.abs(got - want) <= tolerance;
    return got === want || Object.is(got, want) || close
      ? ""
      : ` is ${show(got)}, not ${show(want)}`;
  }
  if (typeof got !== "object" || got === null) return ` is ${show(got)}, not ${show(want)}`;
  if (want.constructor !== Object && got.constructor !== want.constructor) {
    return ` is a ${got.constructor.name}, not a ${want.constructor.name}`;
  }
  if (want instanceof Map) return difference([...got], [...want], tolerance);
  if (Array.isArray(want) || ArrayBuffer.isView(want)) return itemDifference(got, want, tolerance);
  for (const key of Object.keys(want)) {
    const found = difference(got[key], want[key], tolerance);
    if (found) return `.${key}${found}`;
  }
  return "";
}

function itemDifference(got, want, tolerance) {
  if (got.length !== want.length) return ` has length ${got.length}, not ${want.length}`;
  for (let i = 0; i < want.length; i++) {
    const found = got[i] !== want[i] && difference(got[i], want[i], tolerance);
    if (found) return `[${i}]${found}`;
  }
  return "";
}

export function assertSame(got, want, label = "") {
  const found = difference(got, want);
  if (found) assert.fail(`result${found} ${label}`);
}

/** Expects a number within `tolerance`. */
export const near = (want, tolerance) => (got) => difference(got, want, tolerance);

/** Expects an array of the class `Storage`, whose items may be expectations. */
export const arrayOf = (Storage, items) => (got) =>
  got?.constructor === Storage
    ? itemDifference(got, items)
    : ` is ${show(got)}, not a ${Storage.name}`;

/** Expects a Tensor that holds these scalars. */
export const tensorOf = (dtype, shape, items) => ({
  dtype,
  shape,
  data: (got) =>
    got?.constructor === TYPES[dtype].Storage
      ? itemDifference(unpack(dtype, got), items)
      : ` is ${show(got)}, not storage for ${dtype}`,
});

/** A validator for assert.throws and assert.rejects: the class, the function's name, and a cause. */
export const refusal =
  (Class, name, says = /./) =>
  (error) => {
    assert.equal(error.constructor, Class, `expected a ${Class.name}, got ${error.stack}`);
    assert.match(error.message, new RegExp(`^(\\w+\\.)?${name}\\b`));
    assert.match(error.message, says);
    return true;
  };
