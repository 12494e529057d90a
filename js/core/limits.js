import { refusal } from "./errors.js";
/** @import { Argument } from "./errors.js" */

/** Records, or innermost arrays, which are listed in a plain array: V8's end at about twice this. */
export const MAX_ROWS = 2 ** 26;
/** Rows that are grouped, or whose strings are coded. */
export const MAX_KEYED_ROWS = 2 ** 28;
/** The longest row of `sort`: 8 bytes each fit in working memory. */
export const MAX_SORTED = 250_000_000;
/** The longest row that is ordered or ranked: 20 bytes each fit. */
export const MAX_ORDERED = 100_000_000;
/** Each may take the C one or two calls deeper. */
export const MAX_ORDER_COLUMNS = 1024;
/** Values of q: each takes some 50 bytes of working memory. */
export const MAX_QUANTILES = 2 ** 24;
/** Records that `toRows` makes: some 80 bytes each, on the engine's heap. */
export const MAX_RECORDS = 2 ** 22;
export const MAX_RANK = 32;
export const MAX_ELEMENTS = 2 ** 33;
export const MAX_INT32 = 2 ** 31 - 1;
/** 2 GiB, less the heap's own needs. */
export const MAX_WORKING_BYTES = 2 ** 31 - 2 ** 26;

/** @type {(caller: string, name: string, option: string) => Error} `option` widens the result. */
export function needsInt64(caller, name, option) {
  const cause = `is past ${MAX_INT32}, the limit of an int32 result`;
  return refusal({ caller, name }, `${cause}; pass { ${option}: "int64" }`);
}

/** @type {(caller: string, bytes: number, obstacle: string, cause?: unknown) => Error} */
export function outOfMemory(caller, bytes, obstacle, cause) {
  const need = `this call needs ${Math.ceil(bytes / 2 ** 20)} MiB of memory`;
  return new RangeError(`${caller}: ${need}, but ${obstacle}; pass less data at a time`, { cause });
}

/** @type {(argument: Argument, rows: number) => void} */
export function checkKeyedRows(argument, rows) {
  if (rows > MAX_KEYED_ROWS)
    throw refusal(argument, `has ${rows} rows, but it must have at most 2^28`);
}

/** For a hash table. It differs from call to call, so that no fixed input can pile its keys up. */
export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);
