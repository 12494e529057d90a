// Options that the pool acts on itself, and so hides from the synchronous argument readers.

/**
 * An option's value, if the options are an object at all. The readers refuse anything else.
 * @param {unknown} options
 * @param {string} name
 */
const valueOf = (options, name) =>
  typeof options === "object" && options !== null ? Reflect.get(options, name) : undefined;

/** @param {any} options */
export function takeSignal(options) {
  const signal = valueOf(options, "signal");
  const present = typeof options === "object" && options !== null && "signal" in options;
  // A property that is not enumerable hides an inherited one from the check for unknown options.
  return { signal, rest: present ? Object.create(options, { signal: {} }) : options };
}

/**
 * Unsets an option if it has the value that makes a reader scan all the data.
 * @param {any} options
 * @param {string} name
 * @param {unknown} scanning
 */
export function takeScan(options, name, scanning) {
  const scans = valueOf(options, name) === scanning;
  return { scans, rest: scans ? Object.create(options, { [name]: {} }) : options };
}
