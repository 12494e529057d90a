// Generated from src/ by `npm run build:wasm`. Do not edit.

export const PADDING = 128;
export const MAX_DECIMAL_SCALE = 128;
export const WAYS = 4;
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

export const TIES = {
  average: 0,
  min: 1,
  max: 2,
  dense: 3,
  ordinal: 4,
};

/**
 * @typedef {object} Kernels
 * @property {() => number} br_new_arena
 * @property {(arena: number) => void} br_free_arena
 * @property {(arena: number) => void} empty_arena
 * @property {(arena: number, bytes: number) => number} br_alloc
 * @property {(arena: number, bytes: number) => void} br_reserve
 * @property {(arena: number) => number} br_arena_bytes
 * @property {(arena: number) => number} br_mark
 * @property {(arena: number, mark: number) => void} br_release
 * @property {(bytes: number, value: number, count: number) => void} fill_bytes
 * @property {(arena: number, capacity: number) => number} br_new_batch
 * @property {(batch: number, as: number, type: number, values: number, valid: number) => void} br_set_column
 * @property {(values: number, valid: number, count: number, type: number) => number} br_drop_nulls
 * @property {(operation: number, rule: number) => void} br_set_missing
 * @property {(operation: number, lo: number, lo_rest: number, holds_lo: boolean, hi: number, hi_rest: number, holds_hi: boolean) => void} br_keep_within
 * @property {(self: number) => number} br_batch_rows
 * @property {(self: number) => number} br_sample_rows
 * @property {(arena: number, count: number, length: number) => number} br_sample_places
 * @property {(self: number, batch: number, count: number, first_row: number) => void} br_feed
 * @property {(self: number) => number} br_end_pass
 * @property {(self: number) => number} br_finish
 * @property {(self: number) => void} br_watch_changes
 * @property {(self: number) => number} br_digest
 * @property {(self: number) => number} br_plan
 * @property {(arena: number, bytes: number, count: number, expected_rows: number) => number} br_begin_from_plan
 * @property {(self: number) => number} br_partial
 * @property {(self: number, bytes: number, count: number) => number} br_merge
 * @property {(self: number) => void} br_spare_messages
 * @property {(self: number) => number} br_partial_cells
 * @property {(self: number) => number} br_batch_items
 * @property {(self: number, batch: number, items: number, first_item: number) => number} br_apply
 * @property {(arena: number, type: number, edges: number, edge_count: number, end: number, value_count: number) => number} br_edges_axis
 * @property {(arena: number, type: number, lo: number, lo_rest: number, hi: number, hi_rest: number, bins: number, start: number, step: number, limbs: number, exponent: number, remainder: number, value_count: number) => number} br_exact_axis
 * @property {(lo: number, hi: number, bins: number) => number} br_has_short_edges
 * @property {(arena: number, lo: number, hi: number, bins: number) => number} br_equal_ratios
 * @property {(value: number, inverse: boolean) => number} br_cube_root
 * @property {(left: number, right: number, count: number) => number} br_first_unequal
 * @property {(sums: number, more: number, count: number) => void} br_add_sums
 * @property {(arena: number, type: number, lo: number, step: number, bins: number) => number} br_tensorflow_axis
 * @property {(arena: number, type: number, lo: number, hi: number, bins: number) => number} br_tensorflow_bins_axis
 * @property {(arena: number, type: number, length: number, left: boolean, sets_nan_apart: boolean, value_count: number) => number} br_sorted_axis
 * @property {(self: number, batch: number, count: number, first_row: number) => void} br_add_sorted
 * @property {(arena: number, q: number, count: number, rule: number) => number} br_quantile_query
 * @property {(arena: number, rank: number) => number} br_rank_query
 * @property {(width: number, query_count: number) => number} br_copies_rows
 * @property {(type: number, channels: number, width: number) => number} br_takes_channels
 * @property {(arena: number, type: number, weighted: boolean) => number} br_begin_extent
 * @property {(arena: number, type: number, least: number, most: number, centre: number, scale: number) => number} br_begin_moments
 * @property {(arena: number, x: number, y: number, group_count: number, weighted: boolean, count_type: number, expected_rows: number) => number} br_begin_histogram
 * @property {(arena: number, type: number, least_length: number, weighted: boolean, expected_rows: number) => number} br_begin_bincount
 * @property {(arena: number, type: number, width: number, may_fall: boolean) => number} br_begin_order_check
 * @property {(arena: number, query: number, type: number, group_count: number, channels: number, weighted: boolean, row_count: number, most_cells: number, most_kept: number) => number} br_begin_selection
 * @property {(arena: number, type: number, out_type: number, k: number, largest: boolean, with_nan: boolean, origin: number) => number} br_begin_top_k
 * @property {(arena: number, query: number, type: number, width: number, items: number) => number} br_prepare_selection
 * @property {(arena: number, type: number, k: number, largest: boolean, width: number, items: number) => number} br_prepare_top_k
 * @property {(arena: number, axis: number, index_type: number, flips: boolean, marks_missing: boolean, items: number) => number} br_prepare_slots
 * @property {(arena: number, type: number, width: number, sorted_width: number, left: boolean, index_type: number, items: number) => number} br_prepare_row_searches
 * @property {(arena: number, type: number, items: number) => number} br_prepare_mask
 * @property {(bits: number, at: number, other: number, from: number, count: number) => void} and_bits
 * @property {(bits: number, among: number, count: number) => number} first_clear_bit
 * @property {(bytes: number, bits: number, from: number, count: number) => void} bits_to_bytes
 * @property {(out: number, width: number, first: number, row_step: number, step: number, rows: number, columns: number, size: number) => void} gather_block
 * @property {(bits: number, at: number, width: number, valid: number, first: number, row_step: number, step: number, rows: number, columns: number) => void} gather_nulls
 * @property {(out: number, found: number, codes: number, count: number, entries: number, valid: number, entry_count: number, size: number) => void} gather_coded
 * @property {(out: number, words: number, count: number, width: number, scale: number) => void} from_decimals
 * @property {(out: number, values: number, count: number, type: number) => void} to_float64
 * @property {(out: number, values: number, count: number, type: number, times: number, over: number) => void} to_milliseconds
 * @property {(arena: number, rows: number, seed: number) => number} br_begin_grouping
 * @property {(grouping: number, type: number, weighted: boolean) => number} br_begin_split
 * @property {(self: number) => number} br_finish_grouping
 * @property {(arena: number, query: number, type: number, counts: number, group_count: number, weighted: boolean) => number} br_begin_group_quantiles
 * @property {(arena: number, type: number, group_count: number) => number} br_begin_summary
 * @property {(arena: number, type: number, result_type: number, weighted: boolean, most_rows: number, seed: number) => number} br_begin_value_counts
 * @property {(arena: number, rows: number, seed: number) => number} br_new_string_dictionary
 * @property {(self: number, codes: number, present: number, entries: number, entry_words: number, count: number, buffers: number, buffer_count: number) => number} br_encode_strings
 * @property {(arena: number, type: number, values: number, valid: number, count: number, width: number, descending: boolean, drops_missing: boolean, out_type: number) => number} br_sort
 * @property {(arena: number, count: number, width: number, column_count: number) => number} br_new_ordering
 * @property {(self: number, type: number, values: number, valid: number, descending: boolean) => void} br_order_by
 * @property {(self: number, type: number, mask: number, valid: number) => void} br_mask_ordering
 * @property {(self: number) => number} br_argsort
 * @property {(self: number, rule: number) => number} br_rank
 * @property {(arena: number, type: number, total: number, width: number, before: number, after: number, min_count: number, rule: number, q_count: number) => number} br_begin_rolling
 * @property {(self: number, type: number, span: number, widest_gap: bigint) => void} br_roll_by_stamps
 * @property {(self: number, values: number, valid: number, stamps: number, valid_stamps: number, count: number) => number} br_feed_rolling
 * @property {(self: number, q: number) => number} br_rolling_answers
 */
