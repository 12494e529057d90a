import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as binrank from "../../js/index.js";
import { equalEdges } from "../support/edges.js";
import * as oracles from "../support/oracles.js";
import { asMet } from "../support/types.js";
import { fingerprint, questions } from "./questions.js";

let expected;

async function expectedAnswers() {
  const answers = {};
  for (const { name, ask, oracle } of questions()) {
    answers[name] = fingerprint(
      oracle ? oracle({ ...oracles, asMet, equalEdges }) : await ask(binrank),
    );
  }
  return answers;
}

/** Compares what `answer.js` printed with the oracles. */
export async function assertAnswers(answers) {
  assert.deepEqual(answers, await (expected ??= expectedAnswers()));
}

/** Checks that `first-call.js` could import, and that each call got a plain Error with the fix. */
export function assertRefused({ imported, calls }, ...patterns) {
  assert.equal(imported, "float32");
  assert.equal(calls.length, 2);
  for (const { isError, name, message } of calls) {
    assert.deepEqual({ isError, name }, { isError: true, name: "Error" });
    for (const pattern of patterns) assert.match(message, pattern);
  }
}

/** Runs a script of this folder in a command-line engine, and gives the JSON that it prints. */
export function printedBy(program, flags, script) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const options = { env, encoding: "utf8", stdio: "pipe", timeout: 300_000 };
  return JSON.parse(execFileSync(program, [...flags, path], options));
}
