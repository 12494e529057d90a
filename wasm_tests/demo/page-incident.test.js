import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { skipWithout } from "../support/browser.js";
import { sum } from "./support/oracle.js";
import { PHONE, useDemo } from "./support/page.js";

// A week of requests, in which a rare endpoint was slow for ten minutes, and one was never timed.
const SLOW = "/api/v2/organizations/members/invitations/export";
const [START, INCIDENT] = [Date.UTC(2025, 2, 10), Date.UTC(2025, 2, 13, 14, 20)];
const noise = (i, salt) => Math.abs(Math.sin(i * salt) * 1e4) % 1;
const usual = Array.from({ length: 30_000 }, (_, i) => ({
  when: START + i * 20_160 + 7,
  endpoint:
    i % 100 === 0 ? SLOW : i % 100 === 1 ? "/health" : `/api/${Math.floor(20 * noise(i, 1.7))}`,
  host: `web-${i % 14}`,
  latency: i % 100 === 1 ? "" : Math.round(20 + 200 * noise(i, 3.1) ** 2),
}));
const slow = Array.from({ length: 108 }, (_, i) => ({
  when: INCIDENT + i * 5500,
  endpoint: SLOW,
  host: `batch-${i % 3 ? 1 : 2}`,
  latency: 3000 + 57 * i,
}));
const REQUESTS = [...usual, ...slow].sort((a, b) => a.when - b.when);
const LOG = `when,endpoint,host,latency\n${REQUESTS.map(({ when, endpoint, host, latency }) =>
  [new Date(when).toISOString(), endpoint, host, latency].join(),
).join("\n")}`;

const selected = (count) => `${count.toLocaleString("en-US")} of 30,108 rows selected`;

async function typeRange(demo, name, from, to) {
  await demo.click(".range", name);
  await demo.page.keyboard.type(from);
  await demo.press("Tab");
  await demo.press("Backspace");
  await demo.page.keyboard.type(to);
  await demo.press("Enter");
}

describe(
  "from the slowest group to its rows, in Chromium",
  { skip: skipWithout("chromium") },
  () => {
    const openDemo = useDemo();
    async function open(t, options) {
      const demo = await openDemo(t, options);
      await demo.pick("requests.csv", LOG);
      return demo;
    }

    test("two clicks list the slow requests, and a third selects the hours that they fell in", async (t) => {
      const demo = await open(t);
      await demo.click("#percentiles tbody td:nth-child(3)");
      assert.equal(await demo.text("#selection"), selected(408));
      assert.match(await demo.textIn("Heat map", ".note"), /^408 rows in view,/);
      assert.equal(await demo.textIn("endpoint", "[aria-pressed=true]"), `${SLOW} 408`);
      await demo.click('#rows [title="Sort by latency"]');
      assert.deepEqual((await demo.cells("#rows"))[0].slice(2), [SLOW, "batch-1", "9,099"]);
      await demo.page.mouse.click(...(await demo.point("when", 0.535)));
      await demo.settled();
      assert.equal(
        await demo.textIn("when", ".range"),
        "2025-03-13 12:00 to before 2025-03-13 15:00",
      );
    });

    test("the keyboard selects a group and lets it go, and keeps its place", async (t) => {
      const demo = await open(t);
      const focused = () => demo.page.$eval(":focus", (e) => [e.textContent, e.ariaPressed]);
      const [name] = (await demo.cells("#percentiles"))[3];
      await demo.page.focus("#percentiles tbody tr:nth-child(4) button");
      await demo.press("Enter");
      const rows = REQUESTS.filter(({ endpoint }) => endpoint === name);
      assert.equal(await demo.text("#selection"), selected(rows.length));
      assert.deepEqual(await focused(), [name, "true"]);
      await demo.press("Space");
      assert.equal(await demo.text("#selection"), "30,108 rows");
      assert.deepEqual(await focused(), [name, "false"]);
    });

    test("a group whose measure is always missing keeps its row", async (t) => {
      const demo = await open(t);
      await demo.scroll("#percentiles", 1);
      const [name, count, ...figures] = (await demo.cells("#percentiles")).at(-1);
      assert.deepEqual([name, count, new Set(figures)], ["/health", "0", new Set(["–", ""])]);
      assert.equal(await demo.page.$("#percentiles tbody tr:last-child rect"), null);
      await demo.click("#percentiles tbody tr:last-child");
      assert.equal(await demo.text("#selection"), selected(300));
    });

    test("with the slow rows chosen, no chart hides one, and a category lists their values", async (t) => {
      const demo = await open(t);
      const before = await demo.textIn("latency", ".note");
      await typeRange(demo, "latency", "1,000", "");
      assert.equal(await demo.text("#selection"), selected(108));
      assert.match(await demo.textIn("Heat map", ".note"), /^108 rows in view,/);
      assert.equal(sum((await demo.savedBins("latency")).map((bin) => bin[3])), 108);
      assert.equal(await demo.textIn("host", ".values"), "batch-1 72batch-2 36");
      assert.equal(await demo.textIn("host", ".note"), "2 of 16 values occur");
      await demo.click("#clear");
      assert.equal(await demo.textIn("latency", ".note"), before);
    });

    test("ten minutes of a week are selected by zooming, or by typing", async (t) => {
      const demo = await open(t);
      const range = "2025-03-13 14:20 to before 2025-03-13 14:30";
      const rows = REQUESTS.filter(({ when }) => when >= INCIDENT && when < INCIDENT + 600_000);
      const week = await demo.textIn("when", ".x-axis");
      await demo.page.mouse.click(...(await demo.point("when", 0.535)));
      await demo.settled();
      const hours = await demo.text("#selection");
      await demo.click(".zoom-in", "when");
      assert.equal(await demo.text("#selection"), hours);
      assert.match(await demo.textIn("when", ".x-axis"), /^12:00.*14:30/);
      await demo.drag("when", 0.785, 0.81);
      assert.equal(await demo.textIn("when", ".range"), range);
      await demo.click(".zoom-out", "when");
      assert.equal(await demo.textIn("when", ".x-axis"), week);
      assert.equal(await demo.text("#selection"), selected(rows.length));

      await demo.click("#clear");
      await typeRange(demo, "when", "2025-03-13 14:20", "half past");
      assert.match(await demo.textIn("when", ".error"), /^“half past” is not a date/);
      await demo.assertAccessible();
      await demo.press("Escape");
      await typeRange(demo, "when", "2025-03-13 14:20", "2025-03-13T14:30Z");
      assert.equal(await demo.textIn("when", ".range"), range);
      assert.equal(await demo.text("#selection"), selected(rows.length));
    });

    test("a drag from a zoom that fills the chart draws a new brush, and stops at the zoom's end", async (t) => {
      const demo = await open(t);
      await typeRange(demo, "latency", "50", "100");
      await demo.click(".zoom-in", "latency");
      await demo.drag("latency", 0.5, 0.99);
      const { lo, hi, closed, has } = await demo.brushed("latency");
      assert.deepEqual([lo > 50, hi, closed], [true, 100, false]);
      const rows = REQUESTS.filter(({ latency }) => has(latency));
      assert.equal(await demo.text("#selection"), selected(rows.length));
    });

    test("the way to type a range waits for a mouse, but is always shown to a finger", async (t) => {
      const opacity = async (options) =>
        (await openDemo(t, options)).page.$eval("button.range", (e) => getComputedStyle(e).opacity);
      assert.deepEqual([await opacity(), await opacity({ viewport: PHONE })], ["0", "1"]);
    });

    for (const width of [375, 320]) {
      test(`at ${width} pixels, one long name hides no other, and no digit of p99`, async (t) => {
        const demo = await open(t, { viewport: { ...PHONE, width } });
        const { sheet, rows } = await demo.page.$eval("#percentiles .sheet", (element) => {
          const box = (part) => part.getBoundingClientRect().toJSON();
          const { cellIndex } = element.querySelector("[aria-sort]");
          return {
            sheet: box(element),
            rows: Array.from(element.querySelectorAll("tbody tr"), ({ cells }) => ({
              name: box(cells[0].firstChild),
              pinned: box(cells[0]),
              p99: box(cells[cellIndex]),
              figures: [...cells].slice(1).map(box),
            })),
          };
        });
        assert.equal(rows.length, 12);
        for (const { name, pinned, p99, figures } of rows) {
          assert.ok(name.left >= sheet.left && name.width > 80);
          assert.ok(p99.left >= pinned.right - 1 && p99.right <= sheet.right + 1);
          assert.ok(
            figures.every(({ left, right }) => left > pinned.right - 2 || right < pinned.right + 2),
          );
        }
        await demo.page.tap("#percentiles tbody button");
        await demo.settled();
        assert.equal(await demo.text("#selection"), selected(408));
        await demo.assertAccessible();
      });
    }
  },
);
