// Times one and two BullMQ workers beside DuckDB, and counts rounds and bytes:
//   npm run bench:partitions -- [--only time|costs] [--rows 1000000]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DuckDBInstance } from "@duckdb/node-api";
import { Queue, QueueEvents } from "bullmq";
import { startRedis, startWorker, stop } from "../examples/local-cluster.js";
import { queueScan } from "../js/bullmq.js";
import { partitioned } from "../js/partitions.js";
import { showCosts } from "./partition-costs.js";
import { expectValues } from "./workloads/checks.js";

const WORKER = new URL("../examples/parquet-worker.js", import.meta.url);
const [FILES, TURNS, QS] = [20, 5, [0.5, 0.99, 0.999]];

/** @type {(() => unknown)[]} */
const cleanups = [];

/** @param {number} threads */
async function duckDb(threads) {
  const instance = await DuckDBInstance.create(":memory:", { threads: String(threads) });
  const connection = await instance.connect();
  cleanups.unshift(() => instance.closeSync());
  /** @type {(sql: string) => Promise<any>} Gives the first cell. */
  return async (sql) => (await connection.runAndReadAll(sql)).getRowsJS()[0]?.[0];
}

/**
 * Latencies with a long tail, in DuckDB's default Parquet.
 * @param {string} folder
 * @param {number} rows
 */
async function writeFiles(folder, rows) {
  const query = await duckDb(1);
  await query("SELECT setseed(0.5)");
  const paths = Array.from({ length: FILES }, (_, i) => join(folder, `${i}.parquet`));
  for (const path of paths) {
    await query(`COPY (SELECT 20 * random() / random() AS ms FROM range(${rows})) TO '${path}'`);
  }
  return paths.map((path) => ({ path, values: "ms" }));
}

/**
 * @param {number} count
 * @param {{ host: string, port: number }} connection
 * @param {unknown[]} files
 */
async function onWorkers(count, connection, files) {
  const name = `scans-${count}`;
  for (let i = 0; i < count; i++) {
    const worker = await startWorker(WORKER, { name, connection });
    cleanups.unshift(() => stop(worker));
  }
  const [queue, events] = [new Queue(name, { connection }), new QueueEvents(name, { connection })];
  cleanups.unshift(() => Promise.all([queue.close(), events.close()]));
  return () => partitioned(files, queueScan(queue, events)).quantile(QS);
}

/** @param {number} rows */
async function showTimes(rows) {
  const folder = await mkdtemp(join(tmpdir(), "binrank-bench-"));
  cleanups.unshift(() => rm(folder, { recursive: true }));
  const files = await writeFiles(folder, rows);
  const { server, connection } = await startRedis(folder);
  cleanups.unshift(() => stop(server));
  const sql = `SELECT quantile_cont(ms, [${QS}]::DOUBLE[]) FROM '${join(folder, "*.parquet")}'`;
  const [oneThread, twoThreads] = [await duckDb(1), await duckDb(2)];
  const contenders = Object.entries({
    "1 worker": await onWorkers(1, connection, files),
    "2 workers": await onWorkers(2, connection, files),
    "DuckDB quantile_cont, 1 thread": () => oneThread(sql),
    "DuckDB quantile_cont, 2 threads": () => twoThreads(sql),
  });
  const expected = await twoThreads(sql);
  const best = contenders.map(() => Infinity);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, [, run]] of contenders.entries()) {
      const start = performance.now();
      const answers = await run();
      best[i] = Math.min(best[i], performance.now() - start);
      // The two round the interpolation differently.
      expectValues(answers, expected, 1e-9);
    }
  }
  console.log(
    `Quantiles ${QS.join(", ")} of ${FILES} Parquet files of ${rows} rows; the best of ${TURNS} turns`,
  );
  console.table(
    Object.fromEntries(contenders.map(([name], i) => [name, { ms: Math.round(best[i]) }])),
  );
}

const { only, rows } = parseArgs({
  options: { only: { type: "string" }, rows: { type: "string", default: "1000000" } },
}).values;
if (![undefined, "time", "costs"].includes(only) || !/^[1-9]\d*$/.test(rows)) {
  console.error("--only takes time or costs, and --rows a whole number.");
  process.exit(2);
}
try {
  if (only !== "costs") await showTimes(Number(rows));
} finally {
  for (const cleanup of cleanups) await cleanup();
}
if (only !== "time") await showCosts(Number(rows));
