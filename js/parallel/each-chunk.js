// One pass over whatever `open` returns.
import { wrongKind } from "../core/errors.js";
import { unlessAborted, within } from "./waiting.js";
/** @import { Argument } from "../core/errors.js" */

/** @typedef {{ next: () => any, close: (reason: unknown) => unknown }} Cursor */

// Chunks that are ready at once never give timers a turn, and one of those may be the abort.
const MAX_MILLISECONDS_UNINTERRUPTED = 50;

/**
 * @param {Argument} argument
 * @param {any} source
 * @returns {Cursor}
 */
function cursorOf({ caller, name }, source) {
  if (typeof source?.getReader === "function") {
    if (source.locked) throw wrongKind(caller, name, source, "a fresh stream, not a locked one");
    const reader = source.getReader();
    return { next: () => reader.read(), close: (reason) => reader.cancel(reason) };
  }
  const isList = typeof source === "object" && !ArrayBuffer.isView(source);
  const iterator =
    isList && (source?.[Symbol.asyncIterator] ?? source?.[Symbol.iterator])?.call(source);
  const needed = "an iterable, an async iterable or a ReadableStream of chunks";
  if (!iterator) throw wrongKind(caller, name, source, needed);
  return {
    next: () => iterator.next(),
    close() {
      // A Node stream's iterator would wait for a pending read, or do nothing before the first.
      if (typeof source.pipe === "function") source.destroy?.();
      return iterator.return?.();
    },
  };
}

/**
 * Gives each chunk to `take`. On any failure or an abort, it closes the source.
 * @param {Argument} argument What `open` returns, as errors name it.
 * @param {() => unknown} open
 * @param {AbortSignal | undefined} signal
 * @param {(chunk: unknown) => void | Promise<void>} take
 */
export async function eachChunk(argument, open, signal, take) {
  signal?.throwIfAborted();
  const opening = Promise.resolve(open()).then((source) => cursorOf(argument, source));
  try {
    const cursor = await unlessAborted(opening, signal);
    let lastTurn = Date.now();
    for (let step; !(step = await unlessAborted(cursor.next(), signal)).done;) {
      await take(step.value);
      if (signal && Date.now() - lastTurn > MAX_MILLISECONDS_UNINTERRUPTED) {
        await new Promise((resolve) => setTimeout(resolve));
        lastTurn = Date.now();
      }
      signal?.throwIfAborted();
    }
  } catch (error) {
    // The first error is the one to report, and a stalled source must not hold an abort up.
    const closing = opening.then((cursor) => cursor.close(error)).catch(() => {});
    await (signal?.aborted ? within(0, closing) : closing);
    throw error;
  }
}
