import { timeOf } from "../core/builtins.js";

/**
 * The number that a single sought value stands for, or undefined if it is not a single value.
 * @param {unknown} value
 */
export function singleValue(value) {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "boolean") return Number(value);
  if (value === null) return NaN;
  // Asking for the time of anything but a Date throws inside, which is slow.
  return typeof value === "object" && "getTime" in value ? timeOf(value) : undefined;
}
