// The check of take, against indexing an array.
import { anyForm } from "../choices.js";
import { arrayOf, tensorOf } from "../compare.js";
import { sampleOf } from "../forms.js";
import { times } from "../random.js";
import { isHalf, TYPES } from "../types.js";
import { expectCall } from "./expect.js";

export function take({ dtype, values, shape, data }, random) {
  const isPlain = Array.isArray(data);
  const [items, indexType] = [isPlain ? data : values, random.pick(["int32", "int64", "float64"])];
  const fill = random.chance() ? TYPES[dtype].max : undefined;
  const count = items.length > 0 ? random.pick([0, 1, 7, 255, 260, values.length]) : 0;
  const rows = times(count, () => random.below(items.length));
  if (fill !== undefined) for (const i of rows.keys()) if (random.chance(0.1)) rows[i] = -1;
  if (random.chance(0.1)) rows.push(random.pick([-2, -1, items.length]));
  const scalars = rows.map(TYPES[indexType].scalar);
  const indices = sampleOf(indexType, scalars, random, anyForm(random));
  const expect = (want) => expectCall("take", [data, indices.data, { fill }], want);

  const least = fill === undefined ? 0 : -1;
  if (rows.some((row) => row < least || row >= items.length)) return expect(RangeError);
  if ((isPlain ? indices.shape : shape)?.length > 1) return expect(RangeError);
  const taken = rows.map((row) => (row < 0 ? fill : items[row]));
  if (isPlain) return expect(taken);
  if (!TYPES[dtype].isFloat && taken.includes(null)) return expect(RangeError);
  const [type, numbers] = [isHalf(dtype) ? "float32" : dtype, taken.map((x) => x ?? NaN)];
  expect(
    indices.shape ? tensorOf(type, indices.shape, numbers) : arrayOf(TYPES[type].Storage, numbers),
  );
}
