// Copies plain arrays. A typed array's `set` will not do, since it would turn null into 0.
import { timeOf } from "../../core/builtins.js";
import { TYPES } from "../../core/dtype.js";
import { lastAtOrBefore } from "../element.js";
/** @import { TypedArray } from "../../types.js" */
/** @import { PlainArray } from "../plain-array.js" */
/** @import { Chunk } from "./chunk.js" */

/**
 * Copies elements of rows of one width for as long as they are numbers, and gives how many were.
 * @type {(target: TypedArray, at: number, rows: PlainArray["rows"], width: number, start: number, count: number) => number}
 */
function copyNumbers(target, at, rows, width, start, count) {
  let to = at | 0;
  let rowIndex = Math.floor(start / width);
  for (let from = start - rowIndex * width; to < at + count; from = 0) {
    const row = rows[rowIndex++];
    const end = Math.min(width, from + at + count - to);
    // Four at a time share the loop's checks, which cost more than the copying.
    for (; from + 4 <= end; from += 4, to += 4) {
      const a = row[from];
      const b = row[from + 1];
      const c = row[from + 2];
      const d = row[from + 3];
      if (typeof a !== "number" || typeof b !== "number") break;
      if (typeof c !== "number" || typeof d !== "number") break;
      target[to] = a;
      target[to + 1] = b;
      target[to + 2] = c;
      target[to + 3] = d;
    }
    for (; from < end; from++) {
      const value = row[from];
      if (typeof value !== "number") return to - at;
      target[to++] = value;
    }
  }
  return count;
}

/** @typedef {(target: TypedArray, at: number, row: readonly any[], start: number, count: number) => number} Copy */

/** @type {Copy} The same for the booleans of one row. */
function copyBooleans(target, at, row, start, count) {
  for (let i = 0; i < count; i++) {
    const value = row[start + i];
    // Arithmetic rather than a branch on the value, which a mask makes unpredictable.
    const yes = +(value === true);
    if ((yes | +(value === false)) === 0) return i;
    target[at + i] = yes;
  }
  return count;
}

/** @type {Copy} The same for its Dates, or bigints. */
function copyBoxed(target, at, row, start, count) {
  const ofDates = target instanceof Float64Array;
  for (let i = 0; i < count; i++) {
    const value = ofDates ? timeOf(row[start + i]) : row[start + i];
    if (ofDates ? value === undefined : typeof value !== "bigint") return i;
    target[at + i] = value;
  }
  return count;
}

/**
 * Copies numbers and nulls, a word of validity bits at a time, and gives how many came before a word
 * with anything else.
 * @param {Chunk} chunk
 * @param {number} at
 * @param {readonly unknown[]} array
 * @param {number} start
 * @param {number} count
 */
function copyWithNulls(chunk, at, array, start, count) {
  const { doubles } = chunk.workspace;
  for (let done = 0, run, nulls = 0; done < count; done += run) {
    run = Math.min(count - done, 32 - ((at + done) & 31));
    const from = start + done;
    const to = (chunk.pointer >>> 3) + at + done;
    // Where nulls are common, finding them first saves a mispredicted branch for each.
    const common = (nulls & (nulls >>> 1)) !== 0;
    nulls = 0;
    for (let i = common ? run - 1 : -1; i >= 0; i--) {
      const value = array[from + i];
      nulls = (nulls << 1) | +(value === null) | +(value === undefined);
    }
    for (let rest = ~nulls & (-1 >>> (32 - run)); rest !== 0; rest &= rest - 1) {
      const i = 31 - Math.clz32(rest ^ (rest - 1));
      const value = array[from + i];
      if (typeof value === "number") doubles[to + i] = value;
      else if (value === null || value === undefined) nulls |= 1 << i;
      else return done;
    }
    if (nulls !== 0) chunk.putNulls(at + done, nulls);
  }
  return count;
}

/** @typedef {(chunk: Chunk, at: number, reader: PlainArray, start: number, count: number) => void} Put */

/** @type {Put} Visits only the elements of an array that is mostly holes. */
function putSparse(chunk, at, reader, start, count) {
  const { filled = [] } = reader;
  let next = lastAtOrBefore(filled, start);
  if (filled[next] < start) next++;
  const present = new Uint8Array(Math.ceil(count / 8));
  for (let place; (place = filled[next++] - start) < count;) {
    chunk.putEach(at + place, 1, () => reader.at(start + place));
    present[place >>> 3] |= 1 << (place & 7);
  }
  const bits = chunk.workspace.copyIn(TYPES.uint8, present);
  chunk.workspace.kernels.and_bits(chunk.validity(), at, bits, 0, count);
}

/** @type {Put} */
export function putPlainArray(chunk, at, reader, start, count) {
  const { workspace, type } = chunk;
  const { rows, width } = reader;
  const { kind } = reader.checker;
  if (reader.filled) return putSparse(chunk, at, reader, start, count);
  // Once copyNumbers has met an array with nulls, V8 boxes every double that it copies. Where an
  // array holds only unboxed numbers, these searches end at once.
  reader.hasNulls ??=
    kind === "number" && (rows[0].indexOf(null) >= 0 || rows[0].indexOf(undefined) >= 0);
  for (let done = 0; done < count;) {
    const target = workspace.view(type);
    const [index, to] = [start + done, chunk.address(at + done) / type.size];
    const [row, from] = [rows[Math.floor(index / width)], index % width];
    const run = Math.min(count - done, width - from);
    let copied = 0;
    if (kind === "number") {
      if (!reader.hasNulls) copied = copyNumbers(target, to, rows, width, index, count - done);
      copied ||= copyWithNulls(chunk, at + done, row, from, run);
    } else copied = (kind === "boolean" ? copyBooleans : copyBoxed)(target, to, row, from, run);
    // An accessor may have called the library and made the memory grow.
    if (copied > 0 && target === workspace.view(type)) done += copied;
    else chunk.putEach(at + done++, 1, () => reader.at(index));
  }
}
