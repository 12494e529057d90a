import { after, before, describe, test } from "node:test";
import { launch, skipWithout } from "../support/browser.js";
import { assertAnswers, assertRefused, printedBy } from "./expected.js";
import { loggedByPage } from "./page.js";

describe(`Node ${process.versions.node}`, () => {
  test("gives the oracles' answers, with no code made from strings", async () => {
    const flags = ["--disallow-code-generation-from-strings"];
    await assertAnswers(printedBy(process.execPath, flags, "answer.js"));
  });

  test("without WebAssembly, imports and then says what is needed", () => {
    const flags = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];
    assertRefused(printedBy(process.execPath, flags, "first-call.js"), /WebAssembly/, /Node/);
  });

  const skip = process.arch !== "x64" && "V8's SIMD can be switched off only on x64";
  test("without SIMD, imports and then says what is needed", { skip }, () => {
    const flags = ["--no-enable-sse4-1", "--no-enable-ssse3"];
    assertRefused(printedBy(process.execPath, flags, "first-call.js"), /SIMD/, /Node/);
  });
});

for (const name of ["chromium", "firefox"]) {
  describe(name, { skip: skipWithout(name) }, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser?.close());

    const run = (script, sources) =>
      loggedByPage(browser, `<script type="module" src="/wasm_tests/engines/${script}"></script>`, {
        "Content-Security-Policy": `default-src 'none'; img-src 'self'; worker-src blob:; script-src ${sources}`,
      });

    test("gives the oracles' answers under a strict CSP with 'wasm-unsafe-eval'", async () => {
      await assertAnswers(await run("answer.js", "'self' 'wasm-unsafe-eval'"));
    });

    test("without 'wasm-unsafe-eval', imports and then names it", async () => {
      const report = await run("first-call.js", "'self'");
      assertRefused(report, /Content-Security-Policy/, /'wasm-unsafe-eval'/);
    });
  });
}
