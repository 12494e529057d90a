// Sorting, for every operation that needs it.
//
// These functions may read PADDING bytes past a buffer's stated end but write nothing there, so
// they can work on a part of a larger array.
#ifndef SORT_H
#define SORT_H

#include "binrank.h"

// Keys that stay in L2 beside as many more. Longer parts are sorted in place.
enum { CACHED_KEYS = 1 << 16 };

// Sorts the keys ascending. `spare` is overwritten; it holds `count` keys, or CACHED_KEYS if that
// is fewer.
DECLARE_KEYED(void, sort_keys, key *keys, key *spare, size_t count);
// The same, for keys that are known to lie from `lo` to `hi`. It is quicker to know if their lowest
// `index_bits` are an index that ascends.
DECLARE_KEYED(void, sort_between, key *keys, key *spare, size_t count, int64_t lo, int64_t hi,
              int index_bits);

// Writes the indices that put the keys in ascending order; equal keys keep their order. Leaves the
// arena as it was.
DECLARE_KEYED(void, order_keys, br_arena *arena, uint32_t *order, const key *keys, size_t count);
// The same for each row of `width` keys of this type, in either direction.
void order_rows(br_arena *arena, uint32_t *order, const void *keys, dtype type, size_t count,
                size_t width, bool descending);
// As order_keys, for callers that seldom have more keys than stay in cache. It spares their bundles
// the sample sort.
void order_cached_keys(br_arena *arena, uint32_t *order, const void *keys, dtype type,
                       size_t count);

// ---- scans.keyed.c

typedef struct {
  int64_t lo;
  int64_t hi;
  uint64_t varying;  // The bits that are not the same in all keys.
} min_max;

// Needs a key or more.
DECLARE_KEYED(min_max, scan_min_max, const key *keys, size_t count);
// Whether no key is below (`falling`: above) the one before it.
DECLARE_KEYED(bool, is_monotonic, const key *keys, size_t count, bool falling);
DECLARE_KEYED(void, reverse_keys, key *keys, size_t count);
// Sorts one or more keys if they only rise or only fall, and returns whether they did.
DECLARE_KEYED(bool, sort_if_monotonic, key *keys, size_t count);

// For samples. It runs on from call to call, so an input cannot be built against the places.
static inline size_t random_place(size_t count) {
  static uint32_t state;
  state = state * 1664525 + 1013904223;
  return (uint64_t)state * count >> 32;
}

static inline int bit_length(uint64_t value) { return value ? 64 - __builtin_clzll(value) : 0; }

#endif
