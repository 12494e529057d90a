import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { ROOT } from "../../scripts/lib/programs.js";

const MODULES = join(ROOT, "bench/node_modules");

/** @type {Record<string, string>} */
const CONTENT_TYPES = { ".js": "text/javascript", ".wasm": "application/wasm", "": "text/html" };

/**
 * What a case reaches from its process or page: the library, data files, and the Python peers.
 * @param {string} scratch
 * @param {(request: any) => Promise<unknown>} askPython
 */
export async function startServer(scratch, askPython) {
  /** @type {Record<string, string>} */
  const mounts = {
    scratch,
    js: join(ROOT, "js"),
    tfjs: join(MODULES, "@tensorflow/tfjs-backend-wasm/dist"),
    "flights.arrow": join(MODULES, "vega-datasets/data/flights-200k.arrow"),
  };

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {string} path
   */
  async function answer(request, path) {
    const [, mount, ...rest] = path.split("/");
    if (mount === "") return "<!doctype html><title>binrank benchmark</title>";
    if (mount === "python") return JSON.stringify(await askPython(await json(request)));
    const file = join(mounts[mount], ...rest);
    return request.method === "PUT" && mount === "scratch"
      ? writeFile(file, request)
      : readFile(file);
  }

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    response.setHeader(
      "Content-Type",
      CONTENT_TYPES[extname(pathname)] ?? "application/octet-stream",
    );
    // Isolation gives the page SharedArrayBuffer and a fine clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    answer(request, pathname).then(
      (body) => response.end(body),
      (error) => response.writeHead(500, { "Content-Type": "text/plain" }).end(error.message),
    );
  });
  // A case may compute for longer than the default allows a connection to idle.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
