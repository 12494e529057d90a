// The oldest browsers that can run the library, from MDN's compatibility data.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { transform } from "esbuild";
import { ROOT } from "../../scripts/lib/programs.js";
import { builtInsUsed } from "./features.js";

const { api, javascript, webassembly } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// What no name in the source shows.
const UNNAMED = [
  webassembly["fixed-width-SIMD"],
  webassembly["bulk-memory-operations"],
  webassembly["non-trapping-float-to-int-conversions"],
  webassembly["sign-extension-operations"],
  webassembly["BigInt-to-i64-integration"],
  javascript.builtins.Error.Error.options_cause_parameter,
];

// MDN does not record that, before 115, Chrome's main thread compiled only 4 KB synchronously.
const UNRECORDED = { chrome: 115 };

/** MDN's entry for a use. TypeScript's helper types, such as ArrayLike, have none. */
function entryFor([owner, name]) {
  const roots = [javascript.builtins, api, api.Window, webassembly.api];
  const isGlobal = owner === "" || owner === "WebAssembly";
  const owners = [owner, owner.replace(/^\w+\d(Clamped)?Array$/, "TypedArray")];
  const holders = isGlobal ? roots : roots.flatMap((root) => owners.map((each) => root[each]));
  return holders
    .flatMap((holder) => [holder?.[name], holder?.[`${name}_static`]])
    .find((entry) => entry?.__compat);
}

const entries = [...UNNAMED, ...builtInsUsed().map(entryFor).filter(Boolean)];

function oldest(browser) {
  const versions = entries.map(({ __compat: { support } }) => {
    const plain = [support[browser]]
      .flat()
      .filter((s) => !(s.flags || s.prefix || s.alternative_name));
    const added = plain.map((each) => parseFloat(String(each.version_added).replace("≤", "")));
    return Math.min(...added.filter(Number.isFinite));
  });
  return Math.max(UNRECORDED[browser] ?? 0, ...versions);
}

const [chrome, firefox, safari] = ["chrome", "firefox", "safari"].map(oldest);
const read = (path) => readFileSync(join(ROOT, path), "utf8");

test("the search for built-ins finds members of the language and of the web", () => {
  assert.ok(entries.includes(api.AbortSignal.throwIfAborted));
  assert.ok(entries.includes(javascript.builtins.TypedArray.subarray));
  assert.ok(entries.includes(webassembly.api.Module));
});

for (const path of ["README.md", "docs/api.md", "js/core/compile.js"]) {
  test(`${path} names the oldest browsers that have all that is used`, () => {
    const stated = read(path).match(/Chrome\s+\d+,\s+Firefox\s+\d+,\s+Safari\s+\d+(\.\d+)?/);
    const derived = `Chrome ${chrome}, Firefox ${firefox}, Safari ${safari}`;
    assert.equal(stated?.[0].replace(/\s+/g, " "), derived);
  });
}

test("those browsers know all of the package's syntax", async () => {
  const target = [`chrome${chrome}`, `firefox${firefox}`, `safari${safari}`];
  for (const path of ["dist/binrank.min.js", "dist/pool.js"]) {
    const lowered = await transform(read(path), { target });
    assert.ok(lowered.code === (await transform(read(path))).code, `${path} has newer syntax`);
  }
});
