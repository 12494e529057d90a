// The methods of partitioned data. The caller and its workers both read a call's arguments here.
import { readMissing, readOptions } from "../../core/arguments.js";
import { TYPES } from "../../core/dtype.js";
import { Job } from "../../core/job.js";
import { AXIS_OPTIONS, readAxis, refuseRule } from "../../histogram/axis-options.js";
import { HISTOGRAM } from "../../histogram/histogram.js";
import { EXTENT } from "../../select/extent.js";
import { quantilesOfGroup, readQuantiles } from "../../select/quantile-arguments.js";
import { QUANTILES, unlessEmpty } from "../../select/quantile.js";
import { nullsOf, widestType } from "../chunk-types.js";
import { fromPlan, Passes } from "../passes.js";
import { fromBase64 } from "./messages.js";
import { nameOf } from "./schema.js";
/** @import { Asked, Key, Method } from "./protocol.js" */
/** @import { Kind } from "./schema.js" */

/** Groups times quantiles. Each takes room in every message. */
const MAX_ANSWERS = 2 ** 16;
// How many counts and keys a pass of a selection may have. In base64 each takes at most 11
// characters, or 12 with groups, so that a reply stays within 1 MiB, or 8 MiB.
const BUDGET = 96_000;
const GROUPED_BUDGET = 640_000;

/** @typedef {(asked: Asked) => Omit<Method, "caller" | "missing" | "passes">} ReadMethod */

/** @type {ReadMethod} */
function quantile(asked) {
  const quantiles = readQuantiles(asked.method, asked.q, asked.options.method);
  return {
    asked: { ...asked, q: quantiles.single ? asked.q : Array.from(quantiles.q) },
    jobOf: (values) => unlessEmpty(new Job(QUANTILES, values, quantiles)),
    // Rounding keeps the order, and `quantile` too rounds an int64 before it interpolates.
    typeFor: () => TYPES.float64,
    weightsOf: (chunk) => chunk.weights,
    dropsWeightless: true,
  };
}

/** @type {ReadMethod} */
function quantileBy(given) {
  const method = quantile(given);
  const quantiles = readQuantiles(given.method, method.asked.q, given.options.method);
  const { length } = quantiles.q;
  return {
    ...method,
    maxGroups: Math.floor(MAX_ANSWERS / Math.max(length, 1)) || 1,
    jobOf(values, _type, keys) {
      /** @param {Float64Array} blocks */
      const byKey = (blocks) =>
        new Map(keys.map((key, i) => [key, quantilesOfGroup(blocks, quantiles, i)]));
      const isEmpty = length * keys.length === 0;
      if (isEmpty) return new Job(EXTENT, values).with({ result: byKey(new Float64Array(0)) });
      /** @type {import("../../core/job.js").Operation} */
      const operation = {
        ...QUANTILES,
        finish: (space, results) => byKey(space.copyArray(results)),
      };
      return new Job(operation, values, { ...quantiles, groupCount: keys.length });
    },
  };
}

/** @type {ReadMethod} */
function histogram(asked) {
  const x = readAxis(asked.method, asked.options);
  const bins = typeof x.bins === "object" ? Array.from(x.bins) : x.bins;
  return {
    asked: { ...asked, options: { ...asked.options, bins, range: x.range } },
    jobOf: (values, { narrow }) => new Job(HISTOGRAM, values, { x, narrow }),
    // Narrow floats meet the edges in a way of their own.
    typeFor: (type) => (type.narrow ? TYPES.float32 : widestType(type)),
    weightsOf: ({ weights }) =>
      weights === undefined ? weights : refuseRule({ ...x, caller: "scanPartition" }) && weights,
  };
}

/** @type {ReadMethod} */
const extent = (asked) => ({
  asked,
  jobOf: (values) => new Job(EXTENT, values),
  typeFor: widestType,
  weightsOf: () => undefined,
});

/** @type {Record<string, [ReadMethod, string[]]>} Each with its own options. */
const METHODS = {
  quantile: [quantile, ["method"]],
  median: [quantile, ["method"]],
  quantileBy: [quantileBy, ["method"]],
  histogram: [histogram, AXIS_OPTIONS],
  extent: [extent, []],
};

/** @type {(caller: string, asked: { method: string, q?: unknown, options: unknown }) => Method} */
export function readMethod(caller, { method, q, options }) {
  const [read, own] = METHODS[method];
  const names = [...own, "missing"];
  const given = readOptions(method, options, [...names, "signal", "onProgress"]);
  const sent = Object.fromEntries(names.map((name) => [name, given[name]]));
  const missing = readMissing(method, sent.missing);
  return { caller, missing, passes: new Map(), ...read({ method, q, options: sent }) };
}

/**
 * A method's passes for one kind of rows. The first call begins them, or resumes the pass of a plan.
 * @type {(method: Method, kind: Kind, keys?: Key[], plan?: string) => Passes}
 */
export function passesFor(method, kind, keys = [], plan = undefined) {
  const begun = method.passes.get(nameOf(kind));
  if (begun) return begun;
  const values = nullsOf({ caller: method.caller, name: "values" }, widestType(TYPES[kind.type]));
  const job = method.jobOf(values, TYPES[kind.type], keys);
  job.missing = method.missing;
  job.weights = kind.weighted ? values : undefined;
  const budget = method.maxGroups ? GROUPED_BUDGET : BUDGET;
  const limits = { maxCells: budget, maxKept: budget, watches: true, spares: true };
  const passes = new Passes(job, limits, plan ? fromPlan(fromBase64(plan)) : undefined);
  method.passes.set(nameOf(kind), passes);
  return passes;
}
