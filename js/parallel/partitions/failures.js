// The wording of a scan that failed, whatever it threw.
import { describe } from "../../core/errors.js";

/**
 * Node's error for a refused connection has only a code, if it tried several addresses.
 * @param {any} thrown
 */
export const reasonOf = (thrown) =>
  [thrown, thrown?.message, thrown?.code].find((text) => text && typeof text === "string") ??
  describe(thrown);

/**
 * A bad element is a RangeError or a TypeError here too, as it is on one machine.
 * @type {(caller: string, index: number, cause: unknown) => Error}
 */
export function failedScan(caller, index, cause) {
  const Class = [RangeError, TypeError].find((each) => cause instanceof each) ?? Error;
  const message = `${caller}: the scan of partition ${index} failed: ${reasonOf(cause)}`;
  return new Class(message, { cause });
}
