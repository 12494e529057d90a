import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/programs.js";

/**
 * Opens a page on loopback that can load the checkout's scripts, and gives the JSON that it logs.
 * The page reports by itself, since code that a test injects is exempt from its security policy.
 */
export async function loggedByPage(browser, html, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const isPage = pathname === "/";
    const body = isPage ? html : await readFile(join(ROOT, pathname)).catch(() => undefined);
    const type = `text/${isPage ? "html" : "javascript"}; charset=utf-8`;
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  try {
    const logged = new Promise((resolve, reject) => {
      page.on("console", (message) => message.type() === "log" && resolve(message.text()));
      page.on("pageerror", reject);
      setTimeout(reject, 120_000, new Error("the page logged nothing")).unref();
    });
    const url = `http://127.0.0.1:${server.address().port}/`;
    const [text] = await Promise.all([logged, page.goto(url, { timeout: 0 })]);
    return JSON.parse(text);
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}
