// Answers from real NumPy and TensorFlow, as the scripts in scripts/oracles write them.
import * as binrank from "../../js/index.js";
import { difference, show } from "./compare.js";
import { flat, TYPES } from "./types.js";

function revive(_key, value) {
  if (value?.$ === undefined) return value;
  if (value.$ === "bigint") return BigInt(value.text);
  if (value.$ === "number") return Number(value.text);
  const data = new TYPES[value.$].Storage(
    new Uint8Array(Buffer.from(value.bytes, "base64")).buffer,
  );
  return value.shape ? { data, shape: value.shape, dtype: value.$ } : flat(value.$, data);
}

/** One line to { call, from, args, want, tolerance }. */
export const parseCase = (line) => JSON.parse(line, revive);

/** Says how the library's answer departs from the recorded one, or returns "". */
export function disagreement({ call, from, args, want, tolerance }) {
  const found = difference(binrank[call](...args), want, tolerance);
  return found && `against ${from}, result${found}\nin ${call}(${args.map(show).join(", ")})`;
}
