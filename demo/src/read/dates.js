/** @import { Readings } from "./numbers.js" */

const MONTHS =
  "january february march april may june july august september october november december";
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?([12]\d{3}|9999)(?!\d)/;
const DAY_NAME_YEAR = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4})(?!\d)/i;
const NAME_DAY_YEAR = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})(?!\d)/i;
// nginx puts a colon before the time, and Kibana an @.
const BEFORE_TIME = /^(?:[T:]|,? +(?:at |klo |@ )?)/i;
const TIME =
  /^(\d\d?)[:.](\d\d)(?:[:.](\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?: ?([-+])(\d\d?):?(\d\d)?(?: [a-z]{3,5}| \(.*\)|\[.*\])?)?$/i;
/** Spellings that become others when their parts are moved. @type {[RegExp, string][]} */
const REWRITES = [
  [/^\[(.*)\]$/, "$1"],
  [/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i, ""],
  // C's ctime, the date command and Apache's errors: Mar 14 09:00:00 UTC 2025
  [/^([a-z]{3}) +(\d\d?) (\d\d:\S+(?: \S+)?) (\d{4})$/i, "$1 $2 $4 $3"],
  [/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:$6"],
  [/^(\d{4})(?: ?[年년] ?|\. )(\d\d?) ?[月월.] ?(\d\d?) ?[日일.]/, "$1-$2-$3"],
  // A month stands for its first day.
  [/^([12]\d{3})[-/年](\d\d|\d\d?(?=月))月?$/, "$1-$2-01"],
  [/^([a-z]{3,9})\.?[- ](\d{4})$/i, "1 $1 $2"],
];
const PLAIN_CLOCK =
  /[T :](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z| ?[-+]\d\d:?\d\d)?$/y;
const MOST_KNOWN_DAYS = 2 ** 15;

/** A file has few days for its rows, and writes them at one length. @type {Map<string, typeof lastDay>} */
const knownDays = new Map();
/** The last one met, which in a log is most likely the next too. */
let lastDay = { written: "", first: NaN, second: NaN };

/**
 * Reads a date whose year has four digits. `Date.parse` would not do: it guesses the order of day
 * and month, accepts 31 February and depends on the visitor's zone. A time with no zone is UTC.
 * @param {string} cell
 * @returns {Readings | undefined}
 */
export function readDate(cell) {
  const text = readDay(cell) ? cell : REWRITES.reduce((now, rule) => now.replace(...rule), cell);
  const [written, first = NaN, second = first] = readDay(text) ?? [""];
  const rest = text.slice(written.length);
  const clock = BEFORE_TIME.test(rest) ? rest.replace(BEFORE_TIME, "") : "";
  const time = rest ? readTime(clock) : 0;
  if (Number.isNaN(time) || (Number.isNaN(first) && Number.isNaN(second))) return undefined;
  lastDay = { written, first, second };
  if (knownDays.size < MOST_KNOWN_DAYS) knownDays.set(written, lastDay);
  return { first: first + time, second: second + time };
}

/**
 * The quick way, for a day that `readDate` has met and a plain time or none.
 * @param {string} text @returns {Readings | undefined}
 */
export function readKnownDate(text) {
  const at = (PLAIN_CLOCK.lastIndex = lastDay.written.length);
  if (text.length !== at && !PLAIN_CLOCK.test(text)) return undefined;
  const day = at && text.startsWith(lastDay.written) ? lastDay : knownDays.get(text.slice(0, at));
  if (!day) return undefined;
  lastDay = day;
  if (text.length === at) return day;
  const zone = text.length - (text[text.length - 3] === ":" ? 6 : 5);
  const sign = zone > at && text[zone] === "+" ? 1 : zone > at && text[zone] === "-" ? -1 : 0;
  const offset = sign && sign * (60 * pairAt(text, zone + 1) + pairAt(text, text.length - 2));
  const minutes = 60 * pairAt(text, at + 1) + pairAt(text, at + 4) - offset;
  const seconds = text[at + 6] === ":" ? pairAt(text, at + 7) : 0;
  const time = (minutes * 60 + seconds) * 1000 + fractionAt(text, at + 9);
  return { first: day.first + time, second: day.second + time };
}

/** Two digits. @param {string} text @param {number} at */
const pairAt = (text, at) => 10 * (text.charCodeAt(at) - 48) + text.charCodeAt(at + 1) - 48;

/** The fraction of a second, in milliseconds, if a decimal mark is there. @param {string} text @param {number} at */
function fractionAt(text, at) {
  if (text[at] !== "." && text[at] !== ",") return 0;
  let nanoseconds = 0;
  for (let place = 1e8; place >= 1 && ++at < text.length; place /= 10) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) break;
    nanoseconds += place * digit;
  }
  return nanoseconds / 1e6;
}

/** @param {string} text @returns {[written: string, monthFirst?: number, dayFirst?: number] | null} */
function readDay(text) {
  let m;
  if ((m = YEAR_FIRST.exec(text))) return [m[0], midnight(m[1], +m[3], +m[4])];
  if ((m = DAY_NAME_YEAR.exec(text))) return [m[0], midnight(m[3], monthNumber(m[2]), +m[1])];
  if ((m = NAME_DAY_YEAR.exec(text))) return [m[0], midnight(m[3], monthNumber(m[1]), +m[2])];
  m = YEAR_LAST.exec(text);
  return m && [m[0], midnight(m[4], +m[1], +m[3]), midnight(m[4], +m[3], +m[1])];
}

/** @param {string} name */
function monthNumber(name) {
  return MONTHS.split(" ").findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** @param {string} year @param {number} month @param {number} day */
function midnight(year, month, day) {
  const date = new Date(0);
  date.setUTCFullYear(+year, month - 1, day);
  return date.getUTCMonth() === month - 1 ? date.getTime() : NaN;
}

/** Milliseconds from midnight UTC, or NaN. Finns write 9.30. @param {string} text */
export function readTime(text) {
  const match = TIME.exec(text);
  if (!match) return NaN;
  const [, h, minutes, seconds = 0, fraction = "", half, sign, zoneH = 0, zoneMinutes = 0] = match;
  if (+h > (half ? 12 : 23) || +minutes > 59 || +seconds > 60) return NaN;
  const hours = half ? (+h % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +h;
  const zone = (sign === "-" ? -1 : 1) * (+zoneH * 60 + +zoneMinutes);
  return ((hours * 60 + +minutes - zone) * 60 + +seconds) * 1000 + fractionAt(fraction, 0);
}
