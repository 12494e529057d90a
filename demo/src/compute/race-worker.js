import { median } from "binrank";
import { contests } from "./contests.js";

/** @typedef {{ title: string, agree: boolean, times: { name: string, ms: number }[] }} Outcome */

const ROUNDS = 5;
/** Browsers blur their clocks, so a quick runner repeats until this much time has passed. */
const LEAST_MS = 25;

/** @param {() => unknown} run */
function time(run) {
  const start = performance.now();
  let runs = 0;
  do {
    run();
    runs++;
  } while (performance.now() - start < LEAST_MS);
  return (performance.now() - start) / runs;
}

addEventListener("message", ({ data: size }) => {
  for (const { title, runners } of contests(size)) {
    // The run that gives the answer is also the warm-up.
    const [ours, ...others] = Object.values(runners).map((run) => Float64Array.from(run()));
    const agree = others.every(
      (answer) => answer.length === ours.length && answer.every((value, i) => value === ours[i]),
    );
    const times = Object.entries(runners).map(([name, run]) => ({
      name,
      ms: median(Array.from({ length: ROUNDS }, () => time(run))),
    }));
    postMessage({ title, agree, times });
  }
  postMessage(undefined);
});
