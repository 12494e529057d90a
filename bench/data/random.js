/**
 * Seeded uniform numbers in (0, 1), from a counter passed through an integer hash.
 * @param {number} seed
 */
export function uniforms(seed) {
  const state = Int32Array.of(Math.imul(seed, 0x632be5ab));
  return () => {
    let bits = (state[0] += 0x9e3779b9) | 0;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/**
 * Seeded standard normal numbers (Box-Muller). None is further than 7 from 0.
 * @param {number} seed
 */
export function normals(seed) {
  const uniform = uniforms(seed);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/**
 * @template {{ length: number, [index: number]: number }} T
 * @param {T} array
 * @param {(index: number) => number} valueAt
 */
export function filled(array, valueAt) {
  for (let i = 0; i < array.length; i++) array[i] = valueAt(i);
  return array;
}
