// Redis and workers on this machine, for the example, the tests and the benchmark.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
/** @import { ChildProcess } from "node:child_process" */

const HOST = "127.0.0.1";

export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {ChildProcess} child
 * @param {NodeJS.Signals} [signal]
 */
export async function stop(child, signal) {
  if (child.kill(signal)) await once(child, "exit");
}

/**
 * Starts `redis-server` on a loopback port.
 * @param {string} folder For its files.
 * @param {{ port?: number, persists?: boolean }} [options]
 */
export async function startRedis(folder, { port, persists } = {}) {
  port ??= await freePort();
  const settings = { bind: HOST, port, dir: folder, save: "", appendonly: persists ? "yes" : "no" };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = spawn("redis-server", flags, { stdio: ["ignore", "pipe", "inherit"] });
  await new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (text) => (log += text).includes("Ready to accept") && resolve(log));
    server.on("exit", () => reject(new Error(`redis-server stopped:\n${log}`)));
    server.on("error", (cause) => reject(new Error("redis-server must be on PATH", { cause })));
  });
  return { server, connection: { host: HOST, port } };
}

/**
 * Starts a script that sends a message once it is ready.
 * @param {URL} script
 * @param {unknown} settings Its argument, as JSON.
 */
export async function startWorker(script, settings) {
  // With a worker for each core, the collector's own threads would only take time from the others.
  const child = fork(script, [JSON.stringify(settings)], { execArgv: ["--single-threaded-gc"] });
  await new Promise((resolve, reject) => {
    child.once("message", resolve);
    child.once("exit", (code) => reject(new Error(`${script} stopped with code ${code}`)));
  });
  return child;
}
