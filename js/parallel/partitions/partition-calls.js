// The methods of partitioned data. The caller and its workers both read a call's arguments here.
import { readOptions } from "../../core/arguments.js";
import { TYPES } from "../../core/dtype.js";
import { carrierOf } from "./parts.js";
import { reduce } from "../../core/tasks.js";
import { missingRule } from "../../input/table.js";
import { AXIS_OPTIONS, readAxis, refuseRuleWithWeights } from "../../histogram/axis.js";
import { EXTENT } from "../../select/extent.js";
import { histogramOfTable } from "../../histogram/histogram.js";
import { asAsked, readWanted } from "../../select/quantile-arguments.js";
import { SELECTION } from "../../select/selecting.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Asked, Call } from "./protocol.js" */
/** @import { Program } from "../../core/tasks.js" */
/** @import { Table } from "../../input/table.js" */
/** @import { Wanted } from "../../select/quantile-arguments.js" */

/** Groups times quantiles. Each takes room in every message. */
const MAX_ANSWERS = 2 ** 16;

/** @type {(table: Table, goal: Wanted, groupCount?: number) => Program<Float64Array>} */
function* select(table, goal, groupCount) {
  if (goal.q.length * (groupCount ?? 1) > 0)
    return yield reduce(SELECTION, table, { goal, groupCount });
  // Bad rows are refused all the same.
  yield reduce(EXTENT, table, undefined);
  return new Float64Array(0);
}

/** @type {(asked: Asked, missing: number) => Call} */
function quantileCall(asked, missing) {
  const wanted = readWanted(asked.method, asked.q, asked.options.method);
  return {
    asked: { ...asked, q: wanted.single ? asked.q : Array.from(wanted.q) },
    *program(table) {
      return asAsked(wanted, yield* select({ ...table, missing }, wanted));
    },
    // Rounding keeps the order, and `quantile` too rounds an int64 before it interpolates.
    typeFor: () => TYPES.float64,
    weightsOf: (chunk) => chunk.weights,
    dropsWeightless: true,
  };
}

/** @type {(asked: Asked, missing: number) => Call} */
function quantileByCall(given, missing) {
  const call = quantileCall(given, missing);
  const wanted = readWanted(given.method, call.asked.q, given.options.method);
  const { length } = wanted.q;
  return {
    ...call,
    mostGroups: Math.floor(MAX_ANSWERS / Math.max(length, 1)) || 1,
    *program(table, keys) {
      const found = yield* select({ ...table, groups: table.values, missing }, wanted, keys.length);
      /** @param {number} group */
      const own = (group) =>
        Float64Array.from({ length }, (_, i) => found[i * keys.length + group]);
      return new Map(keys.map((key, group) => [key, asAsked(wanted, own(group))]));
    },
  };
}

/**
 * Edges that are not given are rounded for narrow floats, and a rule's bins are at least 1 wide for
 * integers.
 * @param {ElementType} type
 */
const typeForEdges = (type) =>
  type.size === 8 ? type : type.floating ? TYPES.float32 : TYPES.int32;

/** @type {(asked: Asked, missing: number) => Call} */
function histogramCall(asked, missing) {
  const axis = readAxis(asked.method, asked.options);
  const edges = typeof axis.bins === "object" && Array.from(axis.bins);
  return {
    asked: { ...asked, options: { ...asked.options, bins: edges || axis.bins, range: axis.range } },
    program: (table) => histogramOfTable(axis, { ...table, missing }),
    typeFor: edges ? carrierOf : typeForEdges,
    weightsOf: ({ weights }) =>
      refuseRuleWithWeights({ ...axis, caller: "scanPartition" }, weights) && weights,
  };
}

/** @type {(asked: Asked, missing: number) => Call} */
const extentCall = (asked, missing) => ({
  asked,
  *program({ values }) {
    return (yield reduce(EXTENT, { values, missing }, undefined)) ?? [NaN, NaN];
  },
  typeFor: carrierOf,
  weightsOf: () => undefined,
});

/** @type {Record<string, [typeof quantileCall, string[]]>} Each with its own options. */
const METHODS = {
  quantile: [quantileCall, ["method"]],
  median: [quantileCall, ["method"]],
  quantileBy: [quantileByCall, ["method"]],
  histogram: [histogramCall, AXIS_OPTIONS],
  extent: [extentCall, []],
};

/**
 * @param {{ method: string, q?: unknown, options: unknown }} asked
 * @returns {Call}
 */
export function readCall({ method, q, options }) {
  const [callOf, own] = METHODS[method];
  const names = [...own, "missing"];
  const given = readOptions(method, options, [...names, "signal", "onProgress"]);
  const sent = Object.fromEntries(names.map((name) => [name, given[name]]));
  return callOf({ method, q, options: sent }, missingRule(method, sent.missing));
}
