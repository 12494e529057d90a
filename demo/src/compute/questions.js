import { readCell } from "../read/cell.js";
import { counted, quoted } from "../read/dataset.js";
import { PATTERN, TYPES } from "../read/types.js";
import { DURATION_NAME } from "../state/charts.js";

/** @import { Doubt, Read } from "../read/column.js" */

const NUMERIC_DATES = Object.keys(TYPES).filter((type) => TYPES[type].likely);
const SHORT_YEARS = Object.keys(TYPES).filter((type) => /^[dmy]{3}-/.test(type));
const DURATIONS = ["duration", "minutes", "hours"];
const DATE_NAME = /dat[eu]|day|time|fecha/i;

/**
 * What a column's card should ask: what else its cells could mean. Nothing here changes how they
 * were read, and a name can only make a question worth asking.
 * @param {Read} read @param {boolean} isChosen By the user.
 * @returns {Doubt | undefined} Its types end with the present one, so that it can be confirmed.
 */
export function questionOf(read, isChosen) {
  const { doubt, type } = read;
  const other = isChosen ? undefined : otherMeaning(read);
  const text = doubt?.text ?? other?.text;
  const types = [...(doubt?.types ?? []), ...(other?.types ?? [])].filter((each) => each !== type);
  return text ? { text, types: [...new Set(types), type] } : undefined;
}

/** @param {Read} read @returns {Doubt | undefined} */
function otherMeaning({ column, unreadRows, survey }) {
  const { field, sample, unit } = survey;
  const kind = field.stated?.kind ?? survey.kind;
  if (sample.length === 0 || (field.stated && (kind !== "number" || field.stated.unit))) return;
  if (kind === "text") return asShortYears(sample) ?? asDurations(sample) ?? asPattern(sample);
  if (kind === "time" && !isPlainlyClock(column.name, sample)) {
    const durations = asDurations(sample);
    if (durations) return durations;
  }
  const isBare = kind === "number" && !unit;
  const others = isBare ? [asLabels(sample), asDates(column.name, sample)] : [];
  const other = others.find(Boolean);
  if (other) return { ...other, types: others.flatMap((each) => each?.types ?? []) };
  if (unreadRows.length === 0) return;
  const [count, first] = [unreadRows.length, String(survey.cells.at(unreadRows[0]))];
  const text = `${counted(count, "cell")}, such as ${quoted(first)}, could not be read as a ${kind}.`;
  return { text, types: kind === "date" ? [PATTERN, "text"] : ["text"] };
}

/** The types that read nine in ten cells, less those that read them as an earlier one does. @param {string[]} types @param {string[]} sample */
function fitting(types, sample) {
  const seen = new Set();
  return types.filter((type) => {
    const values = sample.map((text) => TYPES[type].read?.(text));
    if (values.filter(Number.isNaN).length > sample.length / 10) return false;
    return !seen.has(values.join()) && seen.add(values.join());
  });
}

/** @param {string} name @param {string[]} sample */
function asDates(name, sample) {
  // 0 often stands for "never".
  const numbers = sample.map(readCell).flatMap(({ first, second }) => first || second || []);
  const likely = NUMERIC_DATES.filter((type) => {
    const [least, most] = TYPES[type].likely ?? [];
    const isWorthAsking = numbers.length > 0 && (type !== "serial" || DATE_NAME.test(name));
    return isWorthAsking && numbers.every((number) => number >= least && number <= most);
  });
  const types = fitting(likely, sample);
  const meaning = types[0]?.startsWith("epoch") ? "times since 1970" : "dates";
  return types.length > 0 ? { text: `These may be ${meaning}.`, types } : undefined;
}

/** As with the versions 1.1 and 1.10. @param {string[]} sample */
function asLabels(sample) {
  const spellings = new Map();
  for (const cell of sample.filter((text) => /^\d+(?:\.\d+)?$/.test(text))) {
    const key = `${Number(cell)} ${cell.includes(".")}`;
    const other = spellings.get(key) ?? cell;
    const text = `As numbers, ${quoted(other)} and ${quoted(cell)} are the same.`;
    if (other !== cell) return { text, types: ["text"] };
    spellings.set(key, cell);
  }
  // Whoever pads 3.1 to 3.10 does not write 3.9.
  const tenth = sample.find((text) => /^\d+\.10$/.test(text));
  const earlier = tenth && sample.find((text) => text.slice(0, -1) === tenth.slice(0, -2));
  if (!tenth || !earlier) return undefined;
  return { text: `${quoted(earlier)} and ${quoted(tenth)} may be versions.`, types: ["text"] };
}

/** Such as 09:30:15, past the first hour of the day. @param {string} name @param {string[]} sample */
function isPlainlyClock(name, sample) {
  const isFull = sample.every((text) => /^\d\d:\d\d:/.test(text));
  return isFull && sample.some((text) => !text.startsWith("00")) && !DURATION_NAME.test(name);
}

/** @param {string[]} sample */
function asDurations(sample) {
  const types = fitting(DURATIONS, sample);
  const text = `${quoted(sample[0])} may be a length of time.`;
  return types.length > 0 ? { text, types } : undefined;
}

/** @param {string[]} sample */
function asShortYears(sample) {
  const areShort = sample.some((text) => /\d[-/. ,]/.test(text) && text.length < 40);
  const types = areShort ? fitting(SHORT_YEARS, sample) : [];
  const text = `${quoted(sample[0])} may be a date with a short year.`;
  return types.length > 0 ? { text, types } : undefined;
}

/** @param {string[]} sample */
function asPattern(sample) {
  const haveYears = sample.every((text) => /^(?=.*\b(?:19|20)\d\d\b)\d.{6,40}$/.test(text));
  const text = `${quoted(sample[0])} may be a date, in a spelling that needs its pattern.`;
  return haveYears ? { text, types: [PATTERN] } : undefined;
}
