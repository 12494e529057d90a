/**
 * What a worker runs. In dist/ this is the text of that file, bundled, because bundlers and
 * CommonJS do not all follow a URL.
 * @type {URL | string}
 */
export const WORKER_SCRIPT = new URL("../../worker.js", import.meta.url);
