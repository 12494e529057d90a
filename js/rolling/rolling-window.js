// Reads what a rolling quantile's window is: a number of rows, or a span of stamps.
import { readFlag, readInteger } from "../core/arguments.js";
import { wrongKind, wrongNumber, wrongValue } from "../core/errors.js";
import { MAX_WINDOW } from "../generated/interface.js";
import { asTicks, MILLISECOND } from "../input/ticks.js";
import { toCompanion } from "../input/to-source.js";
/** @import { TimeUnit } from "../input/reader.js" */
/** @import { Source } from "../input/source.js" */

/**
 * @typedef {object} Window
 * @property {number} before The most rows on each side of its own, without stamps.
 * @property {number} after
 * @property {number} minCount
 * @property {Source} [stamps]
 * @property {number} span This and the next are as br_roll_by_stamps has them.
 * @property {bigint} widestGap
 */

/**
 * The fewest whole ticks that last as long as the span. A fraction is compared with the double that
 * so many ticks are read as, so that 0.1 ms is 100 µs.
 * @param {number | bigint} span Milliseconds.
 * @param {TimeUnit} unit
 */
function ticksIn(span, { times, over }) {
  if (typeof span === "number" && span % 1) {
    const nearest = Math.round((span * over) / times);
    return BigInt((nearest * times) / over < span ? nearest + 1 : nearest);
  }
  const whole = span < 2 ** 100 ? BigInt(span) : 2n ** 100n;
  return (whole * BigInt(over) - 1n) / BigInt(times) + 1n;
}

/**
 * @param {Source} stamps
 * @param {unknown} span
 */
function readSpan(stamps, span) {
  if ((typeof span !== "number" && typeof span !== "bigint") || !(span > 0)) {
    const wrong = typeof span === "bigint" ? wrongValue : wrongNumber;
    const needed = "a positive span in the units of by (milliseconds for times)";
    throw wrong(stamps.caller, "window", span, needed);
  }
  const { source, unit } = asTicks(stamps) ?? { source: stamps, unit: MILLISECOND };
  if (source.type.floating) return { stamps: source, span: Number(span), widestGap: 0n };
  const ticks = ticksIn(span, unit);
  return { stamps: source, span: 0, widestGap: (ticks < 2n ** 64n ? ticks : 2n ** 64n) - 1n };
}

/**
 * @param {Source} values
 * @param {Record<string, unknown>} options
 * @returns {Window}
 */
export function readWindow(values, options) {
  const { window, center, by } = options;
  const { caller } = values;
  const centered = readFlag(caller, "center", center, false);
  const stamps = toCompanion(values, "by", by);
  const rows = stamps ? 1 : readInteger(caller, "window", window, 1, Number.MAX_SAFE_INTEGER);
  const { minCount = rows } = options;
  const least = readInteger(caller, "minCount", minCount, 0, Number.MAX_SAFE_INTEGER);
  const others = Math.max(values.width - 1, 0);
  const after = centered ? Math.ceil(rows / 2) - 1 : 0;
  if (Math.min(rows, values.width) > MAX_WINDOW) {
    throw wrongValue(caller, "window", rows, "at most 2^24 where a row is longer than that");
  }
  if (stamps && centered) throw wrongKind(caller, "center", center, "left out when by is given");
  if (stamps && stamps.shape.length * values.shape.length !== 1) {
    throw new RangeError(`${caller}: by is given, so it and values must each have one dimension`);
  }
  return {
    before: Math.min(rows - 1 - after, others),
    after: Math.min(after, others),
    minCount: Math.min(Math.max(least, 1), MAX_WINDOW + 1),
    ...(stamps ? readSpan(stamps, window) : { span: 0, widestGap: 0n }),
  };
}
