// Turns a run's JSON into the chart and the tables of the manual: npm run bench:publish -- <file>...
// A case in a later file replaces the same case in an earlier one.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { ROOT } from "../scripts/lib/programs.js";
import { chart } from "./report/chart.js";
import { blocksOf } from "./report/tables.js";

const files = process.argv.slice(2);
const docs = join(ROOT, "docs");
if (files.length === 0) {
  console.error(
    "Name a file from `npm run bench -- --json <file>`: npm run bench:publish -- <file>",
  );
  process.exit(2);
}
/** @type {import("./types.js").Report[]} */
const runs = files.map((file) => JSON.parse(readFileSync(file, "utf8")));
const latest = new Map(runs.flatMap(({ results }) => results).map((each) => [each.name, each]));
const report = { ...runs[0], results: [...latest.values()] };
const failed = report.results.filter(({ error }) => error).map(({ name }) => name);
if (failed.length > 0) {
  console.error(`The run is not fit to publish, because these cases failed: ${failed.join(", ")}`);
  process.exit(1);
}

const block = blocksOf(report);
const page = join(docs, "performance.md");
const rewritten = readFileSync(page, "utf8").replace(
  /(<!-- bench:(\w+)(?: (\S+))? -->)[^]*?(<!-- \/bench -->)/g,
  (_, open, name, filter, close) => `${open}\n\n${block(name, filter)}\n\n${close}`,
);
writeFileSync(page, await format(rewritten, { ...(await resolveConfig(page)), filepath: page }));
console.log(`Rewrote the tables in ${page}`);

if (report.results.some(({ name }) => name.startsWith("core/"))) {
  const image = join(docs, "images/performance.svg");
  writeFileSync(image, chart(report));
  console.log(`Drew ${image}`);
}
