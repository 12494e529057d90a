// The Markdown of the performance page. A marker there names a block, and may select its cases.
/** @import { Report, Result } from "../types.js" */
import { groups, least } from "d3-array";
import { digits, fastest, speedUp, typical } from "./ratios.js";

/** @type {(header: string[], rows: string[][]) => string} A column with no cell is left out. */
function table(header, rows) {
  const isUsed = header.map((_, column) => rows.some((row) => row[column]));
  const lines = [header, header.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.filter((_, i) => isUsed[i]).join(" | ")} |`).join("\n");
}

/** @type {(result: Result, ...kinds: string[]) => number} NaN if no such peer took part. */
function lead(result, ...kinds) {
  const peer = fastest(result.timings, ...kinds);
  return peer ? speedUp(result, peer) : NaN;
}

/** @type {(ratio: number, label?: string) => string} */
const times = (ratio, label = "") => (ratio ? `${digits(ratio)}× ${label}`.trim() : "");

/** @type {(result: Result, ...kinds: string[]) => string | undefined} */
const peerName = ({ timings }, ...kinds) => fastest(timings, ...kinds)?.name;

/** @type {(results: Result[]) => [string, Result[]][]} By the second part of their names. */
const byOperation = (results) => groups(results, ({ name }) => name.split("/")[1]);

/** @type {Record<string, (results: Result[], report: Report) => string>} */
const BLOCKS = {
  run(_, { processor, engine, versions }) {
    const peers = Object.entries(versions).map((entry) => entry.join(" "));
    return `Measured in ${engine} on ${processor}, beside ${peers.join(", ")}.`;
  },
  peers: (results) =>
    table(
      ["work", "ns", "JavaScript", "native"],
      results.map((result) => [
        result.title,
        digits(typical(result.timings[0])),
        times(lead(result, "js")),
        times(lead(result, "native"), peerName(result, "native")),
      ]),
    ),
  first: (results) =>
    table(
      ["work", "ns", "beside JavaScript's first call"],
      results.map(({ title, timings }) => {
        const peers = timings.filter(({ kind }) => kind === "js");
        const peer = least(peers, ({ first }) => first);
        const first = Number(timings[0].first);
        return [title, digits(first), times(Number(peer?.first) / first, peer?.name)];
      }),
    ),
  calls: (results) =>
    table(
      ["function", "16 values", "1,024 values"],
      byOperation(results).map(([name, cases]) => [
        name.replaceAll("-", " "),
        ...cases.map(
          (each) => `${digits(typical(each.timings[0]))} ns, ${times(lead(each, "js"))}`,
        ),
      ]),
    ),
  itself: (results) =>
    table(
      ["work", "its time", "as times that of"],
      results.map((each) => [
        each.title,
        times(1 / lead(each, "baseline")),
        String(peerName(each, "baseline")),
      ]),
    ),
  slowest: (results) =>
    table(
      ["operation", "slowest data", "time"],
      byOperation(results).map(([operation, cases]) => {
        const worst = least(cases, (result) => lead(result, "baseline")) ?? cases[0];
        return [operation, worst.name.split("/")[2], times(1 / lead(worst, "baseline"))];
      }),
    ),
  losses(results) {
    const rows = results
      .filter((result) => lead(result, "js", "native") < 1)
      .map((each) => [
        each.title,
        times(lead(each, "js", "native"), peerName(each, "js", "native")),
      ]);
    return rows.length > 0 ? table(["work", "speed"], rows) : "No peer was faster in any of them.";
  },
  probes: (results) =>
    table(
      ["what", "measured"],
      results.map(({ title, figure }) => [title, String(figure)]),
    ),
};

/**
 * Gives the function that writes a block. `losses` leaves out the cases of the tables before it.
 * @param {Report} report
 * @returns {(name: string, filter?: string) => string} `filter` is a pattern for the cases' names.
 */
export function blocksOf(report) {
  const shown = new Set();
  return (name, filter = "") => {
    const results = report.results.filter(
      (result) => new RegExp(filter).test(result.name) && !(name === "losses" && shown.has(result)),
    );
    if (name === "peers" || name === "calls") for (const result of results) shown.add(result);
    return results.length > 0 ? BLOCKS[name](results, report) : "Not measured in this run.";
  };
}
