import assert from "node:assert/strict";
import { truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";
import { skipWithout } from "../support/browser.js";
import { EXPECTED, RECORDS, arrowFile, csv, npyFile, parquetFile } from "./support/files.js";
import { useDemo } from "./support/page.js";

const german = csv({ separator: ";", number: (value) => value.toLocaleString("de") });

describe("opening files in Chromium", { skip: skipWithout("chromium") }, () => {
  const open = useDemo();

  test("each format gives the same figures, through the one file input", async (t) => {
    const demo = await open(t);
    assert.equal((await demo.page.$$("input[type=file]")).length, 1);
    const files = {
      "german.csv": Buffer.from(`Umsätze\r\n\r\n${german}`, "latin1"),
      "excel.tsv": Buffer.from(`\ufeff${csv({ separator: "\t" })}`, "utf16le"),
      "records.jsonl": RECORDS.map((record) => JSON.stringify(record)).join("\n"),
      "table.arrow": arrowFile(),
      "zstd.parquet": parquetFile("ZSTD"),
    };
    for (const [name, contents] of Object.entries(files)) {
      await demo.pick(name, contents);
      assert.equal(await demo.text("#source"), name);
      for (const column of Object.keys(EXPECTED))
        await demo.assertStatistics(column, EXPECTED[column]);
    }
    await demo.pick("array.npy", npyFile("<f4", [4], Float32Array.of(4, 1, 3, 2)));
    assert.match(await demo.textIn("value", ".statistics"), /median 2\.5 /);
  });

  test("a file can be dropped, and cells pasted", async (t) => {
    const demo = await open(t);
    await demo.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["dropped\n1\n2\n"], "dropped.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await demo.settled();
    await demo.assertStatistics("dropped", [1, 2]);
    await demo.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "name\tpasted\na\t5\nb\toops\nc\t7\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await demo.settled();
    await demo.assertStatistics("pasted", [5, NaN, 7]);
    assert.match(
      await demo.text("#notes"),
      /1 cell in “pasted” could not be read \(such as “oops”\)/,
    );
  });

  test("a bad file gets an alert that names the cause, and the previous data stays", async (t) => {
    const demo = await open(t);
    await demo.pick("good.csv", csv());
    const files = [
      ["empty.csv", "", /It is empty/],
      ["commas.csv", ",,\n,,\n", /It is empty/],
      ["icon.svg", '<svg><path d="M1,2"/></svg>', /XML/],
      ["cut.parquet", parquetFile().subarray(0, 200), /damaged: its end is cut off/],
      ["cut.json", '[{"a": 1', /not valid JSON/],
    ];
    for (const [name, contents, cause] of files) {
      await demo.pick(name, contents);
      assert.match(await demo.text("[role=alert]"), cause);
    }
    const huge = join(demo.folder, "huge.csv");
    await writeFile(huge, "x\n1\n");
    await truncate(huge, 501e6);
    await (await demo.page.$("input[type=file]")).uploadFile(huge);
    await demo.settled();
    assert.match(await demo.text("[role=alert]"), /huge\.csv.*501 MB, and the limit is 500 MB/);
    await demo.assertAccessible();

    assert.equal(await demo.text("#source"), "good.csv");
    await demo.drag("units", 0.05, 0.5);
    await demo.assertStatistics("units", [3, 7, 0, 45]);
    await demo.pick("next.csv", csv());
    assert.equal(await demo.text("[role=alert]"), "");
  });

  test("a reader that stalls is stopped, with a message", async (t) => {
    const demo = await open(t);
    await demo.page.evaluate(() => {
      // A worker that says it has begun and then nothing, under a clock that runs fast.
      const wait = window.setTimeout;
      window.setTimeout = (callback, ms) => wait(callback, ms / 100);
      Worker.prototype.postMessage = function () {
        this.onmessage({ data: { progress: 0 } });
      };
    });
    await demo.pick("stalls.parquet", parquetFile());
    assert.match(await demo.text("[role=alert]"), /Reading made no progress for 15 seconds/);
    assert.equal(await demo.text("#source"), "flights-200k.arrow");
  });

  test("a 100 MB file shows progress while the page works, and can be cancelled", async (t) => {
    const demo = await open(t);
    const rows = "2025-03-14 09:30:00,Rome,1234.5,3\n".repeat(3e6);
    await demo.startPicking("large.csv", `when,city,amount,units\n${rows}`);
    await demo.page.waitForFunction(() => document.querySelector("progress").value > 0);
    await demo.page.focus(".plot");
    await demo.page.keyboard.press("Enter");
    await demo.page.waitForSelector("::-p-text(of 200,000 rows selected)");
    await demo.click("#cancel");
    assert.equal(await demo.text("#source"), "flights-200k.arrow");
    assert.equal(await demo.text("[role=alert]"), "");
    while (demo.page.workers().length > 1) await demo.settled();
  });

  test("a save that is running when another file is opened still ends in a download", async (t) => {
    const demo = await open(t);
    const saved = await demo.page.evaluate(
      () =>
        new Promise((resolve) => {
          URL.createObjectURL = (blob) =>
            resolve(blob.text().then((text) => text.split("\n").length));
          HTMLAnchorElement.prototype.click = () => {};
          document.querySelector("#rows .csv").click();
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "next\n1\n");
          document.body.dispatchEvent(
            new ClipboardEvent("paste", { clipboardData, bubbles: true }),
          );
        }),
    );
    assert.equal(saved, 200_002);
    await demo.settled();
    await demo.assertStatistics("next", [1]);
  });

  test("names and cells stay text, on the page and in the saved CSV", async (t) => {
    const demo = await open(t);
    const markup = "<img src=x id=injected>";
    await demo.pick("names.csv", `${markup},=1+1,<u>left</u>\n1,-2,a\n2,-1,b\n${markup},-1,c\n`);
    assert.deepEqual(await demo.chartNames(), [markup, "=1+1"]);
    await demo.page.mouse.move(...(await demo.point("Heat map", 0.5)));
    assert.match(await demo.text("#tooltip"), /<img src=x/);
    assert.equal(await demo.page.$("#injected, u"), null);
    const { bytes } = await demo.saved("=1+1", ".csv");
    assert.equal(
      String(bytes),
      "'=1+1 from,'=1+1 to,count,selected,passing other filters\r\n-2,-1,1,1,1\r\n-1,0,2,2,2\r\n",
    );
  });
});
