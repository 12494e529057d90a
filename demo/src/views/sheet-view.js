import { html, setText } from "../draw/dom.js";
import { PAGE_ROWS, keyOf } from "../state/queries.js";
import { LongScroll } from "./long-scroll.js";

/** @import { Page, Row, Sort } from "../compute/sheet.js" */
/** @import { Query } from "../state/answers.js" */
/** @import { Scrolled } from "../state/charts.js" */
/** @import { Explorer } from "../state/explorer.js" */
/**
 * @typedef {object} Heading
 * @property {string} name
 * @property {number} [column] What to sort by; without it, the file's order.
 * @property {boolean} [isText] Text starts from A, and numbers from the largest.
 */

const ROW_HEIGHT = 28;
/** Room under the rows for a sideways scroll bar. */
const BAR_HEIGHT = 16;
const MOST_SHOWN = 12;
/** A name that is cut short keeps this many characters of its end, where paths differ. */
const KEPT_CHARACTERS = 7;
const WIDEST_CHARACTERS = 60;

/** A sortable table of any length, of which only the rows in view are in the page. */
export class SheetView {
  table = html("table");
  /** @type {Page | undefined} */
  page;
  /** The place of the first row in view. */
  first = 0;
  /** What the rows are of: when it changes, the table goes back to its top. */
  #subject = "";
  #headings;
  #heads;
  #widths;
  #body = html("tbody");
  /** @type {Row[]} Those in view. */
  #rows = [];
  #scroll;
  #height;
  #source;

  /**
   * @param {object} source
   * @param {Explorer} source.explorer
   * @param {Scrolled} source.state
   * @param {() => Query} source.query
   * @param {string} source.label
   * @param {Heading[]} source.headings
   * @param {HTMLElement[]} [source.extraHeads] Over columns that cannot be sorted.
   * @param {number} source.most The most rows it can ever have.
   * @param {(rows: Row[]) => (string | Element)[][]} source.cellsOf
   * @param {(row: Row) => void} [source.choose] Makes a button of each row's first cell.
   * @param {(row: Row) => boolean} [source.isChosen]
   */
  constructor(source) {
    const { explorer, state, headings, extraHeads = [] } = (this.#source = source);
    this.#headings = headings;
    this.#height = Math.min(source.most, MOST_SHOWN);
    this.#widths = headings.map(() => 0);
    this.#heads = headings.map((heading) => {
      const button = html(
        "button",
        { type: "button", title: `Sort by ${heading.name}` },
        heading.name,
      );
      button.onclick = () =>
        explorer.change(state, { sort: nextSort(state.sort, heading), start: 0 });
      return html("th", { scope: "col", class: heading.isText ? "text" : undefined }, button);
    });
    this.table.append(
      html("thead", {}, html("tr", { "aria-rowindex": 1 }, ...this.#heads, ...extraHeads)),
      this.#body,
    );
    this.#body.onclick = ({ target }) => {
      const row = /** @type {Element} */ (target).closest("tr");
      // A drag across a figure is to copy it.
      const isCopying =
        getSelection()?.type === "Range" && !document.activeElement?.matches("td button");
      if (row && !isCopying) source.choose?.(this.#rows[row.sectionRowIndex]);
    };
    const track = html("div", {}, this.table);
    this.element = html(
      "div",
      { class: "sheet", tabindex: 0, role: "group", "aria-label": source.label },
      track,
    );
    this.element.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.element.style.height = `${pixelsOf(this.#height)}px`;
    this.#scroll = new LongScroll(this.element, track, () => this.render());
  }

  /** The last rows stay, marked busy, until the new ones have come. */
  render() {
    const { explorer, state, query } = this.#source;
    const subject = keyOf({ ...query().request, start: 0 });
    if (subject !== this.#subject) this.#scroll.toTop();
    this.#subject = subject;
    const first = Math.round(this.#scroll.offset / ROW_HEIGHT);
    const third = PAGE_ROWS / 3;
    const start = Math.max(0, Math.floor(first / third) - 1) * third;
    if (start !== state.start) explorer.change(state, { start });

    /** @type {Page | undefined} */
    const fresh = explorer.answer(query());
    this.element.ariaBusy = String(!fresh);
    const page = fresh ?? this.page;
    if (!page || (page === this.page && first === this.first)) return;
    const isCovered = first >= page.start && first + this.#height <= page.start + PAGE_ROWS;
    if (!isCovered) return;
    [this.page, this.first] = [page, first];
    // A chosen group is alone in its table, and what follows from it comes right below.
    const shown = this.#source.choose ? Math.min(this.#height, page.total) : this.#height;
    this.element.style.height = `${pixelsOf(shown)}px`;
    this.#scroll.resize(pixelsOf(shown), Math.max(0, page.total - this.#height) * ROW_HEIGHT);
    this.table.ariaRowCount = String(page.total + 1);
    this.#showRows(page.rows.slice(first - page.start, first - page.start + this.#height));
    if (fresh) this.#showSort();
  }

  #showSort() {
    const { sort } = this.#source.state;
    this.#heads.forEach((head, i) => {
      const isSorted = this.#headings[i].column === sort?.column;
      const isNew = isSorted && sort && !head.ariaSort;
      head.ariaSort = isSorted ? (sort?.descending ? "descending" : "ascending") : null;
      if (isNew) this.#reveal(i);
    });
  }

  /** On a phone, the column that matters would start out of view. @param {number} column */
  #reveal(column) {
    const { element } = this;
    const heads = this.#heads;
    const pinned = this.#source.choose ? heads[0].offsetWidth : 0;
    element.style.scrollPaddingLeft = `${pinned}px`;
    const needed = heads[column].offsetLeft + heads[column].offsetWidth - element.clientWidth;
    if (column === 0 || needed <= element.scrollLeft) return;
    // By whole columns: a figure that is partly under the names reads as a smaller one.
    const starts = heads.slice(1, column + 1).map(({ offsetLeft }) => offsetLeft - pinned);
    element.scrollLeft = starts.find((start) => start >= needed) ?? starts[column - 1];
  }

  /** Rows are reused, since a finger that is scrolling is lost with the element under it. @param {Row[]} rows */
  #showRows(rows) {
    const body = this.#body;
    const { cellsOf, isChosen } = this.#source;
    const focused = this.#rows.find((_, i) => body.rows[i].contains(document.activeElement));
    this.#rows = rows;
    while (body.rows.length > rows.length) body.deleteRow(-1);
    cellsOf(rows).forEach((contents, i) => {
      const row = body.rows[i] ?? body.insertRow();
      row.ariaRowIndex = String(this.first + i + 2);
      contents.forEach((content, j) => {
        const cell =
          row.cells[j] ??
          row.appendChild(html("td", { class: this.#heads[j]?.className || undefined }));
        if (typeof content !== "string") return cell.replaceChildren(content);
        if (j === 0 && isChosen) showName(cell, content, isChosen(rows[i]));
        else setText(cell, content);
        if (this.#headings[j].isText) cell.title = content;
        // Columns only ever widen, so that they stay put while the rows scroll.
        const width = Math.min(content.length, WIDEST_CHARACTERS);
        if (width <= this.#widths[j]) return;
        this.#widths[j] = width;
        this.#heads[j].style.setProperty("--width", `${width}ch`);
      });
    });
    if (!focused) return;
    // The focus goes with its row, or to the table once that is out of view.
    const row = body.rows[rows.findIndex(({ index }) => index === focused.index)];
    (row?.querySelector("button") ?? this.element).focus({ preventScroll: true });
  }
}

/** The height of a table. @param {number} rows Below its headings. */
function pixelsOf(rows) {
  return (rows + 1) * ROW_HEIGHT + BAR_HEIGHT;
}

/** @param {HTMLElement} cell @param {string} name @param {boolean} isChosen */
function showName(cell, name, isChosen) {
  const button =
    cell.querySelector("button") ??
    cell.appendChild(html("button", { type: "button" }, html("span"), html("span")));
  const characters = [...name];
  const end = characters.length > 2 * KEPT_CHARACTERS ? characters.splice(-KEPT_CHARACTERS) : [];
  [characters, end].forEach((part, i) => setText(button.children[i], part.join("")));
  button.ariaLabel = name;
  button.ariaPressed = String(isChosen);
}

/** @param {Sort | undefined} sort @param {Heading} heading @returns {Sort | undefined} */
function nextSort(sort, { column, isText }) {
  if (column === undefined) return undefined;
  return { column, descending: sort?.column === column ? !sort.descending : !isText };
}
