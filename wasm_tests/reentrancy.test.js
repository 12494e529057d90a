// An accessor runs the caller's code in the middle of a call, and that code may call the library.
import assert from "node:assert/strict";
import { test } from "node:test";
import { histogram, median, sort } from "../js/index.js";
import { show } from "./support/compare.js";
import { callWith, companions, FUNCTION_NAMES, optionSets } from "./support/options.js";
import { BATCH } from "./support/patterns.js";
import { Random, times } from "./support/random.js";

const FALLING = Float64Array.from(times(BATCH + 1, (i) => BATCH - i));
const LONG_AND_BAD = Object.assign(new Array(2 ** 26), { 0: 1, 9000: "2" });

let latestMemory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    latestMemory = this.exports.memory ?? latestMemory;
  }
};

function callsTheLibrary() {
  assert.equal(median(FALLING), BATCH / 2);
  assert.deepEqual([...histogram([1, 9, 9], { bins: 2, range: [2, 90] }).counts], [2, 0]);
}

function catchesRefusals() {
  assert.throws(() => median(FALLING.with(-1, NaN), { missing: "throw" }), RangeError);
  assert.throws(() => sort([1, "2"]), TypeError);
}

/** Makes room for a whole row, which is more than the library keeps between calls, and stops early. */
const growsMemory = () => assert.throws(() => sort(LONG_AND_BAD), TypeError);

/** A copy of an array or of options, in which reading `keys` first runs `act`. */
function watched(holder, keys, act) {
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  for (const key of keys) {
    Object.defineProperty(copy, key, { get: () => (act(), holder[key]), enumerable: true });
  }
  return copy;
}

/** Each makes a call in which one kind of argument has accessors. */
const PLACES = {
  values: (name, values, options, rows, act) =>
    callWith(name, watched(values, rows, act), companions(values.length), options),
  "the other columns"(name, values, options, rows, act) {
    const beside = companions(values.length, (scalars) => watched(scalars, rows, act));
    return callWith(name, Float64Array.from(values), beside, options);
  },
  options: (name, values, options, _rows, act) =>
    callWith(name, values, companions(values.length), options, (given) =>
      watched(given, Object.keys(given), act),
    ),
};

function tableOf(length) {
  const random = new Random(length);
  return times(length, () => random.below(100));
}

for (const name of FUNCTION_NAMES) {
  test(`${name} is right when an accessor calls the library, catches its error or throws`, () => {
    for (const values of [BATCH, BATCH + 1].map(tableOf)) {
      const rows = [1, values.length - 1];
      for (const options of optionSets(name)) {
        const want = callWith(name, values, companions(values.length), options);
        for (const [place, call] of Object.entries(PLACES)) {
          const label = `${values.length} rows, in ${place}, ${show(options)}`;
          const thrown = new Error("from the accessor");
          let reads = 0;
          let outcome;
          const fails = () => {
            reads++;
            callsTheLibrary();
            throw thrown;
          };
          try {
            outcome = call(name, values, options, rows.slice(1), fails);
          } catch (error) {
            outcome = error;
          }
          assert.deepEqual(outcome, reads > 0 ? thrown : want, label);
          const act = () => (catchesRefusals(), callsTheLibrary());
          assert.deepEqual(call(name, values, options, rows, act), want, label);
        }
      }
    }
  });

  test(`${name} is right when an accessor makes the library's memory grow`, () => {
    const sets = optionSets(name);
    const options = sets.findLast((each) => "mask" in each) ?? sets.at(-1);
    let growths = 0;
    const act = () => {
      const before = latestMemory.buffer;
      growsMemory();
      if (latestMemory.buffer !== before) growths++;
    };
    for (const values of [BATCH, BATCH + 1].map(tableOf)) {
      const want = callWith(name, values, companions(values.length), options);
      for (const [place, call] of Object.entries(PLACES)) {
        const got = call(name, values, options, [values.length - 1], act);
        assert.deepEqual(got, want, `${values.length} rows, in ${place}`);
      }
    }
    assert.ok(growths >= 4, `memory grew only ${growths} times`);
  });
}
