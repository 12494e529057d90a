/** @type {Set<Promise<unknown>>} */
const running = new Set();

/** @param {Promise<unknown>} save Which does not reject. */
export function track(save) {
  running.add(save);
  return save.then(() => running.delete(save));
}

/** A save needs its table's worker, so the next file waits for this. */
export async function savesFinished() {
  while (running.size > 0) await Promise.all(running);
}
