/** @import { Workspace } from "./workspace.js" */

const MAX_ENTRIES = 128;
const MAX_BYTES = 8 * 2 ** 20;

/** @type {(a: unknown[], b: unknown[]) => boolean} */
function sameParts(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** Things that outlive the calls that made them, most of them in wasm memory. */
export class Cache {
  /** @type {{ identity: unknown[], value: any }[]} */
  #entries = [];
  #workspace;
  #start;
  #full = false;

  /** @param {Workspace} workspace One that is never closed. */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#start = workspace.mark();
  }

  /**
   * What `build` makes, or what it made earlier for the same identity.
   * @template Value
   * @param {unknown[]} identity
   * @param {Workspace} fallback Where to build if there is no room.
   * @param {(workspace: Workspace) => Value} build
   * @returns {Value}
   */
  reuse(identity, fallback, build) {
    for (const entry of this.#entries) if (sameParts(identity, entry.identity)) return entry.value;
    if (this.#full) return build(fallback);
    const workspace = this.#workspace;
    // If `build` fails, what it leaves behind is cleared too.
    this.#full = true;
    const value = build(workspace);
    this.#entries.unshift({ identity, value });
    this.#full =
      this.#entries.length > MAX_ENTRIES ||
      workspace.kernels.br_arena_bytes(workspace.arena) > MAX_BYTES;
    return value;
  }

  /** Starts afresh if too much has gathered. Only for when no call is running. */
  trim() {
    if (!this.#full) return;
    this.#entries = [];
    this.#full = false;
    this.#workspace.release(this.#start);
  }
}
