import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { DEMO } from "../../demo/scripts/site.js";
import { skipWithout } from "../support/browser.js";
import { DESKTOP, PHONE, startServer, useDemo } from "./support/page.js";

test("the server prints its address, serves the page alone, and explains a bad PORT", async (t) => {
  const { child, url } = await startServer();
  t.after(() => child.kill());
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await (await fetch(url)).text(), /<title>binrank/);
  assert.equal((await fetch(`${url}package.json`)).status, 404);
  const { port } = new URL(url);
  assert.match((await startServer(port)).output, new RegExp(`Port ${port} is in use`));
  assert.match((await startServer("eighty")).output, /PORT is "eighty"/);
});

async function runRace(demo) {
  await demo.page.waitForSelector("#run-race:enabled");
  await demo.choose("#race-size", "100000");
  await demo.click("#run-race");
  await demo.page.waitForSelector("::-p-text(Finished.)");
}

describe("the other views, and the finish, in Chromium", { skip: skipWithout("chromium") }, () => {
  const open = useDemo();

  test("the playground follows its inputs, explains bad ones, and copies its code", async (t) => {
    const demo = await open(t);
    const { page } = demo;
    await demo.click("[href='#playground']");
    const type = (form, name, text) => page.locator(`${form} [name=${name}]`).fill(text);
    await page.waitForSelector("#try-selection pre");
    await type("#try-histogram", "values", "-1 0 1.5 2 5 15");
    assert.match(await demo.text("#try-histogram pre"), /Int32Array \[2, 1, 1, 0, 2\]$/);
    assert.equal((await page.$$("#try-histogram circle")).length, 6);
    assert.match(await demo.text("#try-search pre"), /Int32Array \[1, 2, 4, 7\]$/);
    await type("#try-selection", "n", "1");
    await demo.click("[name=reverse]");
    assert.match(await demo.text("#try-selection pre"), /\{ reverse: true \}\); \/\/ 12$/);
    assert.equal(await demo.text("#try-selection .answer"), "12");

    await type("#try-search", "sorted", "3, 1");
    assert.match(await demo.text("#try-search [role=alert]"), /^Sorted has 1 after 3; /);
    await type("#try-selection", "values", "1, two");
    assert.match(await demo.text("#try-selection [role=alert]"), /“two”/);
    assert.equal(await page.$("#try-selection .output > :not(.error, [hidden])"), null);

    const permissions = ["clipboard-read", "clipboard-sanitized-write"];
    await page.browserContext().overridePermissions(new URL(page.url()).origin, permissions);
    await demo.click("#try-histogram .copy");
    await page.waitForSelector("::-p-text(Copied)");
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^import \{ histogramFixedWidth \}/,
    );
  });

  test("the playground's drawings show every value, however many or far apart", async (t) => {
    const demo = await open(t, { viewport: PHONE });
    await demo.click("[href='#playground']");
    const lists = [
      [3, 1, 4, 1000, 5, 9, 2, 6],
      [19.99, 249.5, 4.25, 1299.99, 74.95, 12.49, 899, 33.33, 5.75, 120.05],
      Array.from({ length: 30 }, (_, i) => 7 * i),
    ];
    const boxes = (selector) =>
      demo.page.$$eval(selector, (all) =>
        all.map((shape) => ({
          text: shape.textContent,
          ...shape.getBoundingClientRect().toJSON(),
        })),
      );
    const overlap = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    async function assertLabels(form, expected) {
      const labels = await boxes(`${form} text`);
      assert.ok(expected.every((value) => labels.some(({ text }) => text === String(value))));
      assert.ok(labels.every((a) => labels.every((b) => a === b || !overlap(a, b))));
    }
    for (const list of lists) {
      const type = (field, values) => demo.fill(field, values.join(", "));
      await type("#try-histogram [name=values]", list);
      await type(
        "#try-search [name=sorted]",
        list.toSorted((a, b) => a - b),
      );
      await type("#try-selection [name=values]", list);
      for (const form of ["#try-search", "#try-selection"]) await assertLabels(form, list);
      assert.ok((await boxes("#try-histogram rect")).every(({ width }) => width > 25));
      const heights = (await boxes("#try-selection rect")).map(({ height }) => Math.round(height));
      assert.equal(new Set(heights).size, list.length);
    }
    await demo.fill("#try-histogram [name=lo]", "0.00001");
    await demo.fill("#try-histogram [name=hi]", "0.00005");
    await demo.fill("#try-histogram [name=values]", "-1,250, 0.00002, 3,472");
    await assertLabels("#try-histogram", [-1250, 3472, "0.00001"]);
  });

  test("an error in Explore shows there alone", async (t) => {
    const demo = await open(t);
    const isShown = () => demo.page.$eval("#error", (error) => error.checkVisibility());
    await demo.pick("empty.csv", "");
    assert.match(await demo.text("#error"), /^Could not open/);
    for (const view of ["playground", "race", "explore"]) {
      await demo.click(`[href='#${view}']`);
      assert.equal(await isShown(), view === "explore");
    }
  });

  test("a page whose script does not load says so, and no other does", async (t) => {
    const demo = await open(t);
    assert.equal(await demo.page.$("#not-started"), null);
    const page = await demo.page.browser().newPage();
    t.after(() => page.close());
    await page.setRequestInterception(true);
    page.on("request", (request) =>
      request.url().endsWith(".js") ? request.abort() : request.continue(),
    );
    await page.goto(demo.page.url());
    await page.waitForSelector("[role=alert]::-p-text(script has not loaded)", { visible: true });
  });

  test("a paste, a load and the licences leave the user and the data where they are", async (t) => {
    const demo = await open(t);
    await demo.click("[href='#playground']");
    await demo.paste("1, 2, 3");
    await demo.settled();
    assert.equal(await demo.text("#source"), "flights-200k.arrow");
    await demo.pick("late.csv", "x\n1\n");
    assert.ok(await demo.page.$("#playground-view:not([hidden])"));

    const popup = new Promise((resolve) => demo.page.once("popup", resolve));
    await demo.page.click("footer a");
    const licences = await popup;
    assert.match(licences.url(), /licenses\.txt$/);
    await licences.close();
    assert.equal(await demo.text("#source"), "late.csv");
  });

  test("once the server is gone, saving and the playground work, and the race says why not", async (t) => {
    const { child, url } = await startServer();
    t.after(() => child.kill());
    const demo = await open(t, { url });
    child.kill();
    await once(child, "exit");
    assert.ok((await demo.savedBins("delay")).length > 10);
    await demo.click("[href='#playground']");
    assert.match(await demo.text("#try-search pre"), /Int32Array \[1, 2, 4, 7\]$/);
    await demo.click("[href='#race']");
    await demo.click("#run-race");
    await demo.page.waitForSelector("#race-error::-p-text(Check the connection)");

    const again = await startServer(new URL(url).port);
    t.after(() => again.child.kill());
    await runRace(demo);
    assert.equal(await demo.text("#race-error"), "");
  });

  test("no figure is cut off and nothing scrolls sideways, from 320 pixels up", async (t) => {
    const demo = await open(t);
    const rows = Array.from({ length: 50 }, (_, i) =>
      [
        new Date(1.7e12 + i * 7001).toISOString(),
        -1234567.891 * i,
        i,
        i / 7,
        `/api/orders/${i % 12}/items`,
      ].join(),
    );
    await demo.pick("wide.csv", `when,amount,a,b,path\n${rows.join("\n")}`);
    await demo.drag("when", 0.3, 0.6);
    for (const width of [1280, 375, 320]) {
      await demo.page.setViewport({ ...DESKTOP, width });
      for (const view of ["playground", "race", "explore"]) {
        await demo.click(`[href='#${view}']`);
        const cut = await demo.page.$$eval("html, .statistics li, .captions, .range", (all) =>
          all
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => box.outerHTML.slice(0, 80)),
        );
        assert.deepEqual(cut, [], `${view} at ${width}`);
      }
    }
  });

  test("the race runs on request, and its three runners agree", async (t) => {
    const demo = await open(t);
    await demo.click("[href='#race']");
    assert.equal(await demo.text("#race-results"), "");
    await runRace(demo);
    const result = /binrank [\d.]+ ms.*?plain loop [\d.]+ ms.*?d3 [\d.]+ ms.*?the same answer/g;
    assert.equal((await demo.text("#race-results")).match(result).length, 3);
    await demo.assertAccessible();
    await demo.choose("#race-size", "4000000");
    assert.equal(await demo.text("#race-results"), "");
  });

  for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`keyboard focus stays clear of the sticky bar on a ${device}`, async (t) => {
      const demo = await open(t, { viewport: { ...viewport, height: 600 } });
      await demo.page.focus("footer a");
      await demo.page.keyboard.down("Shift");
      for (let presses = 0; ; presses++) {
        await demo.page.keyboard.press("Tab");
        const { name, top, bar } = await demo.page.$eval(":focus", (element) => ({
          name: element.id || element.outerHTML.slice(0, 80),
          top: element.getBoundingClientRect().top,
          bar: document.querySelector(".selection-bar").getBoundingClientRect().bottom,
        }));
        if (name === "to-rows") return assert.ok(presses > 20);
        assert.ok(top >= bar - 1 && top < 600, `${name} is at ${top}`);
      }
    });

    test(`axe finds nothing in any view on a ${device}, light or dark`, async (t) => {
      const demo = await open(t, { viewport });
      await demo.drag("delay", 0.3, 0.6);
      for (const view of ["explore", "playground", "race"]) {
        await demo.click(`[href='#${view}']`);
        if (view === "playground") await demo.page.waitForSelector("#try-selection pre");
        for (const value of ["light", "dark"]) {
          await demo.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
          await demo.assertAccessible();
        }
      }
    });
  }

  test("the static build runs from a subfolder of a plain host, loading readers as needed", async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "binrank-site-"));
    t.after(() => rm(folder, { recursive: true }));
    await promisify(execFile)(process.execPath, [
      join(DEMO, "scripts/build.js"),
      join(folder, "sub"),
    ]);
    const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
    const served = [];
    const host = createServer(async (request, response) => {
      const path = request.url.replace(/\/$/, "/index.html");
      served.push(path);
      const contents = await readFile(join(folder, path)).catch(() => undefined);
      response.writeHead(contents ? 200 : 404, {
        "Content-Type": types[extname(path)] ?? "text/plain",
      });
      response.end(contents);
    }).listen(0, "127.0.0.1");
    t.after(() => host.close().closeAllConnections());
    await once(host, "listening");

    const demo = await open(t, { url: `http://127.0.0.1:${host.address().port}/sub/` });
    assert.equal(await demo.text("#selection"), "200,000 rows");
    assert.match(served.join(), /arrow-\w+\.js/);
    assert.doesNotMatch(served.join(), /parquet|csv|npy|race/);
  });
});
