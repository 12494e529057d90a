// The whole wasm interface. The build derives js/generated/ (constants and types) from this file.
//
// Every buffer comes from an arena, and has PADDING bytes past its stated end that may be read and
// overwritten, so SIMD loops need no tail.
// "Bits" are a bitmap with row i at bit i % 8 of byte i / 8.
#ifndef BINRANK_H
#define BINRANK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/keyed.h"

#define API __attribute__((used))

#ifdef __wasm__
#define FROM_HOST __attribute__((import_module("env"), import_name("br_fail")))
#else
#define FROM_HOST
#endif

enum limits {
  PADDING = 128,  // Sixteen of the widest elements.
  // Keeps every decimal within the normal doubles. Arrow's have at most 76 digits.
  MAX_DECIMAL_SCALE = 128,
  WAYS = 4,
  // Rows that are streamed at a time: few enough to stay in cache from the copy to the kernel.
  BATCH = 4096,
  MAX_BINS = 16777216,
  // The most entries that a Map holds in V8, one of which is for the missing group.
  MAX_GROUPS = 16777216,
  MAX_WINDOW = 16777216,  // Rows in one rolling window.
};

// How an element's bits are read.
typedef enum dtype {
  DTYPE_BOOL = 0,
  DTYPE_INT8 = 1,
  DTYPE_UINT8 = 2,
  DTYPE_INT16 = 3,
  DTYPE_UINT16 = 4,
  DTYPE_FLOAT16 = 5,
  DTYPE_BFLOAT16 = 6,
  DTYPE_INT32 = 7,
  DTYPE_UINT32 = 8,
  DTYPE_FLOAT32 = 9,
  DTYPE_INT64 = 10,
  DTYPE_UINT64 = 11,
  DTYPE_FLOAT64 = 12,
} dtype;

// NumPy's quantile methods, under its names.
typedef enum method {
  METHOD_INVERTED_CDF = 0,
  METHOD_AVERAGED_INVERTED_CDF = 1,
  METHOD_CLOSEST_OBSERVATION = 2,
  METHOD_INTERPOLATED_INVERTED_CDF = 3,
  METHOD_HAZEN = 4,
  METHOD_WEIBULL = 5,
  METHOD_LINEAR = 6,
  METHOD_MEDIAN_UNBIASED = 7,
  METHOD_NORMAL_UNBIASED = 8,
  METHOD_LOWER = 9,
  METHOD_HIGHER = 10,
  METHOD_MIDPOINT = 11,
  METHOD_NEAREST = 12,
} method;

// ---- Failure

// Why an operation cannot go on. js/core/faults.js has the wording.
typedef enum fault {
  FAULT_OUT_OF_MEMORY = 0,  // `detail` is the bytes that the call needs.
  // A bad element.
  FAULT_MISSING_NULL = 1,
  FAULT_MISSING_NAN = 2,
  FAULT_NULL = 3,  // Where NaN would do.
  FAULT_INFINITE_WEIGHT = 4,
  FAULT_UNCOUNTABLE = 5,
  FAULT_FALLS = 6,
  FAULT_TURNS = 7,
  FAULT_NEGATIVE_WEIGHT = 14,
  // A bad plan or partial.
  FAULT_DAMAGED = 8,
  FAULT_OTHER_VERSION = 9,
  FAULT_OTHER_PLAN = 10,
  // The data as a whole.
  FAULT_CHANGED = 11,
  FAULT_COUNT_OVERFLOW = 12,
  FAULT_UNREPEATABLE = 13,  // `detail` is 1 for a fraction, and 0 for too large a sum.
  FAULT_TOO_MANY_GROUPS = 20,
  FAULT_MISSING_STAMP = 30,
  FAULT_FALLING_STAMP = 31,
  FAULT_CROWDED_WINDOW = 32,
} fault;

// The columns that a row of input can have.
typedef enum role {
  ROLE_VALUES = 0,
  ROLE_SECOND = 1,
  ROLE_WEIGHTS = 2,
  ROLE_GROUPS = 3,  // int32 codes from 0. A row with a negative or null one is absent.
  ROLE_MASK = 4,
  ROLE_SORTED = 5,  // The rows that a search looks in, which have their own width.
  ROLES,
} role;

// The one function that the host supplies. It unwinds: by a JavaScript exception, or natively by
// longjmp. Nothing needs cleaning up on the way, since an arena owns all memory. For a bad element,
// `detail` is its row.
FROM_HOST _Noreturn void br_fail(fault what, role column, double detail);

// ---- core/arena.c

// All the memory of one call. Buffers are released in the reverse of their order, or all at once.
typedef struct br_arena br_arena;
API br_arena *br_new_arena(void);
API void br_free_arena(br_arena *arena);
API void empty_arena(br_arena *arena);
// A buffer that is aligned to a cache line. It never gives null: it fails instead.
API void *br_alloc(br_arena *arena, double bytes);
// Fails at once if this many more bytes would pass the limit on memory.
API void br_reserve(const br_arena *arena, double bytes);
API double br_arena_bytes(const br_arena *arena);
// br_release frees every buffer that came after the mark.
API void *br_mark(const br_arena *arena);
API void br_release(br_arena *arena, void *mark);
// Much quicker to call than a typed array's fill.
API void fill_bytes(void *bytes, int value, size_t count);

// ---- core/batch.c: what reductions and maps share

typedef enum missing {
  MISSING_SKIP = 0,
  MISSING_THROW = 1,
  MISSING_THROW_NULL = 2,  // NaN has a place in the order, but null has none.
} missing;

// Elements in an arena.
typedef struct {
  void *data;
  size_t length;
} br_array;

// Some consecutive rows of the input. A driver loads each column, and then sets it.
typedef struct br_batch br_batch;
API br_batch *br_new_batch(br_arena *arena, size_t capacity);
// `valid` is bits, or null if no element is null.
API void br_set_column(br_batch *batch, role as, dtype type, void *values, const uint8_t *valid);

// Moves the values that are not null to the front, and returns their number.
API size_t br_drop_nulls(void *values, const uint8_t *valid, size_t count, dtype type);

// A reduction or a map. These two come before its first batch.
typedef struct br_operation br_operation;
API void br_set_missing(br_operation *operation, missing rule);
// Makes rows with other values absent. Each end is a double and a rest, which only a bigint needs.
API void br_keep_within(br_operation *operation, double lo, double lo_rest, bool holds_lo,
                        double hi, double hi_rest, bool holds_hi);

// ---- core/reduction.c: begin, then feed every row and end the pass until no more is needed

typedef struct br_reduction br_reduction;
API size_t br_batch_rows(const br_reduction *self);
// If not 0, this pass wants so many rows from all over the input, instead of all of them.
API size_t br_sample_rows(const br_reduction *self);
// Which rows those are, among `length`.
API const double *br_sample_places(br_arena *arena, size_t count, double length);
API void br_feed(br_reduction *self, br_batch *batch, size_t count, double first_row);
// Returns whether another pass is needed.
API bool br_end_pass(br_reduction *self);
API const br_array *br_finish(br_reduction *self);
// Makes br_end_pass fail if a pass's rows, in whatever order, are not those of the first.
API void br_watch_changes(br_reduction *self);
// A digest of this pass's rows so far, if changes are watched.
API double br_digest(const br_reduction *self);

// A pass can run elsewhere, in any number of parts: each begins from the plan, is fed its rows, and
// gives a partial, which is merged in place of feeding those rows.
API const br_array *br_plan(br_reduction *self);
API br_reduction *br_begin_from_plan(br_arena *arena, const uint8_t *bytes, size_t count,
                                     double expected_rows);
API const br_array *br_partial(br_reduction *self);
// Returns a digest of the part's rows, if changes are watched.
API double br_merge(br_reduction *self, const uint8_t *bytes, size_t count);
// Keeps partials from growing with their rows, even if that takes one more pass.
API void br_spare_messages(br_reduction *self);
// What a part costs before its first row, counted in rows.
API double br_partial_cells(const br_reduction *self);

// ---- core/map.c: prepare, then apply to batches of whole items

typedef struct br_map br_map;
API size_t br_batch_items(const br_map *self);
// Gives the address of each of the batch's outputs.
API void *const *br_apply(br_map *self, br_batch *batch, size_t items, double first_item);

// ---- Axes: from a value to its slot. Each is tuned for about `value_count` values.

typedef struct br_axis br_axis;
// The end of each bin that belongs to it.
typedef enum closed {
  CLOSED_AS_NUMPY = 0,  // The left, and both ends of the last bin.
  CLOSED_LEFT = 1,
  CLOSED_RIGHT = 2,
} closed;
// Slot 0 is below the edges; then come the bins, then above, then NaN.
API br_axis *br_edges_axis(br_arena *arena, dtype type, const double *edges, size_t edge_count,
                           closed end, double value_count);
// histogramFixedWidth's bins, and then NaN. Unless br_has_short_edges, `start` (overwritten) and
// `step` are little-endian two's complement numbers of `limbs` words, in units of 2^exponent, and
// the true step is larger by remainder / bins. For integers the exponent is 0 or a negative
// multiple of 64, and two or more words lie above the point.
API br_axis *br_exact_axis(br_arena *arena, dtype type, double lo, double lo_rest, double hi,
                           double hi_rest, uint32_t bins, uint64_t *start, const uint64_t *step,
                           size_t limbs, int exponent, uint32_t remainder, double value_count);
API bool br_has_short_edges(double lo, double hi, uint32_t bins);
// The upper edges of bins on a log scale, and the bin rules' root: the same on every machine.
API const double *br_equal_ratios(br_arena *arena, double lo, double hi, uint32_t bins);
API double br_cube_root(double value, bool inverse);
// For merging finished histograms: the first index at which their edges differ, or `count`; and
// the sums of their counts.
API size_t br_first_unequal(const double *left, const double *right, size_t count);
API void br_add_sums(double *sums, const double *more, size_t count);
// The same slots, as TensorFlow counts values, and (for maps only) as it gives their bins.
API br_axis *br_tensorflow_axis(br_arena *arena, dtype type, double lo, double step, uint32_t bins);
API br_axis *br_tensorflow_bins_axis(br_arena *arena, dtype type, double lo, double hi,
                                     uint32_t bins);
// A value's slot is how many entries of a sorted row are at or (`left`) below it. The entries
// follow, in order, as the batches' ROLE_SORTED; the axis is ready after the last. With
// `sets_nan_apart`, no number shares NaN's slot.
API br_axis *br_sorted_axis(br_arena *arena, dtype type, size_t length, bool left,
                            bool sets_nan_apart, double value_count);
API void br_add_sorted(br_axis *self, const br_batch *batch, size_t count, double first_row);

// ---- Queries: what a selection seeks

typedef struct br_query br_query;
// Quantiles of the numbers, as float64. It borrows `q`, which may be in any order.
API br_query *br_quantile_query(br_arena *arena, const double *q, size_t count, method rule);
// The value of one rank, in its own type. NaN is the largest.
API br_query *br_rank_query(br_arena *arena, double rank);
// Whether rows are better copied whole, for a map, than streamed through a reduction each.
API bool br_copies_rows(double width, size_t query_count);
// Whether one reduction can take so many interleaved rows at once.
API bool br_takes_channels(dtype type, double channels, double width);

// ---- Reductions, with their results

// The least and the greatest value in its own type, or nothing. Weights are read as a
// selection reads them.
API br_reduction *br_begin_extent(br_arena *arena, dtype type, bool weighted);
// Float64: the count; then the sums of d, d^2 and d^3, for d = (value - centre) * scale. No value
// is NaN, or outside [least, most].
API br_reduction *br_begin_moments(br_arena *arena, dtype type, double least, double most,
                                   double centre, double scale);
// The cells, as `count_type`: by group, if there are any, then by bin of `x`, then of `y` (or
// null). Then three float64: below, above and missing, which mean something for `x` alone.
API br_reduction *br_begin_histogram(br_arena *arena, const br_axis *x, const br_axis *y,
                                     size_t group_count, bool weighted, dtype count_type,
                                     double expected_rows);
// Float64: a count for each whole number up to the largest value.
API br_reduction *br_begin_bincount(br_arena *arena, dtype type, size_t least_length, bool weighted,
                                    double expected_rows);
// One bool: whether the values fall. Fails where a row of `width` falls, or with `may_fall`, where
// it has both risen and fallen.
API br_reduction *br_begin_order_check(br_arena *arena, dtype type, double width, bool may_fall);
// For each entry of the query, its result in each group or channel. With `row_count` infinite, no
// sample is asked for. A pass after the first has up to `most_cells` counters, and besides those
// keeps up to `most_kept` keys if that saves a later one.
API br_reduction *br_begin_selection(br_arena *arena, br_query *query, dtype type,
                                     size_t group_count, size_t channels, bool weighted,
                                     double row_count, double most_cells, double most_kept);
// The best k or fewer values as `out_type`, and their int32 indices counted from `origin`.
API br_reduction *br_begin_top_k(br_arena *arena, dtype type, dtype out_type, size_t k,
                                 bool largest, bool with_nan, double origin);

// ---- Maps, with their outputs

// For each entry of the query, its result in each of the batch's rows.
API br_map *br_prepare_selection(br_arena *arena, br_query *query, dtype type, size_t width,
                                 double items);
// Each row's best k values, NaN last, and their int32 indices.
API br_map *br_prepare_top_k(br_arena *arena, dtype type, size_t k, bool largest, size_t width,
                             double items);
// Each value's slot as int32 or int64, or (`flips`) the number of sorted entries less its slot. A
// masked row gets -1, and so does a missing one if `marks_missing`.
API br_map *br_prepare_slots(br_arena *arena, const br_axis *axis, dtype index_type, bool flips,
                             bool marks_missing, double items);
// The same for each row of `width` values in its own sorted row.
API br_map *br_prepare_row_searches(br_arena *arena, dtype type, size_t width, size_t sorted_width,
                                    bool left, dtype index_type, double items);
// A byte for each value: 1 if its row is kept.
API br_map *br_prepare_mask(br_arena *arena, dtype type, double items);

// ---- core/bits.c: this and the next two files help readers to fill a batch

// Clears bits [at, at + count) of `bits` where bits [from, from + count) of `other` are clear.
API void and_bits(uint8_t *bits, size_t at, const uint8_t *other, size_t from, size_t count);
// The first row that is clear in `bits` and set in `among` (null: any row), or `count`.
API size_t first_clear_bit(const uint8_t *bits, const uint8_t *among, size_t count);
API void bits_to_bytes(uint8_t *bytes, const uint8_t *bits, size_t from, size_t count);

// ---- gather.c: elements of `size` bytes

// Copies first[r * row_step + c * step] to out[r * width + c]. If that leaves no gap in `out`, it
// may overwrite up to PADDING bytes more.
API void gather_block(void *out, size_t width, const void *first, ptrdiff_t row_step,
                      ptrdiff_t step, size_t rows, size_t columns, size_t size);
// The same for bitmaps, from bit `first` of `valid` to bit `at` of `bits`. It only clears bits.
API void gather_nulls(uint8_t *bits, size_t at, size_t width, const uint8_t *valid, size_t first,
                      ptrdiff_t row_step, ptrdiff_t step, size_t rows, size_t columns);
// Looks each code up in `entries`, and sets its bit in `found` unless it is out of range or its
// entry's bit in `valid` (null: all set) is clear. Overwrites the codes.
API void gather_coded(void *out, uint8_t *found, double *codes, size_t count, const void *entries,
                      const uint8_t *valid, size_t entry_count, size_t size);

// ---- decimals.c

// The doubles nearest to signed integers of `width` words (1, 2, 4 or 8), divided by 10^scale.
API void from_decimals(double *out, const uint32_t *words, size_t count, size_t width, int scale);

// ---- convert.c

API void to_float64(double *out, const void *values, size_t count, dtype type);
// One of `times` and `over` is 1.
API void to_milliseconds(double *out, const void *values, size_t count, dtype type, double times,
                         double over);

// ---- group/grouping.c: split the rows by each column in turn, then finish

typedef struct br_grouping br_grouping;
// `seed` is random.
API br_grouping *br_begin_grouping(br_arena *arena, size_t rows, uint32_t seed);
// A reduction of one column of keys, with no result. Its memory may be released when it finishes.
API br_reduction *br_begin_split(br_grouping *grouping, dtype type, bool weighted);
// Each row's group as int32, or -1; each group's count as float64; and its first row as uint32.
API const br_array *br_finish_grouping(br_grouping *self);

// ---- group/: reductions that hold their rows or keys, and so run in one place

// Float64: a block for each q, with an entry for each group. No group has more rows than `counts`.
API br_reduction *br_begin_group_quantiles(br_arena *arena, br_query *query, dtype type,
                                           const double *counts, size_t group_count, bool weighted);
// Float64: five blocks (count, sum, mean, min and max), each with an entry for each group.
API br_reduction *br_begin_summary(br_arena *arena, dtype type, size_t group_count);
// The distinct values ascending, as `result_type`, whose keys are those of `type`; then as float64
// their counts, and the number of missing rows. It must be fed at most `most_rows`. `seed` is
// random.
API br_reduction *br_begin_value_counts(br_arena *arena, dtype type, dtype result_type,
                                        bool weighted, double most_rows, uint32_t seed);

// ---- group/string_dictionary.c

// The distinct strings of an Arrow column of so many rows. `seed` is random.
typedef struct br_string_dictionary br_string_dictionary;
API br_string_dictionary *br_new_string_dictionary(br_arena *arena, size_t rows, uint32_t seed);
// Writes each string's code, or -1 where `present` (a byte for each, or null) is 0. Entries of
// four words are views. Those of one or two are count + 1 offsets, of which the first is where the
// buffer starts. `buffers` has an address and a length for each. Returns how many strings are
// known, or -1 if one lies outside the buffers.
API int32_t br_encode_strings(br_string_dictionary *self, int32_t *codes, const uint8_t *present,
                              const uint32_t *entries, size_t entry_words, size_t count,
                              const uintptr_t *buffers, size_t buffer_count);

// ---- sort/: whole arrays, which are rows of `width` end to end
// The values are overwritten. `valid` is bits, or null if no element is null.

// Sorts each row, with missing values last. Integers may have nulls only if `drops_missing`, which
// needs a single row. `out_type` is `type`, or may be float32 for a 16-bit float; `values` has room
// for `count` of it.
API const br_array *br_sort(br_arena *arena, dtype type, void *values, const uint8_t *valid,
                            size_t count, size_t width, bool descending, bool drops_missing,
                            dtype out_type);

// What rank equal values get, under SciPy's names.
typedef enum ties {
  TIES_AVERAGE = 0,
  TIES_MIN = 1,
  TIES_MAX = 2,
  TIES_DENSE = 3,
  TIES_ORDINAL = 4,
} ties;

// An order by one or more columns, of which the first decides first. It serves for one result.
typedef struct br_ordering br_ordering;
API br_ordering *br_new_ordering(br_arena *arena, size_t count, size_t width, size_t column_count);
API void br_order_by(br_ordering *self, dtype type, void *values, const uint8_t *valid,
                     bool descending);
// Leaves out the elements whose entry is 0 or missing. Needs a single row.
API void br_mask_ordering(br_ordering *self, dtype type, const void *mask, const uint8_t *valid);
// Int32 indices within each row.
API const br_array *br_argsort(br_ordering *self);
// Float64 ranks within each row. Needs one column and no mask.
API const br_array *br_rank(br_ordering *self, ties rule);

// ---- rolling/: a map whose answers lag its input, since it waits for whole windows

typedef struct br_rolling br_rolling;
// For `total` values in rows of `width`. A window is the value, and up to `before` and `after`
// others of its row; it holds at most MAX_WINDOW. min_count is at least 1.
API br_rolling *br_begin_rolling(br_arena *arena, dtype type, double total, double width,
                                 size_t before, size_t after, size_t min_count, method rule,
                                 size_t q_count);
// Makes a window of one value into all those whose stamps are earlier by less than `span`. For
// integers `span` is 0, and they are earlier by at most widest_gap.
API void br_roll_by_stamps(br_rolling *self, dtype type, double span, uint64_t widest_gap);
// Takes the next values, and returns how many more can now be answered: after the last, all.
API size_t br_feed_rolling(br_rolling *self, const void *values, const uint8_t *valid,
                           const void *stamps, const uint8_t *valid_stamps, size_t count);
// Those answers, which last until the next call.
API const double *br_rolling_answers(const br_rolling *self, double q);

#endif
