// A project that has installed binrank, built with no configuration and run in a real browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { ROOT } from "../../../scripts/lib/programs.js";
import { loggedByPage } from "../../engines/page.js";
import { launch, skipWithout } from "../../support/browser.js";

const LENGTH = 2 ** 20;
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const SCRIPTS = "script-src 'self' 'wasm-unsafe-eval'";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "binrank-pool-")));
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
  rmSync(folder, { recursive: true, force: true });
});

function newProject(main) {
  const root = mkdtempSync(join(folder, "project-"));
  cpSync(join(import.meta.dirname, "app"), root, { recursive: true });
  // Without a manifest of its own, it would belong to any package above it.
  writeFileSync(join(root, "package.json"), JSON.stringify({ private: true, type: "module" }));
  if (main) writeFileSync(join(root, "main.js"), main);
  for (const name of ["package.json", "dist"]) {
    cpSync(join(ROOT, name), join(root, "node_modules/binrank", name), { recursive: true });
  }
  return root;
}

/** Each builds a project into its dist/, and fails on a warning. */
const BUNDLERS = {
  async Vite(root) {
    const customLogger = vite.createLogger("warn");
    await vite.build({ root, configFile: false, customLogger, logLevel: "warn" });
    assert.equal(customLogger.hasWarned, false);
  },
  async webpack(root) {
    const stats = await promisify(webpack)({
      mode: "production",
      context: root,
      entry: "./main.js",
      output: { path: join(root, "dist") },
      // The whole library is past webpack's default of 250,000 bytes before compression.
      performance: { maxAssetSize: 500_000, maxEntrypointSize: 500_000 },
    });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    cpSync(join(root, "index.html"), join(root, "dist/index.html"));
  },
  async esbuild(root) {
    const { warnings } = await esbuild.build({
      absWorkingDir: root,
      entryPoints: ["main.js"],
      bundle: true,
      minify: true,
      outdir: "dist",
    });
    assert.deepEqual(warnings, []);
    cpSync(join(root, "index.html"), join(root, "dist/index.html"));
  },
};

/** The built files, by their path in a URL. */
async function built(bundler, main) {
  const root = newProject(main);
  await BUNDLERS[bundler](root);
  const dist = join(root, "dist");
  const names = readdirSync(dist, { recursive: true }).filter((name) => /\.(js|html)$/.test(name));
  return new Map(
    names.map((name) => [`/${name.replaceAll("\\", "/")}`, readFileSync(join(dist, name), "utf8")]),
  );
}

async function outcomeAt(port, name = "chromium") {
  const page = await (await (browsers[name] ??= launch(name))).newPage();
  // Two servers may get the same port, and a cached page would keep its old headers.
  await page.setCacheEnabled(false);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${port}/index.html`);
  const outcome = await page.evaluate(() => globalThis.outcome);
  await page.close();
  assert.ok(outcome, errors.join("\n"));
  return outcome;
}

async function outcomeOf(files, headers, browser) {
  const server = createServer(({ url }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(files.has(url) ? 200 : 404, { ...headers, "Content-Type": type });
    response.end(files.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await outcomeAt(server.address().port, browser);
  } finally {
    server.close().closeAllConnections();
  }
}

function assertWorks(outcome, isolated) {
  assert.equal(typeof outcome, "object", outcome);
  const { crashed, refused, closed, ...found } = outcome;
  assert.deepEqual(found, {
    isolated,
    isHistogram: true,
    counts: new Array(4).fill(LENGTH / 4),
    quantiles: [(LENGTH - 1) / 2, LENGTH - 1],
    rankTotal: LENGTH - 10 + (LENGTH - 100),
    least: [0],
    workers: 2,
    aborted: "enough",
    afterCrash: 5,
  });
  assert.match(crashed, /^Error: histogram: a worker stopped/);
  assert.match(refused, /^RangeError: histogramFixedWidth: values\[1048575\] is missing/);
  assert.match(closed, /^Error: median: the pool was closed/);
}

const skip = skipWithout("chromium");

for (const bundler of Object.keys(BUNDLERS)) {
  test(`a build by ${bundler} works in Chromium, isolated or not`, { skip }, async () => {
    const files = await built(bundler);
    assertWorks(await outcomeOf(files, ISOLATION), true);
    assertWorks(await outcomeOf(files, {}), false);
  });

  test(`a build by ${bundler} that never imports the pool ships none of it`, async () => {
    const files = await built(bundler, 'import * as all from "binrank"; globalThis.all = all;');
    const code = [...files.values()].join("");
    assert.match(code, /quantileOfStream/);
    assert.doesNotMatch(code, /createPool|postMessage|worker_threads|new Worker/);
  });
}

test("Vite's development server works in Chromium, isolated or not", { skip }, async () => {
  const root = newProject();
  for (const headers of [ISOLATION, {}]) {
    const server = await vite.createServer({
      root,
      configFile: false,
      logLevel: "warn",
      server: { host: "127.0.0.1", port: 0, headers },
    });
    try {
      await server.listen();
      assertWorks(await outcomeAt(server.httpServer.address().port), headers === ISOLATION);
    } finally {
      await server.close();
    }
  }
});

test(
  "a Content-Security-Policy needs worker-src blob:, and the error says so",
  { skip },
  async () => {
    const files = await built("esbuild");
    const under = (policy) => outcomeOf(files, { "Content-Security-Policy": policy });
    assertWorks(await under(`${SCRIPTS}; worker-src blob:`), false);
    assert.match(await under(SCRIPTS), /^Error: histogram: .* add blob: to its worker-src/);
    assert.match(await under("script-src 'self'; worker-src blob:"), /'wasm-unsafe-eval'/);
  },
);

test("the pool works in Firefox, isolated or not", { skip: skipWithout("firefox") }, async () => {
  const files = await built("esbuild");
  assertWorks(await outcomeOf(files, ISOLATION, "firefox"), true);
  assertWorks(await outcomeOf(files, {}, "firefox"), false);
});

test("the sources work in Chromium with no build", { skip }, async () => {
  const page = `<script type="module">
    import { createPool } from "/js/pool.js";
    const values = new Float32Array(${LENGTH}).map((_, i) => i);
    console.log(await createPool({ workers: 2 }).nthElement(values, 5));
  </script>`;
  assert.equal(await loggedByPage(await (browsers.chromium ??= launch("chromium")), page), 5);
});
