// The integer ticks behind Arrow's dates, times, timestamps and durations.
import { TYPES } from "../core/dtype.js";
import { Source } from "./source.js";
/** @import { Reader, TimeUnit } from "./reader.js" */

export const MILLISECOND = { times: 1, over: 1 };

/**
 * Rounds as to_milliseconds does.
 * @param {number | bigint} ticks
 * @param {TimeUnit} [unit]
 */
export function millisecondsOf(ticks, { times, over } = MILLISECOND) {
  if (typeof ticks !== "bigint" || over === 1 || Math.abs(Number(ticks)) < 2 ** 53) {
    return (Number(ticks) * times) / over;
  }
  return Number(ticks / BigInt(over)) + Number(ticks % BigInt(over)) / over;
}

/** @type {(ticks: import("../types.js").TypedArray, unit: TimeUnit) => Float64Array} */
export const inMilliseconds = (ticks, unit) =>
  new Float64Array(ticks.length).map((_, i) => millisecondsOf(ticks[i], unit));

/**
 * The same elements, each as the nearest float64.
 * @type {(source: Source, unit?: TimeUnit) => Source}
 */
export function asFloat64(source, unit) {
  const { type, reader: base, length, dimensions } = source;
  /** @type {Reader} */
  const reader = { kind: "converted", base, dtype: type.name, unit };
  return new Source(source, TYPES.float64, reader, length, dimensions);
}

/**
 * The ticks of a column of times, as int32 or int64. Undefined for any other data.
 * @type {(source: Source) => { source: Source, unit: TimeUnit } | undefined}
 */
export function asTicks(source) {
  const { reader, length } = source;
  if (ArrayBuffer.isView(reader) || reader.kind !== "converted" || !reader.unit) return undefined;
  const ticks = new Source(source, TYPES[reader.dtype], reader.base, length);
  return { source: ticks, unit: reader.unit };
}
