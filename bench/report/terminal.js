/** @import { Result } from "../types.js" */
import { digits, outcome, plusMinus, spread, typical } from "./verdicts.js";

/** @param {Result} result */
export function describe({ name, title, per, timings, verdicts, error }) {
  const heading = `${name}  (${title}${per ? `; ns per ${per}` : ""})`;
  if (error) return `${heading}\n  FAILED: ${error}`;
  const times = timings.map(
    (timing) => `${timing.name} ${digits(typical(timing))} ${plusMinus(spread(timing))}`,
  );
  const lines = verdicts.map((verdict) =>
    `${verdict.peer ? `against ${verdict.peer}:` : ""} ${verdict.figure}   ${outcome(verdict)}`.trim(),
  );
  return [heading, times.join(" | "), ...lines].filter(Boolean).join("\n  ");
}

/** @param {Result[]} results */
export function summarize(results) {
  const judged = results.flatMap(({ verdicts }) => verdicts).filter(({ met }) => met !== undefined);
  const missed = results.filter(({ verdicts }) => verdicts.some(({ met }) => met === false));
  const failed = results.filter(({ error }) => error);
  /**
   * @param {string} label
   * @param {Result[]} list
   */
  const naming = (label, list) => list.map(({ name }) => `\n  ${label} ${name}`).join("");
  const met = judged.filter((verdict) => verdict.met).length;
  const counts = `${results.length} cases run; ${met} of ${judged.length} targets met`;
  return counts + naming("missed", missed) + naming("FAILED", failed);
}
