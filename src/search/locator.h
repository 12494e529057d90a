// Inside a locator.
//
// Thresholds define the answer. Arithmetic on the value only narrows it down, and needs just one
// property for that: it never decreases as the value grows.
#ifndef LOCATOR_H
#define LOCATOR_H

#include "core/key.h"
#include "search/locate.h"

typedef enum { BY_BISECTION, BY_ARITHMETIC, BY_LOOKUP } strategy;

// Maps a value to (value - origin) * scale as a float32. An integer first becomes a real: its
// difference from whole_origin.
typedef struct {
  key whole_origin;
  real origin;
  real scale;
} projection;

enum {
  // A lookup table first tells offsets apart by sign, exponent and two more bits.
  BAND_SHIFT = 21,
  BANDS = 1 << (32 - BAND_SHIFT),
  BAND_WORDS = BANDS + 4,
  // Even buckets are four to a threshold, so only while those stay in cache.
  EVEN_BUCKETS_EACH = 4,
  MAX_FOR_EVEN_BUCKETS = 16384,
  // Past this many thresholds, buckets hold four, so that the lookup table at least stays in cache.
  MAX_IN_CACHE = EVEN_BUCKETS_EACH * MAX_FOR_EVEN_BUCKETS,
  LARGE_BUCKET_BITS = 2,
  // The most thresholds that are read from a bucket's first.
  MAX_PROBED = 8,
  // Floats that are placed by arithmetic need no temporary, so they can come in longer blocks.
  LONG_BLOCK = 4 * BLOCK,
};

struct locator {
  const key *thresholds;
  uint32_t count;
  uint32_t base;  // Thresholds that every value reaches; they come before `thresholds`.
  uint32_t nan_rank;
  dtype type;
  strategy method;
  projection line;
  // BY_ARITHMETIC
  int fraction_bits;
  int32_t bias;
  int32_t error_bound;
  // BY_LOOKUP
  bool even_buckets;
  uint32_t bucket_count;
  // Each band's first bucket and, from BAND_WORDS, each bucket's first threshold.
  uint32_t lookup[];
};

INLINE v128_t project(const key *reals, projection line) {
  quad four = quad_load(reals);
  EACH_PART(p) {
    four.part[p] =
        REALS(mul)(REALS(sub)(four.part[p], REALS(splat)(line.origin)), REALS(splat)(line.scale));
  }
  if (KEY_BITS == 32) return four.part[0];
  return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(four.part[0]),
                            wasm_f32x4_demote_f64x2_zero(four.part[QUAD_VECTORS - 1]), 0, 2);
}

// What `project` takes, for wide values: floats themselves, or else reals in `buffer`.
const key *KEYED(to_reals)(const locator *self, key *buffer, const key *wide, size_t count);
// The same for the keys that are `less` below some thresholds.
void KEYED(thresholds_to_reals)(const locator *self, key *reals, size_t first, size_t count,
                                key less);

// Sets `line` so that the key `from` goes to 0, and a step as long as the one to `to` is `length`.
// False, and a line that is only known never to decrease, if no such line can be represented.
bool KEYED(fit_line)(projection *line, key from, key to, double length, bool floating);

// False if the thresholds are not evenly spaced.
bool KEYED(prepare_arithmetic)(locator *self);
void KEYED(prepare_lookup)(locator *self);

// Writes the ranks of at most LONG_BLOCK values. With `counts`, it tallies them instead, and
// `ranks` is only room to work in.
void KEYED(locate_by_arithmetic)(const locator *self, uint32_t *ranks, const key *wide,
                                 const key *reals, size_t count, uint64_t *counts,
                                 size_t sub_stride);
// These two take at most BLOCK values, and leave `base` and NaN to the caller.
void KEYED(locate_by_lookup)(const locator *self, uint32_t *ranks, const key *reals,
                             const key *keys, size_t count);
// Each rank starts as the first of spans[i] thresholds to search, at most `longest` and at least 1.
// Both arrays are filled up to a multiple of four.
void KEYED(bisect)(const key *thresholds, uint32_t *ranks, uint32_t *spans, const key *keys,
                   size_t count, uint32_t longest);

#endif
