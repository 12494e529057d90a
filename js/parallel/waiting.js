// Ways to wait: for the event loop, so that the thread stays responsive; for an abort; for a time;
// for a turn.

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

/**
 * @template Result
 * @param {Result | Promise<Result>} pending
 * @param {AbortSignal | undefined} signal
 * @returns {Result | Promise<Result>}
 */
export function unlessAborted(pending, signal) {
  if (!signal) return pending;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(pending)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}

/**
 * What `pending` gives, or undefined if it is not there in time.
 * @template Result
 * @param {number} milliseconds
 * @param {Promise<Result>} pending It never rejects.
 * @returns {Promise<Result | undefined>}
 */
export const within = (milliseconds, pending) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    pending.then(resolve).finally(() => clearTimeout(timer));
  });

/**
 * A counting semaphore. It runs at most `size` tasks at a time, in the order of their tickets. One
 * that is aborted while it waits is dropped at once, and passes its turn on when that comes.
 * @type {(size: number) => <Result>(task: () => Promise<Result>, signal?: AbortSignal) => Promise<Result>}
 */
export function semaphore(size) {
  /** @type {Map<number, (value?: unknown) => void>} By ticket. */
  const waiting = new Map();
  let [tickets, admitted] = [0, size];
  function admitNext() {
    waiting.get(admitted)?.();
    waiting.delete(admitted++);
  }
  return async (task, signal) => {
    const ticket = tickets++;
    const turn = ticket >= admitted && new Promise((start) => waiting.set(ticket, start));
    try {
      if (turn) await unlessAborted(turn, signal);
      return await task();
    } finally {
      Promise.resolve(turn).then(admitNext);
    }
  };
}
