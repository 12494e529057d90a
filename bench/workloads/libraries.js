// The JavaScript libraries. Each does the operations of native/peers.py that it has, and gives the
// same flat answer.
/** @import { Contender, Context, NativeWork, Work } from "../types.js" */
import { countChecks } from "./checks.js";

/** @typedef {Record<string, (library: any, inputs: any) => any>} Operations */

/** @type {Operations} */
const NUMPY_TS = {
  histogram: (np, { values, lo, hi, bins }) => np.histogram(values, bins, [lo, hi])[0],
  auto_range: (np, { values, bins }) => np.histogram(values, bins)[0],
  search: (np, { row, queries }) => np.searchsorted(row, queries, "right"),
  select: (np, { values, width, rank }) => np.partition(values.reshape(-1, width), rank, -1),
  sort: (np, { values }) => np.sort(values),
  argsort: (np, { values }) => np.argsort(values),
};

/** @type {Operations} */
const TENSORFLOW_JS = {
  histogram(tf, { values, lo, hi, bins }) {
    const indices = tf.cast(tf.mul(tf.sub(values, lo), bins / (hi - lo)), "int32");
    return tf.bincount(indices, tf.tensor1d([], "int32"), bins);
  },
  search: (tf, { row, queries }) => tf.upperBound(tf.tensor1d(row), tf.tensor1d(queries)),
  select: (tf, { values, width, rank }) =>
    tf.min(tf.topk(tf.reshape(values, [-1, width]), width - rank, false).values, 1),
};

/**
 * Like binrank, it copies its input into wasm memory, and its answer out.
 * @type {(work: NativeWork) => Promise<Contender[]>}
 */
async function numpyTs({ operation, arrays, parameters, check }) {
  if (!NUMPY_TS[operation]) return [];
  const np = await import("numpy-ts");
  const { width, rank } = /** @type {Record<string, number>} */ (parameters);
  const run = () => {
    const inputs = Object.entries(arrays).map(([name, array]) => {
      const dtype = /** @type {any} */ (array.constructor.name.replace("Array", "").toLowerCase());
      return /** @type {const} */ ([name, np.array(array, dtype)]);
    });
    const result = NUMPY_TS[operation](np, { ...parameters, ...Object.fromEntries(inputs) });
    const { data } = result;
    const answer = width
      ? Array.from({ length: data.length / width }, (_, row) => data[row * width + rank])
      : data.slice();
    for (const array of [result, ...inputs.map(([, input]) => input)]) array.dispose();
    return answer;
  };
  return [{ name: "numpy-ts", kind: "js", detaches: true, run, check }];
}

/**
 * On its wasm back end, with SIMD, on one thread. It has no other float than float32.
 * @type {(work: NativeWork, origin: string) => Promise<Contender[]>}
 */
async function tensorFlowJs({ operation, arrays, parameters, check }, origin) {
  const isFloat32 = Object.values(arrays).every((array) => array instanceof Float32Array);
  if (!TENSORFLOW_JS[operation] || !isFloat32) return [];
  const tf = await import("@tensorflow/tfjs-core");
  const wasm = await import("@tensorflow/tfjs-backend-wasm");
  if (typeof document !== "undefined") wasm.setWasmPaths(`${origin}/tfjs/`);
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js's wasm back end did not load");
  const inputs = { ...arrays, ...parameters };
  const run = () => tf.tidy(() => TENSORFLOW_JS[operation](tf, inputs).dataSync());
  return [{ name: "TensorFlow.js", kind: "js", detaches: true, run, check }];
}

/** @type {(work: NativeWork) => Promise<Contender[]>} */
async function d3Array({ operation, arrays: { values, row, queries }, parameters, check }) {
  const d3 = await import("d3-array");
  if (operation === "search") {
    const run = () => {
      const ranks = new Int32Array(queries.length);
      for (let i = 0; i < queries.length; i++) ranks[i] = d3.bisectRight(row, queries[i]);
      return ranks;
    };
    return [{ name: "d3.bisect", kind: "js", run, check }];
  }
  if (operation !== "histogram" && operation !== "auto_range") return [];
  const { lo, hi, bins } = /** @type {Record<string, number>} */ (parameters);
  const binner = d3.bin().thresholds(bins);
  if (operation === "histogram") binner.domain([lo, hi]);
  /** @param {import("d3-array").Bin<number, number>[]} found On round edges of its own. */
  const checkBins = (found) => {
    const edges = Float64Array.from([...found.map((bin) => bin.x0), found.at(-1)?.x1], Number);
    countChecks(values, edges).near(found.map((bin) => bin.length));
  };
  return [{ name: "d3.bin", kind: "js", run: () => binner(values), check: checkBins }];
}

/**
 * Only the main cases time the libraries, which are slow to load and to run.
 * @type {(context: Context, work: Work) => Promise<Work>}
 */
export async function withLibraries({ alone, origin }, work) {
  if (alone || !work.native) return work;
  const { native, contenders } = work;
  const peers = await Promise.all([d3Array(native), numpyTs(native), tensorFlowJs(native, origin)]);
  return { ...work, contenders: [...contenders, ...peers.flat()] };
}
