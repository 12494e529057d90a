// A user's program, for each bundler to build. It leaves its findings in `outcome`.
import { Histogram } from "binrank";
import { createPool } from "binrank/pool";

const LENGTH = 2 ** 20;

const workers = [];
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    workers.push(this);
  }
};

const failure = (promise) => promise.then(() => "no error", String);

async function explore() {
  const pool = createPool({ workers: 2 });
  const Memory = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  const values = new Float32Array(new Memory(4 * LENGTH));
  for (let i = 0; i < LENGTH; i++) values[i] = (i * 7919) % LENGTH;

  const histogram = await pool.histogram(values, { bins: 4 });
  const selections = Array.from({ length: 150 }, (_, n) =>
    pool.nthElement(values.subarray(0, n % 50 ? 2 ** 17 : LENGTH), 0),
  );
  const found = {
    isolated: crossOriginIsolated,
    isHistogram: histogram instanceof Histogram,
    counts: [...histogram.counts],
    quantiles: [...(await pool.quantile(values, [0.5, 1]))],
    rankTotal: (await pool.lowerBound([9, 99], values)).reduce((a, b) => a + b),
    least: [...new Set(await Promise.all(selections))],
    workers: workers.length,
  };

  const controller = new AbortController();
  const aborted = failure(pool.median(values, { signal: controller.signal }));
  controller.abort("enough");
  found.aborted = await aborted;

  // The first message that a worker cannot read ends it with an uncaught error.
  const crashed = failure(pool.histogram(values));
  workers[0].postMessage(null);
  found.crashed = await crashed;
  found.afterCrash = await pool.nthElement(values, 5);

  values[LENGTH - 1] = NaN;
  found.refused = await failure(pool.histogramFixedWidth(values, [0, 1]));
  const closed = failure(pool.median(values));
  await pool.close();
  return { ...found, closed: await closed };
}

globalThis.outcome = explore().catch(String);
