// One worker reads one file and then answers questions about it, so cancelling is terminating.
import { ReadError } from "../read/dataset.js";
import { readFile } from "../read/index.js";
import { Engine } from "./engine.js";
import { outlineOf } from "./outline.js";

/** @import { Choices } from "../read/dataset.js" */
/** @typedef {Omit<ReturnType<typeof outlineOf>, "columns"> & { columns: Engine["profiles"] }} Outline */
/** @typedef {Exclude<keyof Engine, "profiles">} Method */

/** @type {Engine} */
let engine;

/** @param {{ file: File, choices: Choices }} request @returns {Promise<Outline>} */
async function open({ file, choices }) {
  const dataset = await readFile(file, {
    choices,
    onProgress: (progress) => postMessage({ progress }),
  });
  const { columns, ...outline } = outlineOf(dataset);
  engine = new Engine(columns);
  return { ...outline, columns: engine.profiles };
}

addEventListener("message", async ({ data: { id, method, request } }) => {
  try {
    const result = await (method === "open"
      ? open(request)
      : engine[/** @type {Method} */ (method)](request));
    postMessage({ id, result });
  } catch (error) {
    postMessage({ id, error: error instanceof ReadError ? error.message : String(error) });
  }
});
