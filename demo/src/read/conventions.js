import { quoted } from "./dataset.js";

/** @import { Scan } from "./scan.js" */

/** The two ways to read a number and a date, as column types. */
export const CONVENTIONS = { number: ["point", "comma"], date: ["month-first", "day-first"] };

/** Cells outnumbered by so much may be slips. Shortest spellings of thousandths leave one in ten. */
const SLIP_RATIO = 20;

/** 1 if a column's own cells show the second convention, -1 for the first, else 0. @param {Scan} scan */
export function leaning({ onlyFirst, onlySecond, ambiguous }) {
  const isShown = (onlyFirst + onlySecond) * SLIP_RATIO >= ambiguous;
  return isShown ? Math.sign(onlySecond - onlyFirst) : 0;
}

/**
 * A column's own cells decide. Failing that the page asks, and meanwhile follows the rest of the
 * file; with no sign there, a date stays text, and so does a number among semicolons.
 * @param {import("./dataset.js").Kind} kind @param {Scan} scan
 * @param {number} lean The sum of the leanings of the file's columns of this kind.
 * @param {boolean} hasSemicolons Such a file often has decimal commas.
 * @returns {import("./column.js").Guess}
 */
export function chooseConvention(kind, scan, lean, hasSemicolons) {
  const { onlyFirst, onlySecond, ambiguous, example, largestPlain } = scan;
  if (kind === "time" || ambiguous + onlyFirst + onlySecond === 0) return { type: kind };
  const types = CONVENTIONS[kind];
  const byCount = types[Number(onlySecond > onlyFirst)];
  const mixed = { text: `It writes a ${kind} in two ways.`, types };
  if (onlyFirst > 0 && onlySecond > 0) return { type: byCount, doubt: mixed };
  const doubt = { text: `${quoted(example)} can be read in two ways.`, types };
  const hasDots = /^\D*\d+\./.test(example);
  if (leaning(scan)) {
    // A few cells may not, unasked, turn the rest into thousands.
    const makesThousands = kind === "number" && hasDots === onlySecond > 0;
    const isFew = onlyFirst + onlySecond < ambiguous;
    return { type: byCount, doubt: makesThousands && isFew ? doubt : undefined };
  }
  if (kind === "date") {
    const hint = onlySecond - onlyFirst || lean || Number(hasDots);
    return { type: hint ? types[Number(hint > 0)] : "text", doubt };
  }
  // Semicolons alone are too weak a sign to make 48.137 a thousand times as large.
  if (hasSemicolons && !lean && !largestPlain) return { type: "text", doubt };
  if (!hasDots) return { type: types[Number(lean ? lean > 0 : hasSemicolons)], doubt };
  // Whoever wrote 30000 does not group thousands. Whoever wrote 12 did not pad 1.25 to 1.250.
  const mayGroup = largestPlain < 1000;
  const isGrouped = mayGroup && (lean > 0 || (hasSemicolons && largestPlain > 0));
  const isPlain = !isGrouped && !hasSemicolons && (lean < 0 || !mayGroup);
  return { type: types[Number(isGrouped)], doubt: isPlain ? undefined : doubt };
}
