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

// An export under a "core" heading is in every bundle. Any other comes with the JavaScript that
// imports it from js/generated/wasm.js.
#define API __attribute__((visibility("default")))

#ifdef __wasm__
#define FROM_HOST(name) __attribute__((import_module("env"), import_name(#name)))
#else
#define FROM_HOST(name)
#endif

enum limits {
  PADDING = 128,  // Sixteen of the widest elements.
  // Keeps every decimal within the normal doubles. Arrow's have at most 76 digits.
  MAX_DECIMAL_SCALE = 128,
  SUB_HISTOGRAMS = 4,
  MAX_CHANNELS = 4,  // Interleaved rows that one selection can count at once.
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
  // Of a histogram's axis. `detail` is its bins; for cells, rows * 2 * MAX_BINS + columns.
  FAULT_TOO_NARROW = 15,
  FAULT_TOO_MANY_BINS = 16,
  FAULT_TOO_MANY_CELLS = 17,
  FAULT_TOO_MANY_GROUPS = 20,
  FAULT_MISSING_STAMP = 30,
  FAULT_FALLING_STAMP = 31,
  FAULT_CROWDED_WINDOW = 32,
} fault;

// ---- What the host supplies

// The columns that a row of input can have.
typedef enum role {
  ROLE_VALUES = 0,
  ROLE_SECOND = 1,
  ROLE_WEIGHTS = 2,
  ROLE_GROUPS = 3,  // int32 codes from 0. A row with a negative or null one is absent.
  ROLE_MASK = 4,
  ROLE_SORTED = 5,  // The rows that a search looks in, which have their own width.
  ROLES,            // Columns of keys are numbered from here.
} role;

// Copies rows [first, first + count) of a column. Returns whether it also wrote bits to `valid`,
// set for the elements that are not null. It may run user code, and so other calls; or unwind.
FROM_HOST(br_read)
bool br_read(uint32_t column, double first, size_t count, void *values, uint8_t *valid);
// The same for the rows at some places.
FROM_HOST(br_read_at)
bool br_read_at(uint32_t column, const double *places, size_t count, void *values, uint8_t *valid);
// Copies elements into one of the call's outputs, from its entry `first`.
FROM_HOST(br_write)
void br_write(uint32_t output, double first, size_t count, const void *elements);
// Makes the output of a call that has none yet, with this many entries.
FROM_HOST(br_size_output) void br_size_output(size_t count);
// Unwinds: by a JavaScript exception, or natively by longjmp. Nothing needs cleaning up on the way,
// since an arena owns all memory. For a bad element, `detail` is its row.
FROM_HOST(br_fail) _Noreturn void br_fail(fault what, role column, double detail);

// ---- core: memory and calls

// All the memory of one call. Buffers are released in the reverse of their order, or all at once.
typedef struct br_arena br_arena;
API void br_free_arena(br_arena *arena);
// A buffer that is aligned to a cache line. It never gives null: it fails instead.
API void *br_alloc(br_arena *arena, double bytes);
// br_release frees every buffer that came after the mark.
API void *br_mark(const br_arena *arena);
API void br_release(br_arena *arena, void *mark);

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

// The columns that an operation is to read, and its memory. Each export that takes one is a whole
// operation: it reads the columns through br_read, and gives its results as br_arrays.
typedef struct br_call br_call;
API br_call *br_new_call(void);
API void br_free_call(br_call *call);
// A fixed buffer for up to BATCH values. If all of them are put there, `is_loaded` saves a br_read.
API void *br_values(const br_call *call);
// Starts a call afresh, and gives its empty arena. `first_row` is where its rows start among those
// that faults count. With `writes`, the results go to br_write instead. The last five are each a
// dtype, or -1 for a column that is not there.
API br_arena *br_open(br_call *call, double first_row, double length, missing rule, bool writes,
                      bool is_loaded, int values, int second, int weights, int groups, int mask);

// ---- core: decoding, for br_read

// Much quicker to call than a typed array's fill.
API void fill_bytes(void *bytes, int value, size_t count);
// Clears bits [at, at + count) of `bits` where bits [from, from + count) of `other` are clear.
API void and_bits(uint8_t *bits, size_t at, const uint8_t *other, size_t from, size_t count);
API void bits_to_bytes(uint8_t *bytes, const uint8_t *bits, size_t from, size_t count);
// Copies first[r * row_step + c * step], of `size` bytes, to out[r * width + c]. If that leaves no
// gap in `out`, it may overwrite up to PADDING bytes more.
API void gather_block(void *out, size_t width, const void *first, ptrdiff_t row_step,
                      ptrdiff_t step, size_t rows, size_t columns, size_t size);
// The same for bitmaps, from bit `first` of `valid` to bit `at` of `bits`. It only clears bits.
API void gather_nulls(uint8_t *bits, size_t at, size_t width, const uint8_t *valid, size_t first,
                      ptrdiff_t row_step, ptrdiff_t step, size_t rows, size_t columns);
// Looks each code up in `entries`, and sets its bit in `found` unless it is out of range or its
// entry's bit in `valid` (null: all set) is clear. Overwrites the codes.
API void gather_coded(void *out, uint8_t *found, double *codes, size_t count, const void *entries,
                      const uint8_t *valid, size_t entry_count, size_t size);
// The doubles nearest to signed integers of `width` words (1, 2, 4 or 8), divided by 10^scale.
API void from_decimals(double *out, const uint32_t *words, size_t count, size_t width, int scale);
API void to_float64(double *out, const void *values, size_t count, dtype type);
// One of `times` and `over` is 1.
API void to_milliseconds(double *out, const void *values, size_t count, dtype type, double times,
                         double over);

// ---- histogram

// The end of each bin that belongs to it.
typedef enum closed {
  CLOSED_AS_NUMPY = 0,  // The left, and both ends of the last bin.
  CLOSED_LEFT = 1,
  CLOSED_RIGHT = 2,
} closed;

typedef enum spacing {
  SPACING_LINEAR = 0,
  SPACING_NICE = 1,
  SPACING_LOG = 2,
} spacing;

// NumPy's rules for the number of bins.
typedef enum bin_rule {
  BIN_RULE_AUTO = 0,
  BIN_RULE_FD = 1,
  BIN_RULE_SCOTT = 2,
  BIN_RULE_STURGES = 3,
  BIN_RULE_RICE = 4,
  BIN_RULE_SQRT = 5,
  BIN_RULE_DOANE = 6,
} bin_rule;

// The bins of one column. With `narrow`, its values are floats of up to 32 bits, which meet each
// edge as the float32 nearest to it.
typedef struct br_axis br_axis;
// Calls that give one `serial`, other than 0, give the same edges.
API br_axis *br_axis_of_edges(br_call *call, const double *edges, size_t count, double serial,
                              closed end, bool narrow);
// With NaN for its ends, the range is that of the values; and with 0 bins, the rule chooses them.
// `rests` is null, or pairs of terms that are added to bigint ends, the last of them 0.
API br_axis *br_axis_of_range(br_call *call, double lo, double hi, const double *rests,
                              uint32_t bins, bin_rule rule, spacing spaced, closed end,
                              bool narrow);
// The edges of an axis that needs no values.
API const br_array *br_edges(br_axis *axis);
// Float64: the cells by group, if there are any, then by bin of `x`, then of `y` (or null); below,
// above and missing, which mean something for `x` alone; the edges of `x`; and those of `y`.
API const br_array *br_histogram(br_call *call, br_axis *x, br_axis *y, size_t group_count);
// The counts as int32 or int64; or, if the call writes, each value's bin, and -1 if it is missing.
API const br_array *br_histogram_fixed_width(br_call *call, double lo, double hi,
                                             const double *rests, uint32_t bins, bool as_tensorflow,
                                             dtype index_type);
// Float64: a count for each whole number up to the largest value.
API const br_array *br_bincount(br_call *call, size_t least_length);

// ---- search

// Writes, for each value, how many entries of its sorted row are at or (`left`) below it; or
// (`flips`) how many are not. There are `row_count` rows of values, and of `length` entries, which
// faults count from `first_entry`. An entry of 1 is as large as a value of entry_unit / value_unit.
// With `digitizes` the entries are edges, and a missing value gets -1.
API void br_search(br_call *call, double row_count, dtype sorted_type, double first_entry,
                   double length, double entry_unit, double value_unit, bool left, bool digitizes,
                   bool flips, dtype index_type);
// One bool: whether the values fall. Fails where a row of `width` falls, or with `may_fall`, where
// it has both risen and fallen.
API const br_array *br_check_order(br_call *call, double width, bool may_fall);
// Writes a byte for each value: 1 if it is within the range and its row is kept. Each end is a
// double and a rest, which only a bigint needs.
API void br_in_range(br_call *call, double lo, double lo_rest, bool holds_lo, double hi,
                     double hi_rest, bool holds_hi);

// ---- select: the values are `row_count` rows of one length, and more than one only if it writes

// The least and the greatest value in its own type, or nothing. Weights are read as a selection
// reads them.
API const br_array *br_extent(br_call *call);
// Float64: a block for each q, with an entry for each row, group or interleaved channel.
API const br_array *br_quantiles(br_call *call, double row_count, const double *q, size_t q_count,
                                 method rule, size_t group_count, size_t channels);
// The value of one rank in each row, in its own type. NaN is the largest.
API const br_array *br_nth_element(br_call *call, double row_count, double rank);
// The best k or fewer values of each row as `out_type`, and their int32 indices.
API const br_array *br_top_k(br_call *call, double row_count, size_t k, bool largest, bool with_nan,
                             dtype out_type);

// ---- sort: the same holds for `row_count`

// Missing values come last, or (`drops_missing`) are left out of a single row. Otherwise integers
// may have no null. `out_type` is the values', or may be float32 for a 16-bit float.
API const br_array *br_sort_rows(br_call *call, double row_count, bool descending,
                                 bool drops_missing, dtype out_type);

// What rank equal values get, under SciPy's names.
typedef enum ties {
  TIES_AVERAGE = 0,
  TIES_MIN = 1,
  TIES_MAX = 2,
  TIES_DENSE = 3,
  TIES_ORDINAL = 4,
} ties;

typedef struct {
  uint8_t type;
  bool descending;
  bool picked;  // Whether the column has only the rows that the mask keeps.
} br_key;

// Int32 indices within each row, in the order of the columns of keys; or, if `tie_rule` is one of
// `ties` and not -1, float64 ranks.
API const br_array *br_order_rows(br_call *call, double row_count, const br_key *keys,
                                  size_t key_count, int tie_rule);

// ---- group: each `seed` is random

// Each row's group as int32, or -1; each group's count as float64; and its first row as uint32.
// `types` has the dtype of each column of keys.
API const br_array *br_group_by(br_call *call, const uint8_t *types, size_t key_count,
                                uint32_t seed);
// Float64: a block for each q, with an entry for each group. No group has more rows than `counts`.
API const br_array *br_group_quantiles(br_call *call, const double *q, size_t q_count, method rule,
                                       const double *counts, size_t group_count);
// Float64: five blocks (count, sum, mean, min and max), each with an entry for each group.
API const br_array *br_summary(br_call *call, size_t group_count);
// The distinct values ascending, as `result_type`; then as float64 their counts, and the number of
// missing rows.
API const br_array *br_value_counts(br_call *call, dtype result_type, uint32_t seed);

// Writes the code of each string of an Arrow column, or -1 for a null. Returns how many differ, or
// -1 if one lies outside its buffer. The columns of keys are bytes, and `layout` starts with the
// length of each. Then it has for each chunk: its rows; those before its last nulls; the column of
// their offsets, or views if `entry_bytes` is 16; that of their validity, or -1; its number of
// buffers; and the column of each. `seed` is random.
API int32_t br_encode_strings(br_call *call, const double *layout, size_t column_count,
                              size_t entry_bytes, uint32_t seed);

// ---- rolling

// Writes a block for each q. A window is a value, and up to `before` and `after` others of its row
// of `width`; min_count is at least 1. If the call has a second column, those are stamps: see
// br_roll_by_stamps.
API void br_rolling_quantiles(br_call *call, double width, const double *q, size_t q_count,
                              method rule, size_t before, size_t after, size_t min_count,
                              double span, uint64_t widest_gap);

// ---- parallel: reductions whose passes the host makes

typedef struct br_reduction br_reduction;
// Follows br_open. The operation then reads no rows, and gives its br_reduction in place of
// results. That lives in the arena that this gives, which the host frees. A later pass of a
// selection has up to `max_cells` counters, and keeps up to `max_kept` keys if that saves one more.
// With `watches`, a pass fails unless its rows, in whatever order, are those of the first. With
// `spares`, partials do not grow with their rows, even if that takes one more pass.
API br_arena *br_defer(br_call *call, double max_cells, double max_kept, bool watches, bool spares);
// Feeds it the call's rows, or a sample of them.
API void br_feed_rows(br_call *call, br_reduction *self);
// If not 0, this pass wants a sample of this size, from a call that has all the rows.
API size_t br_sample_rows(const br_reduction *self);
// Gives the reduction for the next pass, which may be another; or null if br_finish comes next.
API br_reduction *br_end_pass(br_reduction *self);
API const br_array *br_finish(br_reduction *self);
// A checksum of this pass's rows so far, if changes are watched.
API double br_digest(const br_reduction *self);
// Moves the values that are not null to the front, and returns their number.
API size_t br_drop_nulls(void *values, const uint8_t *valid, size_t count, dtype type);

// A pass can run elsewhere, in any number of parts: each resumes from the plan, is fed its rows,
// and gives a partial, which is merged in place of feeding those rows.
API const br_array *br_plan(br_reduction *self);
API br_reduction *br_resume(br_call *call, const uint8_t *plan, size_t count);
API const br_array *br_partial(br_reduction *self);
// Returns a checksum of the part's rows, if changes are watched.
API double br_merge(br_reduction *self, const uint8_t *partial, size_t count);
// What a part costs before its first row, counted in rows.
API double br_partial_cells(const br_reduction *self);

#endif
