// The call into C that orders or ranks rows by columns of numbers.
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { br_order_rows } from "../generated/wasm.js";
import { finishRow } from "./rows.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Destination } from "./rows.js" */

/**
 * `descending` and `picked` have an entry for each key, as br_key has. Without `ties`, the result is
 * indices.
 * @typedef {Destination & { descending?: boolean[], picked?: unknown[], ties?: number }} Order
 */

/** @type {Operation<Order>} */
const ORDER = {
  start(workspace, { keys = [], rows, spec: { descending, picked, ties = -1 } }) {
    const described = workspace.alloc(3 * keys.length);
    const bytes = workspace.view(TYPES.uint8);
    for (let i = 0; i < keys.length; i++) {
      bytes[described + 3 * i] = keys[i].type.code;
      bytes[described + 3 * i + 1] = descending?.[i] ? 1 : 0;
      bytes[described + 3 * i + 2] = picked?.[i] ? 1 : 0;
    }
    return workspace.link(br_order_rows)(workspace.call, rows, described, keys.length, ties);
  },
  finish: finishRow,
};

/**
 * With no keys, it gives the rows that the mask keeps.
 * @type {(keys: Source[], spec: Order, mask?: Source) => Job}
 */
export function orderJob(keys, spec, mask) {
  const job = new Job(ORDER, keys[0] ?? mask, spec);
  job.keys = keys;
  job.mask = mask;
  return job;
}
