import { find, html } from "../draw/dom.js";
import { formatCount, formatValue } from "../draw/format.js";
import { CONVENTIONS } from "../read/conventions.js";
import { counted, quoted } from "../read/dataset.js";
import { PATTERN } from "../read/types.js";
import { patternForm, typeLabel } from "./questions.js";

/** @import { ColumnReading, PreviewCell, Reading } from "../compute/outline.js" */
/** @import { Setting } from "../read/report.js" */
/** @import { Chooser } from "./choices.js" */
/** @import { Opened } from "./opener.js" */

const CONVENTION_MENUS = [
  { id: "decimal", label: "Decimal mark", types: CONVENTIONS.number },
  { id: "dateOrder", label: "Date order", types: CONVENTIONS.date },
];

/** Shows how a file was read, and has it read again as the user corrects that. */
export class ReadingPanel {
  #details = find("#reading", HTMLDetailsElement);
  #body = find("#reading-body", HTMLElement);
  /** @type {Opened | undefined} */
  #opened;
  #chooser;

  /** @param {Chooser} chooser */
  constructor(chooser) {
    this.#chooser = chooser;
    // A table of 2,000 columns is built only for someone who looks at it.
    this.#details.ontoggle = () => this.#body.hasChildNodes() || this.#render();
  }

  /** A new file opens the panel if its layout raises a question, and closes it otherwise. @param {Opened} opened */
  show(opened) {
    const { length } = opened.outline.reading.questions;
    const isNew = opened.file !== this.#opened?.file;
    if (isNew) this.#details.open = length > 0;
    this.#opened = opened;
    this.#details.hidden = false;
    find("#doubt-count", HTMLElement).textContent = length ? counted(length, "question") : "";
    this.#render();
    // A file may be dropped far down the page.
    if (isNew && length > 0 && this.#details.offsetParent) scrollTo(0, 0);
  }

  #render() {
    const [opened, chooser] = [this.#opened, this.#chooser];
    if (!opened || !this.#details.open) return this.#body.replaceChildren();
    const { reading } = opened.outline;
    const reset = html("button", { type: "button", name: "reset" }, "Undo all my changes");
    reset.hidden = Object.keys(opened.choices).length === 0;
    reset.onclick = () => chooser.undoAll();
    const fields = reading.settings.map((setting) => {
      const select = menu(setting, (value) => chooser.choose({ [setting.id]: value }));
      return html("label", {}, setting.label, select);
    });

    const focused = this.#body.contains(document.activeElement) ? document.activeElement : null;
    const scrolled = this.#body.querySelector(".preview")?.scrollLeft ?? 0;
    const preview = previewTable(reading, chooser);
    this.#body.replaceChildren(
      ...questionList(opened, chooser),
      html("div", { class: "settings" }, ...fields, ...conventionMenus(reading, chooser), reset),
      preview,
      ...unreadList(reading),
      ...skippedList(reading),
    );
    preview.scrollLeft = scrolled;
    if (focused) {
      const name = CSS.escape(focused.getAttribute("name") ?? "");
      const same = this.#body.querySelector(`${focused.localName}[name="${name}"]:not([hidden])`);
      (same instanceof HTMLElement ? same : find("summary", HTMLElement, this.#details)).focus();
    }
  }
}

/** @param {Setting} setting @param {(value: string, select: HTMLSelectElement) => void} onChange */
function menu({ id, label, options, chosen }, onChange) {
  const items = options.map(
    ({ value, label }) => new Option(label, value, false, value === chosen),
  );
  const select = html("select", { name: id, "aria-label": label }, ...items);
  select.onchange = () => onChange(select.value, select);
  return select;
}

/** @param {string} value */
function typeOption(value) {
  return { value, label: typeLabel(value) };
}

/** The questions about the whole file, and the answers given. @param {Opened} opened @param {Chooser} chooser */
function questionList({ outline: { reading }, choices }, chooser) {
  const open = reading.questions.map(({ id, text, answers }) => {
    const buttons = answers.map(({ value, label }) => chooser.button(label, id, value));
    return html("div", { class: "question" }, html("p", {}, text), ...buttons);
  });
  const answered = reading.settings
    .filter(({ id, chosen }) => choices[id] === chosen)
    .map(({ id, label, options, chosen }) => {
      const text = `${label}: ${options.find(({ value }) => value === chosen)?.label}`;
      const undo = chooser.button("Undo", id);
      return html("div", { class: "question answered" }, html("p", {}, text), undo);
    });
  return [...open, ...answered];
}

/** Each shows what the columns were read with, and sets all those whose cells allow both. @param {Reading} reading @param {Chooser} chooser */
function conventionMenus({ columns }, chooser) {
  return CONVENTION_MENUS.flatMap(({ id, label, types }) => {
    const using = columns.filter(({ type }) => types.includes(type));
    const undecided = columns.filter(({ twoWays }) => twoWays.includes(types[0]));
    const targets = undecided.length > 0 ? undecided : using;
    if (targets.length === 0) return [];
    const used = [...new Set(using.map(({ type }) => type))];
    const neither = { value: "", label: used.length > 1 ? "Differs by column" : "Not chosen" };
    const options = [...(used.length === 1 ? [] : [neither]), ...types.map(typeOption)];
    const select = menu({ id, label, options, chosen: used.length === 1 ? used[0] : "" }, (type) =>
      chooser.choose(Object.fromEntries(targets.map(({ name }) => [`type:${name}`, type]))),
    );
    return html("label", {}, label, select);
  });
}

/** @param {ColumnReading} column @param {Chooser} chooser */
function typeMenu({ name, type, types }, chooser) {
  const id = `type:${name}`;
  const patterns = types.length > 1 ? [PATTERN] : [];
  const options = [...new Set([...types, type, ...patterns])].map(typeOption);
  return menu({ id, label: `Type of ${name}`, options, chosen: type }, (value, select) => {
    select.nextElementSibling?.remove();
    if (value === PATTERN) select.after(patternForm(name, value, chooser));
    else chooser.choose({ [id]: value });
  });
}

/** Each column's type and unit, above its first and last cells. @param {Reading} reading @param {Chooser} chooser */
function previewTable({ columns, previewRows }, chooser) {
  /** @param {string} heading @param {(column: ColumnReading) => HTMLElement} cell */
  const row = (heading, cell) =>
    html("tr", {}, html("th", { scope: "row" }, heading), ...columns.map(cell));
  const head = html(
    "thead",
    {},
    row("Column", ({ name }) => html("th", { scope: "col", title: name }, name)),
    row("Type", (column) =>
      html("td", {}, column.types.length ? typeMenu(column, chooser) : "Left out"),
    ),
    row("Unit", ({ unit, style }) =>
      html("td", {}, unit ?? (style?.kind === "date" ? "UTC" : "–")),
    ),
    row("Unread", ({ unreadCount }) =>
      html("td", { class: unreadCount ? "unread" : undefined }, formatCount(unreadCount)),
    ),
  );
  const rows = previewRows.map((index, i) => {
    const element = row(formatCount(index + 1), ({ preview, style }) =>
      previewCell(preview[i], style),
    );
    element.classList.toggle("after-gap", i > 0 && index > previewRows[i - 1] + 1);
    return element;
  });
  return scroller(
    "preview",
    "First and last rows, as read",
    html("table", {}, head, html("tbody", {}, ...rows)),
  );
}

/** @param {PreviewCell} cell @param {ColumnReading["style"]} style */
function previewCell(cell, style) {
  if (typeof cell === "object") return html("td", { class: "unread" }, html("s", {}, cell.unread));
  if (typeof cell === "string" || !style) return html("td", {}, String(cell) || "–");
  // With no comma between thousands, a number cannot be mistaken for the other reading.
  return html("td", {}, formatValue(cell, style).replaceAll(",", ""));
}

/** @param {Reading} reading */
function unreadList({ columns }) {
  const items = columns
    .filter(({ unreadCount }) => unreadCount > 0)
    .map(({ name, unread, unreadCount }) => {
      const cells = unread.map(({ row, text }) => `${quoted(text)} in row ${formatCount(row + 1)}`);
      return html(
        "li",
        {},
        html("b", {}, name),
        ` ${[...cells, ...others(unreadCount - unread.length)].join(", ")}`,
      );
    });
  return listing("unread-cells", "Unread cells, counted as missing", items);
}

/** @param {Reading} reading */
function skippedList({ skipped, skippedCount }) {
  const items = skipped.map(({ line, text, reason }) =>
    html("li", {}, html("b", {}, `Line ${formatCount(line)}`), ` (${reason}) ${text}`),
  );
  return listing("skipped", "Skipped rows", [
    ...items,
    ...others(skippedCount - skipped.length).map((text) => html("li", {}, text)),
  ]);
}

/** @param {number} count */
function others(count) {
  return count > 0 ? [`and ${formatCount(count)} more`] : [];
}

/** @param {string} name @param {string} title @param {HTMLElement[]} items */
function listing(name, title, items) {
  return items.length
    ? [html("h3", {}, title), scroller(name, title, html("ul", {}, ...items))]
    : [];
}

/** A box that the keyboard can scroll. @param {string} name @param {string} label @param {HTMLElement} content */
function scroller(name, label, content) {
  return html(
    "div",
    { class: `scroller ${name}`, role: "group", "aria-label": label, tabindex: 0 },
    content,
  );
}
