// The steps that quicksort and quickselect share.
#ifndef PARTITION_H
#define PARTITION_H

#include "core/key.h"

// The bad-partition budget: how many unbalanced ones are allowed before pivots halve the range of
// keys instead. That takes at most KEY_BITS more passes, whatever the input.
enum { MAX_BAD_PARTITIONS = 6 };

INLINE bool is_unbalanced(size_t low, size_t count) {
  return low < count / 8 || count - low < count / 8;
}

INLINE unsigned_key span_of(key lo, key hi) { return (unsigned_key)hi - (unsigned_key)lo; }

INLINE key midpoint(key lo, key hi) { return lo + (key)(span_of(lo, hi) / 2); }

// A pivot that is also the upper bound is probably repeated: this splits its copies off.
INLINE key limit_for(key pivot, key hi) { return pivot == hi ? pivot - 1 : pivot; }

// A median of medians of nine keys. With `lean` below or above 0 it is a median of minima or
// maxima, which lies near the first or the last quartile.
key KEYED(quick_pivot)(const key *keys, size_t count, int lean);

// Writes the keys up to `limit`, which is below KEY_MAX, to the front of `to` and the others to its
// back. Returns how many are in front.
size_t KEYED(partition)(key *to, const key *keys, size_t count, key limit);

enum { PARTITION_BLOCK = 1024, PARTITION_SPARE = 4 * PARTITION_BLOCK };

// The same in place, for at least PARTITION_SPARE keys. `spare` holds that many.
size_t KEYED(partition_in_place)(key *keys, key *spare, size_t count, key limit);

#endif
