// The loops over elements that operations share.
#ifndef KERNELS_H
#define KERNELS_H

#include "binrank.h"

// The keys from lo to hi, both included, whatever their width. It is empty if lo is above hi.
typedef struct {
  int64_t lo;
  int64_t hi;
} interval;

#define NO_KEYS ((interval){INT64_MAX, INT64_MIN})

// The least interval that holds both. An empty one must be NO_KEYS.
static inline interval hull(interval a, interval b) {
  return (interval){a.lo < b.lo ? a.lo : b.lo, a.hi > b.hi ? a.hi : b.hi};
}

static inline bool encloses(interval outer, interval inner) {
  return inner.lo > inner.hi || (outer.lo <= inner.lo && inner.hi <= outer.hi);
}

// A number or a bigint, as the sum of its nearest double and a rest. Past 2^64 only the rest's sign
// matters.
typedef struct {
  double nearest;
  double rest;
} bound;

// ---- bits.c, gather.c and convert.c; binrank.h has those that readers use too

// Sets the bit of each value that is neither 0 nor NaN.
void truthy_bits(uint8_t *bits, const void *values, size_t count, dtype type);
// Sets the bit of each value that is not NaN.
void number_bits(uint8_t *bits, const void *values, size_t count, dtype type);
// The first row that is clear in `bits` and set in `among` (null: any row), or `count`.
size_t first_clear_bit(const uint8_t *bits, const uint8_t *among, size_t count);
size_t count_bits(const uint8_t *bits, size_t from, size_t count);
// Sets out[i] to `value` where bit from + i is clear.
void fill_where_clear(uint32_t *out, const uint8_t *bits, size_t from, size_t count,
                      uint32_t value);
// For a floating type of that size. `valid` may be null.
void nulls_to_nan(void *values, const uint8_t *valid, size_t count, size_t size);
// Moves the values whose bit is set to the front, in order.
void compact(void *values, const uint8_t *bits, size_t count, size_t size);
// The first infinite value whose bit is set in `among` (null: any), or `count`.
size_t first_infinite(const double *values, const uint8_t *among, size_t count);

// ---- decimals.c

// digits * 10^exponent.
typedef struct {
  int64_t digits;
  int exponent;
} decimal;

// odd * 2^exponent.
typedef struct {
  uint64_t odd;
  int exponent;
} dyadic;

// The size of a double that is finite and not 0.
dyadic to_dyadic(double value);
// The double nearest to bits * 2^exponent. The first bit is set, and the last stands for any that
// follow.
double round_to_double(uint64_t bits, int exponent);
// The nearest double, or an infinity.
double from_decimal(decimal value);
// The nearest decimal that has so many significant digits, up to 17. The value is finite and not 0.
decimal to_decimal(double value, int digit_count);

// ---- tally.c

// `counts` is SUB_HISTOGRAMS tables, sub_stride counters apart; with a stride of 0, one table.
void tally(uint64_t *counts, size_t sub_stride, const uint32_t *slots, size_t count);
void tally_weights(double *sums, const uint32_t *slots, const double *weights, size_t count);
void tally_counts(uint64_t *counts, const uint32_t *slots, const uint64_t *repeats, size_t count);
void add_counts(uint64_t *counts, const uint64_t *other, size_t count);
// Converts in place to int32 or float64. False if a count does not fit.
bool convert_counts(void *counts, size_t count, dtype type);

// ---- keys.keyed.c

// Returns the number of NaNs. Works in place if the sizes are equal.
DECLARE_KEYED(size_t, to_keys, key *keys, const void *values, size_t count, dtype type);
// Works in place.
DECLARE_KEYED(void, from_keys, void *values, const key *keys, size_t count, dtype type);
// Gives the values themselves if they are wide already, else converts them into `buffer`.
DECLARE_KEYED(const key *, to_wide, key *buffer, const void *values, size_t count, dtype type);
DECLARE_KEYED(double, value_of_key, int64_t of, dtype type);
DECLARE_KEYED(size_t, count_equal, const key *keys, size_t count, int64_t sought);
DECLARE_KEYED(size_t, count_wide_nans, const key *wide, size_t count);

// ---- thresholds.keyed.c

// For each edge, the first key of `type` whose value is at or above it (`strict`: above it). An
// edge that no number reaches is left out; returns how many were written.
DECLARE_KEYED(size_t, to_thresholds, key *thresholds, dtype type, const void *edges, size_t count,
              dtype edge_type, bool strict);
// The first key whose value is at or above the edge (`strict`: above it). False if there is none.
DECLARE_KEYED(bool, threshold_of, int64_t *out, dtype type, bound edge, bool strict);
DECLARE_KEYED(interval, keys_between, dtype type, bound lo, bool holds_lo, bound hi, bool holds_hi);

// ---- between.keyed.c

// The first i where keys[i] is below (`rising`: above) keys[i - 1] in the same row, or `count`.
// The second row starts at first_break, and rows are `width` long.
DECLARE_KEYED(size_t, first_disorder, const key *keys, size_t count, size_t first_break,
              size_t width, bool rising);
// The least and the greatest of the values' keys that are within bounds.
DECLARE_KEYED(interval, extent_within, const void *values, size_t count, dtype type,
              interval bounds);
DECLARE_KEYED(void, bits_within, uint8_t *bits, const void *values, size_t count, dtype type,
              interval bounds);

// ---- checksum.keyed.c

// A sum over the rows that are not NaN, which does not depend on their order, in as many low bits
// as a key has. The groups and the weights may be null.
DECLARE_KEYED(uint64_t, checksum_rows, const void *values, size_t count, dtype type,
              const uint32_t *groups, const double *weights);

#endif
