// What argsort, argsortBy and rank share: rows in the order of their columns of keys.
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { MAX_ORDERED } from "../core/limits.js";
import { readOut } from "../core/out.js";
import { br_order_rows } from "../generated/wasm.js";
import { codeKeys, toKeys } from "../input/strings.js";
import { asTicks } from "../input/ticks.js";
import { requireRows, toCompanion } from "../input/to-source.js";
import { finishRow, runOnRows } from "./rows.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Destination } from "./rows.js" */

/** @type {Operation<Destination & { descending: boolean[], ties?: number }>} */
const ORDER = {
  start(workspace, { keys = [], rows, spec: { descending, ties = -1 } }) {
    const described = workspace.alloc(2 * keys.length);
    const bytes = workspace.view(TYPES.uint8);
    for (let i = 0; i < keys.length; i++) {
      bytes[described + 2 * i] = keys[i].type.code;
      bytes[described + 2 * i + 1] = +descending[i];
    }
    return workspace.link(br_order_rows)(workspace.call, rows, described, keys.length, ties);
  },
  finish: finishRow,
};

/**
 * Numbers that are in the same order as the data: strings' codes, times' ticks, or the data itself.
 * @type {(caller: string, name: string, data: unknown) => Source}
 */
export function toOrdered(caller, name, data) {
  const source = toKeys(caller, name, data, MAX_ORDERED);
  return requireRows(asTicks(source)?.source ?? source, MAX_ORDERED);
}

/**
 * The indices that put the rows in order or, with a rule for ties, their ranks.
 * @type {(keys: Source[], descending: boolean[], options: Record<string, unknown>, ties?: number) => any}
 */
export function order(keys, descending, options, ties) {
  const [first] = keys;
  const mask = toCompanion(first, "mask", options.mask);
  const type = ties === undefined ? TYPES.int32 : TYPES.float64;
  const out = readOut(first.caller, options.out, type, mask ? undefined : first.length, [
    first,
    mask,
  ]);
  const job = new Job(ORDER, first, { type, out, descending, ties });
  job.mask = mask;
  job.keys = keys;
  keys.forEach(codeKeys);
  return runOnRows(job);
}
