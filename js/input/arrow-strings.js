// Finds the distinct strings of a plain Arrow column from its bytes.
import { lengthOf, viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { MAX_GROUPS, randomSeed, tooManyGroups } from "../core/limits.js";
import { CHUNK, Chunk } from "./chunk.js";
import { arrowTypeName, bufferOf, damagedColumn, validityOf } from "./from-arrow.js";
import { withWorkspace } from "../core/workspace.js";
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
 * @returns {(chunk: Foreign) => Layout}
 */
function offsetLayouts(workspace, argument, large) {
  const type = large ? TYPES.int64 : TYPES.int32;
  const buffers = workspace.alloc(8);
  let room = 0;
  let text = 0;
  return (chunk) => {
    const offsets = bufferOf(argument, chunk.valueOffsets ?? chunk.offsets, chunk.length + 1, type);
    const { array } = bufferOf(argument, chunk.values, 0, TYPES.uint8);
    /** @type {Layout["load"]} */
    const load = (pointer, start, count) => {
      const first = Number(offsets.at(start));
      const bytesOf = () => Number(offsets.at(start + count)) - first;
      while (count > 1 && bytesOf() > MAX_BATCH_BYTES) count >>>= 1;
      const size = bytesOf();
      if (first < 0 || size < 0 || first + size > lengthOf(array)) throw damagedColumn(argument);
      if (size >= room) text = workspace.alloc((room = Math.max(size, 2 * room)));
      workspace.bytes.set(viewOf(Uint8Array, array, first, size), text);
      const entries = viewOf(type.Array, offsets.array, start, count + 1);
      workspace.view(type).set(/** @type {any} */ (entries), pointer / type.size);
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
 * @returns {(chunk: Foreign) => Layout}
 */
function viewLayouts(workspace, argument) {
  /** @type {Map<unknown, number[]>} */
  const copies = new Map();
  return (chunk) => {
    const views = bufferOf(argument, chunk.values, chunk.length * VIEW_BYTES, TYPES.uint8).array;
    const places = [...(chunk.variadicBuffers ?? chunk.data ?? [])].flatMap((buffer) => {
      const { array } = bufferOf(argument, buffer, 0, TYPES.uint8);
      const place = copies.get(buffer) ?? [workspace.copyIn(TYPES.uint8, array), array.length];
      copies.set(buffer, place);
      return place;
    });
    const buffers = workspace.copyIn(TYPES.uint32, places);
    /** @type {Layout["load"]} */
    const load = (pointer, start, count) => {
      const entries = viewOf(Uint8Array, views, start * VIEW_BYTES, count * VIEW_BYTES);
      workspace.bytes.set(entries, pointer);
      return { count, buffers };
    };
    return { entryBytes: VIEW_BYTES, bufferCount: places.length / 2, load };
  };
}

/**
 * The distinct strings, and each row's place among them, or -1 for a null.
 * @param {Argument} argument
 * @param {Foreign} column
 */
export function dictionaryCode(argument, column) {
  const chunks = /** @type {Foreign[]} */ (column.data).filter((chunk) => chunk?.length > 0);
  const codes = new Int32Array(chunks.reduce((rows, chunk) => rows + chunk.length, 0));
  let known = 0;
  withWorkspace(argument.caller, (workspace) => {
    const { kernels } = workspace;
    const kind = arrowTypeName(column.type);
    const layoutOf =
      kind === "Utf8View"
        ? viewLayouts(workspace, argument)
        : offsetLayouts(workspace, argument, kind === "LargeUtf8");
    const capacity = Math.min(CHUNK, codes.length);
    const texts = kernels.br_new_string_dictionary(workspace.arena, codes.length, randomSeed());
    const entries = workspace.alloc(capacity * VIEW_BYTES);
    const numbers = workspace.alloc(capacity * 4);
    const present = new Chunk(workspace, TYPES.bool, capacity);
    let row = 0;
    for (const chunk of chunks) {
      const { entryBytes, bufferCount, load } = layoutOf(chunk);
      const validity = validityOf(argument, chunk);
      for (let start = 0; start < chunk.length;) {
        const { count, buffers } = load(entries, start, Math.min(capacity, chunk.length - start));
        known = kernels.br_encode_strings(
          texts,
          numbers,
          validity ? present.load(validity, start, count).pointer : 0,
          entries,
          entryBytes / 4,
          count,
          buffers,
          bufferCount,
        );
        if (known < 0) throw damagedColumn(argument);
        if (known >= MAX_GROUPS) throw tooManyGroups(argument);
        workspace.copyInto(codes, row, TYPES.int32, numbers, count);
        start += count;
        row += count;
      }
    }
  });
  // The column's own library decodes each string, at the row where it first appears.
  const strings = [];
  for (let row = 0; strings.length < known; row++) {
    if (codes[row] === strings.length) strings.push(column.get(row));
  }
  return { codes, strings };
}
