import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { findProgram } from "../../scripts/lib/programs.js";
import { copyCheckout, projectWith, run, temporaryFolder } from "./consumer.js";
import { NAMES } from "./names.js";

const folder = temporaryFolder();
const skip = !process.env.CI && !findProgram("git") && "git is not on PATH";

test("a git URL installs, builds itself and runs", { skip }, () => {
  const repository = copyCheckout(folder);
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = (...args) => run(repository, "git", ...settings.flatMap((s) => ["-c", s]), ...args);
  git("init");
  git("add", ".");
  git("commit", "--message", "The checkout as it is");

  const project = projectWith(folder, `git+${pathToFileURL(repository)}`);
  for (const script of ["import.mjs", "require.cjs"]) {
    assert.deepEqual(JSON.parse(run(project, process.execPath, script)), NAMES);
  }
});
