import { build } from "esbuild";
import { BUNDLING, DEMO } from "../../../demo/scripts/site.js";

/** Imports modules of the demo as the page does, with "binrank" resolved to the checkout. */
export async function importDemo(...paths) {
  const contents = paths.map((path) => `export * from "./src/${path}";`).join("\n");
  const stdin = { contents, resolveDir: DEMO };
  const { outputFiles } = await build({ ...BUNDLING, stdin, write: false });
  const source = `${outputFiles[0].text}\n//# sourceURL=demo-bundle.js`;
  return import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
}
