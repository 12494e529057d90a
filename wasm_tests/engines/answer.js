// Run in any engine, prints the built package's answers as one line of JSON.
import * as binrank from "../../dist/index.js";
import { fingerprint, questions } from "./questions.js";

const answers = {};
for (const { name, ask } of questions()) {
  try {
    answers[name] = fingerprint(await ask(binrank));
  } catch (error) {
    answers[name] = String(error);
  }
}
// JavaScriptCore's shell has no console.
(globalThis.console?.log ?? globalThis.print)(JSON.stringify(answers));
