import { Answers } from "./answers.js";
import { spanOf } from "./brush.js";
import { chartsOf, filterOf, firstPair, firstPercentiles, isHistogram } from "./charts.js";
import {
  FEW_CHARTS,
  barsQuery,
  binsQuery,
  countQuery,
  cumulativeQuery,
  heatMapQuery,
  keyOf,
  percentilesQuery,
  rowsQuery,
  selectedQuery,
  summaryQuery,
} from "./queries.js";

/** @import { Engine } from "../compute/engine.js" */
/** @import { Summary } from "../compute/profile.js" */
/** @import { Outline } from "../compute/table-worker.js" */
/** @import { Ask, Query } from "./answers.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Chart, Histogram, Scrolled } from "./charts.js" */
/** @import { Settings } from "./settings.js" */

/**
 * How long a brush rests before its quantiles and rows are worked out, and then before all other
 * work. While it moves, the processor is left to the drawing.
 */
const RESTS_MS = [20, 130];

/** Nothing if there is no brush, or it was drawn on other bins and cuts one of these. @param {Histogram} chart */
function brushedBins({ brush, bins }) {
  return brush && bins && spanOf(brush, bins);
}

/** One open table: its settings and filters, and the counts that follow from them. No DOM. */
export class Explorer {
  /** @type {Scrolled} */
  rows = { start: 0 };
  /** @type {Histogram | undefined} The chart being brushed, or about to be. */
  #active;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  #restsTaken = RESTS_MS.length;
  #isHeld = false;
  #settings;
  #answers;
  #onChange;

  /**
   * @param {Outline} outline
   * @param {Settings} settings
   * @param {{ ask: Ask, onChange: () => void, onError: (error: Error) => void }} links
   */
  constructor(outline, settings, { ask, onChange, onError }) {
    this.outline = outline;
    this.charts = chartsOf(outline.columns);
    this.histograms = this.charts.filter(isHistogram);
    this.pair = firstPair(this.histograms);
    this.percentiles = firstPercentiles(this.charts);
    this.#settings = settings;
    this.#onChange = onChange;
    this.#answers = new Answers({
      ask,
      onError,
      wanted: () => this.#wanted(),
      onAnswer: (query) => {
        if (query.slot.startsWith("bins")) this.#adoptBins();
        this.#sliceTables();
        // A few summaries are shown together, which leaves the processor to the rest of them.
        const isPartial = query.method === "summary" && !this.isSummarized;
        if (!isPartial || this.histograms.length > FEW_CHARTS) onChange();
      },
    });
    this.#answers.refresh();
  }

  /** @param {Settings} settings */
  configure(settings) {
    this.#settings = settings;
    this.#changed();
  }

  /** Sets something in a chart or a table. @template {object} Part @param {Part} part @param {Partial<Part>} changes */
  change(part, changes) {
    Object.assign(part, changes);
    this.#changed();
  }

  /** Prepares the tables for brushing a chart. @param {Histogram} chart */
  approach(chart) {
    this.#active = chart;
    this.#answers.refresh();
  }

  /** @param {Histogram} chart @param {Brush | undefined} brush */
  setBrush(chart, brush) {
    this.#active = chart;
    this.#rest(0);
    this.change(chart, { brush });
  }

  /** While a brush is held, no chart changes its bins or the values that it lists. @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
    if (!isHeld) this.#changed();
  }

  clearSelection() {
    for (const chart of this.charts) {
      Object.assign(chart, isHistogram(chart) ? { brush: undefined } : { chosen: [], pinned: [] });
    }
    this.#changed();
  }

  /** Works out everything that follows from the selection, without waiting for it to rest. */
  async settled() {
    do {
      this.#rest(RESTS_MS.length);
      await this.#answers.refresh();
    } while (this.#restsTaken < RESTS_MS.length);
  }

  /** Nothing while it is being worked out. @param {Query} query */
  answer(query) {
    return this.#answers.fresh(query);
  }

  get isFiltered() {
    return this.charts.some(filterOf);
  }

  get isBinned() {
    return this.#isHeld || this.charts.every((chart) => this.answer(this.#binsQuery(chart)));
  }

  /** @returns {ReturnType<Engine["heatMap"]> | undefined} */
  get heatMap() {
    return this.pair && this.answer(heatMapQuery(this.charts, this.pair, this.#settings));
  }

  get isSummarized() {
    return this.histograms.every((chart) => this.summary(chart));
  }

  /** @returns {number | undefined} */
  get selectedCount() {
    return this.isFiltered ? this.answer(countQuery(this.charts)) : this.outline.rowCount;
  }

  /** The rows that pass the other charts' filters. @param {Chart} chart @returns {Float64Array | undefined} */
  bars(chart) {
    const isFiltered = this.charts.some((other) => other !== chart && filterOf(other));
    return isFiltered ? this.answer(barsQuery(this.charts, chart)) : chart.bins?.counts;
  }

  /** The part of `bars` that passes the chart's own brush. @param {Histogram} chart @returns {Float64Array | undefined} */
  selectedBars(chart) {
    if (!chart.brush) return this.bars(chart);
    const span = brushedBins(chart);
    if (!span) return this.answer(selectedQuery(this.charts, chart));
    return this.bars(chart)?.map((count, bin) => (bin >= span[0] && bin < span[1] ? count : 0));
  }

  /** Of the selected rows. @param {Histogram} chart @returns {Summary | undefined} */
  summary(chart) {
    return this.isFiltered ? this.answer(summaryQuery(this.charts, chart)) : chart.profile.whole;
  }

  /** @param {number} taken */
  #rest(taken) {
    clearTimeout(this.#restTimer);
    this.#restsTaken = taken;
    if (taken === RESTS_MS.length) return;
    this.#restTimer = setTimeout(() => {
      this.#rest(taken + 1);
      this.#answers.refresh();
    }, RESTS_MS[taken]);
  }

  #changed() {
    this.#adoptBins();
    this.#sliceTables();
    this.#answers.refresh();
    this.#onChange();
  }

  /** @param {Chart} chart */
  #binsQuery(chart) {
    return binsQuery(this.charts, chart, this.#settings);
  }

  /** Most selections leave most bins as they were, and so the tables that were counted in them. */
  #adoptBins() {
    for (const chart of this.charts) {
      if (this.#isHeld && chart.bins) continue;
      const query = this.#binsQuery(chart);
      const bins = this.answer(query);
      if (!bins || bins === chart.bins) continue;
      if (keyOf(bins) === keyOf(chart.bins)) this.#answers.set(query, chart.bins);
      else Object.assign(chart, { bins, version: chart.version + 1 });
    }
  }

  /** The fast path: the other charts' bars, each by one subtraction of rows, whatever the size. */
  #sliceTables() {
    const { charts } = this;
    const active = this.#active;
    const span = active && brushedBins(active);
    if (!span) return;
    const [from, to] = span;
    const totals = this.answer(cumulativeQuery(charts, active));
    if (totals) this.#answers.set(countQuery(charts), totals[to] - totals[from]);
    for (const chart of charts) {
      if (chart === active || !chart.bins || this.bars(chart)) continue;
      const table = this.answer(cumulativeQuery(charts, active, chart));
      if (!table) continue;
      const { counts } = chart.bins;
      const bars = counts.map(
        (_, i) => table[to * counts.length + i] - table[from * counts.length + i],
      );
      this.#answers.set(barsQuery(charts, chart), bars);
    }
  }

  /** @returns {Generator<Query>} The most urgent first. */
  *#wanted() {
    const { charts, histograms } = this;
    /** @param {Histogram} x */
    const tablesOf = (x) => charts.map((y) => cumulativeQuery(charts, x, y === x ? undefined : y));
    for (const chart of charts) if (!chart.bins) yield this.#binsQuery(chart);
    const isMoving = this.#restsTaken < RESTS_MS.length;
    if (isMoving && this.#active && brushedBins(this.#active)) yield* tablesOf(this.#active);
    if (this.isFiltered) yield countQuery(charts);
    for (const chart of charts) if (!this.bars(chart)) yield barsQuery(charts, chart);
    for (const chart of histograms) {
      if (!this.selectedBars(chart)) yield selectedQuery(charts, chart);
    }
    if (this.#restsTaken < 1) return;
    for (const chart of histograms) {
      if (!this.summary(chart)) yield summaryQuery(charts, chart, this.selectedCount);
    }
    if (this.percentiles) yield percentilesQuery(charts, this.percentiles);
    yield rowsQuery(charts, this.rows);
    if (isMoving) return;
    if (!this.#isHeld) for (const chart of charts) yield this.#binsQuery(chart);
    if (this.#active) yield* tablesOf(this.#active);
    if (this.pair) yield heatMapQuery(charts, this.pair, this.#settings);
    // A finger gives no warning of where it will land.
    if (charts.length <= FEW_CHARTS) for (const chart of histograms) yield* tablesOf(chart);
  }
}
