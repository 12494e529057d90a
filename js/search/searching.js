// Searches of sorted rows: in C, or by bisection where a row lies if a copy of it would not pay.
import { lengthOf } from "../core/builtins.js";
import { asFloat32Edge, TYPES } from "../core/dtype.js";
import { lostMemory } from "../core/errors.js";
import { HAS_NO_PLACE } from "../core/faults.js";
import { Job } from "../core/job.js";
import { MAX_WORKING_BYTES } from "../core/limits.js";
import { MISSING } from "../generated/interface.js";
import { br_check_order, br_search } from "../generated/wasm.js";
import { numbersOf, valueAt } from "../input/element.js";
import { asTicks } from "../input/ticks.js";
import { bisect } from "./bisect.js";
/** @import { Operation, Output } from "../core/job.js" */
/** @import { Source } from "../input/source.js" */

/**
 * @typedef {object} Search
 * @property {boolean} left Whether to count the entries below a value, rather than at or below it.
 * @property {boolean} [digitizes] Whether the entries are edges, and a missing value gets -1.
 * @property {boolean} [flips] Whether to count the other entries instead.
 * @property {number[]} [ticks] For times: how long a tick of the entries lasts, and one of the values.
 */

/**
 * Bisects any row. JavaScript compares numbers with bigints exactly.
 * @type {(row: Source, value: number | bigint, search: Search, isNarrow?: boolean) => number}
 */
export function searchRow(row, value, { left, digitizes, flips, ticks }, isNarrow = false) {
  const seeksNaN = Number.isNaN(value);
  if (seeksNaN && digitizes) return -1;
  const sought = ticks && !seeksNaN ? BigInt(value) * BigInt(ticks[1]) : value;
  let [low, high] = [0, row.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    let entry = valueAt(row, middle);
    if (entry === null) throw row.badElement(row.origin + middle, HAS_NO_PLACE);
    if (ticks) entry = BigInt(entry) * BigInt(ticks[0]);
    if (digitizes && isNarrow) entry = asFloat32Edge(entry);
    const precedes = left ? entry < sought : entry <= sought;
    const before = seeksNaN ? !left || !Number.isNaN(entry) : precedes;
    if (before) low = middle + 1;
    else high = middle;
  }
  return flips ? row.length - low : low;
}

/** @typedef {Job<Search> & { sorted: Source, outputs: Output[] }} SearchJob */

/** @type {Operation<Search>} */
export const BISECTION = {
  start(_workspace, job) {
    const { values, sorted, spec, rows, outputs } = /** @type {SearchJob} */ (job);
    const [{ data, type }] = outputs;
    const [width, entries] = [values.length / rows, sorted.length / rows];
    const array = rows === 1 && !spec.digitizes && !spec.ticks && numbersOf(sorted);
    for (let i = 0; i < values.length; i++) {
      const value = valueAt(values, i) ?? NaN;
      let index = array ? bisect(array, entries, value, spec.left) : -1;
      if (index < 0) {
        const row = rows > 1 ? sorted.slice(Math.floor(i / width) * entries, entries) : sorted;
        index = searchRow(row, value, spec, values.type.narrow);
      }
      data[i] = type === TYPES.int64 ? BigInt(index) : index;
    }
    // Writes to memory that a getter took away are lost in silence.
    if (lengthOf(data) < values.length) throw lostMemory({ caller: values.caller, name: "out" });
  },
};

const SAME_TICKS = [1, 1];

/** @type {Operation<Search>} */
export const SEARCH = {
  start({ link, call }, job) {
    const { sorted, spec, rows, outputs } = /** @type {SearchJob} */ (job);
    const { left, digitizes = false, flips = false, ticks = SAME_TICKS } = spec;
    const [search, width, outType] = [link(br_search), sorted.length / rows, outputs[0].type.code];
    const [type, first] = [sorted.type.code, sorted.origin];
    search(call, rows, type, first, width, ticks[0], ticks[1], left, digitizes, flips, outType);
  },
};

// One step of a bisection in JavaScript costs about as much as copying and preparing this many entries.
const ENTRIES_PER_STEP = 8;

/**
 * The job that searches each of some rows of values in its own sorted row.
 * @type {(sorted: Source, values: Source, rows: number, search: Search) => Job}
 */
export function searchJob(sorted, values, rows, search) {
  const entries = sorted.length / rows;
  // In C, an entry takes a key and half a byte of lookup table.
  const tooLarge = entries * (values.type.size > 4 ? 8.5 : 4.5) > MAX_WORKING_BYTES;
  const steps = (values.length / rows) * (32 - Math.clz32(entries));
  const bisects = tooLarge || steps * ENTRIES_PER_STEP < entries;
  const job = new Job(bisects ? BISECTION : SEARCH, values, search);
  job.sorted = sorted;
  job.rows = rows;
  return job;
}

/**
 * Both columns as ticks, if both are Arrow times: milliseconds would round nanoseconds.
 * @type {(sorted: Source, values: Source) => { sorted: Source, values: Source, ticks?: number[] }}
 */
export function inTicks(sorted, values) {
  const [own, sought] = [asTicks(sorted), asTicks(values)];
  if (!own || !sought) return { sorted, values };
  const ticks = [own.unit.times * sought.unit.over, sought.unit.times * own.unit.over];
  const shorter = Math.min(...ticks);
  return { sorted: own.source, values: sought.source, ticks: ticks.map((each) => each / shorter) };
}

/** @type {Operation<boolean>} */
const ORDER_CHECK = {
  start: ({ link, call }, { values, spec }) => link(br_check_order)(call, values.width, spec),
  finish: (workspace, results) => workspace.scalarAt(TYPES.bool, workspace.dataOf(results)) === 1,
};

/**
 * The job that throws unless each row is in order, and gives whether they fall.
 * @type {(rows: Source, mayFall: boolean) => Job}
 */
export const orderCheckJob = (rows, mayFall) =>
  new Job(ORDER_CHECK, rows, mayFall, MISSING.throw_null);
