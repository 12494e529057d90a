// The driver that shares each task between a pool's workers.
import { TYPES } from "../../core/dtype.js";
import { ROLES, sliceTable } from "../../input/table.js";
import { explain } from "../../core/faults.js";
import { Workspace } from "../../core/workspace.js";
import { begin, feedSample, finish, placeOutput } from "../../core/batches.js";
import { perform } from "../../core/run.js";
import { isInSharedMemory } from "./parcels.js";
import { partSizes, ranges } from "./split.js";
/** @import { Table } from "../../input/table.js" */
/** @import { EachTask, MapTask, Program, ReduceTask } from "../../core/tasks.js" */
/** @import { Call } from "./call.js" */

/** @param {Table} table */
const anyCopied = (table) => ROLES.some((role) => table[role] && !isInSharedMemory(table[role]));

/**
 * @param {Call} call
 * @param {Workspace} workspace
 * @param {number} reduction
 * @param {ReduceTask} task
 */
function passOnWorkers(call, workspace, reduction, { reduction: { name }, table }) {
  const { kernels } = workspace;
  const { length } = table.values;
  const plan = /** @type {Uint8Array} */ (
    workspace.copyArray(TYPES.uint8, kernels.br_plan(reduction))
  );
  const sizes = partSizes(anyCopied(table), kernels.br_partial_cells(reduction));
  return call.inOrder(ranges(call.workers, length, sizes), async ({ first, count }) => {
    const [partial] = await call.send(name, sliceTable(table, length, first, count), () => ({
      plan,
    }));
    return () =>
      workspace.withScratch((scratch) =>
        kernels.br_merge(reduction, scratch.copyIn(TYPES.uint8, partial), partial.length),
      );
  });
}

/**
 * @param {Call} call
 * @param {ReduceTask} task
 */
async function reduceOnWorkers(call, task) {
  await call.pause();
  const workspace = Workspace.open(call.caller);
  try {
    const reduction = begin(workspace, task);
    do {
      if (!feedSample(workspace, reduction, task.table))
        await passOnWorkers(call, workspace, reduction, task);
      await call.pause();
    } while (workspace.kernels.br_end_pass(reduction));
    return finish(workspace, reduction, task);
  } finally {
    workspace.close();
  }
}

/**
 * @param {MapTask} task
 * @param {number} first
 * @param {number} count
 */
function sliceOfMap({ mapping, table, items }, first, count) {
  if (!mapping.sharesSorted) return sliceTable(table, items, first, count);
  return {
    ...sliceTable({ ...table, sorted: undefined }, items, first, count),
    sorted: table.sorted,
  };
}

// Preparing a sorted entry costs a fraction of a search in a long row.
const ENTRIES_PER_VALUE = 4;

/**
 * @param {Call} call
 * @param {MapTask} task
 */
function mapOnWorkers(call, task) {
  const { mapping, table, spec, items, outputs } = task;
  const preparing = mapping.probes ? 0 : (table.sorted?.length ?? 0) / ENTRIES_PER_VALUE;
  const setup = mapping.sharesSorted ? preparing : 0;
  const results = Math.max(...outputs.map(({ data }) => data.length));
  const weight = (Math.max(table.values.length, results) + preparing - setup) / items;
  const sizes = partSizes(anyCopied(table) || 4 * results > table.values.length, setup);
  const rules = { missing: table.missing, within: table.within };
  return call.inOrder(ranges(call.workers, items, sizes, weight), async ({ first, count }) => {
    const parts = await call.send(mapping.name, sliceOfMap(task, first, count), (transfer) => ({
      spec,
      rules,
      items: count,
      outputs: outputs.map(({ data, type, blocks }) => {
        const part = call.buffers.take(call.caller, type, (data.length / items) * count);
        transfer.push(/** @type {ArrayBuffer} */ (part.buffer));
        return { data: part, dtype: type.name, blocks };
      }),
    }));
    return () =>
      parts.forEach((part, i) => {
        placeOutput(outputs[i], items, first, count, part, 0);
        call.buffers.giveBack(part.buffer);
      });
  });
}

// Each takes a microsecond or two in a row that is too long for the cache.
const PROBES_PER_STEP = 1024;

/**
 * Probes on this thread, in steps: for rows that a worker could reach only through a copy.
 * @param {Call} call
 * @param {MapTask} task
 */
async function probeHere(call, task) {
  const { items, outputs } = task;
  const [{ data, type }] = outputs;
  const width = data.length / items;
  const step = Math.ceil(PROBES_PER_STEP / width);
  for (let first = 0; first < items; first += step) {
    await call.pause();
    const count = Math.min(step, items - first);
    const output = { data: data.subarray(first * width, (first + count) * width), type };
    perform({ ...task, table: sliceOfMap(task, first, count), items: count, outputs: [output] });
  }
}

/**
 * @param {Call} call
 * @param {EachTask} task
 */
function runEach(call, { count, programOf }) {
  const indices = Array.from({ length: count }).keys();
  return call.inOrder(indices, (index) => runOnPool(call, programOf(index)));
}

/**
 * @param {Call} call
 * @param {EachTask | MapTask | ReduceTask} task
 */
async function performOnPool(call, task) {
  if (task.kind === "each") return runEach(call, task);
  const { table } = task;
  call.watch(table);
  try {
    if (task.kind === "reduce") return await call.turns.take(() => reduceOnWorkers(call, task));
    const staysHere = task.mapping.probes && table.sorted && !isInSharedMemory(table.sorted);
    return await (staysHere ? probeHere : mapOnWorkers)(call, task);
  } catch (thrown) {
    throw explain(thrown, call.caller, table);
  }
}

/**
 * @template Result
 * @param {Call} call
 * @param {Program<Result>} program
 * @returns {Promise<Result>}
 */
export async function runOnPool(call, program) {
  let step = program.next();
  while (!step.done) {
    const task = step.value;
    if (task.kind === "reads") call.watch(task.table);
    step = program.next(task.kind === "reads" ? undefined : await performOnPool(call, task));
  }
  return step.value;
}
