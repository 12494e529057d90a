import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { skipWithout } from "../support/browser.js";
import { LOG, csv, fixture } from "./support/files.js";
import { PHONE, useDemo } from "./support/page.js";

const menu = (id) => `#reading select[name="${id}"]`;
const isOpen = (demo) => demo.page.$eval("#reading", (panel) => panel.open);
const tableOf = (demo) =>
  demo.page.$$eval("#reading tr", (rows) =>
    rows.map((row) =>
      [...row.cells]
        .map((cell) => cell.querySelector("select")?.value ?? cell.textContent)
        .join(" | "),
    ),
  );

const answer = (column, type = "") =>
  `#charts button[name="type:${column}"]${type && `[value="${type}"]`}`;

async function openPanel(demo) {
  await demo.click("#reading summary");
  await demo.page.waitForSelector("#reading table");
}

describe("how a file was read, in Chromium", { skip: skipWithout("chromium") }, () => {
  const open = useDemo();

  test("what Polars, pandas, DuckDB and openpyxl write opens with the panel closed", async (t) => {
    const demo = await open(t);
    // One file for each library that the page bundles; read-writers.test.js reads them all.
    const names = [
      "polars-lz4.arrow",
      "pandas-zstd.feather",
      "duckdb.parquet",
      "pandas.csv.gz",
      "openpyxl.xlsx",
    ];
    for (const name of names.map((ending) => `log-${ending}`)) {
      await demo.pick(name, fixture(name));
      assert.equal(await demo.text("#source"), name, await demo.text("#error"));
      await demo.assertStatistics("latency", LOG.latency);
      await demo.assertStatistics("took", LOG.latency);
      assert.equal(await isOpen(demo), false);
    }
  });

  test("the panel shows the types, units, unread cells and skipped rows", async (t) => {
    const demo = await open(t);
    await demo.pick(
      "log.csv",
      "<u>Log</u>\n\n<u>path</u>,took\n/a,85ms\n/b,1.25s\n/c,<u>?\n/d,7ms\n",
    );
    await openPanel(demo);
    assert.deepEqual(await tableOf(demo), [
      "Column | <u>path</u> | took",
      "Type | text | point",
      "Unit | – | ms",
      "Unread | 0 | 1",
      "1 | /a | 85",
      "2 | /b | 1250",
      "3 | /c | <u>?",
      "4 | /d | 7",
    ]);
    assert.equal(await demo.text(".unread-cells"), "took “<u>?” in row 3");
    assert.equal(await demo.text(".skipped"), "Line 1 (above the table) <u>Log</u>");
    assert.equal(await demo.page.$("u"), null);
    await demo.assertAccessible();

    await demo.pick("clean.csv", csv());
    assert.equal(await isOpen(demo), false);
    await openPanel(demo);
    assert.equal((await tableOf(demo))[4], "1 | 2025-03-14 | Zürich | 1234.5 | 3");
  });

  test("a question stands on its column's card, and its answer can be undone", async (t) => {
    const demo = await open(t, { viewport: PHONE });
    await demo.pick("unclear.csv", 'when,size\n03/04/2025,"1,234"\n');
    assert.equal(await isOpen(demo), false);
    assert.match(await demo.textIn("when", ".question"), /^“03\/04\/2025” can be read in two ways/);
    await demo.assertStatistics("size", [1234]);
    await demo.assertAccessible();
    await demo.click(answer("when", "day-first"));
    await demo.assertStatistics("when", [Date.UTC(2025, 3, 3)]);
    await demo.click(answer("size", "comma"));
    await demo.assertStatistics("size", [1.234]);
    // The focus is on the same card's Undo.
    await demo.press("Enter");
    await demo.assertStatistics("size", [1234]);
    await demo.assertStatistics("when", [Date.UTC(2025, 3, 3)]);
    await openPanel(demo);
    await demo.click("#reading [name=reset]");
    assert.equal(await demo.textIn("when", ".values"), "03/04/2025 1");
  });

  test("values that differ only in their spaces look different", async (t) => {
    const demo = await open(t);
    await demo.pick("spaces.csv", 'x,n\n"a",1\n"a",2\n"a ",4\n');
    assert.equal(await demo.textIn("x", ".values"), "a 2“a ” 1");
  });

  test("two answers given before the file is read again both hold", async (t) => {
    const demo = await open(t);
    await demo.pick("songs.csv", "at,length\n1741942800,3:45\n");
    const buttons = `${answer("at", "epoch-s")}, ${answer("length", "minutes")}`;
    await demo.page.$$eval(buttons, (both) => both.forEach((button) => button.click()));
    await demo.settled();
    await demo.assertStatistics("at", [1741942800_000]);
    await demo.assertStatistics("length", [225_000]);
  });

  test("many columns with one question can be answered at once", async (t) => {
    const demo = await open(t);
    await demo.pick("strings.json", '[{"a": "1.5", "b": "2.5", "c": "3.5", "d": "x"}]');
    await demo.click(".question [type=checkbox]", "b");
    await demo.assertAccessible();
    await demo.click(answer("b", "point"));
    assert.deepEqual(await demo.chartNames(), ["a", "b", "c"]);
    await demo.assertStatistics("c", [3.5]);
  });

  test("a column with no chart gets a card for its question, which takes a pattern", async (t) => {
    const demo = await open(t);
    const days = Array.from({ length: 20 }, (_, i) => i + 1);
    await demo.pick(
      "rare.csv",
      `day,n\n${days.map((day) => `2025_03 (${day}),5`.replace("_", " ")).join("\n")}`,
    );
    await demo.assertAccessible();
    await demo.page.type(".uncharted input", "yyyy MM (d)\n");
    await demo.settled();
    await demo.assertStatistics(
      "day",
      days.map((day) => Date.UTC(2025, 2, day)),
    );
    assert.equal(await demo.page.$(".uncharted"), null);
  });

  test("the decimal mark is shown as the columns were read, and sets those that allow both", async (t) => {
    const demo = await open(t);
    await demo.pick("marks.csv", "a;b;c\n0.5;0,5;1,234\n");
    await openPanel(demo);
    const shown = () => demo.text(`${menu("decimal")} :checked`);
    assert.equal(await shown(), "Differs by column");
    await demo.choose(menu("decimal"), "point");
    assert.equal((await tableOf(demo))[4], "1 | 0.5 | 0.5 | 1234");
    assert.equal(await shown(), "Differs by column");
    await demo.pick("commas.csv", "b;c\n0,5;1,234\n");
    await openPanel(demo);
    assert.match(await shown(), /comma/);
  });

  test("a question about the rows opens the panel", async (t) => {
    const demo = await open(t, { viewport: PHONE });
    await demo.click("#to-rows");
    await demo.pick("sums.csv", "n,x\na,12\nb,40\nc,85\nd,137\n");
    assert.ok(await (await demo.page.$("#reading .question")).isIntersectingViewport());
    await demo.assertAccessible();
    await demo.click('#reading button[value="skip"]');
    await demo.assertStatistics("x", [12, 40, 85]);
    await demo.click('#reading button[name="totals"]');
    await demo.assertStatistics("x", [12, 40, 85, 137]);
  });

  test("the separator, the header row and the sheet can be changed", async (t) => {
    const demo = await open(t);
    await demo.pick("bare.csv", "1,5\n2,5\n7,5\n");
    await demo.choose(menu("separator"), "\x1f");
    await demo.assertStatistics("column 1", [1.5, 2.5, 7.5]);
    await demo.choose(menu("header"), "1");
    await demo.assertStatistics("1,5", [2.5, 7.5]);
    // A choice that leaves no data is refused, and its menu goes back.
    await demo.choose(menu("header"), "3");
    assert.match(await demo.text("[role=alert]"), /no data rows/);
    assert.equal(await demo.page.$eval(menu("header"), (select) => select.value), "1");

    await demo.pick("report.xlsx", fixture("report.xlsx"));
    await demo.assertStatistics("latency", LOG.latency);
    await demo.choose(menu("sheet"), "Sizes");
    await demo.assertStatistics("bytes", [1.234, NaN, 5.678]);
  });
});
