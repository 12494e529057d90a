/** @import { Context, Input } from "../types.js" */
import { filled, inputOf, normalInput } from "./inputs.js";
import { PATTERNS as TESTED, Random } from "./support.js";

/**
 * @typedef {object} Pattern
 * @property {(length: number, context: Context) => Input | Promise<Input>} make
 * @property {{ range: [number, number], bins: number }} [axis]  The bins that the data is made for.
 */

/** @type {(name: string, choices?: object) => Pattern} One of the tests' patterns, as float32. */
const tested = (name, choices) => ({
  make(length) {
    const valueAt = TESTED[name]({ dtype: "float32", length, random: new Random(2), ...choices });
    return inputOf("float32", filled(new Float32Array(length), valueAt));
  },
});

/** @param {string} origin */
async function readFlights(origin) {
  // Node's fetch detaches buffers, and that slows the loops which are timed afterwards.
  const fs = globalThis.process?.getBuiltinModule("node:fs");
  const file = new URL("../node_modules/vega-datasets/data/flights-200k.arrow", import.meta.url);
  return fs ? fs.readFileSync(file) : (await fetch(`${origin}/flights.arrow`)).arrayBuffer();
}

/**
 * A column of 200,000 real flights (US Bureau of Transportation Statistics, from vega-datasets).
 * @type {(name: string, dtype: string) => Pattern}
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
  sorted: tested("ascending"),
  reversed: tested("descending"),
  constant: tested("constant", { value: 1.7 }),
  "two-valued": tested("twoValued", { pair: [-0.3, 1.7] }),
  "organ-pipe": tested("organPipe"),
  // A power-of-two period is the one that evenly spaced sampling locks on to.
  periodic: tested("periodic", { period: 1024 }),
  "heavy-tailed": tested("heavyTailed"),
  "tenth-nan": tested("someNaN"),
  "on-edges": { ...tested("prices"), axis: { range: [0, 11], bins: 1100 } },
  "flights-delay": flights("delay", "float32"),
  "flights-distance": flights("distance", "int16"),
};

// In 256ths of a part: where the partition in src/sort/ looks for its pivot.
const PIVOT_PLACES = [9, 101, 179, 37, 128, 211, 71, 151, 246];
// More than selection puts up with before it changes how it picks pivots.
const BAD_ROUNDS = 16;

/**
 * In each row, every value that could become a pivot is among the largest that are left. The
 * partition keeps the smaller values in order, so the places can be followed from round to round.
 * @type {(length: number, width: number) => Input}
 */
export function againstPivots(length, width) {
  const values = normalInput("float32", length).numbers;
  let left = Array.from({ length: width }, (_, i) => i);
  for (let round = 0; round < BAD_ROUNDS; round++) {
    const places = PIVOT_PLACES.map((place) => left[Math.floor((left.length * place) / 256)]);
    // The pivot is one of the nine. It stays, with those below it.
    places.forEach((index, k) => {
      for (let at = index; at < length; at += width) values[at] = 1e6 - 9 * round - k;
    });
    left = left.filter((index) => !places.slice(0, 4).includes(index));
  }
  return inputOf("float32", values);
}
