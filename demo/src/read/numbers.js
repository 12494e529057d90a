import { shortUnit } from "./units.js";

/**
 * @typedef {object} Readings A cell under both conventions; NaN where one does not fit.
 * @property {number} first With a decimal point, or with the month first.
 * @property {number} second With a decimal comma, or with the day first.
 * @property {string} [unit]
 */

// "xx" is no unit: 5xx is a class of statuses.
const DRESSED =
  /^([-+]?)\s?([$€£¥₹]?)\s?([-+]?)([.,]?\d(?:[\d.,'’ ]*\d)?[.,]?(?:e[-+]?\d+)?)(-?)\s?([%$€£¥₹]|(?!xx)[\p{L}°][\p{L}°/\d]{0,11})?$/iu;
const INFINITE = /^[-+]?(?:inf|infinity|∞)$/i;
// The second kind of grouping is India's: 12,34,567.
const WITH_POINT =
  /^(?:\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[-+]?\d+)?$/i;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i;

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Digits with an optional minus and decimal mark, as most cells are; NaN for any other text.
 * @param {string} text @param {string} mark
 */
export function readPlainNumber(text, mark) {
  const start = text[0] === "-" ? 1 : 0;
  const last = text.length - 1;
  if (last < start) return NaN;
  let digits = 0;
  let decimals = 0;
  for (let i = start; i <= last; i++) {
    const digit = text.charCodeAt(i) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (text[i] === mark && !decimals && i > start && i < last) decimals = last - i;
    else return NaN;
  }
  if (last - start >= 15) return Number(mark === "." ? text : text.replace(mark, "."));
  // Both sides of the division are exact, so it rounds as `Number` does, in a fraction of the time.
  return (start ? -digits : digits) / POWERS_OF_TEN[decimals];
}

/**
 * Reads a number as people write it: grouped, signed in any usual way, with a currency or a unit.
 * @param {string} text Trimmed, in Unicode's compatibility form.
 * @returns {Readings | undefined}
 */
export function readNumber(text) {
  const bracketed = text.startsWith("(") && text.endsWith(")");
  const bare = (bracketed ? text.slice(1, -1) : text).replace(/[−–]/g, "-");
  const match = DRESSED.exec(bare);
  const infinity = bare[0] === "-" ? -Infinity : Infinity;
  if (!match) return INFINITE.test(bare) ? { first: infinity, second: infinity } : undefined;
  const [, outerSign, currency, innerSign, digits, trailingSign, suffix] = match;
  const signs = outerSign + innerSign + trailingSign + (bracketed ? "-" : "");
  if (signs.length > 1) return undefined;
  const sign = signs === "-" ? -1 : 1;
  const first = WITH_POINT.test(digits) ? sign * Number(digits.replace(/[,'’ ]/g, "")) : NaN;
  const pointed = digits.replace(/[.'’ ]/g, "").replace(",", ".");
  const second = WITH_COMMA.test(digits) ? sign * Number(pointed) : NaN;
  // An overflow, as in 12e345, is more likely a code.
  if (!Number.isFinite(first) && !Number.isFinite(second)) return undefined;
  return { first, second, unit: currency + shortUnit(suffix ?? "") || undefined };
}
