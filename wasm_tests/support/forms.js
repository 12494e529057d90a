// The forms in which the same scalars can reach the library.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { column } from "../../js/index.js";
import { sizeOf } from "./oracles.js";
import { times } from "./random.js";
import { flat, pack, TYPES } from "./types.js";

const ARROW_TYPES = /^(bool|u?int\d+|float\d+)$/;
const capitalised = (dtype) => dtype[0].toUpperCase() + dtype.slice(1);

/** Whether a plain array of the values is read as the type. */
const isSpelledPlainly = (dtype, values) =>
  dtype === "float64" ||
  (["bool", "int64"].includes(dtype) && values.some((x) => x !== null)) ||
  (dtype === "uint64" && values.some((x) => x >= 2n ** 63n));

const plain = (dtype, values) => values.map((x) => (dtype === "bool" && x !== null ? x === 1 : x));

/** The type's maximum surrounds the values and lies under nulls, so that a stray read shows. */
function padded(dtype, values, before) {
  const { max } = TYPES[dtype];
  return times(before + values.length + 3, (i) => values[i - before] ?? max);
}

function bitmap(flags) {
  const bytes = new Uint8Array(Math.ceil(flags.length / 8));
  flags.forEach((flag, i) => (bytes[i >> 3] |= flag << (i & 7)));
  return bytes;
}

/** One apache-arrow chunk, sliced out of a longer one. */
function arrowChunk(dtype, values, random, type = new arrow[capitalised(dtype)](), dictionary) {
  const before = random.pick([0, 0, 1, 7, 8, 13, 64]);
  const all = padded(dtype, values, before);
  const nullBitmap = values.includes(null)
    ? bitmap(all.map((_, i) => values[i - before] !== null))
    : undefined;
  const data = dtype === "bool" ? bitmap(all) : pack(dtype, all);
  const chunk = arrow.makeData({ type, length: all.length, data, nullBitmap, dictionary });
  return chunk.slice(before, values.length);
}

export function nest(values, shape) {
  if (shape.length === 1) return values;
  const size = sizeOf(shape.slice(1));
  return times(shape[0], (i) => nest(values.slice(i * size, (i + 1) * size), shape.slice(1)));
}

/** `make(dtype, values, random, shape)` builds the input, where `accepts` allows. */
export const FORMS = {
  typed: { make: (dtype, values) => flat(dtype, pack(dtype, values)) },
  sharedView: {
    make(dtype, values, random) {
      const before = 1 + random.below(5);
      const all = pack(dtype, padded(dtype, values, before));
      const shared = new all.constructor(new SharedArrayBuffer(all.byteLength));
      shared.set(all);
      return flat(dtype, shared.subarray(before, before + values.length));
    },
  },
  array: { nullable: true, accepts: isSpelledPlainly, make: plain },
  column: {
    nullable: true,
    accepts: isSpelledPlainly,
    make: (dtype, values) =>
      column(
        plain(dtype, values).map((x) => ({ x })),
        "x",
      ),
  },
  arrow: {
    nullable: true,
    accepts: (dtype) => ARROW_TYPES.test(dtype),
    make: (dtype, values, random) =>
      new arrow.Vector(
        random
          .pieces(values.length)
          .map((ends) => arrowChunk(dtype, values.slice(...ends), random)),
      ),
  },
  arrowDictionary: {
    nullable: true,
    accepts: (dtype) => ARROW_TYPES.test(dtype),
    make(dtype, values, random) {
      // A null is either a null code or the code of a null entry. The last entry goes unused.
      const entries = [...new Set(values), TYPES[dtype].max];
      const codeOf = new Map([...new Set(values)].map((x, code) => [x, code]));
      const codes = values.map((x) => (x === null && random.chance() ? null : codeOf.get(x)));
      const dictionary = FORMS.arrow.make(dtype, entries, random);
      const codeType = random.pick(entries.length < 128 ? ["int8", "uint16", "int32"] : ["int32"]);
      const type = new arrow.Dictionary(dictionary.type, new arrow[capitalised(codeType)]());
      const chunk = (ends) => arrowChunk(codeType, codes.slice(...ends), random, type, dictionary);
      return new arrow.Vector(random.pieces(values.length).map(chunk));
    },
  },
  flechette: {
    nullable: true,
    // Its float16 builder does not keep every value.
    accepts: (dtype) => ARROW_TYPES.test(dtype) && dtype !== "float16",
    make(dtype, values, random) {
      const maxBatchRows = 1 + (values.length >> 3) + random.below(values.length);
      return flechette.columnFromValues(plain(dtype, values), flechette[dtype](), { maxBatchRows });
    },
  },
  tensor: {
    isTensor: true,
    make: (dtype, values, _, shape) => ({ data: pack(dtype, values), shape, dtype }),
  },
  strided: {
    isTensor: true,
    make(dtype, values, random, shape) {
      // Lays the axes out in any order, forwards or backwards, with or without gaps.
      const stride = shape.map(() => 0);
      let [span, offset] = [random.pick([1, 1, 2, 4]), random.below(3)];
      for (const axis of random.shuffled(shape.keys())) {
        stride[axis] = random.chance(0.3) ? -span : span;
        if (stride[axis] < 0) offset += span * Math.max(shape[axis] - 1, 0);
        span = span * Math.max(shape[axis], 1) + random.below(2);
      }
      const all = new Array(span + 3).fill(TYPES[dtype].max);
      values.forEach((x, i) => {
        let at = offset;
        for (let axis = shape.length - 1; axis >= 0; i = Math.floor(i / shape[axis--])) {
          at += (i % shape[axis]) * stride[axis];
        }
        all[at] = x;
      });
      return { data: pack(dtype, all), shape, stride, offset, dtype };
    },
  },
  nested: {
    isTensor: true,
    accepts: (dtype, values, shape) =>
      shape.length > 1 && values.length > 0 && isSpelledPlainly(dtype, values),
    make: (dtype, values, _, shape) => nest(plain(dtype, values), shape),
  },
  typedRows: {
    isTensor: true,
    accepts: (dtype, values, shape) =>
      shape.length === 2 && values.length > 0 && /^(u?int|float[36])/.test(dtype),
    make: (dtype, values, _, shape) => nest(values, shape).map((row) => pack(dtype, row)),
  },
};
export const FLAT_FORMS = Object.keys(FORMS).filter((name) => !FORMS[name].isTensor);

/** Any shape of rank 1 to 3 with `size` elements. */
function shapeFor(size, random) {
  const shape = [size];
  for (let rank = random.below(3); rank > 0; rank--) {
    const factor = random.pick([1, 2, 3, 4, 5, 7, 16, 25].filter((f) => shape[0] % f === 0));
    shape.splice(0, 1, shape[0] / factor, factor);
  }
  return random.shuffled(shape);
}

/**
 * What a check works on: `data` for the library; its `values` and, for a tensor, `shape` for the
 * oracle. A form that cannot hold the values gives way to one that can.
 */
export function sampleOf(dtype, values, random, form = "typed", shape = undefined) {
  const { isTensor, nullable, accepts = () => true, make } = FORMS[form];
  shape = isTensor ? (shape ?? shapeFor(values.length, random)) : undefined;
  if (accepts(dtype, values, shape))
    return { dtype, values, form, shape, data: make(dtype, values, random, shape) };
  const known = nullable ? values.filter((x) => x !== null) : values;
  const filled = values.map((x) => x ?? known[0] ?? TYPES[dtype].max);
  return sampleOf(dtype, filled, random, isTensor ? "tensor" : "typed", shape);
}

/** Like sampleOf, with some values replaced by nulls where the form has them. */
export function sampleWithNulls(dtype, values, random, form) {
  const share = FORMS[form].nullable ? random.pick([0, 0, 0.01, 0.1, 0.5, 1]) : 0;
  return sampleOf(
    dtype,
    values.map((x) => (random.chance(share) ? null : x)),
    random,
    form,
  );
}
