// The first step of a sample sort: one pass splits a long row into parts that each sort in cache.
//
// Splitters come from a sorted sample, and a lookup table on a key's leading bits gives its part.
// Each part has a write-combining buffer, which moves to a pool as a block when it is full, so the
// keys need not be counted first. A part keeps its keys in their order of arrival.
#ifndef DISTRIBUTION_H
#define DISTRIBUTION_H

#include "core/arena.h"
#include "core/lanes.h"
#include "sort/sort.h"

enum {
  // Quicksort is as fast on fewer keys.
  MIN_DISTRIBUTED = 2 * CACHED_KEYS,
  // The line that each buffer is filling then stays in L1.
  MAX_PARTS = 256,
  // Keys in the sample, for each part.
  OVERSAMPLING = 8,
  // Bounds the memory that gathering a part takes.
  MAX_PART_KEYS = 1 << 22,
};

typedef struct {
  size_t part_count;
  // A part's keys are at least its splitter, and below the next.
  int64_t splitters[MAX_PARTS];
  // The table covers these keys, with an entry for each 2^shift. The rest go to the end parts.
  interval covered;
  int shift;
  void *buffers;
  void *next[MAX_PARTS];  // Where each buffer's next key goes.
  void *pool;
  size_t pooled_blocks;
  // Each part's blocks are a linked list, from the latest back.
  uint32_t *earlier;
  uint32_t latest[MAX_PARTS];
  uint32_t block_counts[MAX_PARTS];
  void *gathered;  // Room for the largest part.
  // The same for each key's index in the order of arrival, if that is kept.
  uint32_t *pooled_indices;
  uint32_t *gathered_indices;
  size_t arrived;
} distribution;

INLINE size_t sample_size(size_t count) { return OVERSAMPLING * min_size(count / 4096, MAX_PARTS); }

// A common value makes a large part. Quicksort is fast on such keys, but not once they have
// indices, so a stable sort allows more while memory is plentiful. It needs under 32 bytes for
// each.
INLINE size_t max_stable_part(const br_arena *arena) {
  return (size_t)fmax(MAX_PART_KEYS, (0x1p30 - arena_bytes(arena)) / 32);
}

// For `count` keys, of which `sample` has sample_size(count) in order. Keys that differ only in
// their lowest `unsplit_bits` share a part. Null if one would have over `max_part` keys. Only one
// distribution can be taking keys at a time.
DECLARE_KEYED(distribution *, new_distribution, br_arena *arena, key *pool, size_t count,
              const key *sample, int unsplit_bits, size_t max_part);
// Puts up to BLOCK keys in the parts that `by` chooses. They may be the pool's own next keys.
DECLARE_KEYED(void, distribute, distribution *self, const key *keys, const key *by, size_t count);
// Allocates `gathered`, after the last key.
DECLARE_KEYED(void, end_distribution, distribution *self, br_arena *arena);
// All those steps for an array, which becomes the pool. Only 64-bit keys can keep their indices.
// Null, with the keys untouched, where quicksort is the better way.
DECLARE_KEYED(distribution *, distribute_in_place, br_arena *arena, key *keys, size_t count,
              bool keeps_indices);
// Copies a part to `gathered`, and returns its length.
DECLARE_KEYED(size_t, gather_part, const distribution *self, size_t part);

// The bounds of a part's keys, given those of all keys.
INLINE interval part_bounds(const distribution *self, size_t part, interval all) {
  return (interval){part > 0 ? self->splitters[part] : all.lo,
                    part + 1 < self->part_count ? self->splitters[part + 1] - 1 : all.hi};
}

#endif
