// A BullMQ worker that tells its parent what it opens, and can be made to wait in mid-scan.
import { unlink } from "node:fs/promises";
import { createPostgresBackend, Worker } from "bullmq";
import { rowGroups } from "../../../../examples/row-groups.js";
import { scanProcessor } from "../../../../js/bullmq.js";

const tell = (event, { path }) => process.send({ event, path });

/** Whoever removes the file `<path>.wait` waits after a chunk, until the parent sends a message. */
async function* open(partition, { signal }) {
  signal.throwIfAborted();
  if (!partition.path) throw partition.throws;
  tell("open", partition);
  for await (const chunk of rowGroups(partition)) {
    yield chunk;
    if (await unlink(`${partition.path}.wait`).catch(() => true)) continue;
    tell("waiting", partition);
    await new Promise((resolve) => process.once("message", resolve));
  }
  tell("end", partition);
}

const { name, connection, postgres } = JSON.parse(process.argv[2]);
const impatient = {
  lockDuration: 1500,
  stalledInterval: 300,
  maxStalledCount: 5,
  runRetryDelay: 200,
};
const backend = postgres ? createPostgresBackend : undefined;
const worker = new Worker(name, scanProcessor(open), { connection, ...impatient }, backend);
// A lost lock and a lost connection are reported here.
worker.on("error", () => {});
process.on("warning", (warning) => process.send({ event: "warning", path: String(warning) }));
process.on("disconnect", () => process.exit());
await worker.waitUntilReady();
process.send({ event: "ready" });
