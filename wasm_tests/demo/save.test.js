import assert from "node:assert/strict";
import { test } from "node:test";
import { importDemo } from "./support/bundle.js";
import { fixture } from "./support/files.js";
import { read } from "./support/reading.js";

const { Engine } = await importDemo("compute/engine.js");

async function savedLines(contents, request, choices) {
  const engine = new Engine((await read(contents, { choices })).all);
  const blob = await engine.sheetCsv({ filters: [], ...request });
  return (await blob.text()).trimEnd().split("\r\n");
}

test("saved rows have every digit of a text's times and numbers, and its unread cells", async () => {
  const lines = [
    "when,clock,amount,took",
    "2025-03-14T09:00:00.123456Z,09:30:00.000001,0.12345678901234567891,1",
    "2025-03-14T09:00:59.999999999Z,23:59:59.123456789,12345678901234567.5,2",
    '1969-12-31T23:59:59.000001Z,09:30:15,0.5,"ND"',
  ];
  assert.deepEqual(await savedLines(lines.join("\n")), lines);
  const reversed = await savedLines(lines.join("\n"), { sort: { column: 0, descending: true } });
  assert.deepEqual(reversed, [lines[0], lines[2], lines[1], lines[3]]);
});

test("saved rows keep the spaces inside quotes", async () => {
  const lines = ["name,n", '"a",1', '"a ",2', '" a"," ND "'];
  assert.deepEqual(await savedLines(lines.join("\n")), lines);
});

test("cells that the page still asks about are saved as written", async () => {
  const lines = ["at,lat", "03:45,48.137", "04:10,52.520"];
  assert.deepEqual(await savedLines(lines.join("\n")), lines);
  assert.deepEqual(await savedLines("lat;lon\n48.137;11.570\n"), ["lat,lon", '"48.137","11.570"']);
});

test("nanoseconds since 1970 are saved whole", async () => {
  const saved = await savedLines("t\n1741942800123456789\n", {}, { "type:t": "epoch-ns" });
  assert.deepEqual(saved, ["t", "2025-03-14T09:00:00.123456789Z"]);
});

test("saved rows have every digit that Arrow and Parquet store", async () => {
  for (const name of ["exact.arrow", "exact.parquet"]) {
    assert.deepEqual(await savedLines(fixture(name)), [
      "x,x (2),price,wide,id,version,region,micro,nano",
      '1,"q",590.31,1.000000000000000001,"9223372036854775809","1.20","NA",2025-03-14T09:00:00.123456Z,2025-03-14T09:00:00.123456789Z',
      '2,"p",-0.1,-100,"9223372036854775810","1.2","",1969-12-31T23:59:59.999999Z,1969-12-31T23:59:59.999999999Z',
    ]);
  }
});

test("a saved name has its unit, but a count has none", async () => {
  const file = "path,took\n/a,85ms\n/a,1.25s\n/b,7ms\n";
  assert.equal((await savedLines(file))[0], "path,took (ms)");
  const [header] = await savedLines(file, { grouping: { measure: 1, by: 0 } });
  assert.equal(header, "path,count,mean (ms),p50 (ms),p90 (ms),p99 (ms),max (ms)");
});

test("text is changed only where a spreadsheet would run it", async () => {
  const safe = ["-", "--", "+", "=", "-5", "a - b", "a=b", "Bot/2.1; +http://example.org/bot"];
  const run = {
    "=1+1": "'=1+1",
    " =1+1": "' =1+1",
    "-1+A1": "'-1+A1",
    "+cmd": "'+cmd",
    "@SUM(A1)": "'@SUM(A1)",
    "a;=1+1": "a;'=1+1",
    "a;-A1": "a;'-A1",
    "a\n=1+1": "a\n'=1+1",
  };
  const saved = await savedLines(JSON.stringify([...safe, ...Object.keys(run)]));
  assert.deepEqual(
    saved.slice(1),
    [...safe, ...Object.values(run)].map((text) => `"${text}"`),
  );
});
