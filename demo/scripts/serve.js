// Serves the demo on 127.0.0.1, from memory. PORT chooses the port; 0 takes any free one.
import { createServer } from "node:http";
import { extname } from "node:path";
import { buildSite } from "./site.js";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 8080;
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const chosen = process.env.PORT;
if (chosen && !(/^\d+$/.test(chosen) && Number(chosen) <= 65535)) {
  fail(`PORT is "${chosen}"; it must be a whole number from 0 to 65535.`);
}
let port = chosen ? Number(chosen) : DEFAULT_PORT;
const site = await buildSite();

const server = createServer((request, response) => {
  const path = (request.url ?? "").split("?")[0].slice(1) || "index.html";
  const contents = site.get(path);
  if (contents === undefined) {
    response.writeHead(404, { "Content-Type": TYPES[".txt"] }).end("Not found\n");
    return;
  }
  const type = TYPES[extname(path)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(contents);
});

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  const isTaken = error.code === "EADDRINUSE";
  if (isTaken && !chosen && port !== 0) server.listen((port = 0), HOST);
  else
    fail(
      `Port ${port} ${isTaken ? "is in use" : `failed (${error.code})`}; choose another with PORT.`,
    );
});
server.on("listening", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The binrank demo is at http://${HOST}:${address.port}/`);
});
server.listen(port, HOST);
