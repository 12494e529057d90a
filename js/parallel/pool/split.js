// How a job is cut into parts.

/**
 * The elements that a part should have.
 * @typedef {{ least: number, most: number }} Sizes
 */

// Fewer elements take about as long as the messages about them.
const LEAST = 2 ** 16;
// Some milliseconds of work, after which an abort or another call gets its turn.
export const MAX_SHARED = 2 ** 23;
// Copies this small are made while the workers are busy with the ones before.
export const MAX_COPIED = 2 ** 19;
// Parts are cut no finer than this many times their fixed cost, unless a worker would be idle.
const WORK_PER_SETUP = 32;

/**
 * @param {boolean} copies Whether a part's input or its answer is copied, element by element.
 * @param {number} setup What a part costs before its first element, counted in elements.
 * @returns {Sizes}
 */
export const partSizes = (copies, setup) => ({
  least: Math.max(LEAST, setup),
  most: Math.max(copies ? MAX_COPIED : MAX_SHARED, WORK_PER_SETUP * setup),
});

/**
 * Even ranges of `count` items: at least one, and a multiple of the workers if there are enough.
 * @param {number} workers
 * @param {number} count
 * @param {Sizes} sizes
 * @param {number} [weight] The elements in an item.
 */
export function* ranges(workers, count, { least, most }, weight = 1) {
  const total = count * weight;
  const wanted = workers * Math.ceil(total / most / workers);
  const parts = Math.max(1, Math.min(wanted, count, Math.floor(total / least)));
  /** @param {number} part */
  const startOf = (part) => part * Math.floor(count / parts) + Math.min(part, count % parts);
  for (let part = 0; part < parts; part++) {
    yield { first: startOf(part), count: startOf(part + 1) - startOf(part) };
  }
}
