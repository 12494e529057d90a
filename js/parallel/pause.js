// Keeps the calling thread responsive while it copies or merges.

// A quarter of a frame.
const TURN_MS = 4;

/** Elements to handle between pauses: a millisecond or two of the slowest readers. */
export const STEP = 2 ** 16;

let turnEnds = 0;

/**
 * Browsers delay `setTimeout`, by up to a minute in a hidden tab.
 * @param {() => void} resume
 */
function afterOtherEvents(resume) {
  // Jest's jsdom takes Node's globals away, and has no MessageChannel.
  const { setImmediate } = globalThis.process?.getBuiltinModule?.("node:timers") ?? globalThis;
  if (setImmediate) return void setImmediate(resume);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(0);
}

/** @type {Promise<void> | undefined} */
let nextTurn;

/** Waits for the event loop if this turn is used up. All calls share one turn. */
export async function pause() {
  if (performance.now() < turnEnds) return;
  await (nextTurn ??= new Promise((resolve) =>
    afterOtherEvents(() => {
      nextTurn = undefined;
      turnEnds = performance.now() + TURN_MS;
      resolve();
    }),
  ));
}
