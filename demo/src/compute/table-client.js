/** @import { Choices } from "../read/dataset.js" */
/** @import { Method, Outline } from "./table-worker.js" */

/** The page's end of a table worker. */
export class TableClient {
  #worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #calls = new Map();
  #nextId = 0;

  /** @param {(fraction: number) => void} onProgress */
  constructor(onProgress) {
    this.#worker.onmessage = ({ data: { id, result, error, progress } }) => {
      if (progress !== undefined) return onProgress(progress);
      if (error) this.#calls.get(id)?.reject(new Error(error));
      else this.#calls.get(id)?.resolve(result);
      this.#calls.delete(id);
    };
    this.#worker.onerror = ({ message }) => {
      const error = new Error(message ?? "The page’s worker could not be loaded. Reload the page.");
      for (const { reject } of this.#calls.values()) reject(error);
    };
  }

  /** @param {File} file @param {Choices} choices @returns {Promise<Outline>} */
  open(file, choices) {
    return this.ask("open", { file, choices });
  }

  /** @param {Method | "open"} method @param {object} request @returns {Promise<any>} */
  ask(method, request) {
    const id = this.#nextId++;
    this.#worker.postMessage({ id, method, request });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** Calls still under way never settle. */
  close() {
    this.#worker.terminate();
    this.#calls.clear();
  }
}
