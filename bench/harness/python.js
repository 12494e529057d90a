import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/**
 * Starts `native/serve.py`, which answers each line of JSON with another.
 * @param {string} python
 * @param {string} scratch  Where arrays pass between the two.
 */
export async function startPython(python, scratch) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  // Settings that pin OpenBLAS to an old kernel would slow NumPy.
  for (const name of ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]) Reflect.deleteProperty(env, name);
  const script = fileURLToPath(new URL("../native/serve.py", import.meta.url));
  const child = spawn(python, [script, scratch], { env });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  child.stdin.on("error", (error) => (log += error.message));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await once(child, "spawn");

  /** @param {string} request */
  async function ask(request) {
    child.stdin.write(`${request}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`${python} stopped:\n${log}`);
    const { result, error } = JSON.parse(value);
    if (error) throw new Error(error);
    return result;
  }

  /** @type {Record<string, string>} */
  const versions = await ask(JSON.stringify({ command: "versions" }));
  return { ask, versions, close: () => child.stdin.end() };
}
