// An Arrow dictionary as keys, at a cost by its rows and the entries that they use.
import { TYPES } from "../core/dtype.js";
import { bufferOf, chunksOf, dictionaryReader, joinChunks } from "./from-arrow.js";
import { allValid, markNull, nullable } from "./source.js";
import { codeStrings } from "./strings.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { GroupKey } from "../types.js" */
/** @import { Foreign } from "./from-arrow.js" */

// Decoding an entry costs about as much as looking at so many rows.
const ROWS_PER_ENTRY = 128;

/** @type {(type: Foreign) => boolean} */
export const isOrdered = (type) => Boolean(type.isOrdered ?? type.ordered);

/**
 * The table of codes that each chunk's dictionary gets. A dictionary that grows from batch to batch
 * keeps its earlier parts, so one table serves all its versions.
 * @type {(argument: Argument, column: Foreign) => Map<Foreign, { dictionary: Foreign, indices: any[], codes: Int32Array, validity?: Uint8Array }>}
 */
function tablesOf(argument, column) {
  const [tables, byFirstPart] = [new Map(), new Map()];
  for (const { chunk, held } of chunksOf(argument, column).reverse()) {
    const { dictionary } = chunk;
    const parts = /** @type {unknown[]} */ (dictionary.data);
    let table = byFirstPart.get(parts[0]);
    if (!table || !parts.every((part, i) => part === table.dictionary.data[i])) {
      table = tables.get(dictionary);
      table ??= { dictionary, indices: [], codes: new Int32Array(dictionary.length) };
      byFirstPart.set(parts[0], table);
    }
    tables.set(dictionary, table);
    table.indices.push(bufferOf(argument, chunk.values, held).reader.subarray(0, held));
  }
  return tables;
}

/** @type {(indices: any[], seen: Int32Array) => Int32Array} Ascending. It marks them in `seen`. */
function usedEntries(indices, seen) {
  /** @type {number[]} */
  const used = [];
  for (const part of indices) {
    for (let i = 0; i < part.length; i++) {
      const entry = Number(part[i]);
      if (seen[entry] === 0) seen[entry] = used.push(entry);
    }
  }
  return Int32Array.from(used).sort();
}

/**
 * Codes ascend as the strings do or, if the dictionary is ordered, as its entries. Where chunks have
 * different dictionaries, the longest gives that order, and what it lacks comes after.
 * @param {Argument & { length: number }} argument
 * @param {Foreign} column
 * @param {(dictionary: Foreign) => (index: number) => GroupKey} entriesOf
 */
export function codeDictionary(argument, column, entriesOf) {
  const ordered = isOrdered(column.type);
  const tables = tablesOf(argument, column);
  const distinct = [...new Set(tables.values())].reverse();
  distinct.sort((a, b) => b.codes.length - a.codes.length);
  const takesAll =
    (ordered && distinct.length > 1) ||
    distinct[0]?.codes.length * distinct.length * ROWS_PER_ENTRY < argument.length;
  const used = distinct.map(({ indices, codes }) =>
    takesAll ? codes.map((_, i) => i) : usedEntries(indices, codes),
  );
  const keys = distinct.flatMap(({ dictionary }, i) => Array.from(used[i], entriesOf(dictionary)));
  // Keys of any kind are equal where their texts are.
  const coded = codeStrings(argument, ordered ? keys.map((key) => key?.toString()) : keys);
  /** @type {GroupKey[]} */
  const labels = ordered ? [] : coded.labels;
  /** @type {number[]} */
  const places = new Array(coded.labels.length);
  let next = 0;
  distinct.forEach((table, i) => {
    for (const entry of used[i]) {
      const [code, key] = [coded.codes[next], keys[next++]];
      if (code < 0) markNull((table.validity ??= allValid(table.codes.length)), entry);
      else table.codes[entry] = ordered ? (places[code] ??= labels.push(key) - 1) : code;
    }
  });
  const { reader } = joinChunks(argument, column, TYPES.int32, ({ values, dictionary }, length) => {
    const { codes, validity } = /** @type {(typeof distinct)[0]} */ (tables.get(dictionary));
    const entries = { reader: nullable(codes, validity), length: codes.length };
    return dictionaryReader(argument, values, length, entries);
  });
  return { reader, labels };
}
