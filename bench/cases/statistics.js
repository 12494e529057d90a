/** @import { Context, TimedCase } from "../types.js" */
import { ascending, normalInput } from "../data/inputs.js";
import { filled, uniforms } from "../data/random.js";
import { withBaseline, withoutPeers } from "../workloads/contenders.js";
import * as work from "../workloads/statistics.js";
import { faster, within } from "./targets.js";

/** @param {Context} context */
const floats = ({ size }, seed = 1) => normalInput("float32", size(2 ** 22), seed);

const PERCENTILES = Array.from({ length: 99 }, (_, i) => (i + 1) / 100);

/**
 * @param {string} dtype
 * @returns {TimedCase}
 */
const image = (dtype) => ({
  name: `statistics/image/${dtype}`,
  title: `p1, p50 and p99 of each channel of a 4K RGBA image, ${dtype}`,
  targets: [faster("counting loop", 1)],
  setup({ size }) {
    const pixels = normalInput(dtype, 4 * size(3840 * 2160)).numbers;
    return work.channelQuantileWork(pixels, [0.01, 0.5, 0.99]);
  },
});

/** @type {TimedCase[]} */
export default [
  {
    name: "statistics/quantile/one",
    title: "the median, interpolated",
    targets: [faster("np.quantile"), faster("sort")],
    setup: (context) => work.quantileWork(floats(context), [0.5]),
  },
  {
    name: "statistics/quantile/four",
    title: "p50, p90, p99 and p99.9 together",
    targets: [faster("np.quantile", 6), faster("sort", 30)],
    setup: (context) => work.quantileWork(floats(context), [0.5, 0.9, 0.99, 0.999]),
  },
  {
    name: "statistics/quantile/percentiles",
    title: "all 99 percentiles",
    targets: [faster("np.quantile", 5), faster("sort")],
    setup: (context) => work.quantileWork(floats(context), PERCENTILES),
  },
  {
    name: "statistics/histogram/auto-range",
    title: "histogram, 256 bins, range found from the data",
    targets: [faster("np.histogram", 4), faster("d3.bin", 20)],
    setup: (context) => work.autoRangeWork(floats(context), 256),
  },
  {
    name: "statistics/histogram2d",
    title: "histogram2d, 64 x 64",
    targets: [faster("fast-histogram", 1.5), faster("loop", 1.5)],
    setup(context) {
      const [xs, ys] = [1, 2].map((seed) => floats(context, seed).numbers);
      return work.histogram2dWork(xs, ys, { range: [-7, 7], bins: 64 });
    },
  },
  {
    name: "statistics/topK/random",
    title: "topK, k = 100",
    targets: [faster("np.argpartition", 5), faster("tf.math.top_k")],
    setup: (context) => work.topKWork(floats(context), 100),
  },
  {
    name: "statistics/topK/ascending",
    title: "topK, k = 100, ascending input",
    targets: [within("random input", 5)],
    setup(context) {
      const input = floats(context);
      const rising = withoutPeers(work.topKWork(ascending(input), 100));
      return withBaseline(rising, "random input", work.topKWork(input, 100));
    },
  },
  {
    name: "statistics/quantileBy",
    title: "quantileBy, 2 million values, 200 groups, 3 quantiles",
    targets: [faster("d3.rollup", 10)],
    setup({ size }) {
      const uniform = uniforms(2);
      const values = normalInput("float32", size(2e6)).numbers;
      const groups = filled(new Int32Array(values.length), () => 200 * uniform());
      return work.quantileByWork(values, groups, [0.5, 0.9, 0.99]);
    },
  },
  image("uint8"),
  image("uint16"),
];
