import { DAY } from "./dataset.js";

/** @import { Readings } from "./numbers.js" */

export const CURRENCY = /^[$€£¥₹]$/;
/** Milliseconds in each. @type {Record<string, number>} */
const TIME = { ns: 1e-6, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, min: 6e4, h: 36e5, d: DAY };
/** @type {[RegExp, string][]} One or two letters keep their case: Ms is not ms. */
const SPELLINGS = [
  [/^(?:nsec|nanosecond)s?$/i, "ns"],
  [/^(?:[uμ]s|[uµμ]secs?|microseconds?)$/i, "µs"],
  [/^(?:msec|milli|millisecond)s?$/i, "ms"],
  [/^sec(?:ond)?s?$/i, "s"],
  [/^min(?:ute)?s?$/i, "min"],
  [/^(?:hr|hour)s?$/i, "h"],
  [/^days?$/i, "d"],
];
const PREFIXES = { n: 1e-9, µ: 1e-6, m: 1e-3, c: 0.01, "": 1, k: 1e3, M: 1e6, G: 1e9, T: 1e12 };
/** Units that convert to each other. "m" is minutes or metres, as its neighbours say. @type {Record<string, number>[]} */
const FAMILIES = [
  TIME,
  { ...prefixed("B"), KB: 1e3, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
  { ...prefixed("g"), t: 1e6 },
  ...["m", "l", "L", "W", "Wh", "J", "V", "A", "Hz", "Pa", "bps"].map(prefixed),
];

/** Each captures days, hours, minutes and seconds. */
const DURATIONS = [
  // Go: 1m30s
  /^(?=\d+[a-z]+ ?\d)(?:(\d+)d ?)?(?:(\d+)h ?)?(?:(\d+)m(?:in)? ?)?(?:(\d+(?:\.\d+)?)s)?$/,
  // pandas and Python: 0 days 00:00:01.25
  /^(-?\d+) days?(?:,? \+?(\d\d?):(\d\d):(\d\d(?:\.\d+)?))$/,
  // A clock past its last hour: 25:00:00
  /^()(2[4-9]|[3-9]\d|\d{3,}):([0-5]\d):([0-5]\d(?:\.\d+)?)$/,
  // A stopwatch: 01:02.5
  /^()()(\d\d?):([0-5]\d\.\d+)$/,
  // ISO 8601: P0DT0H0M1.25S
  /^P(?=T?-?\d)(?:(-?\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/,
];

/** A duration written in several parts, in milliseconds. @param {string} text @returns {Readings | undefined} */
export function readDuration(text) {
  const match = DURATIONS.find((pattern) => pattern.test(text))?.exec(text);
  if (!match) return undefined;
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = match;
  const total = +days * DAY + +hours * TIME.h + +minutes * TIME.min + Number(`${seconds}e3`);
  return { first: total, second: total, unit: "ms" };
}

/** @param {string} unit */
function prefixed(unit) {
  return Object.fromEntries(Object.entries(PREFIXES).map(([start, size]) => [start + unit, size]));
}

/** "s" for "Seconds". @param {string} unit */
export function shortUnit(unit) {
  return unit && (SPELLINGS.find(([spelling]) => spelling.test(unit))?.[1] ?? unit);
}

/** @param {string} text */
export function isUnit(text) {
  const unit = shortUnit(text);
  return /^(?:[%$€£¥₹]|°.?)$/.test(unit) || FAMILIES.some((units) => Object.hasOwn(units, unit));
}

/** How many of `to` make one `from`; NaN if they measure different things. @param {string} from @param {string} to */
export function unitRatio(from, to) {
  // A currency may be written on some cells only.
  if (from === to || (!from && CURRENCY.test(to))) return 1;
  const sizes = FAMILIES.find((units) => Object.hasOwn(units, from) && Object.hasOwn(units, to));
  return sizes ? sizes[from] / sizes[to] : NaN;
}

/** Without the noise that would make 1.001 s 1000.9999999999999 ms. @param {number} value @param {number} ratio */
export function converted(value, ratio) {
  return ratio === 1 ? value : Number((value * ratio).toPrecision(15));
}
