// Real Redis and PostgreSQL, and real BullMQ workers in processes of their own.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { inspect, promisify } from "node:util";
import { createPostgresBackend, Queue, QueueEvents } from "bullmq";
import { parquetWriteFile } from "hyparquet-writer";
import { Redis } from "ioredis";
import { startWorker, stop } from "../../../examples/local-cluster.js";
import { queueScan, scanProcessor } from "../../../js/bullmq.js";
import { histogram, quantile, quantileBy } from "../../../js/index.js";
import { partitioned } from "../../../js/partitions.js";
import { ROOT } from "../../../scripts/lib/programs.js";
import { assertSame, refusal } from "../../support/compare.js";
import { Random, times } from "../../support/random.js";
import { POSTGRES, REDIS } from "./support/servers.js";

const execute = promisify(execFile);
const close = (clients) => Promise.all(clients.map((each) => each.close()));
const [NAME, QS] = ["scans", [0.01, 0.5, 0.99]];

test("bad arguments are refused", () => {
  assert.throws(() => queueScan("scans"), refusal(TypeError, "queueScan", /queue is the string/));
  const queue = { add() {}, on() {} };
  assert.throws(() => queueScan(queue, queue), refusal(TypeError, "queueScan", /QueueEvents/));
  assert.throws(() => scanProcessor(), refusal(TypeError, "scanProcessor", /open is undefined/));
});

test("a server that stays away for two minutes ends the call", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const away = () => Promise.reject(new Error("away"));
  const queue = { async add() {}, async waitUntilReady() {}, getJobState: away, remove: away };
  let failure;
  queueScan(queue, new EventEmitter())(0, "a request").catch((error) => (failure = error));
  let seconds = 0;
  for (; !failure && seconds < 200; seconds++) await setImmediate(t.mock.timers.tick(1000));
  assert.equal(failure?.message, "away");
  assert.ok(seconds >= 120);
});

for (const kind of [REDIS, POSTGRES]) {
  const skip = !process.env.CI && !kind.found && `${kind.name} was not found`;
  describe(`on BullMQ and ${kind.name}`, { skip, timeout: 240_000 }, () => testsOn(kind));
}

function testsOn(kind) {
  const postgres = kind === POSTGRES;
  const random = new Random("bullmq");
  const parts = times(4, () => times(3000, () => (random.chance(0.001) ? null : random.normal())));
  const groupsOf = (values) => values.map((_, i) => "abc"[i % 3]);
  const all = parts.flat();
  let folder, files, server, queue, queueEvents;

  function write(name, values) {
    const path = join(folder, name);
    const columnData = [
      { name: "x", data: values, type: "DOUBLE" },
      { name: "g", data: groupsOf(values), type: "STRING" },
    ];
    parquetWriteFile({ filename: path, columnData, rowGroupSize: 500 });
    return { path, values: "x", groups: "g" };
  }

  const workers = [];
  /** Each message of a worker is emitted here, and logged. */
  const news = new EventEmitter();
  let log = [];
  const count = (event, { path }) =>
    log.filter((each) => each.event === event && each.path === path).length;

  async function addWorker() {
    const script = new URL("support/test-worker.js", import.meta.url);
    const worker = await startWorker(script, {
      name: NAME,
      connection: server.connection,
      postgres,
    });
    worker.on("message", (message) => log.push(message) && news.emit(message.event, worker));
    workers.push(worker);
  }

  /** Gives the worker that next reads the file, once it waits in mid-scan. */
  async function holdAt({ path }) {
    writeFileSync(`${path}.wait`, "");
    return (await once(news, "waiting"))[0];
  }

  function connect(queueConnection = server.connection) {
    const backend = postgres ? createPostgresBackend : undefined;
    const both = [
      new Queue(NAME, { connection: queueConnection }, backend),
      new QueueEvents(NAME, { connection: server.connection }, backend),
    ];
    return both.map((each) => each.on("error", () => {}));
  }

  const onQueue = (partitions, jobOptions) =>
    partitioned(partitions, queueScan(queue, queueEvents, jobOptions));

  async function until(condition, what) {
    for (const deadline = Date.now() + 20_000; !(await condition()); await sleep(20)) {
      assert.ok(Date.now() < deadline, `it never came about that ${what}`);
    }
  }

  before(async () => {
    process.on("warning", (warning) => log.push({ event: "warning", warning }));
    folder = mkdtempSync(join(tmpdir(), "binrank-bullmq-"));
    files = parts.map((values, i) => write(`${i}.parquet`, values));
    server = await kind.create();
    [queue, queueEvents] = connect();
    await Promise.all([addWorker(), addWorker()]);
  });

  // Whatever happened, no job, request, reply or listener is left, and nobody was warned.
  afterEach(async () => {
    await until(() => server.isClean(NAME), "every job and reply was removed");
    assert.deepEqual(queueEvents.eventNames(), ["error"]);
    assert.deepEqual(
      log.filter(({ event }) => event === "warning"),
      [],
    );
    log = [];
  });

  after(async () => {
    await Promise.all([
      queue?.close(),
      queueEvents?.close(),
      ...workers.map((each) => stop(each, "SIGKILL")),
    ]);
    await server?.destroy();
    rmSync(folder, { recursive: true });
  });

  test("each method gives what one machine gives", async () => {
    const data = onQueue(files);
    assertSame(await data.quantile(QS), quantile(all, QS));
    assertSame(await data.quantileBy(QS), quantileBy(all, groupsOf(all), QS));
    assertSame(await data.histogram({ bins: "auto" }), histogram(all, { bins: "auto" }));
  });

  test("empty partitions, no partitions, and more than run at once", async () => {
    const empty = write("empty.parquet", []);
    assertSame(
      await onQueue([...files, ...times(70, () => empty)]).quantile(QS),
      quantile(all, QS),
    );
    assertSame(await onQueue([empty]).median(), NaN);
    assertSame(await onQueue([]).median(), NaN);
  });

  test("two callers share a queue", async () => {
    const own = connect();
    const other = partitioned(files.slice(2), queueScan(...own, { removeOnComplete: true }));
    const results = await Promise.all([onQueue(files).quantile(QS), other.quantile(QS)]);
    await close(own);
    assertSame(results, [quantile(all, QS), quantile(parts.slice(2).flat(), QS)]);
  });

  test("a worker that is killed in mid-scan is replaced", async () => {
    const held = holdAt(files[1]);
    const pending = onQueue(files).quantile(QS);
    await stop(await held, "SIGKILL");
    await addWorker();
    assertSame(await pending, quantile(all, QS));
    assert.equal(count("open", files[1]), count("end", files[1]) + 1);
  });

  test("a job that stalls and runs twice counts once", async () => {
    const held = holdAt(files[1]);
    const pending = onQueue(files).histogram({ bins: [-1, 0, 1] });
    const worker = await held;
    worker.kill("SIGSTOP");
    await until(() => count("open", files[1]) === 2, "the job was run again");
    worker.kill("SIGCONT");
    worker.send("go on");
    assertSame(await pending, histogram(all, { bins: [-1, 0, 1] }));
    await until(() => count("end", files[1]) === 2, "both scans ended");
  });

  test("a reply whose event is lost is found all the same", async () => {
    const deaf = partitioned(files, queueScan(queue, new EventEmitter()));
    assertSame(await deaf.extent(), [Math.min(...all), Math.max(...all)]);
    const absent = partitioned(
      [{ path: join(folder, "absent") }],
      queueScan(queue, new EventEmitter()),
    );
    await assert.rejects(absent.extent(), /partition 0 failed: ENOENT/);
  });

  test("an unreadable file is retried as asked, and then named", async () => {
    const broken = { ...files[0], path: join(folder, "broken.parquet") };
    writeFileSync(broken.path, "not Parquet at all");
    const pending = onQueue([files[0], broken], { attempts: 3 }).median();
    await assert.rejects(
      pending,
      refusal(Error, "median", /partition 1 failed: parquet file invalid/),
    );
    await until(() => count("open", broken) === 3, "it was tried three times");
  });

  test("bad data is not retried", async () => {
    const gappy = write("gappy.parquet", [1, null]);
    const pending = onQueue([gappy], { attempts: 3 }).median({ missing: "throw" });
    await assert.rejects(
      pending,
      refusal(RangeError, "median", /partition 0 .*values\[1\] is missing/),
    );
    await until(() => count("open", gappy) > 0, "it was opened");
    assert.equal(count("open", gappy), 1);
  });

  test("a file that changes between rounds is named", async () => {
    const changing = write("changing.parquet", parts[0]);
    const onProgress = ({ done, total }) =>
      done === total && write("changing.parquet", parts[0].with(7, 9));
    const pending = onQueue([...files, changing]).quantile(QS, { onProgress });
    await assert.rejects(pending, refusal(RangeError, "quantile", /partition 4 changed/));
  });

  test("an abort removes the jobs that wait at once, and the others when they end", async () => {
    const controller = new AbortController();
    for (const { path } of files.slice(0, 2)) writeFileSync(`${path}.wait`, "");
    const pending = onQueue(times(30, (i) => files[i % 2])).median({
      signal: controller.signal,
    });
    await until(() => count("waiting", files[0]) + count("waiting", files[1]) === 2, "both wait");
    await until(async () => (await queue.getWaitingCount()) > 10, "the other jobs wait");
    controller.abort("enough");
    await assert.rejects(pending, (reason) => reason === "enough");
    await until(async () => (await queue.getWaitingCount()) === 0, "no job waits");
    assert.equal(await queue.getActiveCount(), 2);
    for (const worker of workers) if (worker.connected) worker.send("go on");
  });

  test("a caller that aborts while its job is added, and closes at once, leaves none", async () => {
    await queue.pause();
    const own = connect();
    await Promise.all(own.map((each) => each.waitUntilReady()));
    const controller = new AbortController();
    const pending = queueScan(...own)(files[0], "a request", { signal: controller.signal });
    controller.abort();
    await assert.rejects(pending, { name: "AbortError" });
    await close(own);
    assert.equal(await queue.count(), 0);
    await queue.resume();
  });

  test("a reader that throws something other than an error fails its job", async () => {
    await assert.rejects(onQueue([{ throws: "no disk" }]).median(), /0 failed: no disk$/);
    await assert.rejects(onQueue([{}]).median(), /0 failed: undefined$/);
  });

  test("a job that is removed, or a queue that is closed, ends the call", async (t) => {
    await queue.pause();
    const drained = onQueue(files.slice(0, 1)).median();
    await until(() => queue.count(), "the job waits");
    const remove = t.mock.method(queue, "remove");
    await queue.drain();
    await assert.rejects(drained, /partition 0 failed: its job is gone/);
    await sleep(1500);
    assert.equal(remove.mock.callCount(), 1);

    const own = connect();
    const closed = assert.rejects(
      partitioned(files, queueScan(...own)).median(),
      /partition \d failed/,
    );
    await until(async () => (await queue.count()) === files.length, "the jobs wait");
    await close(own);
    await closed;
    // A caller that has gone cannot remove its jobs. They expire.
    for (const { opts } of await queue.getJobs())
      assert.ok(opts.removeOnComplete.age && opts.removeOnFail.age);
    await queue.drain();
    await queue.resume();
  });

  test("the manual's worker and caller work", { skip: postgres && "they use Redis" }, async (t) => {
    const manual = readFileSync(join(ROOT, "docs/partitions.md"), "utf8")
      .replaceAll("6379", server.connection.port)
      .replaceAll("/data/", `${folder}/`)
      .replace('"delay"', '"x"');
    const [worker, caller] = [...manual.matchAll(/```mjs\n(.*?)```/gs)].map(([, code]) =>
      execute(process.execPath, ["--input-type=module", "-e", code], {
        cwd: join(ROOT, "examples"),
      }),
    );
    t.after(() => stop(worker.child));
    const { stdout } = await Promise.race([worker, caller]);
    assert.equal(stdout.trim(), inspect(quantile(parts.slice(0, 2).flat(), [0.5, 0.99])));
  });

  test("a job that cannot be added ends the call at once", async () => {
    const signal = AbortSignal.timeout(10_000);
    await assert.rejects(onQueue([1n]).median({ signal }), /0 failed: .*BigInt/);
    await assert.rejects(onQueue(files, { priority: 0.5 }).median({ signal }), /Priority/);
  });

  const skip = !postgres && "BullMQ itself keeps trying to log in to Redis";
  test("a login that is refused ends the call at once", { skip }, async () => {
    const signal = AbortSignal.timeout(10_000);
    const own = connect({ ...server.connection, user: "nobody" });
    const refused = partitioned(files, queueScan(...own)).median({ signal });
    await assert.rejects(refused, /role "nobody"/).finally(() => close(own));
  });

  test("jobs whose caller has gone are removed by a call an hour later", async (t) => {
    await queue.pause();
    const own = connect();
    const scan = queueScan(...own);
    const gone = [
      partitioned(files.slice(0, 1), scan).median(),
      partitioned([{ throws: "no disk" }], scan).median(),
    ].map((call) => assert.rejects(call));
    await until(async () => (await queue.count()) === 2, "both jobs wait");
    await Promise.all([close(own), ...gone]);
    await queue.resume();
    const ended = () => Promise.all([queue.getCompletedCount(), queue.getFailedCount()]);
    await until(async () => (await ended()).every(Boolean), "both jobs ended");

    const now = Date.now;
    let minutes = 59;
    t.mock.method(Date, "now", () => now() + minutes * 60_000);
    const data = onQueue(files.slice(0, 1));
    await data.extent();
    assert.deepEqual(await ended(), [1, 1]);
    minutes = 61;
    await data.extent();
    assert.deepEqual(await ended(), [0, 0]);
  });

  /** Queues whose commands fail, or wait, while the server is away. */
  async function everyClient(t) {
    const { connection } = server;
    const connections = [connection];
    if (!postgres) {
      const ioredis = new Redis({ ...connection, maxRetriesPerRequest: 0 }).on("error", () => {});
      t.after(() => ioredis.disconnect());
      connections.push(
        { ...connection, enableOfflineQueue: false },
        { ...connection, maxRetriesPerRequest: 1 },
        ioredis,
      );
    }
    const clients = connections.map((each) => connect(each));
    t.after(() => close(clients.flat()));
    await Promise.all(clients.flat().map((each) => each.waitUntilReady()));
    return clients.map((own) => partitioned(files, queueScan(...own)));
  }

  test("calls outlast a restart, whether their jobs wait, are being added or are aborted", async (t) => {
    const clients = await everyClient(t);
    const controller = new AbortController();
    await queue.pause();
    const waiting = clients.map((data) => data.quantile(QS));
    const aborted = clients.map((data) =>
      assert.rejects(data.median({ signal: controller.signal }), { name: "AbortError" }),
    );
    const jobs = 2 * clients.length * files.length;
    await until(async () => (await queue.count()) === jobs, "the jobs wait");

    await server.stop();
    const adding = clients.map((data) => data.quantile(QS));
    const results = Promise.allSettled([...waiting, ...adding]);
    controller.abort();
    await Promise.all(aborted);
    await sleep(3500);
    await server.start();
    await queue.resume();

    for (const { value, reason } of await results) assertSame(reason ?? value, quantile(all, QS));
    await until(() => server.isClean(NAME), "the aborted jobs were removed");
  });
}
