// One pass of a most-significant-digit radix sort, for keys that are in cache.
#ifndef RADIX_H
#define RADIX_H

#include "sort/partition.h"
#include "sort/sort.h"

// The buckets' counters then fit in L1.
enum { MAX_BUCKET_BITS = 13 };

// The shift that leaves a distance from `lo` to `hi` at most this many bits.
INLINE int shift_for(key lo, key hi, int bits) {
  const int shift = bit_length(span_of(lo, hi)) - bits;
  return shift > 0 ? shift : 0;
}

// Copies up to CACHED_KEYS keys to `to` by bucket: (key >> shift) - (lo >> shift). Returns the byte
// at which each bucket starts, and then that at which the last ends, valid until the next call.
const uint32_t *KEYED(scatter)(key *to, const key *keys, size_t count, key lo, key hi, int shift);

#endif
