// The pool acts on `signal` itself, and so hides it from the programs' argument readers.

/**
 * Whether the readers take it for options. They refuse anything else, which must reach them as it is.
 * @param {unknown} options
 * @returns {options is Record<string | symbol, unknown>}
 */
const isOptions = (options) =>
  typeof options === "object" && options !== null && !(Symbol.iterator in options);

/**
 * The other options are still read from the original, whose getters may need it as `this`.
 * @param {Record<string | symbol, unknown>} options
 * @param {string} name
 */
function without(options, name) {
  const listed = Object.create(null);
  for (const key in options) if (key !== name) listed[key] = true;
  return new Proxy(listed, { get: (_, key) => (key === name ? undefined : options[key]) });
}

/** @param {unknown} options */
export const takeSignal = (options) =>
  isOptions(options) && "signal" in options
    ? { signal: options.signal, rest: without(options, "signal") }
    : { signal: undefined, rest: options };
