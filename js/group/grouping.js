// What groupBy and quantileBy share.
import { TYPES } from "../core/dtype.js";
import { refusal } from "../core/errors.js";
import { Job } from "../core/job.js";
import { checkKeyedRows, randomSeed } from "../core/limits.js";
import { br_group_by, br_group_quantiles } from "../generated/wasm.js";
import { codeKeys, keyAt, toKeys } from "../input/keys.js";
import { Source } from "../input/source.js";
import { asTicks } from "../input/ticks.js";
import { requireOneDimension, requireSameLength } from "../input/to-source.js";
/** @import { Operation } from "../core/job.js" */
/** @import { KeyColumn } from "../input/keys.js" */
/** @import { GroupKey } from "../types.js" */
/** @import { Quantiles } from "../select/quantile-arguments.js" */

/**
 * @typedef {object} Grouping
 * @property {Int32Array} codes Each row's group, or -1.
 * @property {Float64Array} counts
 * @property {Uint32Array} firstRows
 * @property {KeyColumn[]} columns
 * @property {GroupKey[][]} keys For each column, the key of each group.
 */

/** @typedef {{ mask?: Source, weights?: Source }} Presence Rows that are masked or weigh 0 have no group. */

/** @type {Operation<number[]>} The spec has the keys' dtypes. */
const GROUP_BY = {
  start(workspace, { spec }) {
    const types = workspace.copyIn(TYPES.uint8, spec);
    return workspace.link(br_group_by)(workspace.call, types, spec.length, randomSeed());
  },
  finish: (workspace, results) => [
    workspace.copyArray(results, 0, TYPES.int32),
    workspace.copyArray(results, 1),
    workspace.copyArray(results, 2, TYPES.uint32),
  ],
};

/**
 * With `byTicks`, times differ by their ticks rather than by their keys.
 * @type {(sources: Source[], options: Presence & { byTicks?: boolean }) => Grouping} They are from `toKeys`, of one length.
 */
export function groupRows(sources, { mask, weights, byTicks }) {
  checkKeyedRows(sources[0], sources[0].length);
  const columns = sources.map((source) => codeKeys(source));
  const exact = byTicks ? sources.map((source) => asTicks(source)?.source ?? source) : sources;
  const types = exact.map(({ type }) => type.code);
  const job = Object.assign(new Job(GROUP_BY, exact[0], types), { keys: exact, mask, weights });
  const [codes, counts, firstRows] = job.run();
  const keys = columns.map((column) => {
    const own = new Array(firstRows.length);
    for (let i = 0; i < own.length; i++) own[i] = keyAt(column, firstRows[i]);
    return own;
  });
  return { codes, counts, firstRows, keys, columns };
}

/**
 * Groups some values by one column, whose keys are to be those of a Map.
 * @type {(values: Source, name: string, groups: unknown, presence: Presence) => Grouping}
 */
export function groupValues(values, name, groups, presence) {
  const source = requireOneDimension(toKeys(values.caller, name, groups));
  const grouping = groupRows([requireSameLength(source, values)], presence);
  const [[keys], [{ keyOf }]] = [grouping.keys, grouping.columns];
  // Keys can collide only if they are coded and come back as doubles, as decimals do.
  if (!keyOf || !source.type.floating || new Set(keys).size === keys.length) return grouping;
  const cause = "has decimals that differ but are the same number";
  throw refusal(source, `${cause}, so they cannot key a Map; use groupBy`);
}

/** @type {(caller: string, codes: Int32Array) => Source} */
export const sourceOfCodes = (caller, codes) =>
  new Source({ caller, name: "each column of keys" }, TYPES.int32, codes, codes.length);

/**
 * A block for each q, with an entry for each group. `counts` has the rows of each.
 * @type {Operation<{ quantiles: Quantiles, counts: Float64Array }>}
 */
export const GROUP_QUANTILES = {
  start(workspace, { spec: { quantiles, counts } }) {
    const { link, call } = workspace;
    const { q, method } = quantiles;
    const [fractions, sizes] = [workspace.copyDoubles(q), workspace.copyIn(TYPES.float64, counts)];
    return link(br_group_quantiles)(call, fractions, q.length, method, sizes, counts.length);
  },
  finish: (workspace, results) => workspace.copyArray(results),
};
