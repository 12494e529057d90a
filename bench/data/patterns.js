/** @import { Context, Input } from "../types.js" */
import { ascending, inputOf, normalInput } from "./inputs.js";
import { filled, normals, uniforms } from "./random.js";

/**
 * @typedef {object} Pattern
 * @property {(length: number, context: Context) => Input | Promise<Input>} make
 * @property {{ range: [number, number], bins: number }} [axis]  The bins that the data is made for.
 */

/**
 * @param {number} length
 * @param {(index: number, normal: () => number, uniform: () => number) => number} valueAt
 */
function floats(length, valueAt) {
  const [normal, uniform] = [normals(2), uniforms(3)];
  const values = filled(new Float32Array(length), (i) => valueAt(i, normal, uniform));
  return inputOf("float32", values);
}

/** @param {number} length */
const rising = (length) => ascending(normalInput("float32", length)).numbers;

/** @param {string} origin */
async function readFlights(origin) {
  // Node's fetch detaches buffers, and that slows the loops which are timed afterwards.
  const fs = globalThis.process?.getBuiltinModule("node:fs");
  const file = new URL("../node_modules/vega-datasets/data/flights-200k.arrow", import.meta.url);
  return fs ? fs.readFileSync(file) : (await fetch(`${origin}/flights.arrow`)).arrayBuffer();
}

/**
 * A column of 200,000 real flights (US Bureau of Transportation Statistics, from vega-datasets).
 * @param {string} name
 * @param {string} dtype
 * @returns {Pattern}
 */
const flights = (name, dtype) => ({
  async make(length, { origin }) {
    const { tableFromIPC } = await import("@uwdata/flechette");
    const table = tableFromIPC(await readFlights(origin));
    return inputOf(dtype, /** @type {any} */ (table.getChild(name).toArray()).slice(0, length));
  },
});

/** @type {Record<string, Pattern>} */
export const PATTERNS = {
  sorted: { make: (n) => inputOf("float32", rising(n)) },
  reversed: { make: (n) => inputOf("float32", rising(n).reverse()) },
  constant: { make: (n) => floats(n, () => 1.7) },
  "two-valued": { make: (n) => floats(n, (_, normal) => (normal() < 0 ? -0.3 : 1.7)) },
  "organ-pipe": {
    make(n) {
      const sorted = rising(n);
      return floats(n, (i) => sorted[i < n / 2 ? 2 * i : 2 * (n - i) - 1]);
    },
  },
  // A power-of-two period is the one that evenly spaced sampling locks on to.
  periodic: { make: (n) => floats(n, (i) => 3 * Math.sin((2 * Math.PI * (i % 1024)) / 1024)) },
  "heavy-tailed": { make: (n) => floats(n, (_, normal) => normal() / normal()) },
  "on-whole-edges": {
    make: (n) => floats(n, (_, normal) => Math.round(128 + 18 * normal())),
    axis: { range: [0, 256], bins: 256 },
  },
  "on-decimal-edges": {
    make: (n) => floats(n, (_, normal) => Math.round(125 + 17 * normal()) / 10),
    axis: { range: [0, 25], bins: 250 },
  },
  "tenth-nan": {
    make: (n) => floats(n, (_, normal, uniform) => (uniform() < 0.1 ? NaN : normal())),
  },
  "flights-delay": flights("delay", "int16"),
  "flights-delay-float32": flights("delay", "float32"),
  "flights-distance": flights("distance", "int16"),
  "flights-time": flights("time", "float32"),
};
