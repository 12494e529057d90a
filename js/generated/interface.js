// Generated from src/ by `npm run build:wasm`. Do not edit.

export const PADDING = 128;
export const MAX_DECIMAL_SCALE = 128;
export const SUB_HISTOGRAMS = 4;
export const MAX_CHANNELS = 4;
export const BATCH = 4096;
export const MAX_BINS = 16777216;
export const MAX_GROUPS = 16777216;
export const MAX_WINDOW = 16777216;

export const DTYPE = {
  bool: 0,
  int8: 1,
  uint8: 2,
  int16: 3,
  uint16: 4,
  float16: 5,
  bfloat16: 6,
  int32: 7,
  uint32: 8,
  float32: 9,
  int64: 10,
  uint64: 11,
  float64: 12,
};

export const METHOD = {
  inverted_cdf: 0,
  averaged_inverted_cdf: 1,
  closest_observation: 2,
  interpolated_inverted_cdf: 3,
  hazen: 4,
  weibull: 5,
  linear: 6,
  median_unbiased: 7,
  normal_unbiased: 8,
  lower: 9,
  higher: 10,
  midpoint: 11,
  nearest: 12,
};

export const FAULT = {
  out_of_memory: 0,
  missing_null: 1,
  missing_nan: 2,
  null: 3,
  infinite_weight: 4,
  uncountable: 5,
  falls: 6,
  turns: 7,
  negative_weight: 14,
  damaged: 8,
  other_version: 9,
  other_plan: 10,
  changed: 11,
  count_overflow: 12,
  unrepeatable: 13,
  too_narrow: 15,
  too_many_bins: 16,
  too_many_cells: 17,
  too_many_groups: 20,
  missing_stamp: 30,
  falling_stamp: 31,
  crowded_window: 32,
};

export const ROLE = {
  values: 0,
  second: 1,
  weights: 2,
  groups: 3,
  mask: 4,
  sorted: 5,
};

export const MISSING = {
  skip: 0,
  throw: 1,
  throw_null: 2,
};

export const CLOSED = {
  as_numpy: 0,
  left: 1,
  right: 2,
};

export const SPACING = {
  linear: 0,
  nice: 1,
  log: 2,
};

export const BIN_RULE = {
  auto: 0,
  fd: 1,
  scott: 2,
  sturges: 3,
  rice: 4,
  sqrt: 5,
  doane: 6,
};

export const TIES = {
  average: 0,
  min: 1,
  max: 2,
  dense: 3,
  ordinal: 4,
};

/**
 * @typedef {object} Kernels
 * @property {(arena: number) => void} br_free_arena
 * @property {(arena: number, bytes: number) => number} br_alloc
 * @property {(arena: number) => number} br_mark
 * @property {(arena: number, mark: number) => void} br_release
 * @property {() => number} br_new_call
 * @property {(call: number) => void} br_free_call
 * @property {(call: number) => number} br_values
 * @property {(call: number, first_row: number, length: number, rule: number, writes: boolean, is_loaded: boolean, values: number, second: number, weights: number, groups: number, mask: number) => number} br_open
 * @property {(bytes: number, value: number, count: number) => void} fill_bytes
 * @property {(bits: number, at: number, other: number, from: number, count: number) => void} and_bits
 * @property {(bytes: number, bits: number, from: number, count: number) => void} bits_to_bytes
 * @property {(out: number, width: number, first: number, row_step: number, step: number, rows: number, columns: number, size: number) => void} gather_block
 * @property {(bits: number, at: number, width: number, valid: number, first: number, row_step: number, step: number, rows: number, columns: number) => void} gather_nulls
 * @property {(out: number, found: number, codes: number, count: number, entries: number, valid: number, entry_count: number, size: number) => void} gather_coded
 * @property {(out: number, words: number, count: number, width: number, scale: number) => void} from_decimals
 * @property {(out: number, values: number, count: number, type: number) => void} to_float64
 * @property {(out: number, values: number, count: number, type: number, times: number, over: number) => void} to_milliseconds
 */
