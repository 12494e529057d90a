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

// (key >> shift) - (lo >> shift) for four keys, where that is from 0 to 2^24. Of a 64-bit key, only
// the four bytes that hold the digit are read.
INLINE v128_t four_digits(const key *keys, key lo, int shift) {
  const size_t skipped = min_size(shift / 8, sizeof(key) - 4);
  const char *bytes = (const char *)keys + skipped;
  v128_t four = wasm_v128_load(bytes);
  if (KEY_BITS == 64) four = low_halves(four, wasm_v128_load(bytes + 16));
  const v128_t least = wasm_u32x4_splat((unsigned_key)lo >> shift << shift >> 8 * skipped);
  return wasm_u32x4_shr(wasm_i32x4_sub(four, least), shift - 8 * skipped);
}

// Copies up to CACHED_KEYS keys to `to` by bucket: (key >> shift) - (lo >> shift). Returns the byte
// at which each bucket starts, and then that at which the last ends, valid until the next call.
const uint32_t *KEYED(scatter)(key *to, const key *keys, size_t count, key lo, key hi, int shift);

#endif
