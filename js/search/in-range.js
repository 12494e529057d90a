import { readOptions } from "../core/arguments.js";
import { asFloat32Edge, TYPES } from "../core/dtype.js";
import { wrongName } from "../core/errors.js";
import { Job } from "../core/job.js";
import { readEnds, wrongRange } from "../core/ranges.js";
import { keepApart, newResult, resultFor, resultIn } from "../core/results.js";
import { br_in_range } from "../generated/wasm.js";
import { arraysOf } from "../input/source.js";
import { toSource } from "../input/to-source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Data, InRangeOptions, Range } from "../types.js" */

const CALLER = "inRange";
const OPTIONS = ["closed", "mask", "missing", "out"];
/** @type {unknown[]} */
const CLOSED_CHOICES = [false, true, "left", "right"];

/**
 * What a bigint has beyond its nearest double.
 * @param {number | bigint} end
 */
function restOf(end) {
  if (typeof end === "number") return 0;
  const nearest = Number(end);
  return Number.isFinite(nearest) ? Number(end - BigInt(nearest)) : -Math.sign(nearest);
}

/** @type {Operation<{ lo: number | bigint, hi: number | bigint, closed: unknown }>} */
const IN_RANGE = {
  start({ link, call }, { spec: { lo, hi, closed } }) {
    const [holdsLo, holdsHi] = [closed !== "right", closed === true || closed === "right"];
    link(br_in_range)(call, Number(lo), restOf(lo), holdsLo, Number(hi), restOf(hi), holdsHi);
  },
};

/**
 * A mask with 1 where `lo <= x < hi` and the given mask holds. `closed` chooses other ends.
 * @example inRange([1, 2, 3], [2, 3]) // Uint8Array [0, 1, 0]
 * @param {Data} values
 * @param {Range} range
 * @param {InRangeOptions} [options]
 * @returns {Uint8Array}
 */
export function inRange(values, range, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { closed = false } = given;
  if (!CLOSED_CHOICES.includes(closed)) {
    throw wrongName(CALLER, "closed", closed, 'true, false, "left" or "right"');
  }
  const source = toSource(CALLER, "values", values);
  const [lo, hi] = readEnds(CALLER, "range", range);
  if (lo > hi) throw wrongRange(CALLER, "range", [lo, hi], "lo must not be above hi");
  keepApart(CALLER, given.out, "range", range);
  const ends = source.type.narrow ? [asFloat32Edge(lo), asFloat32Edge(hi)] : [lo, hi];
  const job = new Job(IN_RANGE, source, { lo: ends[0], hi: ends[1], closed }).filter(given);
  const [type, { length }, { mask }] = [TYPES.bool, source, job];
  const result = resultFor(CALLER, given.out, type, length, [source, mask], mask);
  // A missing value, or a bad element of a plain array, must not leave the mask half overwritten.
  const spares = result === mask?.reader && (job.missing || arraysOf(source.reader).length === 0);
  const data = spares ? newResult(CALLER, type, length) : result;
  job.writes(result, { data, type }).run();
  if (spares) resultIn(CALLER, result, type, length).set(/** @type {any} */ (data));
  return /** @type {Uint8Array} */ (result);
}
