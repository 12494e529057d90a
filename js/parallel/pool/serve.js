// What a worker does with its messages.
import { TYPES } from "../../core/dtype.js";
import { Fault } from "../../core/faults.js";
import { adoptModule } from "../../core/module.js";
import { Workspace } from "../../core/workspace.js";
import { feed } from "../../core/batches.js";
import { map } from "../../core/tasks.js";
import { unwrap } from "./parcels.js";
/** @import { Table } from "../../input/table.js" */
/** @import { DataTypeName, TypedArray } from "../../types.js" */
/** @import { Mapping } from "../../core/tasks.js" */
/** @import { Parcel } from "./parcels.js" */

/**
 * One part of a reduction's pass, or of a map.
 * @typedef {{ plan: Uint8Array }} ReduceOrder
 * @typedef {object} MapOrder
 * @property {unknown} spec
 * @property {Omit<Table, "values">} rules
 * @property {number} items
 * @property {{ data: TypedArray, dtype: DataTypeName, blocks?: number }[]} outputs
 * @typedef {ReduceOrder | MapOrder} Order
 */

/** @typedef {{ name: string, parcels: [string, Parcel][], order: Order, lent: ArrayBuffer[] }} Request */

/**
 * @typedef {object} Reply
 * @property {TypedArray[]} [answer] The partial, or the map's outputs.
 * @property {ArrayBuffer[]} [spent]
 * @property {Fault} [fault]
 * @property {{ name: string, message: string }} [error]
 */

/**
 * @param {Workspace} workspace
 * @param {Table} table
 * @param {ReduceOrder} order
 */
function reducePart(workspace, table, { plan }) {
  const { kernels, arena } = workspace;
  const bytes = workspace.copyIn(TYPES.uint8, plan);
  const reduction = kernels.br_begin_from_plan(arena, bytes, plan.length, table.values.length);
  feed(workspace, reduction, table);
  return [workspace.copyArray(TYPES.uint8, kernels.br_partial(reduction))];
}

/**
 * @param {Workspace} workspace
 * @param {Table} table
 * @param {MapOrder} order
 * @param {Mapping<any>} mapping
 */
function mapPart(workspace, table, { spec, rules, items, outputs }, mapping) {
  const typed = outputs.map(({ data, dtype, blocks }) => ({ data, type: TYPES[dtype], blocks }));
  mapping.apply(workspace, map(mapping, { ...rules, ...table }, spec, items, typed));
  return typed.map(({ data }) => data);
}

/**
 * @param {Request} request
 * @param {Record<string, Mapping<any>>} mappings
 */
function answerTo({ name, parcels, order }, mappings) {
  const columns = parcels.map(([role, parcel]) => [role, unwrap(parcel)]);
  const table = /** @type {Table} */ (Object.fromEntries(columns));
  const workspace = Workspace.open(table.values.argument.caller);
  try {
    return "plan" in order
      ? reducePart(workspace, table, order)
      : mapPart(workspace, table, order, mappings[name]);
  } finally {
    workspace.close();
  }
}

/** @param {Mapping<any>[]} mappings Those that the pool's programs use. A reduction comes in its plan. */
export function serve(mappings) {
  const byName = Object.fromEntries(mappings.map((mapping) => [mapping.name, mapping]));
  /** @type {any} */
  const parent =
    globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;

  /** @param {Request} request */
  function reply(request) {
    try {
      const answer = answerTo(request, byName);
      const answered = answer.map(({ buffer }) => buffer);
      const spent = request.lent.filter((buffer) => !answered.includes(buffer));
      parent.postMessage({ answer, spent }, [...answered, ...spent]);
    } catch (thrown) {
      // Not every engine can clone an error.
      const { name, message } = /** @type {Error} */ (thrown);
      parent.postMessage(
        thrown instanceof Fault ? { fault: thrown } : { error: { name, message } },
      );
    }
  }

  parent.addEventListener("message", (/** @type {MessageEvent} */ { data }) =>
    data.module ? adoptModule(data.module) : reply(data),
  );
  parent.addEventListener("messageerror", () => {
    throw new Error("a message from the pool could not be read");
  });
}
