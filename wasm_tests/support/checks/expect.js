import assert from "node:assert/strict";
import * as binrank from "../../../js/index.js";
import { difference, refusal, show, tensorOf } from "../compare.js";
import { TYPES } from "../types.js";

/** Calls the library. `want` is an error class or an expectation. */
export function expectCall(name, args, want) {
  try {
    if (want === RangeError)
      return assert.throws(() => binrank[name](...args), refusal(want, name));
    const found = difference(binrank[name](...args), want);
    if (found) assert.fail(`result${found}`);
  } catch (error) {
    throw new Error(`${error.message}\nin ${name}(${args.map(show).join(", ")})`, { cause: error });
  }
}

/** Expects integers in the shape of the input: a typed array if it was flat, else a Tensor. */
export function indicesLike({ shape }, dtype, indices) {
  const scalars = indices.map(TYPES[dtype].scalar);
  return shape ? tensorOf(dtype, shape, scalars) : new TYPES[dtype].Storage(scalars);
}
