/** @import { Case, Report, Result, Settings } from "./types.js" */
/** @import { Engine } from "./harness/engines.js" */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ROOT } from "../scripts/lib/programs.js";
import { CASES } from "./cases/index.js";
import { prepareEarlier } from "./harness/earlier.js";
import { chromiumEngine, nodeEngine, runScript } from "./harness/engines.js";
import { startPythons } from "./harness/python.js";
import { startServer } from "./harness/server.js";
import { digits } from "./report/ratios.js";
import { describe, summarize, summarizeChanges } from "./report/terminal.js";

const USAGE = `npm run bench -- [options]
  --filter <regex>  only the cases whose names match
  --all             add the cases that are not published: more of each kind, and sweep/
  --list            print the names of the cases, and run none
  --python <path>   add the native peers, from a Python that has at least NumPy; may be repeated
  --against <ref>   add the library at a git commit, and list the cases that have become slower
  --browser         run in Chromium instead of Node
  --alone           leave out every peer; binrank's answers are still checked
  --size tiny       small inputs, to show that the benchmark works; the times mean nothing
  --json <file>     write every sample`;

const PEER_PACKAGES = ["d3-array", "quickselect", "numpy-ts", "@tensorflow/tfjs-backend-wasm"];

/** @param {string} ref */
const isCommit = (ref) =>
  spawnSync("git", ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`], { cwd: ROOT })
    .status === 0;

function readArguments() {
  try {
    const { values } = parseArgs({
      options: {
        filter: { type: "string", default: "" },
        all: { type: "boolean" },
        list: { type: "boolean" },
        python: { type: "string", multiple: true, default: [] },
        against: { type: "string" },
        browser: { type: "boolean" },
        alone: { type: "boolean", default: false },
        size: { type: "string", default: "full" },
        json: { type: "string" },
      },
    });
    if (!["full", "tiny"].includes(values.size)) throw new Error("--size must be full or tiny");
    if (values.against !== undefined && !isCommit(values.against)) {
      throw new Error(`--against takes a commit of this repository, and ${values.against} is none`);
    }
    const filter = new RegExp(values.filter);
    const cases = CASES.filter((entry) => filter.test(entry.name))
      .filter((entry) => values.all || !entry.optional)
      .filter((entry) => !(values.browser && "probe" in entry));
    if (cases.length === 0) throw new Error(`no case's name matches ${filter}; try --all --list`);
    return { ...values, cases };
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

/**
 * @param {Case} entry
 * @param {Engine} engine
 * @param {Settings} settings
 * @returns {Promise<Result>}
 */
async function runCase(entry, engine, settings) {
  const blank = { name: entry.name, title: entry.title, timings: [] };
  try {
    if ("probe" in entry) {
      const [script, ...args] = entry.probe;
      const value = await runScript(`probes/${script}`, [...args, settings.tiny ? "tiny" : "full"]);
      return { ...blank, figure: `${digits(value)} ${entry.unit}` };
    }
    return {
      ...blank,
      per: entry.per ?? "element",
      ...(await engine.measure(entry.name, settings)),
    };
  } catch (error) {
    return { ...blank, error: /** @type {Error} */ (error).message };
  }
}

function peerVersions() {
  const manifest = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  return Object.fromEntries(PEER_PACKAGES.map((name) => [name, manifest.devDependencies[name]]));
}

const options = readArguments();
if (options.list) {
  console.log(options.cases.map(({ name }) => name).join("\n"));
  process.exit(0);
}

const scratch = mkdtempSync(join(tmpdir(), "binrank-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.on("SIGINT", () => process.exit(130));
const { alone } = options;
const python = await startPythons(alone ? [] : options.python, scratch);
const server = await startServer(scratch, python.ask);
const engine = options.browser ? await chromiumEngine(scratch) : nodeEngine();
/** @type {Settings} */
const settings = {
  origin: server.origin,
  tiny: options.size === "tiny",
  alone,
  native: !alone && options.python.length > 0,
};
if (options.against) {
  await prepareEarlier(options.against, join(scratch, "earlier"));
  const base = options.browser ? `${server.origin}/scratch` : pathToFileURL(scratch);
  settings.earlier = { name: options.against, cases: `${base}/earlier/cases.js` };
}

/** @type {Report} */
const report = {
  processor: cpus()[0].model.trim(),
  engine: engine.name,
  versions: { ...peerVersions(), ...python.versions },
  results: [],
};
console.log(`${report.engine} on ${report.processor}\n`);
for (const entry of options.cases) {
  const result = await runCase(entry, engine, settings);
  report.results.push(result);
  console.log(describe(result));
}
await engine.close();
server.close();
python.close();

console.log(`\n${summarize(report.results)}\nIt took ${Math.round(process.uptime())} s.`);
if (options.against) console.log(`\n${summarizeChanges(report.results, options.against)}`);
if (options.json) writeFileSync(options.json, JSON.stringify(report));
if (report.results.some(({ error }) => error)) process.exitCode = 1;
