import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { skipWithout } from "../support/browser.js";
import { assertClose, figuresOf, sortedBy } from "./support/oracle.js";
import { PHONE, useDemo } from "./support/page.js";

const noise = (i, salt) => Math.abs(Math.sin(i * salt) * 1e4) % 1;
const REQUESTS = Array.from({ length: 900 }, (_, i) => {
  const route = Math.floor(30 * noise(i, 1.7) ** 3);
  return {
    number: i + 1,
    id: `r${i}x`,
    when: Date.UTC(2025, 2, 14) + i * 97_000,
    endpoint: i % 11 ? `/api/${route}` : null,
    cached: i % 3 === 0,
    latency: i % 17 ? Math.round((route + 1) / (noise(i, 3.1) + 0.01)) : NaN,
  };
});
const LOG = REQUESTS.map(({ id, when, endpoint, cached, latency }) =>
  JSON.stringify({ id, when: new Date(when), endpoint, cached, latency }),
).join("\n");

const latencies = (rows) => rows.map(({ latency }) => latency);
const at = (endpoint, rows = REQUESTS) => rows.filter((row) => row.endpoint === endpoint);
const ENDPOINTS = [...new Set(REQUESTS.map(({ endpoint }) => endpoint))];
const COMMONEST = sortedBy(ENDPOINTS, (endpoint) => at(endpoint).length, true);
const shownAs = (endpoint) => endpoint ?? "(missing)";
const numberIn = (text) => (text === "" ? NaN : Number(text.replaceAll(",", "")));
const button = (label) => `.values [title="${label}"]`;

/** A category chart's labels and counts. */
function listed(demo, name) {
  return demo.page.$$eval(`figure[aria-label="${name}"] .values button`, (all) =>
    all.map((row) => [row.title, Number(row.lastChild.textContent)]),
  );
}

/** A saved CSV's lines below the header, none of whose cells holds a comma. */
async function savedCells(demo, name, selector) {
  const lines = String((await demo.saved(name, selector)).bytes).split("\r\n");
  return lines.slice(1, -1).map((line) => line.split(","));
}

describe("categories, percentiles and rows in Chromium", { skip: skipWithout("chromium") }, () => {
  const openDemo = useDemo();
  async function open(t, options) {
    const demo = await openDemo(t, options);
    await demo.pick("requests.jsonl", LOG);
    return demo;
  }

  test("a category shows its commonest values, and choosing some filters the rest", async (t) => {
    const demo = await open(t);
    const names = await demo.page.$$eval("#charts figure", (all) =>
      all.map((card) => card.ariaLabel),
    );
    assert.deepEqual(names, ["when", "endpoint", "cached", "latency", "Heat map"]);
    assert.match(await demo.text("#rows .note"), /identifiers have no chart: “id”/);
    const top = await listed(demo, "endpoint");
    assert.deepEqual(
      top.map(([, count]) => count),
      COMMONEST.slice(0, 10).map((value) => at(value).length),
    );

    await demo.click(button("/api/1"));
    await demo.click(button("(missing)"));
    await demo.drag("latency", 0.02, 0.2);
    const { has } = await demo.brushed("latency");
    const quick = REQUESTS.filter(({ latency }) => has(latency));
    const selected = [...at("/api/1", quick), ...at(null, quick)];
    assert.equal(await demo.text("#selection"), `${selected.length} of 900 rows selected`);
    await demo.assertStatistics("latency", latencies(selected));
    const passing = (label) => quick.filter(({ endpoint }) => shownAs(endpoint) === label).length;
    const shown = await listed(demo, "endpoint");
    const most = ENDPOINTS.map((value) => at(value, quick).length).sort((a, b) => b - a);
    assert.deepEqual(
      shown.slice(0, 10),
      most.slice(0, 10).map((count, i) => [shown[i][0], count]),
    );
    assert.ok(shown.every(([label, count]) => count === passing(label)));
    const cached = selected.filter((row) => row.cached).length;
    assert.deepEqual(await listed(demo, "cached"), [
      ["false", selected.length - cached],
      ["true", cached],
    ]);

    const lines = (await savedCells(demo, "endpoint", ".csv")).map(String);
    const expected = ENDPOINTS.map((value) =>
      String([
        value && `"${value}"`,
        ...[REQUESTS, selected, quick].map((rows) => at(value, rows).length),
      ]),
    );
    assert.deepEqual(lines.sort(), expected.sort());
    const { text } = await demo.saved("endpoint", ".png");
    assert.match(text, /endpoint: \/api\/1, \(missing\) latency: /);
    assert.ok(text.includes(`/api/0 ${passing("/api/0")} `), text);
    await demo.assertAccessible();
    await demo.click("#clear");
    assert.equal(await demo.text("#selection"), "900 rows");
  });

  test("the keyboard finds a rare value, which stays listed, and a finger chooses one", async (t) => {
    const demo = await open(t, { viewport: { ...PHONE, width: 320 } });
    const rightOf = (selector) => demo.page.$eval(selector, (e) => e.getBoundingClientRect().right);
    assert.ok(
      (await rightOf("#percentiles [aria-sort]")) <= (await rightOf("#percentiles .sheet")),
    );
    const search = '[aria-label="Search endpoint"]';
    const rare = COMMONEST.at(-1);
    await demo.fill(search, "no such");
    assert.match(await demo.textIn("endpoint", ".note"), /^0 found among 30 values/);
    await demo.fill(search, rare.toUpperCase());
    await demo.page.focus(search);
    await demo.press("ArrowDown");
    await demo.press("Space");
    await demo.assertStatistics("latency", latencies(at(rare)));
    await demo.fill(search, "");
    assert.deepEqual((await listed(demo, "endpoint")).at(-1), [rare, at(rare).length]);

    await demo.page.tap(button("true"));
    await demo.settled();
    await demo.assertAccessible();
    await demo.page.focus(button(rare));
    await demo.press("Escape");
    assert.equal(await demo.text("#selection"), "300 of 900 rows selected");
  });

  test("percentiles by a category are exact under the selection, sorted and saved", async (t) => {
    const demo = await open(t);
    await demo.click(button("false"));
    const selected = REQUESTS.filter(({ cached }) => !cached);
    const groups = ENDPOINTS.map((value) => [value, ...figuresOf(latencies(at(value, selected)))]);
    async function assertShown(column, descending) {
      const cells = await demo.cells("#percentiles");
      for (const [label, ...figures] of cells) {
        const group = groups.find(([value]) => shownAs(value) === label);
        assertClose(figures.slice(0, 6).map(numberIn), group.slice(1), 1e-7);
      }
      const keys = sortedBy(groups, (group) => group[column], descending).map(
        (group) => group[column],
      );
      const shown = cells.map((row) => row[column]);
      if (column === 0) assert.deepEqual(shown, keys.slice(0, 12));
      else assertClose(shown.map(numberIn), keys.slice(0, 12), 1e-7);
    }
    await assertShown(5, true);
    const marks = await demo.page.$$eval("#percentiles tbody .accented", (all) =>
      all.map((mark) => mark.getBBox().x),
    );
    const medians = (await demo.cells("#percentiles")).map((row) => numberIn(row[3]));
    const ranks = (list) => list.map((value) => list.filter((other) => other < value).length);
    assert.deepEqual(ranks(marks), ranks(medians));
    await demo.click('#percentiles [title="Sort by count"]');
    await assertShown(1, true);
    await demo.click('#percentiles [title="Sort by endpoint"]');
    await assertShown(0, false);

    const saved = await savedCells(demo, "Percentiles", ".csv");
    const expected = sortedBy(groups, ([value]) => value, false);
    assert.deepEqual(
      saved.map(([label]) => label),
      expected.map(([value]) => (value ? `"${value}"` : "")),
    );
    saved.forEach((row, i) => assertClose(row.slice(1).map(numberIn), expected[i].slice(1)));
    const { fileName, text } = await demo.saved("Percentiles", ".png");
    assert.equal(fileName, "Percentiles-of-latency-by-endpoint.png");
    assert.match(text, /1 to 12 of 31 groups, by rising endpoint .* cached: false /);
    assert.ok(text.includes((await demo.cells("#percentiles"))[0].join(" ").trim()), text);
  });

  test("percentiles along a time are exact in every bin", async (t) => {
    const demo = await open(t);
    await demo.click(button("/api/0"));
    await demo.choose("#percentiles .by", "when");
    const saved = await savedCells(demo, "Percentiles", ".csv");
    assert.ok(
      Date.parse(saved[0][0]) <= REQUESTS[0].when &&
        Date.parse(saved.at(-1)[1]) > REQUESTS.at(-1).when,
    );
    for (const [from, to, ...figures] of saved) {
      const rows = at("/api/0").filter(
        ({ when }) => when >= Date.parse(from) && when < Date.parse(to),
      );
      assertClose(figures.map(numberIn), figuresOf(latencies(rows)));
    }
    const steps = await demo.page.$eval("#percentiles path.accented", (path) =>
      path.getAttribute("d"),
    );
    assert.equal(steps.match(/M/g).length, saved.filter((row) => row[2] > 0).length);
    await demo.page.mouse.move(...(await demo.point("Percentiles", 0.5)));
    assert.match(
      await demo.text("#tooltip"),
      /^2025-03-14 .* to before .*mean .*p50 .*p90 .*p99 .*max /,
    );
    assert.match((await demo.saved("Percentiles", ".png")).text, /endpoint: \/api\/0$/);
  });

  test("the slowest requests are two clicks away, and rows sort, scroll and follow the selection", async (t) => {
    const demo = await open(t);
    const ids = async () => (await demo.cells("#rows")).map((row) => row[1]);
    const idsBy = (rows, name, descending) =>
      sortedBy(rows, (row) => row[name], descending).map(({ id }) => id);
    await demo.click("#to-rows");
    await demo.click('#rows [title="Sort by latency"]');
    const slowest = idsBy(REQUESTS, "latency", true);
    assert.deepEqual(await ids(), slowest.slice(0, 12));
    await demo.scroll("#rows", 1);
    assert.deepEqual(await ids(), slowest.slice(-12));

    await demo.click(button("true"));
    const selected = REQUESTS.filter(({ cached }) => cached);
    assert.deepEqual(await ids(), idsBy(selected, "latency", true).slice(0, 12));
    await demo.click('#rows [title="Sort by endpoint"]');
    await demo.click('#rows [title="Sort by endpoint"]');
    const expected = sortedBy(selected, ({ endpoint }) => endpoint, true);
    assert.deepEqual(
      await savedCells(demo, "", "#rows .csv"),
      expected.map(({ id, when, endpoint, latency }) => [
        ...[`"${id}"`, new Date(when).toISOString(), endpoint ? `"${endpoint}"` : ""],
        ...["true", Number.isNaN(latency) ? "" : String(latency)],
      ]),
    );
    await demo.click('#rows [title="Sort by #"]');
    assert.deepEqual(await ids(), idsBy(selected, "number").slice(0, 12));
  });

  test("times of day and durations are written as such, and text alone is enough", async (t) => {
    const demo = await openDemo(t);
    await demo.pick("day.csv", "at,took,who\n09:30:15,85ms,a\n18:05,1.25s,b\n07:00,40ms,a\n");
    assert.match(await demo.textIn("at", ".statistics"), /min 07:00 median 09:30:15 .* max 18:05$/);
    assert.match(await demo.text("#rows thead"), /took \(ms\)/);
    assert.deepEqual((await demo.cells("#rows"))[1], ["2", "18:05", "1,250", "b"]);
    assert.deepEqual((await savedCells(demo, "", "#rows .csv"))[0], ["09:30:15", "85", '"a"']);

    await demo.pick("words.json", '[{"who": "a"}, {"who": null}, {"who": "b"}, {"who": "a"}]');
    await demo.click(button("a"));
    assert.deepEqual(await demo.cells("#rows"), [
      ["1", "a"],
      ["4", "a"],
    ]);
    assert.equal(await demo.page.$("#to-percentiles:not([hidden])"), null);
  });

  test("text stays text, on the page and in saved rows", async (t) => {
    const demo = await openDemo(t);
    const notes = ["<img src=x id=injected>", "=1+1", "007", 'say "é", ok', "a;@b"];
    await demo.pick("notes.json", JSON.stringify(notes.map((note, i) => ({ note, x: -i - 0.5 }))));
    assert.deepEqual(
      (await demo.cells("#rows")).map((row) => row[1]),
      notes,
    );
    assert.equal(await demo.page.$("#injected"), null);
    const lines = [
      "\ufeffnote,x",
      '"<img src=x id=injected>",-0.5',
      `"'=1+1",-1.5`,
      '"007",-2.5',
      '"say ""é"", ok",-3.5',
      `"a;'@b",-4.5`,
    ];
    assert.equal(String((await demo.saved("", "#rows .csv")).bytes), `${lines.join("\r\n")}\r\n`);
  });
});
