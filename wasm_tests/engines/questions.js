// What every engine is asked. This file runs in all of them, so it uses only the language itself,
// and makes its data with arithmetic that the standard fixes to the last bit.
import { Random, times } from "../support/random.js";

/** Past the lengths at which selection samples and a search builds its guide, and odd. */
const LONG = 300_007;
const SHORT = 5003;
const QS = [0, 0.001, 0.25, 0.5, 0.99, 1];

// Every half-precision value below is exact in float32 too, so older engines answer the same.
const Halves = globalThis.Float16Array ?? Float32Array;
const whole = (scale) => (x) => Math.floor(x * scale);
const big = (x) => BigInt(Math.floor(x * 2 ** 50)) * 4099n;

/** For each type: its array, and how a number in [0, 1) becomes one of its values. */
const TYPES = {
  uint8: [Uint8Array, whole(255)],
  int16: [Int16Array, (x) => whole(60_000)(x) - 30_000],
  uint32: [Uint32Array, whole(2 ** 32 - 1)],
  int32: [Int32Array, (x) => whole(2000)(x) - 1000],
  int64: [BigInt64Array, (x) => big(x) - 2n ** 61n],
  uint64: [BigUint64Array, (x) => big(x) * 3n],
  float16: [Halves, (x) => (whole(2000)(x) - 1000) / 16],
  float32: [Float32Array, (x) => Math.fround(x * 10 - 3)],
  float64: [Float64Array, (x) => x * 10 - 3],
};

const FLOAT_SPECIALS = [NaN, -0, 0, Infinity, -Infinity];

const SHAPES = {
  bell: (random) => (random.float() + random.float() + random.float()) / 3,
  skewed: (random) => 0.01 / (1 - 0.99 * random.float()),
};

function lower(oracles, subset) {
  const row = oracles.sorted(oracles.present(subset));
  return QS.map((q) => oracles.quantileOfSorted(row, q, "lower"));
}

/** These need only more than a batch of values, which saves the slower engines' time. */
function* shortQuestions(dtype, few, fewValues, range, edges) {
  const random = new Random(dtype);
  const weights = Uint8Array.from(fewValues, () => random.below(4));
  const repeated = fewValues.flatMap((x, i) => new Array(weights[i]).fill(x));
  yield {
    name: "quantile with whole weights",
    ask: (api) => api.quantile(few, QS, { method: "lower", weights }),
    oracle: (o) => lower(o, repeated),
  };
  yield {
    name: "median with fractional weights",
    ask: (api) =>
      api.median(few, { method: "inverted_cdf", weights: Array.from(weights, (w) => w / 8) }),
    oracle: (o) => o.quantileOfSorted(o.sorted(o.present(repeated)), 0.5, "inverted_cdf"),
  };
  yield {
    name: "quantileBy",
    ask: (api) =>
      api.quantileBy(few, Array.from(weights, String), QS, { method: "lower" }).get("2"),
    oracle: (o) =>
      lower(
        o,
        fewValues.filter((_, i) => weights[i] === 2),
      ),
  };
  yield {
    name: "rollingMedian, centred",
    ask: (api) => api.rollingMedian(few, { window: 3, center: true, minCount: 1, method: "lower" }),
    oracle: (o) => times(SHORT, (i) => lower(o, fewValues.slice(Math.max(i - 1, 0), i + 2))[3]),
  };
  const rows = Int32Array.from(fewValues, () => random.below(SHORT + 1) - 1);
  yield {
    name: "take",
    ask: (api) => api.take(few, rows, { fill: fewValues[1] }),
    oracle: () => Array.from(rows, (row) => fewValues[row < 0 ? 1 : row]),
  };
  yield {
    name: "take from a column of strings, in its order",
    ask(api) {
      const strings = api.column(rows, (row) => String(row));
      return api.take(strings, api.argsort(strings)).map(Number);
    },
    oracle: () => Array.from(rows, String).sort().map(Number),
  };
  yield {
    name: "topK under a mask",
    ask: async (api) => (await api.topK(few, 100, { mask: weights })).indices,
    oracle: (o) =>
      o
        .bestFirst(fewValues, true)
        .filter((i) => weights[i] > 0)
        .slice(0, 100),
  };
  yield {
    name: "nthElement with n as a tensor",
    ask: (api) => api.nthElement(few, { data: Int32Array.of(70), shape: [] }),
    oracle: (o) => o.sorted(o.present(fewValues))[70],
  };
  yield {
    name: "extent",
    ask: (api) => api.extent(few),
    oracle: (o) => [0, -1].map((end) => o.sorted(o.present(fewValues)).at(end)),
  };
  yield {
    name: "bincount",
    ask: (api) => api.bincount(weights),
    oracle: () => times(4, (w) => weights.filter((each) => each === w).length),
  };
  yield {
    name: "histogram2d",
    async ask(api) {
      const axes = { x: { bins: [-1, 1, 3], closed: "right" }, y: { bins: edges } };
      return (await api.histogram2d(weights, few, axes)).counts.data;
    },
    oracle: (o) =>
      [0, 1].map(
        (half) =>
          o.tally(
            edges,
            fewValues.filter((_, i) => weights[i] >> 1 === half),
          ).counts,
      ),
  };
  yield {
    name: "Histogram",
    ask(api) {
      const stored = JSON.stringify(new api.Histogram({ bins: edges, closed: "left" }).add(few));
      return api.Histogram.fromJSON(stored)
        .add(range[0])
        .toRows()
        .map((row) => row.count);
    },
    oracle: (o) => o.tally(edges, [...fewValues, range[0]], undefined, "left").counts,
  };
  yield {
    name: "digitize, into out",
    ask: (api) => api.digitize(few, edges, { out: new Int32Array(SHORT).fill(9) }),
    oracle: (o) => fewValues.map((x) => (x !== x ? -1 : o.rank(edges, x, "right"))),
  };
  yield {
    name: "lowerBound and searchSorted",
    ask: (api) =>
      Promise.all([api.lowerBound(edges, few), api.searchSorted(edges, few, { side: "right" })]),
    oracle: (o) => ["left", "right"].map((side) => fewValues.map((x) => o.rank(edges, x, side))),
  };
  yield {
    name: "inRange of a column",
    ask: (api) => api.inRange(api.column(fewValues), range, { closed: "right" }),
    oracle: () => fewValues.map((x) => +(x > range[0] && x <= range[1])),
  };
  for (const ends of [
    [-2.7, 6.1],
    [-Math.PI, 20 / 3],
  ]) {
    yield {
      name: `equal bins on ${ends}`,
      async ask(api) {
        const { edges, counts } = await api.histogram(few, { bins: 88, range: ends });
        return [edges, counts];
      },
      oracle(o) {
        const equal = o.equalEdges(ends, 88);
        return [equal, o.tally(o.asMet(dtype, equal), fewValues).counts];
      },
    };
  }
  // Where there is no Float16Array, its stand-in rounds otherwise.
  if (dtype !== "float16") {
    yield {
      name: "TensorFlow's bins",
      ask: (api) =>
        api.histogramFixedWidthBins(few, range, 77, { compat: "tensorflow", missing: "skip" }),
      oracle: (o) => fewValues.map((x) => o.tensorflowBin(dtype, x, range, 77)),
    };
  }
}

function* questionsAbout(dtype, shape) {
  const [Storage, valueAt] = TYPES[dtype];
  const random = new Random(`${dtype} ${shape}`);
  const special = () => dtype.startsWith("float") && random.chance(0.01);
  const values = times(LONG, () =>
    special() ? random.pick(FLOAT_SPECIALS) : valueAt(SHAPES[shape](random)),
  );
  const data = Storage.from(values);
  const range = [valueAt(0.125), valueAt(0.875)];
  const edges = times(12, (k) => Number(valueAt((k * k) / 128)));
  const mask = Uint8Array.from(values, () => +random.chance());
  const sorted = data.slice().sort();
  const fields = ({ counts, below, above, missing }) => [counts, below, above, missing];

  yield {
    name: "histogramFixedWidthBins",
    ask: (api) => api.histogramFixedWidthBins(data, range, 100, { missing: "skip" }),
    oracle: (o) => o.fixedWidthBins(values, o.fixedWidthEdges(dtype, range, 100)),
  };
  yield {
    name: "histogramFixedWidth",
    ask: (api) => api.histogramFixedWidth(data, range, 250, { missing: "skip" }),
    oracle(o) {
      const counts = new Int32Array(250);
      const bins = o.fixedWidthBins(o.present(values), o.fixedWidthEdges(dtype, range, 250));
      for (const bin of bins) counts[bin]++;
      return counts;
    },
  };
  for (const step of [1, 293]) {
    const row = sorted.filter((_, i) => i % step === 0);
    yield {
      name: `upperBound in ${row.length}`,
      ask: (api) => api.upperBound(row, data),
      oracle: (o) => values.map((x) => o.rank(row, x, "right")),
    };
  }
  yield {
    name: "nthElement",
    ask: (api) => Promise.all([0, LONG >> 1, LONG - 1].map((n) => api.nthElement(data, n))),
    oracle: () => [sorted[0], sorted[LONG >> 1], sorted[LONG - 1]],
  };
  for (const width of [9, 1000]) {
    const tensor = { data: data.subarray(0, 45 * width), shape: [45, width] };
    yield {
      name: `nthElement of rows of ${width}`,
      ask: async (api) => (await api.nthElement(tensor, 4)).toArray(),
      oracle: (o) => o.lanes(values, tensor.shape).map((row) => o.sorted(row)[4]),
    };
  }
  yield {
    name: "quantile with a mask",
    ask: (api) => api.quantile(data, QS, { method: "lower", mask }),
    oracle: (o) =>
      lower(
        o,
        values.filter((_, i) => mask[i]),
      ),
  };
  yield {
    name: "quantileOfStream",
    ask(api) {
      const open = () => [data.subarray(0, 1001), data.subarray(1001)];
      return api.quantileOfStream(open, QS, { method: "lower", maxBytes: data.length });
    },
    oracle: (o) => lower(o, values),
  };
  yield {
    name: "histogram",
    ask: async (api) => fields(await api.histogram(data, { bins: edges })),
    oracle: (o) => fields(o.tally(edges, values)),
  };
  yield {
    name: "histogram closed on the right",
    ask: async (api) => fields(await api.histogram(data, { bins: edges, closed: "right" })),
    oracle: (o) => fields(o.tally(edges, values, undefined, "right")),
  };
  const halves = [0, 1].map((half) => values.filter((_, i) => mask[i] === half));
  yield {
    name: "groupBy",
    ask(api) {
      const groups = api.groupBy([mask]);
      const medians = groups.median(data, { method: "lower" });
      return [medians, groups.histogram(data, { bins: edges }).counts.data];
    },
    oracle: (o) => [
      halves.map((half) => lower(o, half)[3]),
      halves.map((half) => o.tally(edges, half).counts),
    ],
  };
  yield {
    name: "groupBy's extremes",
    ask(api) {
      const { count, min, max } = api.groupBy([mask]).summary(data);
      return [count, min, max];
    },
    oracle(o) {
      const runs = halves.map((half) => o.sorted(o.present(half)));
      return [(run) => run.length, (run) => run[0], (run) => run.at(-1)].map((statistic) =>
        runs.map((run) => Number(statistic(run))),
      );
    },
  };
  // With no oracle, every engine must round as Node does.
  yield { name: "groupBy's sums", ask: (api) => api.groupBy([mask]).summary(data).sum };
  yield {
    name: "valueCounts",
    ask: (api) => Object.values(api.valueCounts(data)),
    oracle(o) {
      const known = o.present([...sorted]);
      const counts = new Map();
      for (const x of known) counts.set(x, (counts.get(x) ?? 0) + 1);
      return [[...counts.keys()], [...counts.values()], LONG - known.length];
    },
  };
  yield {
    name: "topK",
    ask: async (api) => (await api.topK(data, 100)).indices,
    oracle: (o) => o.bestFirst(values, true).slice(0, 100),
  };
  yield { name: "sort", ask: (api) => api.sort(data), oracle: () => sorted };
  yield {
    name: "argsort",
    ask: (api) => api.argsort(data, { descending: true }),
    oracle: (o) => o.bestFirst(values, true),
  };
  yield {
    name: "argsortBy",
    ask: (api) => api.argsortBy([mask, data]),
    oracle: (o) => o.bestFirst(values, false).sort((i, j) => mask[i] - mask[j]),
  };
  yield {
    name: "rank",
    ask: (api) => api.rank(data, { ties: "max" }),
    oracle: (o) => values.map((x) => (x !== x ? NaN : o.rank(sorted, x, "right"))),
  };
  yield* shortQuestions(dtype, data.subarray(0, SHORT), values.slice(0, SHORT), range, edges);
  // The first goes through the network, and the second slides.
  for (const by of [undefined, times(9000, (i) => i)]) {
    const options = { window: 21, by, minCount: 1, method: "lower" };
    const windowAt = (i) => values.slice(Math.max(i - 20, 0), i + 1);
    yield {
      name: by ? "rollingQuantile by stamps" : "rollingQuantile",
      ask: (api) => api.rollingQuantile(data.subarray(0, 9000), QS[2], options),
      oracle: (o) => times(9000, (i) => lower(o, windowAt(i))[2]),
    };
  }
  // These have their oracles elsewhere. Here they must round as they do in Node, to the last bit.
  yield {
    name: "interpolated quantiles",
    ask: (api) => api.quantile(data, QS, { method: "median_unbiased" }),
  };
  for (const options of [{ bins: "doane" }, { bins: "fd", nice: true }, { scale: "log" }]) {
    yield {
      name: `histogram with ${JSON.stringify(options)}`,
      async ask(api) {
        const { edges, counts } = await api.histogram(data, options);
        return [edges, counts];
      },
    };
  }
}

/** Each question has `ask(binrank)`, and most have `oracle(oracles)`. */
export function* questions() {
  for (const dtype of Object.keys(TYPES)) {
    for (const shape of /32|64/.test(dtype) ? Object.keys(SHAPES) : ["bell"]) {
      for (const question of questionsAbout(dtype, shape)) {
        yield { ...question, name: `${question.name}, ${shape} ${dtype}` };
      }
    }
  }
}

/** An answer as a short text: itself, or its length and a hash. */
export function fingerprint(answer) {
  const text = String(answer);
  if (text.length <= 200) return text;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.slice(0, 40)}... (${text.length} characters, hash ${hash >>> 0})`;
}
