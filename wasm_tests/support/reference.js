// Answers from real NumPy and TensorFlow, as the scripts in scripts/oracles write them.
import * as binrank from "../../js/index.js";
import { arrayOf, difference, show } from "./compare.js";
import { present, quantileOfSorted, sorted } from "./oracles.js";
import { isWholeOrHalf } from "./quantile-rank.js";
import { flat, TYPES, unpack } from "./types.js";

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

/**
 * NumPy's quantiles, but the exact ones where a rank is a whole number or a half and q is no short
 * binary fraction: its rounding may then miss that rank.
 */
function withExactRanks([values, q, { method, axis }], want) {
  if (axis !== undefined) return want;
  const dtype = values.dtype ?? Object.keys(TYPES).find((t) => values instanceof TYPES[t].Storage);
  const row = sorted(present(unpack(dtype, values.data ?? values)));
  const isOnBorder = (each) =>
    !Number.isInteger(each * 1024) && isWholeOrHalf(row.length, each, method);
  return arrayOf(
    Float64Array,
    q.map((each, i) => (isOnBorder(each) ? quantileOfSorted(row, each, method) : want[i])),
  );
}

/** Says how the library's answer departs from the recorded one, or returns "". */
export function disagreement({ call, from, args, want, tolerance }) {
  const expected = call === "quantile" ? withExactRanks(args, want) : want;
  const found = difference(binrank[call](...args), expected, tolerance);
  return found && `against ${from}, result${found}\nin ${call}(${args.map(show).join(", ")})`;
}
