import { tableFromIPC } from "apache-arrow";
import { parquetRead } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { skipWithout } from "../support/browser.js";
import { assertClose, countsOf, figuresOf, sum } from "./support/oracle.js";
import { PHONE, sample, useDemo } from "./support/page.js";

const table = tableFromIPC(await sample("flights-200k.arrow"));
const FLIGHTS = Object.fromEntries(
  table.schema.fields.map(({ name }) => [name, table.getChild(name).toArray()]),
);
const count = (number) => number.toLocaleString("en-US");
const edgesOf = (rows) => [rows[0][0], ...rows.map((row) => row[1])];

/** Checks the count and every chart's figures against the ranges that the page says are brushed. */
async function assertSelection(demo, columns, ...names) {
  const ranges = await Promise.all(names.map((name) => demo.brushed(name)));
  const selected = (values) =>
    values.filter((_, row) => ranges.every(({ has }, i) => has(columns[names[i]][row])));
  const [some, all] = [selected(columns.delay).length, columns.delay.length];
  assert.ok(some > 0 && some < all);
  assert.equal(await demo.text("#selection"), `${count(some)} of ${count(all)} rows selected`);
  for (const name of Object.keys(columns))
    await demo.assertStatistics(name, selected(columns[name]));
  return selected;
}

describe("exploring the flights in Chromium", { skip: skipWithout("chromium") }, () => {
  const open = useDemo();

  test("the page opens on 200,000 flights, credited, with exact figures and readable bins", async (t) => {
    const demo = await open(t);
    assert.deepEqual(await demo.chartNames(), ["delay", "distance", "time"]);
    assert.match(
      await demo.text("#credit:not([hidden])"),
      /US Bureau of Transportation Statistics/,
    );
    for (const [name, values] of Object.entries(FLIGHTS)) {
      await demo.assertStatistics(name, values);
      assert.equal(await demo.textIn(name, ".median"), "median");
    }
    const rows = await demo.savedBins("delay");
    const counts = countsOf(FLIGHTS.delay, edgesOf(rows));
    assert.deepEqual(
      rows.map((row) => row[2]),
      counts,
    );
    assert.ok(Math.max(...counts) < 200_000 / 4, "no bar swallows the skewed column");
    assert.match(
      await demo.textIn("delay", ".note"),
      new RegExp(` ${count(200_000 - sum(counts))} values hidden`),
    );

    await demo.page.mouse.move(...(await demo.point("delay", 0.3)));
    const [, shown, lo] = /^([\d,]+) rows(\S+) to under/.exec(await demo.text("#tooltip"));
    assert.equal(shown, count(counts[edgesOf(rows).indexOf(+lo)]));
  });

  test("the slider, rules, trimming and log scales change the bins", async (t) => {
    const demo = await open(t);
    await demo.click("#round");
    await demo.choose("#trim", "0");
    await demo.page.focus("#bins");
    await demo.page.keyboard.press("ArrowRight");
    await demo.settled();
    assert.equal(await demo.textIn("delay", ".note"), "61 bins · nothing hidden");
    await demo.choose("#rule", "sturges");
    assert.match(
      await demo.textIn("delay", ".note"),
      new RegExp(`^${Math.ceil(Math.log2(2e5) + 1)} bins`),
    );

    await demo.click(".log", "distance");
    const rows = await demo.savedBins("distance");
    assert.deepEqual(
      rows.map((row) => row[2]),
      countsOf(FLIGHTS.distance, edgesOf(rows)),
    );
    // Miles are whole, so each edge is the next whole number after its share of the ratio.
    const [first, last] = [rows[0][0], rows.at(-1)[1]];
    const exact = (i) => first * (last / first) ** (i / rows.length);
    assert.deepEqual(
      rows.map(([lo]) => lo),
      rows.map((_, i) => Math.ceil(exact(i))),
    );
    await demo.click("#log-counts");
    assert.match(await demo.textIn("delay", ".axis"), /^1101001K10K/);
  });

  test("brushes filter the other charts, the quantiles and the heat map", async (t) => {
    const demo = await open(t);
    await demo.drag("distance", 0.2, 0.5);
    await assertSelection(demo, FLIGHTS, "distance");
    await demo.drag("time", 0.99, 0.6);
    await demo.drag("distance", 0.35, 0.45);
    const selected = await assertSelection(demo, FLIGHTS, "distance", "time");
    for (const name of Object.keys(FLIGHTS)) {
      const rows = await demo.savedBins(name);
      assert.deepEqual(
        rows.map((row) => row[3]),
        countsOf(selected(FLIGHTS[name]), edgesOf(rows)),
      );
    }

    const { has } = await demo.brushed("time");
    const distanceBins = await demo.savedBins("distance");
    assert.deepEqual(
      distanceBins.map((row) => row[4]),
      countsOf(
        FLIGHTS.distance.filter((_, row) => has(FLIGHTS.time[row])),
        edgesOf(distanceBins),
      ),
    );

    await demo.choose(".up", "time");
    const cells = await demo.savedBins("Heat map");
    const [distances, times] = [selected(FLIGHTS.distance), selected(FLIGHTS.time)];
    const [x0, x1, y0, y1, fullest] = cells.toSorted((a, b) => b[4] - a[4])[0];
    assert.equal(
      fullest,
      times.filter((y, i) => y >= y0 && y < y1 && distances[i] >= x0 && distances[i] < x1).length,
    );
    assert.equal(sum(cells.map((cell) => cell[4])), times.length);

    await demo.choose("#rule", "sturges");
    await assertSelection(demo, FLIGHTS, "distance", "time");
    await demo.click("#clear");
    assert.equal(await demo.text("#selection"), "200,000 rows");
    await demo.assertStatistics("delay", FLIGHTS.delay);
  });

  test("no way of drawing a chart changes the rows selected", async (t) => {
    const demo = await open(t);
    await demo.drag("distance", 0.8, 0.87);
    const shown = async () => [
      await demo.text("#selection"),
      await demo.textIn("distance", ".range"),
    ];
    const before = await shown();
    for (const change of [
      () => demo.fill("#bins", "8"),
      () => demo.fill("#bins", "60"),
      () => demo.choose("#trim", "0.05"),
      () => demo.click(".log", "distance"),
      () => demo.click("#round"),
      () => demo.choose("#rule", "sturges"),
    ]) {
      await change();
      assert.deepEqual(await shown(), before);
    }
    const selected = await assertSelection(demo, FLIGHTS, "distance");
    const rows = await demo.savedBins("distance");
    assert.deepEqual(
      rows.map((row) => row[3]),
      countsOf(selected(FLIGHTS.distance), edgesOf(rows)),
    );
  });

  test("a label is true of decimals, and years have no comma", async (t) => {
    const demo = await open(t);
    const tenths = [0, 0.1, 0.2, 0.3, 0.3, 0.3, 0.4, 1];
    await demo.pick(
      "shares.csv",
      `share,built\n${tenths.map((x, i) => `${x},${1990 + i}`).join("\n")}`,
    );
    await demo.click("#round");
    await demo.fill("#bins", "10");
    await demo.page.mouse.click(...(await demo.point("share", 0.38)));
    await demo.settled();
    assert.equal(await demo.textIn("share", ".range"), "0.3 to under 0.4");
    assert.equal(await demo.text("#selection"), "3 of 8 rows selected");
    assert.match(await demo.textIn("built", ".statistics"), /min 1993 median 1994 /);
    assert.match(await demo.textIn("built", ".x-axis"), /^19901991/);
  });

  test("an afternoon's axis is on the 24-hour clock", async (t) => {
    const demo = await open(t);
    await demo.pick("times.csv", "when\n2025-03-14 14:00\n2025-03-14 15:00\n");
    assert.match(await demo.textIn("when", ".x-axis"), /^14:00.*14:30/);
  });

  test("a brush dragged to a trimmed end includes the tail", async (t) => {
    const demo = await open(t);
    await demo.drag("delay", 0.5, 0.99);
    const { hi, closed } = await demo.brushed("delay");
    assert.deepEqual([hi, closed], [FLIGHTS.delay.reduce((a, b) => Math.max(a, b)), true]);
    await assertSelection(demo, FLIGHTS, "delay");
    assert.match(await demo.textIn("delay", ".note"), /includes hidden values/);
    assert.match(await demo.textIn("distance", ".note"), /of all rows, \d+ values hidden/);
  });

  test("the keyboard starts, moves, resizes and clears a brush", async (t) => {
    const demo = await open(t);
    await demo.page.focus(".plot");
    const press = async (...keys) => {
      await demo.press(...keys);
      return demo.brushed("delay");
    };
    const [first, moved, widened, lowered] = [
      await press("ArrowRight"),
      await press("ArrowRight"),
      await press("ArrowUp"),
      await press("Shift", "ArrowDown"),
    ];
    assert.ok(moved.lo > first.lo && moved.hi - moved.lo === first.hi - first.lo);
    assert.ok(widened.lo === moved.lo && widened.hi > moved.hi);
    assert.ok(lowered.lo < widened.lo && lowered.hi === widened.hi);
    await assertSelection(demo, FLIGHTS, "delay");
    await demo.press("Escape");
    assert.equal(await demo.text("#selection"), "200,000 rows");
  });

  test("a finger draws a brush on a phone", async (t) => {
    const demo = await open(t, { viewport: PHONE });
    const touch = await demo.page.touchscreen.touchStart(...(await demo.point("delay", 0.3)));
    for (const fraction of [0.4, 0.5, 0.6])
      await touch.move(...(await demo.point("delay", fraction)));
    await touch.end();
    await demo.settled();
    const { lo, hi } = await demo.brushed("delay");
    assert.ok(hi - lo > 50);
    await assertSelection(demo, FLIGHTS, "delay");
  });

  test("a chart is saved as an image with its bars in it", async (t) => {
    const demo = await open(t);
    for (const [name, expected] of [
      ["delay", "delay.png"],
      ["Heat map", "delay-by-distance.png"],
    ]) {
      const { fileName, bytes } = await demo.saved(name, ".png");
      assert.equal(fileName, expected);
      const blueShare = await demo.page.evaluate(async (source) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${source}` });
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        return (
          (4 * data.filter((red, i) => i % 4 === 0 && data[i + 2] > red + 80).length) / data.length
        );
      }, bytes.toString("base64"));
      assert.ok(blueShare > 0.03, `${name}: ${blueShare}`);
    }
  });

  test("a save just after a brush holds its figures, its filter and what is hidden", async (t) => {
    const demo = await open(t);
    const { text } = await demo.saved("delay", ".png", "Enter");
    const range = await demo.textIn("delay", ".range");
    const rows = count(FLIGHTS.delay.filter((await demo.brushed("delay")).has).length);
    assert.match(text, new RegExp(`^delay count ${rows} .* values hidden ${rows} of 200,000 rows`));
    assert.ok(text.endsWith(`selected delay: ${range}`), text);

    const { bytes } = await demo.saved("distance", ".csv", "Enter");
    const selected = await assertSelection(demo, FLIGHTS, "delay", "distance");
    const lines = String(bytes).trim().split("\r\n").slice(1);
    assert.equal(sum(lines.map((line) => +line.split(",")[3])), selected(FLIGHTS.delay).length);
  });

  test("one click loads 3 million flights, with their dates, origins and rows", async (t) => {
    const demo = await open(t);
    await demo.page.click("::-p-text(3 million)");
    const columns = Object.fromEntries(
      ["date", "delay"].map((name) => [name, new Float64Array(3e6)]),
    );
    const origins = Array(3e6);
    await parquetRead({
      file: new Uint8Array(await sample("flights-3m.parquet")).buffer,
      compressors,
      columns: [...Object.keys(columns), "origin"],
      onChunk({ columnName, columnData, rowStart }) {
        if (columnName === "origin")
          columnData.forEach((code, i) => (origins[rowStart + i] = code));
        else columns[columnName].set(Array.from(columnData, Number), rowStart);
      },
    });
    await demo.settled();
    assert.deepEqual(await demo.chartNames(), ["date", "delay", "distance"]);
    assert.match(await demo.textIn("date", ".x-axis"), /2001FebMar/);
    await demo.drag("delay", 0.3, 0.6);
    const selected = await assertSelection(demo, columns, "delay");
    const [delays, airports] = [selected(columns.delay), selected(origins)];
    const [[airport, ...figures]] = await demo.cells("#percentiles");
    const expected = figuresOf(delays.filter((_, i) => airports[i] === airport));
    assertClose(
      figures.slice(0, 6).map((text) => +text.replaceAll(",", "")),
      expected,
      1e-7,
    );
    assert.match(await demo.text("#timing"), /bars in [\d.]+ ms · exact quantiles in [\d.]+ ms/);

    // More rows than an element is tall enough for: the bar reaches the end, and the wheel skips none.
    await demo.click("#clear");
    const numbers = async () =>
      (await demo.cells("#rows")).map(([text]) => +text.replaceAll(",", ""));
    await demo.scroll("#rows", 1);
    assert.equal((await numbers()).at(-1), 3e6);
    await demo.scroll("#rows", 0.5);
    const [middle] = await numbers();
    assert.ok(Math.abs(middle - 1.5e6) < 1000);
    assert.equal((await demo.cells("#rows"))[0][4], origins[middle - 1]);
    await demo.page.hover("#rows .sheet");
    await demo.page.mouse.wheel({ deltaY: 5 * 28 });
    await demo.page.waitForSelector(`#rows tbody tr:first-child[aria-rowindex="${middle + 6}"]`);
    await demo.pick("next.csv", "x\n1\n");
    assert.equal(await demo.page.$("#timing:not([hidden])"), null);
  });
});
