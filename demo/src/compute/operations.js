import { histogramFixedWidth, histogramFixedWidthBins, nthElement, upperBound } from "binrank";
import { readCell } from "../read/cell.js";
import { quoted } from "../read/dataset.js";

/** @typedef {Record<string, string>} Fields The playground's inputs, as typed. */

const MOST_VALUES = 60;

/** Numbers separated by commas or spaces. @param {string} label @param {string} text */
export function parseList(label, text) {
  const words = text.split(/[\s,;[\]]+/).filter(Boolean);
  if (words.length === 0 || words.length > MOST_VALUES) {
    throw new RangeError(`${label} has ${words.length} numbers; type from 1 to ${MOST_VALUES}.`);
  }
  return words.map((word) => {
    const { kind, first, unit } = readCell(word);
    if (kind === "number" && !unit && Math.abs(first) <= 1e300) return first;
    throw new RangeError(`${label} has ${quoted(word)}; type finite numbers, such as 2.5.`);
  });
}

/** @param {string} label @param {string} text */
function parseOne(label, text) {
  const list = text.trim() ? parseList(label, text) : [];
  if (list.length !== 1) throw new RangeError(`${label} needs one number.`);
  return list[0];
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
  const nbins = parseOne("Bins", fields.nbins);
  if (nbins > MOST_VALUES) throw new RangeError(`The drawing has room for ${MOST_VALUES} bins.`);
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
  const indices = upperBound(sorted, values, { checkSorted: true });
  const result = `Int32Array ${literal(indices)}`;
  const code = example("upperBound", { sorted, values }, "sorted, values", result);
  return { sorted, values, indices, code };
}

/** @param {Fields} fields */
export function runSelection(fields) {
  const values = parseList("Values", fields.values);
  const n = parseOne("n", fields.n);
  const reverse = Boolean(fields.reverse);
  const element = Number(nthElement(values, n, { reverse }));
  const call = `values, ${n}${reverse ? ", { reverse: true }" : ""}`;
  return { values, element, code: example("nthElement", { values }, call, String(element)) };
}
