// The values within an interval: which they are, their extent and their moments.
import { TYPES } from "../data/element-types.js";
import { Source } from "../data/source.js";
import { CHUNK, Chunk } from "./chunk.js";
import { keyBounds, readKeys, scalarOfKey, writeKeys } from "./keys.js";
import { loadMask, Rows } from "./rows.js";
import { withWorkspace } from "./workspace.js";
/** @import { Reader } from "../data/source.js" */
/** @import { Interval } from "./keys.js" */
/** @import { Table } from "./rows.js" */

/** @type {Interval} */
export const ALL_NUMBERS = { lo: -Infinity, hi: Infinity, closed: true };

/**
 * The smallest and largest value in the interval, if there is any.
 * @param {Table} table
 * @param {Interval} interval
 * @returns {[number | bigint, number | bigint] | undefined}
 */
export function extentWithin(table, interval) {
  const { type, argument } = table.values;
  return withWorkspace(argument.caller, (workspace) => {
    const keyed = workspace.keyed(type);
    const bounds = keyBounds(workspace, type, interval);
    if (!bounds) return undefined;
    const ends = writeKeys(workspace, type, readKeys(workspace, type, bounds, 2).reverse());
    const rows = new Rows(workspace, table);
    const keys = workspace.alloc(rows.capacity * type.keySize);
    while (rows.next()) {
      keyed.widen_extent(ends, keys, rows.values.pointer, rows.count, type.storage, bounds);
    }
    const [least, most] = readKeys(workspace, type, ends, 2);
    if (least > most) return undefined;
    return [scalarOfKey(workspace, type, ends), scalarOfKey(workspace, type, ends + type.keySize)];
  });
}

/** Booleans, worked out as they are read: whether a row is unmasked and its value in the interval. */
class WithinReader {
  type = TYPES.bool;

  /**
   * @param {Table} table
   * @param {Interval} interval
   */
  constructor(table, interval) {
    const { type, argument } = table.values;
    this.table = table;
    this.interval = interval;
    this.bounds = withWorkspace(argument.caller, (workspace) => {
      const pointer = keyBounds(workspace, type, interval);
      return pointer ? readKeys(workspace, type, pointer, 2) : [1n, 0n];
    });
  }

  /** @param {number} index */
  at(index) {
    const { lo, hi, closed } = this.interval;
    const { values, mask } = this.table;
    const value = values.reader.at(index) ?? NaN;
    return value >= lo && (closed ? value <= hi : value < hi) && (!mask || mask.reader.at(index))
      ? 1
      : 0;
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { workspace } = chunk;
    const { top, kernels } = workspace;
    const { values, mask } = this.table;
    const { type } = values;
    const keyed = workspace.keyed(type);
    const { pointer, valid } = new Chunk(workspace, type, count).load(values.reader, start, count);
    const keys = workspace.alloc(count * type.keySize);
    const bits = workspace.alloc(Math.ceil(count / 8));
    keyed.to_keys(keys, pointer, count, type.storage);
    keyed.between_bits(bits, keys, count, writeKeys(workspace, type, this.bounds));
    if (valid) kernels.and_bits(bits, 0, valid, 0, count);
    if (mask) {
      const unmasked = loadMask(new Chunk(workspace, mask.type, count), mask, start, count, keys);
      kernels.and_bits(bits, 0, unmasked, 0, count);
    }
    kernels.bits_to_bytes(chunk.address(at), bits, 0, count);
    workspace.top = top;
  }
}

/**
 * A mask of the table's rows whose values are in the interval. It takes no memory.
 * @param {Table} table
 * @param {Interval} interval
 */
export const maskWithin = (table, interval) =>
  new Source(table.values.argument, new WithinReader(table, interval), table.values.length);

/**
 * The number of rows, and the sums of d, d^2 and d^3 for d = (value - centre) * scale.
 * @param {Table} table Without NaN.
 * @param {number} centre
 * @param {number} scale
 */
export function moments(table, centre, scale) {
  const { type, argument } = table.values;
  return withWorkspace(argument.caller, (workspace) => {
    const rows = new Rows(workspace, table);
    const doubles = workspace.alloc(8 * CHUNK);
    const sums = workspace.zeroed(24);
    let count = 0;
    while (rows.next()) {
      workspace.kernels.to_float64(doubles, rows.values.pointer, rows.count, type.storage);
      workspace.kernels.add_moments(sums, doubles, rows.count, centre, scale);
      count += rows.count;
    }
    return { count, sums: [...workspace.doubles.subarray(sums / 8, sums / 8 + 3)] };
  });
}
