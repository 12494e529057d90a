/** @import { Result, Timing } from "../types.js" */
import { groups } from "d3-array";
import { digits, fastest, ownTime, speedUp, spread, typical } from "./ratios.js";

/** @param {Timing} timing */
const timeOf = (timing) =>
  `${timing.name} ${digits(typical(timing))} ±${Math.round(100 * spread(timing))}%`;

/**
 * A line for each set of rounds. binrank's time can differ between the sets, and a ratio is of two
 * times on one line.
 * @param {Timing[]} timings
 */
function timesByRounds([own, ...others]) {
  if (others.length === 0) return own ? [timeOf(own)] : [];
  const sets = groups(others, ({ beside = own }) => timeOf(beside));
  return sets.map(([first, peers]) => [first, ...peers.map(timeOf)].join(" | "));
}

/** @param {Result} result */
export function describe(result) {
  const { name, title, per, timings, figure, omitted, error } = result;
  const heading = `${name}  (${title}${per ? `; ns per ${per}` : ""})`;
  if (error) return `${heading}\n  FAILED: ${error}`;
  const ratios = ["js", "native", "baseline", "earlier"].flatMap((kind) => {
    const peer = fastest(timings, kind);
    return peer ? [`${digits(speedUp(result, peer))}× as fast as ${peer.name}`] : [];
  });
  const first = per === "element" && `first call ${digits(Number(timings[0].first))}`;
  const without = omitted && `without the earlier commit: ${omitted}`;
  const summary = [...ratios, first, figure].filter(Boolean).join("; ");
  return [heading, ...timesByRounds(timings), summary, without].filter(Boolean).join("\n  ");
}

/** @param {Result[]} results */
export function summarize(results) {
  const failed = results.filter(({ error }) => error).map(({ name }) => `  FAILED ${name}`);
  return [`${results.length} cases run`, ...failed].join("\n");
}

/**
 * The cases that take more than a tenth longer than at an earlier commit, the worst first.
 * @param {Result[]} results
 * @param {string} ref
 */
export function summarizeChanges(results, ref) {
  const compared = results.flatMap((result) => {
    const earlier = fastest(result.timings, "earlier");
    if (!earlier) return [];
    const ratio = 1 / speedUp(result, earlier);
    const times = `${digits(ownTime(result, earlier))} ns against ${digits(typical(earlier))}`;
    return [{ ratio, line: `  ${result.name}: ${times}, ${digits(ratio)}× as long` }];
  });
  const slower = compared.filter(({ ratio }) => ratio > 1.1).sort((a, b) => b.ratio - a.ratio);
  const omitted = results.filter((result) => result.omitted).length;
  const counts = `${slower.length} of ${compared.length} cases are more than 10% slower than ${ref}`;
  const heading = omitted > 0 ? `${counts}; it could not answer ${omitted} more` : counts;
  return [heading, ...slower.map(({ line }) => line)].join("\n");
}
