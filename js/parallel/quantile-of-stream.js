import { readCallback, readMissing, readOptions, readSignal } from "../core/arguments.js";
import { TYPES } from "../core/dtype.js";
import { wrongKind, wrongNumber } from "../core/errors.js";
import { Job } from "../core/job.js";
import { FAULT } from "../generated/interface.js";
import { toSource } from "../input/to-source.js";
import { EXTENT } from "../select/extent.js";
import { readQuantiles } from "../select/quantile-arguments.js";
import { QUANTILES, unlessEmpty } from "../select/quantile.js";
import { commonType, hasValues, inType, nullsOf, widen } from "./chunk-types.js";
import { eachChunk } from "./each-chunk.js";
import { Passes } from "./passes.js";
import { StreamBuffer } from "./stream-buffer.js";
/** @import { ElementType } from "../core/dtype.js" */
/** @import { Source } from "../input/source.js" */
/** @import { Fractions, OpenChunks, QuantileResult, StreamOptions } from "../types.js" */

const CALLER = "quantileOfStream";
const OPTIONS = ["method", "missing", "maxBytes", "signal", "onProgress"];
const CHUNKS = { caller: CALLER, name: "chunks" };

const CHANGED =
  "changed between passes; open must return a fresh stream of the same values each time";
const changed = () => new RangeError(`${CALLER}: the source ${CHANGED}`);

/** @type {typeof QUANTILES} */
const OF_STREAM = {
  ...QUANTILES,
  explain: ({ what }) => (what === FAULT.changed ? changed() : undefined),
};

/**
 * Gives a function that makes the next pass, and shows each chunk that has values to `take`.
 * @type {(open: () => unknown, options: Record<string, unknown>) => (take: (chunk: Source, bytes: number) => void) => Promise<void>}
 */
function passesOver(open, options) {
  const onProgress = readCallback(CALLER, "onProgress", options.onProgress);
  const missing = readMissing(CALLER, options.missing);
  const signal = readSignal(CALLER, options.signal);
  let pass = 0;
  return (take) => {
    let [bytes, index] = [0, 0];
    pass++;
    return eachChunk({ caller: CALLER, name: "what open returned" }, open, signal, (data) => {
      const chunk = toSource(CALLER, `chunks[${index++}]`, data);
      if (missing) new Job(EXTENT, chunk, undefined, missing).run();
      if (chunk.length === 0) return;
      bytes += chunk.length * chunk.type.size;
      if (hasValues(chunk)) take(chunk, bytes);
      onProgress?.({ pass, bytes });
    });
  };
}

/**
 * The exact quantiles of data that is too large to hold, in a few passes over it.
 * @example await quantileOfStream(() => [Float64Array.of(5), Float64Array.of(1, 3)], 0.5) // 3
 * @template {Fractions} Q
 * @param {OpenChunks} open Called once for each pass.
 * @param {Q} q
 * @param {StreamOptions} [options]
 * @returns {Promise<QuantileResult<Q>>}
 */
export async function quantileOfStream(open, q, options) {
  const given = readOptions(CALLER, options, OPTIONS);
  const { maxBytes = 64 * 2 ** 20 } = given;
  if (typeof open !== "function") {
    throw wrongKind(CALLER, "open", open, "a function that returns the chunks afresh");
  }
  if (typeof maxBytes !== "number" || !(maxBytes >= 0)) {
    throw wrongNumber(CALLER, "maxBytes", maxBytes, "a number of bytes, 0 or more");
  }
  const quantiles = readQuantiles(CALLER, q, given.method);
  const makePass = passesOver(open, given);
  /** @param {Source} values */
  const jobOf = (values) => unlessEmpty(new Job(OF_STREAM, values, quantiles));

  /** @type {ElementType | undefined} */
  let type;
  /** @type {StreamBuffer | undefined} The first pass holds the chunks for as long as they fit. */
  let held = new StreamBuffer(TYPES.float64);
  /** @type {Passes | undefined} */
  let passes;
  /** @param {ElementType} type */
  function begin(type) {
    // Selecting among kept keys takes as much again, and the first chunks may not be collected yet.
    const maxKept = Math.min(Number(maxBytes) / 4, 2 ** 28) / Math.max(4, type.size);
    return new Passes(jobOf(nullsOf(CHUNKS, type)), { maxKept, watches: true });
  }

  try {
    await makePass((chunk, bytes) => {
      const before = type;
      type = widen(type ?? chunk.type, chunk.type, chunk, "the chunks before it");
      if (held && bytes > maxBytes) {
        (passes = begin(type)).feed(jobOf(inType(held.toSource(CHUNKS), type)));
        held = undefined;
      } else if (before !== type) {
        held &&= new StreamBuffer(type).add(inType(held.toSource(CHUNKS), type));
        // What was counted in the narrower type is of no use, so this pass only finds the type.
        passes = void passes?.close();
      }
      held?.add(inType(chunk, type));
      passes?.feed(jobOf(inType(chunk, type)));
    });
    if (held) return jobOf(held.toSource(CHUNKS)).run();
    const common = /** @type {ElementType} */ (type);
    passes?.endPass();
    return await (passes ??= begin(common)).complete(() =>
      makePass((chunk) => {
        if (commonType(common, chunk.type) !== common) throw changed();
        passes?.feed(jobOf(inType(chunk, common)));
      }),
    );
  } finally {
    passes?.close();
  }
}
