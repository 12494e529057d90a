// The servers that BullMQ runs on. Each is on loopback, and keeps its data through a restart.
import { execFile } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort, startRedis, stop } from "../../../../examples/local-cluster.js";
import { findProgram } from "../../../../scripts/lib/programs.js";

const execute = promisify(execFile);
const HOST = "127.0.0.1";
const newFolder = () => mkdtempSync(join(tmpdir(), "binrank-server-"));

export const REDIS = {
  name: "Redis",
  found: findProgram("redis-server"),
  async create() {
    const [folder, port] = [newFolder(), await freePort()];
    const ask = async (...words) => (await execute("redis-cli", ["-p", port, ...words])).stdout;
    let child;
    const server = {
      connection: { host: HOST, port },
      start: async () => (child = (await startRedis(folder, { port, persists: true })).server),
      stop: () => stop(child),
      destroy: () => server.stop().finally(() => rmSync(folder, { recursive: true })),
      isClean: async (queue) =>
        !/[\da-f-]{36}$/m.test(await ask("keys", "*")) &&
        !(await ask("xrange", `bull:${queue}:events`, "-", "+")).includes("binrank"),
    };
    await server.start();
    return server;
  },
};

/** Debian keeps the server's programs off PATH. */
function findInitdb() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian) : [];
  const paths = versions.map((version) => join(debian, version, "bin/initdb"));
  return findProgram("initdb") ?? paths.find(existsSync);
}

export const POSTGRES = {
  name: "PostgreSQL",
  found: findInitdb(),
  async create() {
    const [folder, port] = [newFolder(), await freePort()];
    // PostgreSQL does not run as root, so root runs it as "nobody".
    const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
    if (owner) chownSync(folder, owner.uid, owner.gid);
    const programs = dirname(realpathSync(POSTGRES.found));
    const run = (program, ...words) =>
      execute(join(programs, program), words, { cwd: folder, ...owner });
    const address = ["-h", HOST, "-p", port];
    const login = [...address, "-U", "postgres"];
    let child;
    const server = {
      connection: { host: HOST, port, user: "postgres", migrate: true },
      async start() {
        const running = run("postgres", "-D", "data", ...address, "-k", "", "-F");
        child = running.child;
        const isReady = () => run("pg_isready", ...login).catch(() => sleep(100));
        while (!(await Promise.race([running, isReady()])));
      },
      stop: () => stop(child, "SIGINT"),
      destroy: () => server.stop().finally(() => rmSync(folder, { recursive: true })),
      isClean: async () => !(await run("psql", ...login, "-Atc", "TABLE bullmq.job")).stdout,
    };
    await run("initdb", "-D", "data", "-U", "postgres", "--auth=trust", "--no-sync", "-E", "UTF8");
    await server.start();
    return server;
  },
};
