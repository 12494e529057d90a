import { isDetached, typedArrayName } from "./builtins.js";

/**
 * An argument, as errors name it.
 * @typedef {{ caller: string, name: string }} Argument
 */

/**
 * A short account of any value. It never converts an object, which could throw.
 * @param {unknown} value
 * @returns {string}
 */
export function describe(value) {
  if (typeof value === "string") {
    return `the string ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
  }
  if (typeof value === "bigint") {
    return BigInt.asIntN(256, value) === value ? `${value}n` : "a very large bigint";
  }
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  return tag === "Object" ? "an object" : `${/^[AEIO]/.test(tag) ? "an" : "a"} ${tag}`;
}

/**
 * The error for a bad argument. `problem` follows its name, and gives the cause and the fix.
 * @type {(argument: Argument, problem: string, Class?: ErrorConstructor) => Error}
 */
export const refusal = ({ caller, name }, problem, Class = RangeError) =>
  new Class(`${caller}: ${name} ${problem}`);

/** @typedef {(caller: string, name: string, value: unknown, needed: string) => Error} Wrong */

/** @type {Wrong} `needed` is what the argument must be. */
export const wrongKind = (caller, name, value, needed) =>
  refusal({ caller, name }, `is ${describe(value)}, but it must be ${needed}`, TypeError);

/** @type {Wrong} */
export const wrongValue = (caller, name, value, needed) =>
  refusal({ caller, name }, `is ${describe(value)}, but it must be ${needed}`);

/**
 * The error for an argument that should be of this kind: for its value if it is, else for its kind.
 * @param {"number" | "string"} kind
 * @returns {Wrong}
 */
const wrongAs = (kind) => (caller, name, value, needed) =>
  (typeof value === kind ? wrongValue : wrongKind)(caller, name, value, needed);

export const wrongNumber = wrongAs("number");
export const wrongName = wrongAs("string");

/**
 * For memory that user code took away: an accessor, or any code while a call waits.
 * @param {Argument} argument
 */
export function lostMemory(argument) {
  const cause = "has a detached buffer, or one that shrank, since the call began";
  return refusal(argument, `${cause}; leave it unchanged until the call ends`, TypeError);
}

/**
 * For an array that looks empty.
 * @param {string} caller
 * @param {string} name
 * @param {any} array
 */
export function refuseDetached(caller, name, array) {
  if (!typedArrayName(array) || !isDetached(array)) return;
  const cause = "has a detached buffer, or one that shrank past it";
  throw refusal({ caller, name }, `${cause}; pass an array that still has its memory`, TypeError);
}

/**
 * Names an element by its row-major index: `values[5]`, or `values[1][2] (index 5)`.
 * @type {(argument: Argument, shape: readonly number[], index: number) => Argument}
 */
export function elementOf({ caller, name }, shape, index) {
  if (shape.length < 2) return { caller, name: `${name}[${index}]` };
  let path = "";
  for (let axis = shape.length - 1, rest = index; axis >= 0; axis--) {
    path = `[${rest % shape[axis]}]${path}`;
    rest = Math.floor(rest / shape[axis]);
  }
  return { caller, name: `${name}${path} (index ${index})` };
}

/** @param {readonly number[]} shape */
export const shapeText = (shape) => `[${shape.join(", ")}]`;
