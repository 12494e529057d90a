import { after } from "node:test";
import { createPool } from "../../../../js/pool.js";

/** Long enough for three parts of unequal lengths. */
export const LONG = 3 * 2 ** 16 + 1002;

/** A pool that is closed when the test, or else the file, ends. */
export function openPool(workers, t) {
  const pool = createPool({ workers });
  if (t) t.after(() => pool.close());
  else after(() => pool.close());
  return pool;
}

export function shared(array) {
  const copy = new array.constructor(new SharedArrayBuffer(array.byteLength));
  copy.set(array);
  return copy;
}

/** The same data in any form, with each of its typed arrays in shared memory. */
function sharedDeep(data) {
  if (ArrayBuffer.isView(data)) return shared(data);
  if (Array.isArray(data)) return typeof data[0] === "object" ? data.map(sharedDeep) : data;
  if (typeof data !== "object" || data === null) return data;
  const fields = Object.getOwnPropertyDescriptors(data);
  for (const field of Object.values(fields)) {
    if ("value" in field) field.value = sharedDeep(field.value);
  }
  return Object.create(Object.getPrototypeOf(data), fields);
}

export const MEMORIES = { shared: sharedDeep, unshared: (data) => data };

/** 0 to length - 1 in a scrambled order, so that the value of rank n is n. 7919 is a prime. */
export const scrambled = (length) => new Float64Array(length).map((_, i) => (i * 7919) % length);

/** Billions of sevens in eight shared bytes: many seconds of work. */
export const endless = () => ({ data: shared(Float64Array.of(7)), shape: [2 ** 33], stride: [0] });
