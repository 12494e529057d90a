import { find, setText } from "../draw/dom.js";
import { hideTooltip } from "../draw/tooltip.js";
import { isHistogram } from "../state/charts.js";
import { Explorer } from "../state/explorer.js";
import { BrushTimer } from "./brush-timer.js";
import { describeCount } from "./captions.js";
import { categoryCard } from "./category-card.js";
import { chartCard } from "./chart-card.js";
import { Chooser } from "./choices.js";
import { controls } from "./controls.js";
import { showFileNotes } from "./file-notes.js";
import { heatCard } from "./heat-card.js";
import { Opener, showError } from "./opener.js";
import { percentilesCard } from "./percentiles-card.js";
import { keepFocus, showQuestions } from "./questions.js";
import { ReadingPanel } from "./reading-panel.js";
import { rowsCard } from "./rows-card.js";

/** @import { Ask } from "../state/answers.js" */
/** @import { Opened } from "./opener.js" */
/**
 * @typedef {object} Host What a card is given.
 * @property {Explorer} explorer
 * @property {Ask} ask Goes straight to the worker.
 * @property {() => void} redraw Asks for a frame.
 * @property {() => Promise<void>} upToDate Settles once the page shows the current selection.
 */

const OUTLINE_PIXELS = 6;

/** The main view: opens the flights, and then whatever it is given. */
export function startExplore() {
  /** @type {(Opened & ReturnType<typeof showTable>) | undefined} */
  let shown;
  const panel = controls(() => shown?.explorer.configure(panel.settings));
  const opener = new Opener((opened) => {
    const giveFocusBack = keepFocus();
    shown?.close();
    showSource(opened);
    shown = { ...opened, ...showTable(opened, panel) };
    showNotes();
    giveFocusBack();
  }, showNotes);
  const chooser = new Chooser((opened, choices) => opener.reopen(opened, choices));
  const reading = new ReadingPanel(chooser);

  function showNotes() {
    if (!shown) return;
    chooser.follow(shown);
    showFileNotes(shown.outline);
    showQuestions(shown, chooser);
    reading.show(shown);
  }

  find("#clear", HTMLElement).onclick = () => shown?.explorer.clearSelection();
  keepFocusInView(find(".selection-bar", HTMLElement));
  opener.openSample("flights-200k.arrow");
}

/** To the browser, what lies under a sticky bar is in view. @param {HTMLElement} bar */
function keepFocusInView(bar) {
  bar.parentElement?.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element && target.matches(".selection-bar ~ * :focus-visible"))) return;
    const covered = bar.offsetHeight - target.getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, -covered - OUTLINE_PIXELS);
  });
}

/** @param {Opened} opened */
function showSource({ file, sample }) {
  find("#source", HTMLElement).textContent = file.name;
  find("#credit", HTMLElement).hidden = !sample;
  for (const button of document.querySelectorAll("[data-sample]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-sample") === sample));
  }
}

/** @param {Opened} opened @param {ReturnType<typeof controls>} panel */
function showTable({ client, outline }, panel) {
  const container = find("#charts", HTMLElement);
  const timer = new BrushTimer();
  let frame = 0;
  let isClosed = false;
  /** @type {Ask} */
  const ask = (method, request) => client.ask(method, request);
  const explorer = new Explorer(outline, panel.settings, {
    ask,
    onChange: redraw,
    onError: ({ message }) => showError(`Could not draw the charts. ${message}`),
  });
  const host = { explorer, ask, redraw, upToDate: () => explorer.settled().then(render) };
  const charts = explorer.charts.map((chart) => {
    if (!isHistogram(chart)) return categoryCard(host, chart);
    return chartCard(host, chart, (brush) => {
      const at = performance.now();
      explorer.setBrush(chart, brush);
      timer.brushed(at);
    });
  });
  if (explorer.pair) charts.push(heatCard(host, explorer.pair));
  const tables = {
    percentiles: explorer.percentiles && percentilesCard(host, explorer.percentiles),
    rows: rowsCard(host),
  };
  const cards = [...charts, ...Object.values(tables)];
  hideTooltip();
  container.replaceChildren(...charts.map((card) => card.element));
  container.dataset.cards = String(charts.length);
  showTables(tables);
  render();

  function redraw() {
    if (isClosed) return;
    container.setAttribute("aria-busy", "true");
    frame ||= requestAnimationFrame(render);
  }

  function render() {
    const start = performance.now();
    cancelAnimationFrame(frame);
    frame = 0;
    const { look } = panel;
    for (const card of cards) card?.render(look);
    showSelection(explorer);
    container.setAttribute(
      "aria-busy",
      String(!explorer.isBinned || explorer.selectedCount === undefined),
    );
    timer.drew(explorer, start);
  }

  function close() {
    isClosed = true;
    cancelAnimationFrame(frame);
    client.close();
  }

  return { explorer, close };
}

/** They lie below the charts, each with a button that leads there. @param {Record<string, { element: HTMLElement } | undefined>} tables */
function showTables(tables) {
  const container = find("#tables", HTMLElement);
  container.replaceChildren();
  for (const [name, card] of Object.entries(tables)) {
    const button = find(`#to-${name}`, HTMLElement);
    button.hidden = !card;
    button.onclick = () => {
      card?.element.scrollIntoView();
      card?.element.focus({ preventScroll: true });
    };
    if (card) container.append(card.element);
  }
}

/** @param {Explorer} explorer */
function showSelection(explorer) {
  const count = explorer.selectedCount;
  find("#clear", HTMLButtonElement).disabled = !explorer.isFiltered;
  if (count !== undefined) setText(find("#selection", HTMLElement), describeCount(count, explorer));
}
