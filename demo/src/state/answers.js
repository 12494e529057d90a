/** @import { Method } from "../compute/table-worker.js" */
/**
 * @typedef {object} Query
 * @property {string} slot What is asked for; a slot remembers its last answer.
 * @property {string} key Everything that the answer depends on.
 * @property {Method} method
 * @property {object} request
 */
/** @typedef {(method: Method, request: object) => Promise<any>} Ask */

/**
 * The worker's answers so far. One query is out at a time and the next is chosen when it returns,
 * so a fast brush never builds a queue of stale work.
 */
export class Answers {
  /** @type {Map<string, { key: string, value: any }>} */
  #slots = new Map();
  #busy = false;
  #source;

  /**
   * @param {object} source
   * @param {Ask} source.ask
   * @param {() => Iterable<Query>} source.wanted The most urgent first.
   * @param {(query: Query, previous: any) => void} source.onAnswer
   * @param {(error: Error) => void} source.onError
   */
  constructor(source) {
    this.#source = source;
  }

  /** The answer to exactly this query. @param {Query} query */
  fresh({ slot, key }) {
    const entry = this.#slots.get(slot);
    return entry?.key === key ? entry.value : undefined;
  }

  /** A slot's last answer, perhaps out of date. @param {string} slot */
  last(slot) {
    return this.#slots.get(slot);
  }

  /** @param {Query} query @param {unknown} value */
  set({ slot, key }, value) {
    this.#slots.set(slot, { key, value });
  }

  /** Fetches whatever is wanted and not yet known. */
  async refresh() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      for (let query; (query = this.#next());) {
        const value = await this.#source.ask(query.method, query.request);
        const previous = this.last(query.slot)?.value;
        this.set(query, value);
        this.#source.onAnswer(query, previous);
      }
    } catch (error) {
      this.#source.onError(/** @type {Error} */ (error));
    } finally {
      this.#busy = false;
    }
  }

  #next() {
    for (const query of this.#source.wanted()) if (!this.fresh(query)) return query;
    return undefined;
  }
}
