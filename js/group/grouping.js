// What groupBy and quantileBy share.
import { TYPES } from "../core/dtype.js";
import { Job } from "../core/job.js";
import { MAX_KEYED_ROWS, randomSeed, tooManyKeyedRows } from "../core/limits.js";
import { run } from "../core/run.js";
import { br_group_by, br_group_quantiles } from "../generated/wasm.js";
import { Source } from "../input/source.js";
import { copyFractions } from "../select/quantile-arguments.js";
/** @import { Operation } from "../core/job.js" */
/** @import { Quantiles } from "../select/quantile-arguments.js" */

/** @typedef {{ codes: Int32Array, counts: Float64Array, firstRows: Uint32Array }} Grouping */

/** @type {Operation} */
const GROUP_BY = {
  start(workspace, { keys = [] }) {
    const types = workspace.copyIn(
      TYPES.uint8,
      keys.map(({ type }) => type.code),
    );
    return workspace.link(br_group_by)(workspace.call, types, keys.length, randomSeed());
  },
  finish: (workspace, results) => ({
    codes: workspace.copyArray(results, 0, TYPES.int32),
    counts: workspace.copyArray(results, 1),
    firstRows: workspace.copyArray(results, 2, TYPES.uint32),
  }),
};

/**
 * @param {Source[]} keys Of one length.
 * @param {{ mask?: Source, weights?: Source }} presence Rows that are masked or weigh 0 have no group.
 * @returns {Grouping}
 */
export function groupRows(keys, { mask, weights }) {
  const [first] = keys;
  if (first.length > MAX_KEYED_ROWS) throw tooManyKeyedRows(first, first.length);
  return run(Object.assign(new Job(GROUP_BY, first, undefined), { keys, mask, weights }));
}

/**
 * Decimals that differ only past a number's digits would overwrite each other in a Map.
 * @param {import("../core/errors.js").Argument} groups
 */
export const collidingKeys = ({ caller, name }) =>
  new RangeError(
    `${caller}: ${name} has decimals that differ but are the same number, so they cannot key a Map; use groupBy`,
  );

/** @type {(caller: string, codes: Int32Array) => Source} */
export const sourceOfCodes = (caller, codes) =>
  new Source({ caller, name: "each column of keys" }, TYPES.int32, codes, codes.length);

/**
 * A block for each q, with an entry for each group. `counts` has the rows of each.
 * @type {Operation<{ quantiles: Quantiles, counts: Float64Array }>}
 */
export const GROUP_QUANTILES = {
  start: (workspace, { spec: { quantiles, counts } }) =>
    workspace.link(br_group_quantiles)(
      workspace.call,
      copyFractions(workspace, quantiles),
      quantiles.q.length,
      quantiles.method,
      workspace.copyIn(TYPES.float64, counts),
      counts.length,
    ),
  finish: (workspace, results) => workspace.copyArray(results),
};
