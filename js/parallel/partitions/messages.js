// Requests and replies as text: "binrank <version> <request or reply> <checksum> <JSON>".
import { Fault } from "../../core/faults.js";
import { FAULT, ROLE } from "../../generated/interface.js";

// Raise it with any change to what they hold. Plans and partials have a version of their own.
const VERSION = "2";
const HEAD = /^binrank (\d+) (\w+) (\d+) /;

/** @type {Record<number, string>} */
const PROBLEMS = {
  [FAULT.damaged]: "is damaged; pass the string on unchanged",
  [FAULT.other_version]: "was made by another version of binrank; use the same on every machine",
  [FAULT.other_plan]: "was made for another request; answer each request with its own reply",
};

/**
 * Refuses a message as the C refuses a plan or a partial.
 * @param {boolean} condition
 * @param {number} fault
 */
export function expect(condition, fault) {
  if (!condition) throw new Fault(fault, ROLE.values, 0);
}

/**
 * The error to throw for something that was caught while a message was read.
 * @type {(thrown: unknown, caller: string, name: string) => unknown}
 */
export const explainMessage = (thrown, caller, name) =>
  thrown instanceof Fault && thrown.what in PROBLEMS
    ? new RangeError(`${caller}: ${name} ${PROBLEMS[thrown.what]}`)
    : thrown;

/**
 * 53 bits. A change to one character always changes it.
 * @param {string} text
 */
export function checksum(text) {
  let [low, high] = [text.length, 0];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(i), 0x9e3779b1);
    high = Math.imul(high ^ (high >>> 13), 0x85ebca77) + low;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** @type {(key: string, value: unknown) => unknown} For what JSON lacks. */
function tagged(_, value) {
  if (typeof value === "bigint") return { bigint: String(value) };
  return value === Infinity || value === -Infinity ? { infinite: Math.sign(value) } : value;
}

/** @type {(key: string, value: any) => unknown} */
const untagged = (_, value) =>
  value?.bigint ? BigInt(value.bigint) : value?.infinite ? value.infinite * Infinity : value;

/** @param {unknown} contents */
export const toJson = (contents) => JSON.stringify(contents, tagged);

/** @type {(kind: "request" | "reply", contents: unknown) => string} */
export function seal(kind, contents) {
  const json = toJson(contents);
  return `binrank ${VERSION} ${kind} ${checksum(json)} ${json}`;
}

/** @type {(kind: "request" | "reply", message: unknown) => any} */
export function unseal(kind, message) {
  const text = typeof message === "string" ? message : "";
  const [head = "", version = VERSION, given, sum] = HEAD.exec(text) ?? [];
  expect(version === VERSION, FAULT.other_version);
  const json = text.slice(head.length);
  expect(given === kind && sum === String(checksum(json)), FAULT.damaged);
  return JSON.parse(json, untagged);
}

// Each byte is an argument of a call, and so takes room on the stack.
const BYTES_AT_ONCE = 8192;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  return btoa(text);
}

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
