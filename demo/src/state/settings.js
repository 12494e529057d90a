/**
 * @typedef {"auto" | "fd" | "scott" | "sturges" | "rice" | "sqrt" | "doane"} Rule
 * @typedef {{ bins: number, rule: Rule | "", round: boolean, trim: number | "tails" }} Settings
 *   `trim` is the share cut from each end; "tails" cuts only an end that is long.
 * @typedef {Settings & { log: boolean, zoom?: import("./brush.js").Brush }} Binning
 */

export const MAX_BINS = 200;
