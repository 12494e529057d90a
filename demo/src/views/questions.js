import { group } from "d3-array";
import { find, html } from "../draw/dom.js";
import { PATTERN, TYPES } from "../read/types.js";

/** @import { ColumnReading } from "../compute/outline.js" */
/** @import { Chooser } from "./choices.js" */
/** @import { Opened } from "./opener.js" */

/** So many columns with one question can be answered at once. */
const MANY = 3;
const EXAMPLE_PATTERN = "dd.MM.yyyy HH:mm";
const PATTERN_LETTERS = "yyyy year, MM or MMM month, dd day, HH:mm:ss time, 'text' in quotes";

/** @param {string} type */
export function typeLabel(type) {
  return TYPES[type]?.label ?? `Date pattern ${type.slice(PATTERN.length)}`.trim();
}

/**
 * Puts each column's question, or its answer, on its card. Identifiers, which have no chart, get a
 * card for it.
 * @param {Opened} opened @param {Chooser} chooser
 */
export function showQuestions({ outline, choices }, chooser) {
  const charts = find("#charts", HTMLElement);
  for (const old of charts.querySelectorAll(".question, .uncharted")) old.remove();
  const figures = charts.querySelectorAll("figure:not(.heat)");
  const cards = new Map(Array.from(figures, (figure) => [figure.ariaLabel, figure]));
  const explored = new Set(outline.columns.map(({ name }) => name));
  const unanswered = outline.reading.columns.filter(({ name }) => !choices[`type:${name}`]);
  const byAnswers = group(unanswered, ({ question }) => question?.types.join());
  /** @type {Element | undefined} */
  let previous;
  for (const column of outline.reading.columns) {
    const { name, question } = column;
    previous = cards.get(name) ?? previous;
    const choice = choices[`type:${name}`];
    if (!explored.has(name) || !(question || choice)) continue;
    const alike = byAnswers.get(question?.types.join()) ?? [];
    const element = questionElement(column, choice, alike, chooser);
    if (!cards.has(name)) previous = addCard(name, charts, previous);
    previous?.append(element);
  }
}

/** Where the column's chart would be. @param {string} name @param {Element} charts @param {Element} [previous] */
function addCard(name, charts, previous) {
  const head = html("div", { class: "card-head" }, html("h3", {}, name));
  const note = html("p", { class: "note" }, "As text, it is in the rows but has no chart.");
  const card = html("div", { class: "card uncharted" }, head, note);
  return charts.insertBefore(card, previous ? previous.nextSibling : charts.firstChild);
}

/** @param {ColumnReading} column @param {string | undefined} choice @param {ColumnReading[]} alike Those with the same answers. @param {Chooser} chooser */
function questionElement({ name, type, question }, choice, alike, chooser) {
  const id = `type:${name}`;
  const element = html("div", { class: "question", role: "group" });
  element.ariaLabel = `How to read ${name}`;
  element.dataset.setting = id;
  if (choice) {
    element.classList.toggle("answered", !question);
    element.append(
      html("p", {}, question?.text ?? `Read as: ${typeLabel(choice)}.`),
      ...(choice.startsWith(PATTERN) ? [patternForm(name, choice, chooser)] : []),
      chooser.button("Undo", id),
    );
  } else if (question) {
    const forAll = html("input", { type: "checkbox" });
    const others = () => (forAll.checked ? alike.map((other) => `type:${other.name}`) : []);
    const answers = question.types.map((answer) => {
      if (answer === PATTERN) return patternForm(name, answer, chooser);
      const label = typeLabel(answer);
      return chooser.button(answer === type ? `Keep: ${label}` : label, id, answer, others);
    });
    element.append(html("p", {}, `${question.text} Read\u00a0as:`), ...answers);
    if (alike.length >= MANY && !question.types.includes(PATTERN)) {
      element.append(html("label", {}, forAll, ` For all ${alike.length} columns like it`));
    }
  }
  return element;
}

/** @param {string} name Of the column. @param {string} choice @param {Chooser} chooser */
export function patternForm(name, choice, chooser) {
  const input = html("input", {
    type: "text",
    value: choice.slice(PATTERN.length),
    placeholder: EXAMPLE_PATTERN,
    required: "",
    spellcheck: "false",
    autocapitalize: "none",
    "aria-label": `Date pattern of ${name}`,
  });
  const submit = html("button", {}, "Use pattern");
  const form = html(
    "form",
    { class: "pattern" },
    input,
    submit,
    html("small", {}, PATTERN_LETTERS),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    chooser.choose({ [`type:${name}`]: PATTERN + input.value.trim() });
  };
  return form;
}

/** Reading again makes every card anew. Call the result afterwards, to give the focus back. */
export function keepFocus() {
  const setting = document.activeElement
    ?.closest("#charts .question")
    ?.getAttribute("data-setting");
  return () => {
    const box = setting && document.querySelector(`[data-setting="${CSS.escape(setting)}"]`);
    if (box) find("input, button", HTMLElement, box).focus();
  };
}
