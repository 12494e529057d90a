/** @import { Result, Timing } from "../types.js" */
import { least, quantile } from "d3-array";

/**
 * Three significant digits, with thousands marked.
 * @param {number} value
 */
export const digits = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {Timing} timing */
export const typical = ({ samples }) => Number(quantile(samples, 0.5));

/**
 * binrank's time in the rounds that it shared with a peer.
 * @param {Result} result
 * @param {Timing} peer
 */
export const ownTime = ({ timings }, peer) => typical(peer.beside ?? timings[0]);

/** @type {(result: Result, peer: Timing) => number} */
export const speedUp = (result, peer) => typical(peer) / ownTime(result, peer);

/**
 * Half the interquartile range, as a share of the median.
 * @param {Timing} timing
 */
export const spread = (timing) =>
  (Number(quantile(timing.samples, 0.75)) - Number(quantile(timing.samples, 0.25))) /
  (2 * typical(timing));

/** @type {(timings: Timing[], ...kinds: string[]) => Timing | undefined} */
export const fastest = (timings, ...kinds) =>
  least(
    timings.filter(({ kind }) => kinds.includes(kind)),
    typical,
  );
