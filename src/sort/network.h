// Sorting networks for a few keys.
#ifndef NETWORK_H
#define NETWORK_H

#include "sort/partition.h"

// Sixteen vectors: as many as x86-64 has registers.
enum { NETWORK_KEYS = 16 * LANES };

// SIMD128 has a minimum of doubles but none of 64-bit integers. So such keys are moved to where
// their bits are those of positive doubles, which are fewer than the keys.
#define MIN_NORMAL_BITS 0x0010000000000000

INLINE bool fits_network(key lo, key hi) {
  const uint64_t widest = KEY_BITS == 32 ? UINT32_MAX : (uint64_t)INFINITY_KEY - MIN_NORMAL_BITS;
  return span_of(lo, hi) <= widest;
}

// Sorts up to NETWORK_KEYS keys into `out`, which may be `keys`. They lie between `lo` and a bound
// that passes fits_network.
void KEYED(sort_by_network)(key *out, const key *keys, size_t count, key lo);

#endif
