import { html } from "../draw/dom.js";

/** @import { Choices } from "../read/dataset.js" */
/** @import { Opened } from "./opener.js" */

/** What the user has said about how to read the file that is shown. */
export class Chooser {
  /** @type {Opened | undefined} */
  #opened;
  /** @type {Choices} With those still being read, so that a quick second one keeps the first. */
  #wanted = {};
  #readAgain;

  /** @param {(opened: Opened, choices: Choices) => void} readAgain */
  constructor(readAgain) {
    this.#readAgain = readAgain;
  }

  /** Call when a reading ends, however it does. @param {Opened} opened */
  follow(opened) {
    this.#opened = opened;
    this.#wanted = opened.choices;
  }

  /** @param {Record<string, string | undefined>} changes By setting; undefined undoes a choice. */
  choose(changes) {
    // What was chosen for one sheet says nothing of another.
    const all = Object.entries({ ...("sheet" in changes ? {} : this.#wanted), ...changes });
    this.#wanted = Object.fromEntries(all.flatMap(([id, value]) => (value ? [[id, value]] : [])));
    if (this.#opened) this.#readAgain(this.#opened, this.#wanted);
  }

  undoAll() {
    this.choose(Object.fromEntries(Object.keys(this.#wanted).map((id) => [id, undefined])));
  }

  /**
   * @param {string} label @param {string} id @param {string} [value] None to undo.
   * @param {() => string[]} [others] Further settings that get the same value.
   */
  button(label, id, value, others = () => []) {
    const button = html("button", { type: "button", name: id, value }, label);
    button.onclick = () => {
      // A large file takes seconds to read again.
      for (const other of button.parentElement?.children ?? []) {
        other.classList.toggle("picked", other === button);
      }
      this.choose(Object.fromEntries([id, ...others()].map((each) => [each, value])));
    };
    return button;
  }
}
