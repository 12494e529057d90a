// Builds dist/ from js/: ES modules, CommonJS, builds for Node and Cloudflare, the script-tag
// file and the declarations.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bundleForNode, bundleForWorkerd, bundleModules, bundleScript } from "./lib/bundle.js";
import { writeDeclarations } from "./lib/declarations.js";
import { ROOT } from "./lib/programs.js";

const dist = join(ROOT, "dist");
rmSync(dist, { recursive: true, force: true });
await bundleModules(dist);
await bundleForNode(join(dist, "node"));
await bundleForWorkerd(join(dist, "workerd"));
await bundleScript(join(dist, "binrank.min.js"));
writeDeclarations(join(dist, "types"));
