import { rowText } from "./cell.js";
import { shortened } from "./dataset.js";

/**
 * How a file was read, for the user to check and correct.
 *
 * @typedef {{ value: string, label: string }} Option
 * @typedef {{ id: string, label: string, options: Option[], chosen: string }} Setting
 * @typedef {{ id: string, text: string, answers: Option[] }} Question `id` names the setting.
 * @typedef {{ line: number, text: string, reason: string }} Skipped
 */

const MOST_LISTED = 10_000;

/** @param {string} id @param {string} label @param {Record<string, string> | string[]} labels By value, or the values themselves. */
export function setting(id, label, labels) {
  const pairs = Array.isArray(labels) ? labels.map((it) => [it, it]) : Object.entries(labels);
  return { id, label, options: pairs.map(([value, label]) => ({ value, label })) };
}

/** Hands the user's choices to a reader, and takes down what the reader did. */
export class Report {
  /** @type {Setting[]} */
  settings = [];
  /** @type {Question[]} About the whole file. */
  questions = [];
  /** @type {Skipped[]} */
  skipped = [];
  skippedCount = 0;
  /** @type {string[]} */
  notes = [];

  /** @param {import("./dataset.js").Choices} choices */
  constructor(choices) {
    this.choices = choices;
  }

  /**
   * Offers a setting, and returns the user's choice or else the guess.
   * @param {Omit<Setting, "chosen">} offered @param {string} guess
   * @param {string} [text] A question, asked until there is a choice.
   * @param {string[]} [values] Its answers, if not every option is one.
   */
  offer(offered, guess, text, values) {
    const { id, options } = offered;
    // A choice made under another header or separator may no longer apply.
    const choice = options.find(({ value }) => value === this.choices[id])?.value;
    const answers = options.filter(({ value }) => values?.includes(value) ?? true);
    if (text && !choice) this.questions.push({ id, text, answers });
    this.settings.push({ ...offered, chosen: choice ?? guess });
    return choice ?? guess;
  }

  /** @param {import("./split.js").Row} row @param {string} reason */
  skip({ line, cells }, reason) {
    if (this.skippedCount++ >= MOST_LISTED) return;
    this.skipped.push({ line, text: shortened(rowText(cells)), reason });
  }
}
