// Finds the distinct strings of a plain Arrow column from its bytes.
import { viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { MAX_GROUPS, randomSeed, tooManyGroups } from "../core/limits.js";
import { run } from "../core/run.js";
import { BATCH } from "../generated/interface.js";
import { br_encode_strings, br_new_string_dictionary } from "../generated/wasm.js";
import { Chunk, partOf } from "./copy/chunk.js";
import { arrowTypeName, bufferOf, chunksOf, damagedColumn } from "./from-arrow.js";
import { Source } from "./source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Foreign } from "./from-arrow.js" */
/** @import { Workspace } from "../core/workspace.js" */

const MAX_BATCH_BYTES = 2 ** 20;
const VIEW_BYTES = 16;

/**
 * How a chunk holds its strings: the size of a row's entry, and what puts the entries of up to
 * `count` rows at `pointer` and says how many it put and where their buffers are listed.
 * @typedef {object} Layout
 * @property {number} entryBytes
 * @property {number} bufferCount
 * @property {(pointer: number, start: number, count: number) => { count: number, buffers: number }} load
 */

/**
 * @param {Workspace} workspace
 * @param {Argument} argument
 * @param {boolean} large
 * @returns {(chunk: Foreign, length: number) => Layout}
 */
function offsetLayouts(workspace, argument, large) {
  const type = large ? TYPES.int64 : TYPES.int32;
  const buffers = workspace.alloc(8);
  let room = 0;
  let text = 0;
  return (chunk, length) => {
    const offsets = bufferOf(
      argument,
      chunk.valueOffsets ?? chunk.offsets,
      length + 1,
      type,
    ).reader;
    const bytes = bufferOf(argument, chunk.values, 0, TYPES.uint8);
    /** @type {Layout["load"]} */
    const load = (pointer, start, count) => {
      const first = Number(offsets[start]);
      const bytesOf = () => Number(offsets[start + count]) - first;
      while (count > 1 && bytesOf() > MAX_BATCH_BYTES) count >>>= 1;
      const size = bytesOf();
      if (!(first >= 0 && size >= 0 && first + size <= bytes.length)) throw damagedColumn(argument);
      if (size >= room) text = workspace.alloc((room = Math.max(size, 2 * room)));
      workspace.copyTo(TYPES.uint8, text, partOf(argument, TYPES.uint8, bytes.reader, first, size));
      workspace.copyTo(type, pointer, partOf(argument, type, offsets, start, count + 1));
      workspace.words.set([text, size], buffers / 4);
      return { count, buffers };
    };
    return { entryBytes: type.size, bufferCount: 1, load };
  };
}

/**
 * A view may point anywhere, so its buffers are copied whole: once, though chunks share them.
 * @param {Workspace} workspace
 * @param {Argument} argument
 * @returns {(chunk: Foreign, length: number) => Layout}
 */
function viewLayouts(workspace, argument) {
  /** @type {Map<unknown, number[]>} */
  const copies = new Map();
  return (chunk, length) => {
    const views = bufferOf(argument, chunk.values, length * VIEW_BYTES, TYPES.uint8).reader;
    const places = [...(chunk.variadicBuffers ?? chunk.data ?? [])].flatMap((buffer) => {
      const array = bufferOf(argument, buffer, 0, TYPES.uint8).reader;
      const place = copies.get(buffer) ?? [workspace.copyIn(TYPES.uint8, array), array.length];
      copies.set(buffer, place);
      return place;
    });
    const buffers = workspace.copyIn(TYPES.uint32, places);
    /** @type {Layout["load"]} */
    const load = (pointer, start, count) => {
      const entries = viewOf(Uint8Array, views, start * VIEW_BYTES, count * VIEW_BYTES);
      workspace.copyTo(TYPES.uint8, pointer, entries);
      return { count, buffers };
    };
    return { entryBytes: VIEW_BYTES, bufferCount: places.length / 2, load };
  };
}

/** @type {import("../core/job.js").Operation<{ column: Foreign, codes: Int32Array }>} Gives the number of strings. */
const ENCODE = {
  start(workspace, { values: argument, spec: { column, codes } }) {
    const { link } = workspace;
    const kind = arrowTypeName(column.type);
    const layoutOf =
      kind === "Utf8View"
        ? viewLayouts(workspace, argument)
        : offsetLayouts(workspace, argument, kind === "LargeUtf8");
    const capacity = Math.min(BATCH, codes.length);
    const dictionary = link(br_new_string_dictionary)(workspace.arena, codes.length, randomSeed());
    const entries = workspace.alloc(capacity * VIEW_BYTES);
    const numbers = workspace.alloc(capacity * 4);
    const present = new Chunk(workspace, argument, TYPES.bool, capacity);
    let [row, known] = [0, 0];
    for (const { chunk, validity, held } of chunksOf(argument, column)) {
      const layout = held > 0 && layoutOf(chunk, held);
      for (let start = 0; layout && start < held;) {
        const { count, buffers } = layout.load(entries, start, Math.min(capacity, held - start));
        const mark = workspace.mark();
        if (validity) present.put(0, validity, start, count);
        workspace.release(mark);
        known = link(br_encode_strings)(
          dictionary,
          numbers,
          validity ? present.pointer : 0,
          entries,
          layout.entryBytes / 4,
          count,
          buffers,
          layout.bufferCount,
        );
        if (known < 0) throw damagedColumn(argument);
        if (known >= MAX_GROUPS) throw tooManyGroups(argument);
        workspace.copyInto(codes, row + start, TYPES.int32, numbers, count);
        start += count;
      }
      codes.fill(-1, row + held, (row += chunk.length));
    }
    return known;
  },
  finish: (_workspace, known) => known,
};

/**
 * The distinct strings, and each row's place among them, or -1 for a null.
 * @param {Argument} argument
 * @param {Foreign} column
 */
export function dictionaryCode(argument, column) {
  const chunks = /** @type {Foreign[]} */ (column.data);
  const codes = new Int32Array(chunks.reduce((rows, chunk) => rows + (chunk?.length || 0), 0));
  const known = run(
    new Job(ENCODE, new Source(argument, TYPES.int32, codes, codes.length), { column, codes }),
  );
  // The column's own library decodes each string, at the row where it first appears.
  const strings = [];
  for (let row = 0; strings.length < known; row++) {
    if (codes[row] === strings.length) strings.push(column.get(row));
  }
  return { codes, strings };
}
