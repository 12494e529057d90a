// Moves a table into wasm in batches, for a reduction or a map.
import { ROLE } from "../generated/interface.js";
import { Chunk } from "../input/chunk.js";
import { sampleOf } from "../input/sample.js";
import { withEachColumn } from "../input/table.js";
import { wholeArrayOf } from "../input/typed-reader.js";
import { restOf } from "./scalars.js";
/** @import { Source } from "../input/source.js" */
/** @import { Table } from "../input/table.js" */
/** @import { Workspace } from "./workspace.js" */
/** @import { MapTask, Output, ReduceTask } from "./tasks.js" */

/**
 * Loads some items of each of a table's columns into a br_batch. The first load is the largest.
 * @param {Workspace} workspace
 * @param {number} batch
 * @param {Partial<Table>} table
 * @param {number} items How many the table has.
 * @param {number} first
 * @param {number} count
 * @param {Chunk[]} chunks The buffers of earlier loads, by role.
 */
export function load(workspace, batch, table, items, first, count, chunks) {
  /** @type {(role: number, source: Source) => void} */
  const put = (role, source) => {
    const { reader, type, length } = source;
    const array = count === items && wholeArrayOf(source);
    let pointer;
    let valid = 0;
    if (array) {
      // A small call would feel the making of a chunk.
      pointer = workspace.copyIn(type, array, length);
    } else {
      const width = length / items;
      const chunk = (chunks[role] ??= new Chunk(workspace, type, count * width));
      ({ pointer, valid } = chunk.load(reader, first * width, count * width));
    }
    workspace.kernels.br_set_column(batch, role, type.code, pointer, valid);
  };
  if (table.mask) put(ROLE.mask, table.mask);
  if (table.values) put(ROLE.values, table.values);
  if (table.second) put(ROLE.second, table.second);
  if (table.weights) put(ROLE.weights, table.weights);
  if (table.groups) put(ROLE.groups, table.groups);
  if (table.sorted) put(ROLE.sorted, table.sorted);
}

/**
 * Tells a new reduction or map which rows it sees.
 * @param {Workspace} workspace
 * @param {number} operation
 * @param {Table} table
 */
function setRules({ kernels }, operation, { missing, within }) {
  if (missing) kernels.br_set_missing(operation, missing);
  if (!within) return;
  const { lo, hi, openBelow, openAbove } = within;
  kernels.br_keep_within(
    operation,
    Number(lo),
    restOf(lo),
    !openBelow,
    Number(hi),
    restOf(hi),
    !openAbove,
  );
}

/**
 * @param {Workspace} workspace
 * @param {ReduceTask} task
 */
export function begin(workspace, { reduction, table, spec }) {
  const pointer = reduction.begin(workspace, table, spec);
  setRules(workspace, pointer, table);
  return pointer;
}

/**
 * @param {Workspace} workspace
 * @param {number} pointer
 * @param {ReduceTask} task
 */
export const finish = (workspace, pointer, { reduction, table, spec }) =>
  reduction.finish(workspace, workspace.kernels.br_finish(pointer), table, spec);

/**
 * Feeds a reduction all of a table's rows.
 * @param {Workspace} workspace
 * @param {number} reduction
 * @param {Table} table
 * @param {Workspace} [scratch] For the batch, if `workspace` should not keep it.
 */
export function feed(workspace, reduction, table, scratch = workspace) {
  const { kernels } = workspace;
  const { length, origin } = table.values;
  if (length === 0) return;
  const capacity = Math.min(length, kernels.br_batch_rows(reduction));
  const batch = kernels.br_new_batch(scratch.arena, capacity);
  for (let first = 0, chunks = /** @type {Chunk[]} */ ([]); first < length; first += capacity) {
    const count = Math.min(capacity, length - first);
    load(scratch, batch, table, length, first, count, chunks);
    kernels.br_feed(reduction, batch, count, origin + first);
  }
}

/**
 * Feeds a reduction a sample of the table, if that is what this pass wants.
 * @param {Workspace} workspace
 * @param {number} reduction
 * @param {Table} table
 */
export function feedSample(workspace, reduction, table) {
  const count = workspace.kernels.br_sample_rows(reduction);
  if (count === 0) return false;
  const places =
    workspace.kernels.br_sample_places(workspace.arena, count, table.values.length) / 8;
  const drawn = workspace.doubles.slice(places, places + count);
  feed(
    workspace,
    reduction,
    withEachColumn(table, (source) => sampleOf(source, drawn)),
  );
  return true;
}

// Fewer entries are quicker to move one by one.
const SHORT_RUN = 16;

/**
 * Copies the results of some items into their places among those of all.
 * @param {Output} output
 * @param {number} items
 * @param {number} first
 * @param {number} count
 * @param {Output["data"]} part
 * @param {number} from Where the results start in `part`.
 */
export function placeOutput({ data, blocks = 1 }, items, first, count, part, from) {
  const each = data.length / items / blocks;
  const run = count * each;
  for (let block = 0; block < blocks; block++) {
    const start = from + block * run;
    const at = (block * items + first) * each;
    if (run > SHORT_RUN) data.set(/** @type {any} */ (part.subarray(start, start + run)), at);
    else for (let i = 0; i < run; i++) data[at + i] = part[start + i];
  }
}

/**
 * Applies a map in C to all of a task's items.
 * @param {Workspace} workspace
 * @param {number} map
 * @param {Pick<MapTask, "table" | "items" | "outputs">} task
 */
export function applyMap(workspace, map, { table, items, outputs }) {
  const { kernels } = workspace;
  const { length, origin } = table.values;
  const firstItem = origin && origin / (length / items);
  setRules(workspace, map, table);
  const capacity = kernels.br_batch_items(map);
  const batch = kernels.br_new_batch(workspace.arena, capacity * (length / items));
  for (let first = 0, chunks = /** @type {Chunk[]} */ ([]); first < items; first += capacity) {
    const count = Math.min(capacity, items - first);
    load(workspace, batch, table, items, first, count, chunks);
    const pointers = kernels.br_apply(map, batch, count, firstItem + first) / 4;
    for (let i = 0; i < outputs.length; i++) {
      const { type, data } = outputs[i];
      const pointer = workspace.words[pointers + i];
      // It is empty if a getter has detached it, which the driver reports.
      if (data.length === 0) continue;
      if (count === items) workspace.copyInto(data, 0, type, pointer, data.length);
      else placeOutput(outputs[i], items, first, count, workspace.view(type), pointer / type.size);
    }
  }
}

/**
 * Applies a map in C to a table that is one item, and gives the address of its first output.
 * @param {Workspace} workspace
 * @param {number} map
 * @param {Table} table
 */
export function applyToOne(workspace, map, table) {
  const { kernels } = workspace;
  const batch = kernels.br_new_batch(workspace.arena, table.values.length);
  setRules(workspace, map, table);
  load(workspace, batch, table, 1, 0, 1, []);
  const outputs = kernels.br_apply(map, batch, 1, 0);
  return workspace.dataOf(outputs);
}
