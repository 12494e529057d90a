import fc from "fast-check";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { importDemo } from "./support/bundle.js";
import {
  assertClose,
  binOf,
  countsOf,
  figuresOf,
  holds,
  parseRange,
  sortedBy,
  sum,
  summaryOf,
} from "./support/oracle.js";

const {
  Engine,
  Explorer,
  afterKey,
  brushFrom,
  brushOf,
  endsOf,
  formatBin,
  formatValue,
  percentilesQuery,
  resized,
  rowsQuery,
} = await importDemo(
  "compute/engine.js",
  "draw/format.js",
  "state/brush.js",
  "state/explorer.js",
  "state/queries.js",
  "state/typed-range.js",
);

const SETTINGS = { bins: 20, rule: "", round: true, trim: "tails" };
const settings = fc.record({
  bins: fc.integer({ min: 2, max: 200 }),
  rule: fc.constantFrom("", "", "", "auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"),
  round: fc.boolean(),
  trim: fc.constantFrom("tails", 0, 0.01, 0.05),
});
const column = (values, kind = "number") => ({ name: "x", kind, values, unreadable: 0 });
const binsOf = (values, binning, kind) =>
  new Engine([column(values, kind)]).bins({
    column: 0,
    filters: [],
    binning: { ...SETTINGS, log: false, ...binning },
  });

const ROWS = 600;
const noise = (i, salt) => Math.abs(Math.sin(i * salt) * 1e4) % 1;
const COLUMNS = [
  column(Int16Array.from({ length: ROWS }, (_, i) => 1 / (noise(i, 1.3) + 1e-3) - 5)),
  column(
    Float32Array.from({ length: ROWS }, (_, i) =>
      i % 9 ? Math.round(noise(i, 2.7) * 30) / 10 : NaN,
    ),
  ),
  column(
    Float64Array.from({ length: ROWS }, (_, i) => 1.7e12 + Math.floor(noise(i, 4.1) * 400) * 36e5),
    "date",
  ),
  {
    name: "x",
    kind: "text",
    codes: Int32Array.from({ length: ROWS }, (_, i) => Math.floor(15 * noise(i, 5.9) ** 2) - 1),
    labels: [..."nbZamcléYdkejf"],
  },
];
const cellAt = (row, { values, codes, labels }) =>
  values ? values[row] : (labels[codes[row]] ?? null);

async function rest({ mock }) {
  mock.timers.tick(50);
  await nextTurn();
}

async function restFully(t) {
  for (let i = 0; i < 4; i++) await rest(t);
}

function open() {
  const engine = new Engine(COLUMNS);
  const asked = [];
  const explorer = new Explorer({ rowCount: ROWS, columns: engine.profiles }, SETTINGS, {
    async ask(method, request) {
      asked.push(method);
      return engine[method](request);
    },
    onChange() {},
    onError: assert.ifError,
  });
  return { explorer, asked };
}

/** `filters` are tests of a cell, from what was last set, whatever has happened to the bins since. */
function assertAgreesWithOracle(explorer, filters) {
  const rowsPassing = (except) =>
    [...Array(ROWS).keys()].filter((row) =>
      filters.every((passes, i) => i === except || !passes || passes(cellAt(row, COLUMNS[i]))),
    );
  const selected = rowsPassing();
  assert.equal(explorer.selectedCount, selected.length);
  for (const chart of explorer.charts) {
    const pick = (rows) => rows.map((row) => cellAt(row, COLUMNS[chart.column]));
    const others = pick(rowsPassing(chart.column));
    const { edges, closed, values } = chart.bins;
    const all = COLUMNS[chart.column].values;
    const listed = values?.map(({ label }) => others.filter((cell) => cell === label).length);
    assert.deepEqual([...explorer.bars(chart)], listed ?? countsOf(others, edges, closed, all));
    if (listed) {
      assertCommonest(chart, others);
      continue;
    }
    if (!chart.zoom && explorer.isFiltered) {
      assert.equal(
        sum(explorer.selectedBars(chart)),
        pick(selected).filter(canPlace(chart)).length,
      );
    }
    assert.deepEqual(
      [...explorer.selectedBars(chart)],
      countsOf(pick(selected), edges, closed, all),
    );
    const expected = summaryOf(pick(selected));
    assertClose(
      Object.keys(expected).map((name) => explorer.summary(chart)[name]),
      Object.values(expected),
    );
  }
  assertTablesAgree(explorer, selected);
  if (explorer.isFiltered && !explorer.pair.some(({ zoom }) => zoom)) {
    const isPlaced = (row) =>
      explorer.pair.every((chart) => canPlace(chart)(cellAt(row, COLUMNS[chart.column])));
    assert.equal(sum(explorer.heatMap.grid), selected.filter(isPlaced).length);
  }
}

const canPlace = (chart) => (value) => value > (chart.log ? 0 : -Infinity);

/** A category lists what is chosen, and the ten commonest of the values that occur in `cells`. */
function assertCommonest({ bins, chosen, search }, cells) {
  if (search) return;
  const countOf = (label) => cells.filter((cell) => cell === label).length;
  const labels = bins.values.map(({ label }) => label);
  const most = [...new Set(cells)]
    .map(countOf)
    .sort((a, b) => b - a)
    .slice(0, 10);
  assert.deepEqual(labels.slice(0, most.length).map(countOf), most);
  const isChosen = (label) => chosen.some((value) => value.label === label);
  assert.ok(labels.slice(most.length).every(isChosen));
  assert.equal(labels.filter(isChosen).length, chosen.length);
}

function assertTablesAgree(explorer, selected) {
  const { charts, rows, percentiles } = explorer;
  const cellOf = (column) => (row) => cellAt(row, COLUMNS[column]);
  const order = rows.sort
    ? sortedBy(selected, cellOf(rows.sort.column), rows.sort.descending)
    : selected;
  const page = explorer.answer(rowsQuery(charts, rows));
  assert.equal(page.total, selected.length);
  assert.deepEqual(
    page.rows.map(({ index }) => index),
    order.slice(0, 300),
  );

  const { measure, by } = percentiles;
  const answer = explorer.answer(percentilesQuery(charts, percentiles));
  const figuresWhere = (isIn) =>
    figuresOf(selected.filter((row) => isIn(cellOf(by.column)(row))).map(cellOf(measure.column)));
  if (by.bins.edges) {
    return by.bins.counts.forEach((_, bin) => {
      const actual = ["count", "mean", "p50", "p90", "p99", "max"].map((name) => answer[name][bin]);
      assertClose(
        actual,
        figuresWhere((value) =>
          holds(binOf(by.bins.edges, bin, by.bins.closed), value, COLUMNS[by.column].values),
        ),
      );
    });
  }
  for (const { cells } of answer.rows)
    assertClose(
      cells.slice(1, 7),
      figuresWhere((label) => label === cells[0]),
    );
  assert.deepEqual(
    new Set(answer.rows.map(({ cells }) => cells[0])),
    new Set(selected.map(cellOf(by.column))),
  );
}

test("after any run of filters and settings, bars, quantiles and rows agree with a loop and a sort", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const action = fc.oneof(
    { weight: 5, arbitrary: fc.record({ brush: fc.nat(2), ends: fc.tuple(fc.nat(), fc.nat()) }) },
    fc.record({ clear: fc.nat(2) }),
    fc.record({ log: fc.nat(1) }),
    { weight: 2, arbitrary: fc.record({ zoom: fc.nat(2) }) },
    fc.record({ settings }),
    { weight: 2, arbitrary: fc.record({ codes: fc.subarray([-1, 0, 1, 2, 5, 13]) }) },
    fc.record({ search: fc.constantFrom("", "z", "i", "none") }),
    fc.record({ sort: fc.record({ column: fc.nat(3), descending: fc.boolean() }) }),
    fc.record({ measure: fc.nat(2), by: fc.nat(3) }),
  );
  const steps = fc.array(fc.tuple(action, fc.boolean()), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(steps, async (actions) => {
    const { explorer } = open();
    const { charts } = explorer;
    const filters = [];
    await nextTurn();
    for (const [step, waits] of actions) {
      const chart = charts[step.brush ?? step.clear ?? step.log ?? step.zoom ?? 3];
      if (step.settings) explorer.configure(step.settings);
      else if (step.sort) explorer.change(explorer.rows, step);
      else if ("search" in step) explorer.change(chart, step);
      else if ("by" in step)
        explorer.change(explorer.percentiles, {
          measure: charts[step.measure],
          by: charts[step.by],
        });
      else if ("log" in step) explorer.change(chart, { log: !chart.log });
      else if ("zoom" in step) explorer.change(chart, { zoom: chart.brush });
      else if ("clear" in step) explorer.setBrush(chart, (filters[step.clear] = undefined));
      else if (step.codes) {
        const chosen = step.codes.map((code) => ({ code, label: COLUMNS[3].labels[code] ?? null }));
        filters[3] = (cell) => !chosen.length || chosen.some(({ label }) => label === cell);
        explorer.change(chart, { chosen });
      } else {
        const ends = step.ends.map((end) => end % chart.bins.counts.length);
        const brush = brushOf([Math.min(...ends), Math.max(...ends) + 1], chart.bins);
        filters[step.brush] = (cell) => holds(brush, cell, COLUMNS[step.brush].values);
        explorer.setBrush(chart, brush);
      }
      if (waits) await rest(t);
    }
    await restFully(t);
    assertAgreesWithOracle(explorer, filters);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test("a moving brush gives every chart's bars at once, with no pass over the rows", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { explorer, asked } = open();
  await nextTurn();
  asked.length = 0;
  for (let to = 1; to < 6; to++) {
    explorer.setBrush(explorer.charts[0], brushOf([0, to], explorer.charts[0].bins));
    assert.ok(explorer.selectedCount > 0);
    assert.ok(explorer.charts.every((chart) => explorer.bars(chart)));
  }
  await nextTurn();
  assert.deepEqual(asked, []);
  await rest(t);
  assert.deepEqual(asked, ["summary", "summary", "summary", "page", "page"]);
});

test("no chart changes its bins or its values under a brush that is held", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { explorer } = open();
  await nextTurn();
  const [chart] = explorer.charts;
  const versions = () => explorer.charts.map(({ version }) => version);
  const before = versions();
  explorer.hold(true);
  explorer.setBrush(chart, brushOf([1, chart.bins.counts.length], chart.bins));
  await restFully(t);
  assert.deepEqual(versions(), before);
  explorer.hold(false);
  await nextTurn();
  assert.deepEqual(
    versions().map((version, i) => version > before[i]),
    [true, false, false, true],
  );
});

test("a large selection moves an axis only if much of it is trimmed, and the heat map holds all of it", () => {
  const x = Float64Array.from({ length: 1e6 }, (_, i) => (i < 2000 ? 5000 + i : i % 100));
  const engine = new Engine([column(x), column(x.map((_, i) => i))]);
  const binning = { ...SETTINGS, log: false };
  const sides = [0, 1].map((side) => ({ column: side, binning }));
  const first = (rows) => [{ column: 1, lo: 0, hi: rows, closed: false }];
  const top = (filters) => engine.bins({ ...sides[0], filters }).edges.at(-1);
  assert.deepEqual([top([]), top(first(500_000)), top(first(20_000))], [100, 100, 7000]);
  assert.equal(sum(engine.heatMap({ sides, filters: first(500_000) }).grid), 500_000);
});

test("a zoom's bars hold every value in its range, and whole numbers stay one to a bin", () => {
  const wholes = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 1 });
  const ends = fc.tuple(fc.integer({ min: -600, max: 600 }), fc.nat(1200), fc.boolean());
  const property = fc.property(
    wholes,
    fc.constantFrom(1, 4),
    ends,
    settings,
    (list, per, [from, width, closed], binning) => {
      const values = Float64Array.from(list, (whole) => whole / per);
      const zoom = { lo: from / 10, hi: (from + width) / 10, closed };
      const bins = binsOf(values, { ...binning, zoom });
      const inside = values.filter((value) => holds(zoom, value));
      assert.equal(sum(countsOf(inside, bins.edges, bins.closed)), inside.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
  const hundred = Int16Array.from({ length: 100 }, (_, i) => i);
  const { counts } = binsOf(hundred, { zoom: { lo: 10, hi: 20, closed: false } });
  assert.deepEqual([...counts], Array(10).fill(1));
});

test("a typed range is read as the page writes it, or refused with the cause", () => {
  const [number, date, time] = new Engine([
    { ...column(Float64Array.of(-5, 3472.5)), unit: "ms" },
    column(Float64Array.of(0, Date.UTC(2025, 2, 20)), "date"),
    column(Float64Array.of(0, 1000), "time"),
  ]).profiles;
  for (const [profile, ends, [lo, hi, closed]] of [
    [number, ["1,250", " 2e3 ms"], [1250, 2000, false]],
    [number, ["0,5", ""], [0.5, 3472.5, true]],
    [number, ["", "7"], [-5, 7, false]],
    [number, ["500", "500"], [500, 500, true]],
    [
      date,
      ["2025-03-14 14:10", "25 March 2025"],
      [Date.UTC(2025, 2, 14, 14, 10), Date.UTC(2025, 2, 25), false],
    ],
    [time, ["09:30", "24:00"], [342e5, 864e5, false]],
  ]) {
    const brush = { lo, hi, closed };
    assert.deepEqual(brushFrom(ends, profile), brush);
    assert.deepEqual(brushFrom(endsOf(brush, profile), profile), brush);
  }
  assert.equal(brushFrom(["", " "], number), undefined);
  assert.throws(() => brushFrom(["2s", ""], number), /“2s” is not a number in ms, such as 3,472.5/);
  assert.throws(() => brushFrom(["9", "1"], number), /ends before it starts/);
  assert.throws(() => brushFrom(["14:10", ""], date), /is not a date, such as 2025-03-20/);
  assert.throws(() => brushFrom(["03/04/2025", ""], date), /could be two dates/);
});

test("a typed range holds the float32 values that are written within it", () => {
  const engine = new Engine([column(Float32Array.of(0.1, 0.7, 0.7, 0.8, 0.9))]);
  const countOf = (...ends) =>
    engine.count({ filters: [{ column: 0, ...brushFrom(ends, engine.profiles[0]) }] });
  assert.deepEqual([countOf("0.7", "0.9"), countOf("0.1", "0.1"), countOf("0.9", "")], [3, 1, 1]);
});

test("any column gets rising edges, and every value is in a bar or said to be hidden", () => {
  const near = fc.tuple(fc.double({ noNaN: true }), fc.array(fc.nat(3), { minLength: 1 }));
  const columns = fc.oneof(
    fc.float64Array({ minLength: 1 }).map((values) => [values]),
    fc.float32Array({ minLength: 1 }).map((values) => [values]),
    fc.int32Array({ minLength: 1 }).map((values) => [values]),
    near.map(([base, steps]) => [Float64Array.from(steps, (step) => base * (1 + step * 2 ** -52))]),
    fc.array(fc.date(), { minLength: 1 }).map((dates) => [Float64Array.from(dates), "date"]),
  );
  const property = fc.property(columns, settings, fc.boolean(), ([values, kind], binning, log) => {
    const { edges, counts, below, above, stops } = binsOf(
      values,
      { ...binning, log: log && !kind },
      kind,
    );
    assert.ok(edges.every((edge, i) => Number.isFinite(edge) && (i === 0 || edge > edges[i - 1])));
    assert.deepEqual([...counts], countsOf(values, edges));
    assert.equal(sum(counts) + below + above, summaryOf(values).count);
    assert.equal(sum(countsOf(values, stops)), summaryOf(values).count);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a bin holds just the decimals that its label says, in either precision", () => {
  const hundredths = fc.array(fc.integer({ min: -300, max: 300 }), { minLength: 1 });
  const types = fc.constantFrom(Float32Array, Float64Array);
  const property = fc.property(
    hundredths,
    types,
    settings,
    fc.boolean(),
    (list, Type, binning, log) => {
      const decimals = list.map((whole) => whole / 100);
      const bins = binsOf(Type.from(decimals), { ...binning, log });
      bins.counts.forEach((count, bin) => {
        const label = formatBin(bins, bin, { kind: "number", single: Type === Float32Array });
        const range = parseRange(label);
        assert.equal(count, decimals.filter((value) => holds(range, value)).length, label);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
  const tenths = Float64Array.from({ length: 11 }, (_, i) => i / 10);
  assert.deepEqual(binsOf(tenths, { bins: 10, round: false }).edges, tenths);
});

test("whole numbers get whole bins under every setting, of one width on a linear axis", () => {
  const wholes = fc.int16Array({ minLength: 1 });
  const property = fc.property(wholes, settings, fc.boolean(), (values, binning, log) => {
    const { edges } = binsOf(values, { ...binning, log });
    assert.ok(edges.every(Number.isInteger));
    if (!log) assert.equal(new Set(edges.slice(1).map((edge, i) => edge - edges[i])).size, 1);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("moving one end of a brush leaves the other where it is, even inside a bin", () => {
  const stops = Float64Array.of(0, 10, 20, 30, 40);
  const brush = { lo: 12, hi: 17, closed: false };
  const pressed = (key, shiftKey) => afterKey(brush, { key, shiftKey }, { stops }).brush;
  assert.deepEqual(pressed("ArrowUp"), { ...brush, hi: 20 });
  assert.deepEqual(pressed("End", true), { lo: 12, hi: 40, closed: true });
  assert.deepEqual(pressed("ArrowDown", true), { ...brush, lo: 10 });
  for (const same of [pressed("ArrowDown"), pressed("ArrowUp", true), pressed("Enter")])
    assert.deepEqual(same, brush);
  assert.deepEqual(pressed("ArrowRight"), binOf(stops, 2));
  assert.deepEqual(resized(brush, "hi", 2, { stops }), { ...brush, hi: 30 });
  assert.deepEqual(resized(brush, "hi", 0, { stops }), { ...brush, lo: 0, hi: 12 });
  assert.deepEqual(resized(brush, "lo", 3, { stops }), { lo: 17, hi: 40, closed: true });
});

test("by default only a long tail is trimmed", () => {
  const even = Float64Array.from({ length: 1000 }, (_, i) => i / 10);
  assert.equal(sum(binsOf(even).counts), 1000);
  const { edges, below, above } = binsOf(even.with(999, 1e6));
  assert.deepEqual([edges[0], edges.at(-1), below, above], [0, 100, 0, 1]);
});

test("whole numbers get a bin each, and dates get the calendar's edges", () => {
  assert.deepEqual([...binsOf(Int16Array.of(1, 2, 3, 3)).counts], [1, 1, 2]);
  const { edges } = binsOf(
    Float64Array.of(Date.UTC(2025, 0, 9), Date.UTC(2025, 3, 20)),
    { bins: 4 },
    "date",
  );
  assert.deepEqual(
    [...edges],
    [0, 1, 2, 3, 4].map((month) => Date.UTC(2025, month)),
  );
});

test("values are written without noise, and dates as dates", () => {
  const number = { kind: "number", single: false };
  const written = [0.1 + 0.2, -0, 1234567.25, 1e-9, NaN].map((value) => formatValue(value, number));
  assert.deepEqual(written, ["0.3", "0", "1,234,567.25", "1e-9", "–"]);
  assert.equal(formatValue(Math.fround(6.1), { ...number, single: true }), "6.1");
  const times = [0, 6e4, 1500].map((time) => formatValue(time, { kind: "date" }));
  assert.deepEqual(times, ["1970-01-01", "1970-01-01 00:01", "1970-01-01 00:00:01.500"]);
  const ofDay = [0, 342e5, 1500, 864e5].map((time) => formatValue(time, { kind: "time" }));
  assert.deepEqual(ofDay, ["00:00", "09:30", "00:00:01.500", "24:00"]);
});
