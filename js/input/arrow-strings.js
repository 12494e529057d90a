// Finds the distinct strings of a plain Arrow column from its bytes.
import { viewOf } from "../core/builtins.js";
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { randomSeed } from "../core/limits.js";
import { br_encode_strings } from "../generated/wasm.js";
import { arrowTypeName, bufferOf, chunksOf, damagedColumn } from "./from-arrow.js";
import { Source } from "./source.js";
/** @import { Foreign } from "./from-arrow.js" */

/** @type {import("../core/job.js").Operation<{ layout: number[], entryBytes: number }>} */
const ENCODE = {
  start(workspace, { keys = [], spec: { layout, entryBytes } }) {
    const { link, call } = workspace;
    const lengths = keys.map(({ length }) => length);
    const described = workspace.copyIn(TYPES.float64, lengths.concat(layout));
    return link(br_encode_strings)(call, described, keys.length, entryBytes, randomSeed());
  },
  finish: (_workspace, stringCount) => stringCount,
};

/**
 * The distinct strings, and each row's place among them, or -1 for a null.
 * @type {(source: Source, column: Foreign) => [string[], Int32Array]}
 */
export function dictionaryCode(source, column) {
  const kind = arrowTypeName(column.type);
  const offsetType = kind === "LargeUtf8" ? TYPES.int64 : TYPES.int32;
  const isView = kind === "Utf8View";
  /** @type {Source[]} */
  const keys = [];
  /** @type {(type: Source["type"], reader: Source["reader"], length: number) => number} Its column. */
  const add = (type, reader, length) => keys.push(new Source(source, type, reader, length)) - 1;
  // Chunks of views share their buffers, which are copied once.
  const numbers = new Map();
  /** @type {(buffer: unknown, needed?: number, type?: typeof offsetType) => number} */
  function numberOf(buffer, needed = 0, type = TYPES.uint8) {
    const { reader, length } = bufferOf(source, buffer, needed, type);
    const bytes = viewOf(Uint8Array, reader, 0, length * type.size);
    if (!numbers.has(buffer)) numbers.set(buffer, add(TYPES.uint8, bytes, bytes.length));
    return numbers.get(buffer);
  }
  const layout = chunksOf(source, column).flatMap(({ chunk, validity, held }) => {
    if (held === 0) return [chunk.length, 0, -1, -1, 0];
    const { values, valueOffsets, offsets, variadicBuffers, data = [] } = chunk;
    const entries = isView
      ? numberOf(values, 16 * held)
      : numberOf(valueOffsets ?? offsets, held + 1, offsetType);
    const present = validity ? add(TYPES.bool, validity, held) : -1;
    const buffers = [...(isView ? (variadicBuffers ?? data) : [values])].map((each) =>
      numberOf(each),
    );
    return [chunk.length, held, entries, present, buffers.length, ...buffers];
  });
  const codes = new Int32Array(source.length);
  const job = new Job(ENCODE, source, { layout, entryBytes: isView ? 16 : offsetType.size });
  const stringCount = job.with({ keys, outputs: [{ data: codes, type: TYPES.int32 }] }).run();
  if (stringCount < 0) throw damagedColumn(source);
  // The column's own library decodes each string, at the row where it first appears.
  const strings = [];
  for (let row = 0; strings.length < stringCount; row++) {
    if (codes[row] === strings.length) strings.push(column.get(row));
  }
  return [strings, codes];
}
