// Data of any type as float64, and the integer ticks behind Arrow's times.
import { TYPES } from "../core/dtype.js";
import { Chunk } from "./chunk.js";
import { Source } from "./source.js";
/** @import { Reader } from "./source.js" */

/**
 * Milliseconds are ticks * times / over, where one of the two is 1.
 * @typedef {{ times: number, over: number }} TimeUnit
 */

export const MILLISECOND = { times: 1, over: 1 };

/**
 * Rounds as to_milliseconds does.
 * @param {number | bigint} ticks
 * @param {TimeUnit} unit
 */
export function millisecondsOf(ticks, { times, over }) {
  if (typeof ticks !== "bigint" || over === 1 || Math.abs(Number(ticks)) < 2 ** 53) {
    return (Number(ticks) * times) / over;
  }
  return Number(ticks / BigInt(over)) + Number(ticks % BigInt(over)) / over;
}

/** Another reader's elements as doubles: milliseconds, if they are ticks of a unit. */
export class Float64Reader {
  type = TYPES.float64;

  /**
   * @param {Reader} base
   * @param {TimeUnit} [unit]
   */
  constructor(base, unit) {
    this.base = base;
    this.unit = unit;
  }

  /** @param {number} index */
  at(index) {
    const value = this.base.at(index);
    return value === null ? null : millisecondsOf(value, this.unit ?? MILLISECOND);
  }

  /** @type {Reader["read"]} */
  read(chunk, at, start, count) {
    const { workspace } = chunk;
    const { base, unit: { times, over } = MILLISECOND } = this;
    const mark = workspace.mark();
    const { pointer, valid } = new Chunk(workspace, base.type, count).load(base, start, count);
    const out = chunk.address(at);
    workspace.kernels.to_milliseconds(out, pointer, count, base.type.code, times, over);
    if (valid) chunk.keepValid(at, valid, 0, count);
    workspace.release(mark);
  }

  /** @type {NonNullable<Reader["within"]>} */
  within(start, end) {
    return new Float64Reader(this.base.within?.(start, end) ?? this.base, this.unit);
  }
}

/**
 * The same elements, each as the nearest float64.
 * @param {Source} source
 */
export function asFloat64(source) {
  if (source.type === TYPES.float64) return source;
  const { argument, reader, length, flat, shape } = source;
  return new Source(argument, new Float64Reader(reader), length, flat ? undefined : shape);
}

/**
 * The ticks of an Arrow column of dates, times, timestamps or durations, as int32 or int64.
 * Undefined for any other data.
 * @param {Source} source
 * @returns {{ source: Source, unit: TimeUnit } | undefined}
 */
export function asTicks({ argument, reader, length }) {
  if (!(reader instanceof Float64Reader) || !reader.unit) return undefined;
  return { source: new Source(argument, reader.base, length), unit: reader.unit };
}
