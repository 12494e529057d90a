// How a job is cut into parts.

// Fewer elements take about as long as the messages about them.
const LEAST = 2 ** 16;
// Some milliseconds of work, after which an abort or another call gets its turn.
export const MAX_SHARED = 2 ** 23;
// Copies this small are made while the workers are busy with the ones before.
export const MAX_COPIED = 2 ** 19;
// Parts are cut no finer than this many times their fixed cost, unless a worker would be idle.
const WORK_PER_SETUP = 32;

/**
 * Even ranges of `count` items: at least one, and a multiple of the workers if there are enough.
 * @param {number} workers
 * @param {number} count
 * @param {boolean} copies Whether a part's input or its answer is copied, element by element.
 * @param {number} setup What a part costs before its first element, counted in elements.
 * @param {number} [weight] The elements in an item.
 */
export function* ranges(workers, count, copies, setup, weight = 1) {
  const most = Math.max(copies ? MAX_COPIED : MAX_SHARED, WORK_PER_SETUP * setup);
  const total = count * weight;
  const wanted = workers * Math.ceil(total / most / workers);
  const parts = Math.max(1, Math.min(wanted, count, Math.floor(total / Math.max(LEAST, setup))));
  /** @param {number} part */
  const startOf = (part) => part * Math.floor(count / parts) + Math.min(part, count % parts);
  for (let part = 0; part < parts; part++) {
    yield { first: startOf(part), count: startOf(part + 1) - startOf(part) };
  }
}
