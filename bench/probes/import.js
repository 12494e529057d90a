// Prints the median milliseconds from `import()` to a first answer, over fresh processes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { median } from "d3-array";
import { bundleModules } from "../../scripts/lib/bundle.js";
import { expectValues } from "../workloads/checks.js";

const [size] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "binrank-import-"));
try {
  await bundleModules(folder);
  const entry = pathToFileURL(join(folder, "index.js"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(folder, "first-answer.js"),
    `const start = performance.now();
    const { histogramFixedWidth } = await import(${JSON.stringify(entry)});
    const counts = histogramFixedWidth(Float32Array.of(-1, 0, 1.5, 2, 5, 15), [0, 5], 5);
    const elapsed = performance.now() - start;
    console.log(JSON.stringify([elapsed, ...counts]));`,
  );
  const times = Array.from({ length: size === "tiny" ? 1 : 11 }, () => {
    const output = execFileSync(process.execPath, [join(folder, "first-answer.js")]);
    const [elapsed, ...counts] = JSON.parse(String(output));
    expectValues(counts, [2, 1, 1, 0, 2]);
    return elapsed;
  });
  console.log(median(times));
} finally {
  rmSync(folder, { recursive: true });
}
