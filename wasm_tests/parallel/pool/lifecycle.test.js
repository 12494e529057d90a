import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { setImmediate, setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { column } from "../../../js/index.js";
import { refusal } from "../../support/compare.js";
import { endless, LONG, openPool, scrambled, shared } from "./support/data.js";

const values = scrambled(LONG);
const MEDIAN = (LONG - 1) / 2;

/** The workers that start during a test. */
function watchWorkers(t) {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on("worker", note);
  t.after(() => process.off("worker", note));
  return workers;
}

const isRunning = (worker) => worker.threadId !== -1;

/** Records each task's worker, and the bytes of the arrays that it holds outside shared memory. */
function watchTasks(t) {
  const copied = (item) => {
    if (ArrayBuffer.isView(item))
      return item.buffer instanceof SharedArrayBuffer ? 0 : item.buffer.byteLength;
    return Object.values(typeof item === "object" && item ? item : {}).reduce(
      (sum, x) => sum + copied(x),
      0,
    );
  };
  const tasks = [];
  const { postMessage } = Worker.prototype;
  t.mock.method(Worker.prototype, "postMessage", function (message, transfer) {
    if (message.work)
      tasks.push({
        worker: this,
        plan: Buffer.from(message.work.plan ?? []),
        bytes: copied(message.columns),
      });
    return postMessage.call(this, message, transfer);
  });
  return tasks;
}

test("one call on shared memory uses every worker, and sends none of the values", async (t) => {
  const [pool, tasks, data] = [openPool(3, t), watchTasks(t), shared(values)];
  const rows = [data.subarray(0, LONG / 2), data.subarray(LONG / 2)];
  const { validity, ...packed } = column([null, ...values.slice(1)]);
  const calls = [
    () => pool.histogramFixedWidth(data, [0, 1]),
    () => pool.histogram({ data, stride: [-1], offset: LONG - 1 }, { weights: data, mask: data }),
    () => pool.histogram({ ...packed, validity, data }, { missing: "skip" }),
    () => pool.upperBound([1, 2], data),
    () => pool.nthElement(data, 5),
    () => pool.nthElement({ data, shape: [LONG / 6, 6] }, 5),
    () => pool.median(rows, { axis: 0 }),
  ];
  for (const call of calls) {
    tasks.length = 0;
    await call();
    assert.equal(new Set(tasks.map(({ worker }) => worker)).size, 3, `${call}`);
    assert.ok(
      tasks.every(({ bytes }) => bytes < LONG / 8),
      `${call}`,
    );
  }
});

test("other data goes in slices, between which the event loop runs, and stays usable", async (t) => {
  const [pool, tasks, data] = [openPool(2, t), watchTasks(t), scrambled(2 ** 23)];
  // A rule needs all the data in one worker, so no reply interrupts its copying.
  const counting = pool.histogram(data, { bins: "sturges" });
  let turns = 0;
  for (; tasks.length === 0; turns++) await setImmediate();
  assert.ok(turns > 1, `the copy was made in ${turns} turn`);
  assert.equal(
    (await counting).counts.reduce((a, b) => a + b),
    data.length,
  );
  assert.ok(tasks.slice(1).every(({ bytes }) => bytes <= data.byteLength / 8));
  assert.deepEqual(data, scrambled(2 ** 23));
});

test("hundreds of concurrent calls each get their own answer or error", async (t) => {
  const [pool, workers, data] = [openPool(3, t), watchWorkers(t), shared(values)];
  const { signal } = new AbortController();
  const calls = Array.from({ length: 200 }, (_, i) => [
    pool
      .nthElement(i % 4 ? data : values, 900 * i, { signal })
      .then((x) => assert.equal(x, 900 * i)),
    pool
      .histogram(data, { bins: [0, i + 0.5], signal })
      .then(({ counts }) => assert.equal(counts[0], i + 1)),
    pool.lowerBound([50, 100], [i]).then(([rank]) => assert.equal(rank, (i > 50) + (i > 100))),
    assert.rejects(
      pool.histogramFixedWidth(new Float32Array(200).fill(NaN, i), [0, 1]),
      new RegExp(`\\[${i}\\]`),
    ),
  ]);
  assert.equal(getEventListeners(signal, "abort").length, 1);
  await Promise.all(calls.flat());
  assert.equal(getEventListeners(signal, "abort").length, 0);
  assert.equal(workers.length, 3);
});

test("there are as many workers as cores by default, and none before the first call", async (t) => {
  const [workers, pool] = [watchWorkers(t), openPool(undefined, t)];
  await setImmediate();
  assert.equal(workers.length, 0);
  await Promise.all(Array.from({ length: availableParallelism() + 2 }, () => pool.median([1])));
  assert.equal(workers.length, availableParallelism());
});

test("a long call does not hold up a later one", async (t) => {
  const pool = openPool(1, t);
  const long = pool.histogram(endless()).catch(() => "closed");
  assert.equal(await Promise.race([long, pool.median(values)]), MEDIAN);
});

test("an abort rejects with its reason, drops the rest of the work and spares other calls", async (t) => {
  const [pool, tasks] = [openPool(2, t), watchTasks(t)];
  const reason = new Error("no longer needed");
  const isReason = (error) => error === reason;
  await assert.rejects(pool.median(values, { signal: AbortSignal.abort(reason) }), isReason);
  assert.equal(tasks.length, 0);

  const controller = new AbortController();
  const { signal } = controller;
  const doomed = Array.from({ length: 6 }, () => pool.histogram(endless(), { signal }));
  const selections = Array.from({ length: 6 }, () => pool.median(values, { signal }));
  const spared = pool.median(values);
  await setImmediate();
  controller.abort(reason);
  await Promise.all([...doomed, ...selections].map((call) => assert.rejects(call, isReason)));
  assert.equal(await spared, MEDIAN);
  assert.equal(tasks.filter(({ plan }) => plan.includes("extent")).length, 2);
});

test("an abort stops a worker whose task would go on for long", async (t) => {
  const [pool, workers] = [openPool(1, t), watchWorkers(t)];
  await pool.median([1]);
  // Each worker prepares all of a sorted row, so that work is not cut into parts.
  const sorted = { ...endless(), shape: [2 ** 27] };
  const sought = shared(new Float64Array(2 ** 20));
  const searching = pool.upperBound(sorted, sought, { signal: AbortSignal.timeout(20) });
  await assert.rejects(searching, { name: "TimeoutError" });
  assert.equal(await pool.median(values), MEDIAN);
  assert.equal(workers.length, 2);
});

test("a killed worker rejects its own call, and is replaced", async (t) => {
  const [pool, workers] = [openPool(1, t), watchWorkers(t)];
  await pool.median([1]);
  const rejected = assert.rejects(
    pool.histogram(endless(), { bins: "fd" }),
    refusal(Error, "histogram", /worker stopped/),
  );
  const queued = pool.median(values);
  await setTimeout(20);
  await workers[0].terminate();
  await rejected;
  assert.equal(await queued, MEDIAN);
  await workers[1].terminate();
  assert.equal(await pool.median(values), MEDIAN, "one that dies when idle costs no call");
  assert.deepEqual(workers.map(isRunning), [false, false, true]);
});

test("a worker that is killed while its data is being copied rejects that call", async (t) => {
  const [pool, workers] = [openPool(1, t), watchWorkers(t)];
  await pool.median([1]);
  const sevens = { data: [7], shape: [2 ** 27], stride: [0] };
  const rejected = assert.rejects(pool.histogram(sevens, { bins: "fd" }), /worker stopped/);
  await workers[0].terminate();
  await rejected;
  assert.equal(await pool.median(values), MEDIAN);
});

test("close() rejects calls in flight and later ones, and stops the workers", async (t) => {
  const [pool, workers] = [openPool(2, t), watchWorkers(t)];
  const inFlight = [
    pool.histogram(endless()),
    pool.histogram(values),
    pool.histogram(endless()),
  ].map((call) => assert.rejects(call, refusal(Error, "histogram", /closed during this call/)));
  await once(process, "worker");
  await Promise.all([pool.close(), pool.close(), ...inFlight]);
  assert.deepEqual(workers.map(isRunning), [false, false]);
  await assert.rejects(pool.upperBound([1], 1), refusal(Error, "upperBound", /is closed/));
  assert.equal(workers.length, 2);
});
