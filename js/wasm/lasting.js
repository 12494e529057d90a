/** @import { Workspace } from "./workspace.js" */

const MOST_ENTRIES = 8;
const MOST_BYTES = 8 * 2 ** 20;

/** @type {(a: unknown[], b: unknown[]) => boolean} */
function sameParts(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** Buffers at the bottom of a workspace's stack that outlive the calls that made them. */
export class Lasting {
  /** @type {{ identity: unknown[], grade: number, value: any }[]} */
  #entries = [];
  #base;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    this.#base = workspace.top;
    this.end = workspace.top;
  }

  /**
   * What `build` makes in wasm memory, or what it made earlier for the same identity and at least
   * this grade. Only what an outermost call makes before anything else can last.
   * @template Value
   * @param {unknown[]} identity
   * @param {number} grade
   * @param {() => Value} build
   * @returns {Value}
   */
  reuse(identity, grade, build) {
    for (const entry of this.#entries) {
      if (entry.grade >= grade && sameParts(identity, entry.identity)) return entry.value;
    }
    const { workspace } = this;
    const lasts = workspace.depth === 1 && workspace.top === this.end;
    const value = build();
    if (lasts) {
      this.#entries.push({ identity, grade, value });
      this.end = workspace.top;
    }
    return value;
  }

  /** Starts afresh if too much has gathered, and gives the end. Only for when no call is running. */
  trim() {
    if (this.#entries.length > MOST_ENTRIES || this.end - this.#base > MOST_BYTES) {
      this.#entries = [];
      this.end = this.#base;
    }
    return this.end;
  }
}
