import { histogramFixedWidth, histogramFixedWidthBins, nthElement, upperBound } from "binrank";
import { counted, quoted } from "../read/dataset.js";

/** @typedef {Record<string, string>} Fields The playground's inputs, as typed. */

const MAX_VALUES = 60;
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const THOUSANDS = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;

/** @param {string} label @param {string} word */
function parseNumber(label, word) {
  const digits = THOUSANDS.test(word) ? word.replaceAll(",", "") : word;
  if (DECIMAL.test(digits) && Math.abs(Number(digits)) <= 1e300) return Number(digits);
  throw new RangeError(`${label} has ${quoted(word)}; type finite numbers, such as 2.5.`);
}

/**
 * Numbers between commas, spaces or semicolons. A comma between digits separates only in a list
 * that has no other separator: `1,2,3` is three numbers, and `40, 1,250` is two.
 * @param {string} label @param {string} text
 */
export function parseList(label, text) {
  let words = text
    .replaceAll("−", "-")
    .split(/[\s;[\]]|(?<![\d.]),|,(?![\d.+-])/)
    .filter(Boolean);
  const isAlone = words.length === 1;
  const unclear = words.find((word) =>
    isAlone ? THOUSANDS.test(word) : word.includes(",") && !THOUSANDS.test(word),
  );
  if (unclear) {
    throw new RangeError(
      `${label} has ${quoted(unclear)}, which could be one number or several. ` +
        "Put a space after each comma, or write one number as 1250 or 2.5.",
    );
  }
  if (isAlone) words = words[0].split(",");
  if (words.length === 0 || words.length > MAX_VALUES) {
    throw new RangeError(`${label} has ${words.length} numbers; type from 1 to ${MAX_VALUES}.`);
  }
  return words.map((word) => parseNumber(label, word));
}

/** @param {string} label @param {string} text */
function parseOne(label, text) {
  if (!text.trim()) throw new RangeError(`${label} needs one number.`);
  return parseNumber(label, text.trim().replace("−", "-"));
}

/** @param {string} label @param {string} text @param {number} least @param {number} most @param {string} [why] */
function parseWhole(label, text, least, most, why = "") {
  const value = parseOne(label, text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${label} must be a whole number from ${least} to ${most}${why}.`);
}

/** @param {ArrayLike<number>} numbers */
function literal(numbers) {
  return `[${Array.from(numbers).join(", ")}]`;
}

/** @param {string} name @param {Record<string, number[]>} constants @param {string} call @param {string} result */
function example(name, constants, call, result) {
  const lines = Object.entries(constants).map(([key, list]) => `const ${key} = ${literal(list)};`);
  return [
    `import { ${name} } from "binrank";`,
    "",
    ...lines,
    `${name}(${call});`,
    `// ${result}`,
  ].join("\n");
}

/** @param {Fields} fields */
export function runHistogram(fields) {
  const values = parseList("Values", fields.values);
  /** @type {[number, number]} */
  const range = [parseOne("From", fields.lo), parseOne("To", fields.hi)];
  if (range[0] >= range[1]) throw new RangeError("From must be less than To.");
  const nbins = parseWhole("Bins", fields.nbins, 1, MAX_VALUES);
  const counts = histogramFixedWidth(values, range, nbins);
  const bins = histogramFixedWidthBins(values, range, nbins);
  const call = `values, ${literal(range)}, ${nbins}`;
  const code = example("histogramFixedWidth", { values }, call, `Int32Array ${literal(counts)}`);
  return { values, range, counts, bins, code };
}

/** @param {Fields} fields */
export function runSearch(fields) {
  const sorted = parseList("Sorted", fields.sorted);
  const values = parseList("Values", fields.values);
  const fall = sorted.findIndex((value, i) => value < sorted[i - 1]);
  if (fall > 0) {
    throw new RangeError(
      `Sorted has ${sorted[fall]} after ${sorted[fall - 1]}; type it from the smallest up.`,
    );
  }
  const indices = upperBound(sorted, values);
  const result = `Int32Array ${literal(indices)}`;
  const code = example("upperBound", { sorted, values }, "sorted, values", result);
  return { sorted, values, indices, code };
}

/** @param {Fields} fields */
export function runSelection(fields) {
  const values = parseList("Values", fields.values);
  const why = `, as Values has ${counted(values.length, "number")}`;
  const n = parseWhole("n", fields.n, 0, values.length - 1, why);
  const reverse = Boolean(fields.reverse);
  const element = Number(nthElement(values, n, { reverse }));
  const call = `values, ${n}${reverse ? ", { reverse: true }" : ""}`;
  return { values, element, code: example("nthElement", { values }, call, String(element)) };
}
