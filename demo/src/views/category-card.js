import { LISTED, shownLabel } from "../compute/category.js";
import { countScale } from "../draw/axes.js";
import { find, fromTemplate, html, setText, svg } from "../draw/dom.js";
import { formatCount } from "../draw/format.js";
import { counted } from "../read/dataset.js";
import { filtersOf } from "../state/queries.js";
import { describeFilter, nameCard } from "./captions.js";
import { enableSaving } from "./saving.js";

/** @import { Listing, Value } from "../compute/category.js" */
/** @import { CategoryChart } from "../state/charts.js" */
/** @import { Look } from "./chart-card.js" */
/** @import { Host } from "./explore.js" */

const PERCENT = { left: 0, right: 0, top: 100, bottom: 0 };
const MOST_NAMED = 3;
const LONG_LABEL = 18;

/** A text or boolean column's figure: a button and a bar for each listed value. @param {Host} host @param {CategoryChart} chart */
export function categoryCard(host, chart) {
  const { explorer } = host;
  const { column, profile } = chart;
  const element = fromTemplate("#category-card");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, element);
  const [list, note, range] = [part(".values"), part(".note"), part(".range")];
  const search = find("input", HTMLInputElement, element);
  const valueCount = profile.distinct + Math.sign(profile.missing);
  /** @type {Listing | undefined} */
  let listing;
  /** @type {ReturnType<typeof valueRow>[]} */
  let rows = [];
  const isChosen = (/** @type {Value} */ value) =>
    chart.chosen.some(({ code }) => code === value.code);

  nameCard(element, profile.name);
  list.ariaLabel = `Selection on ${profile.name}`;
  list.style.setProperty("--rows", String(Math.min(LISTED, valueCount)));
  search.ariaLabel = `Search ${profile.name}`;
  search.hidden = valueCount <= LISTED;
  search.oninput = () => explorer.change(chart, { search: search.value, pinned: [] });
  element.onkeydown = (event) => {
    const stops = [...(search.hidden ? [] : [search]), ...rows.map(({ button }) => button)];
    const at = stops.findIndex((stop) => stop === event.target);
    if (at < 0) return;
    if (event.key === "Escape" && event.target !== search) explorer.change(chart, { chosen: [] });
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  };
  enableSaving(element, host, {
    csv: () => ({
      name: `${profile.name} values`,
      blob: host.ask("categoryCsv", { column, filters: filtersOf(explorer.charts) }),
    }),
    png: () => ({ plot: list, title: profile.name, notes: [note.textContent ?? ""] }),
  });

  /** @param {Value} value */
  function valueRow(value) {
    const name = shownLabel(value.label);
    const [whole, part] = [
      svg("rect", { class: "whole", height: "100%" }),
      svg("rect", { height: "100%" }),
    ];
    const count = html("span", { class: "count" });
    const label = html("span", { class: value.label === null ? "absent" : undefined }, name);
    const bars = svg("svg", { "aria-hidden": "true" }, whole, part);
    const button = html("button", { type: "button", title: name }, label, " ", bars, count);
    button.onclick = () => {
      const others = chart.chosen.filter(({ code }) => code !== value.code);
      const chosen = isChosen(value) ? others : [...others, value];
      // A rare value that is let go stays under the pointer.
      explorer.change(chart, { chosen, pinned: [value.code] });
    };
    return { value, button, whole, part, count };
  }

  /** @param {Listing} next */
  function showListing(next) {
    const { values, counts, matches } = (listing = next);
    const focused = rows.find(({ button }) => button === document.activeElement)?.value;
    rows = values.map(valueRow);
    list.replaceChildren(...rows.map(({ button }) => button));
    rows.find(({ value }) => value.code === focused?.code)?.button.focus({ preventScroll: true });
    const longest = Math.max(0, ...values.map(({ label }) => shownLabel(label).length));
    list.classList.toggle("long", longest > LONG_LABEL);
    list.style.setProperty("--label", `${longest + 2}ch`);
    list.style.setProperty("--count", `${formatCount(Math.max(0, ...counts)).length}ch`);
    const all = counted(profile.distinct, "value");
    const some = formatCount(matches);
    const occurring =
      matches < valueCount ? `${some} of ${counted(valueCount, "value")} occur` : all;
    const found = chart.search.trim() ? `${some} found among ${all}` : occurring;
    setText(note, matches > values.length ? `${found} · the commonest shown` : found);
  }

  /** @param {Look} look */
  function render({ logCounts, fit }) {
    const bars = explorer.bars(chart);
    list.ariaBusy = String(!bars);
    setText(range, describeFilter(chart, MOST_NAMED));
    if (bars && chart.bins && chart.bins !== listing) showListing(chart.bins);
    for (const { value, button, part } of rows) {
      button.ariaPressed = String(isChosen(value));
      part.setAttribute(
        "class",
        isChosen(value) || !chart.chosen.length ? "selected" : "unbrushed",
      );
    }
    if (!listing || !bars) return;
    const { counts } = listing;
    const wholeScale = countScale(Math.max(...counts), logCounts, PERCENT).at;
    const scale = fit ? countScale(Math.max(...bars), logCounts, PERCENT).at : wholeScale;
    rows.forEach(({ whole, part, count }, i) => {
      // One row among millions still gets a sliver.
      whole.setAttribute("width", `${Math.max(0.5, wholeScale(counts[i]))}%`);
      part.setAttribute("width", `${bars[i] && Math.max(0.5, scale(bars[i]))}%`);
      setText(count, formatCount(bars[i]));
    });
  }

  return { element, render };
}
