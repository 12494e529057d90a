// Writes the demo as static files: node demo/scripts/build.js [folder]
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { DEMO, buildSite } from "./site.js";

const given = process.argv[2];
const folder = given ? resolve(given) : join(DEMO, "dist");
const site = await buildSite();
// Only our own folder is emptied: one that was named may hold other things.
if (!given) await rm(folder, { recursive: true, force: true });
for (const [path, contents] of site) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), contents);
}
console.log(`Wrote ${site.size} files to ${folder}. Any static host can serve them.`);
