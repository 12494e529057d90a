// Shows exact quantiles of more data than is ever held: npm run bench:stream -- [GiB...]
import { quantileOfStream } from "../js/index.js";
import { Random } from "./data/support.js";
import { expect } from "./workloads/checks.js";

const QS = [0.5, 0.99, 0.999];
const CHUNK_LENGTH = 2 ** 17;

/**
 * Seeded values with a long tail, like latencies, all passing through one reused buffer.
 * @param {number} chunks
 * @param {{ readingMs: number }} clock  The time spent making values is added to it.
 */
function* latencies(chunks, clock) {
  const random = new Random(1);
  const buffer = new Float64Array(CHUNK_LENGTH);
  for (let chunk = 0; chunk < chunks; chunk++) {
    const start = performance.now();
    for (let i = 0; i < buffer.length; i++)
      buffer[i] = (20 * random.float()) / (1 - random.float());
    clock.readingMs += performance.now() - start;
    yield buffer;
  }
}

/**
 * Checks each answer's rank by counting, in one more pass.
 * @param {Float64Array} answers
 * @param {number} chunks
 */
function checkRanks(answers, chunks) {
  const [below, upTo] = [new Float64Array(QS.length), new Float64Array(QS.length)];
  for (const values of latencies(chunks, { readingMs: 0 })) {
    answers.forEach((answer, j) => {
      let [less, equal] = [0, 0];
      for (let i = 0; i < values.length; i++) {
        less += +(values[i] < answer);
        equal += +(values[i] === answer);
      }
      below[j] += less;
      upTo[j] += less + equal;
    });
  }
  QS.forEach((q, j) => {
    const rank = Math.floor((chunks * CHUNK_LENGTH - 1) * q);
    expect(below[j] <= rank && rank < upTo[j], `${answers[j]} is not the ${q} quantile`);
  });
}

/** @param {number} gibibytes */
async function demonstrate(gibibytes) {
  const chunks = Math.ceil((gibibytes * 2 ** 30) / (8 * CHUNK_LENGTH));
  const clock = { readingMs: 0 };
  let passes = 0;
  const open = () => {
    passes++;
    return latencies(chunks, clock);
  };
  const start = performance.now();
  const answers = await quantileOfStream(open, QS, { method: "lower" });
  const workMs = performance.now() - start - clock.readingMs;
  const peak = process.resourceUsage().maxRSS / 1024;
  checkRanks(answers, chunks);
  const perValue = (workMs * 1e6) / (passes * chunks * CHUNK_LENGTH);
  console.log(`${gibibytes} GiB of float64: quantiles ${QS.join(", ")} are ${answers.join(", ")}
  checked by counting; ${passes} passes, each ${perValue.toFixed(2)} ns per value beyond reading
  the process peaked at ${Math.round(peak)} MiB`);
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2, 5];
if (!sizes.every((size) => size > 0 && Number.isFinite(size))) {
  console.error("Each argument must be a size in GiB, such as: npm run bench:stream -- 2 5");
  process.exit(2);
}
for (const size of sizes) await demonstrate(size);
