// Each reduction that is open holds wasm memory, of which a browser allows only so much.
const MAX_AT_ONCE = 32;

/** Lets only some pieces of work run at once, and the others in the order that they came. */
export class Turns {
  #running = 0;

  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  async take(work) {
    if (this.#running < MAX_AT_ONCE) this.#running++;
    else await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}
