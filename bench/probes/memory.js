// Prints how many MiB one large call adds to the process's peak resident memory.
import { setTimeout } from "node:timers/promises";
import { normalInput } from "../data/inputs.js";
import { OPERATIONS } from "../workloads/operations.js";

const [operation, size] = process.argv.slice(2);
/** @param {number} length */
const prepare = (length) =>
  OPERATIONS[operation].work(normalInput("float32", length)).contenders[0];

// Compiling takes memory too, so let it finish on a small input first.
const small = prepare(2 ** 16);
for (let i = 0; i < 200; i++) small.run();
const large = prepare(size === "tiny" ? 2 ** 17 : 10 * 2 ** 22);
await setTimeout(100);

const before = process.memoryUsage.rss();
const answer = large.run();
const peak = process.resourceUsage().maxRSS * 1024;
large.check(answer);
console.log(Math.max(peak - before, 0) / 2 ** 20);
