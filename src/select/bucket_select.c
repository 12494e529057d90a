// Bucket select. Each value gets one of 256 buckets of equal width, stored as a byte. Bisection
// finds the wanted buckets by counting sixteen bytes at a time, and only the values in those are
// moved.
#include "select/bucket_select.h"

#include "select/bucket_assign.h"

enum {
  WORD = 64,  // Values for each word of a bitmap.
  // Halving fewer candidates than this does not repay another count.
  FEW_CANDIDATES = 24,
};

INLINE size_t count_below(const int8_t *buckets, size_t count, int bucket) {
  const v128_t limit = wasm_i8x16_splat((int8_t)bucket);
  v128_t total = wasm_i32x4_splat(0);
  for (const int8_t *end = buckets + count; buckets < end;) {
    // As many as a byte can count.
    const int8_t *stop = buckets + min_size((size_t)(end - buckets), UINT8_MAX / 4 * WORD);
    v128_t counts = wasm_i8x16_splat(0);
    for (; buckets < stop; buckets += WORD) {
      v128_t below[4];
      UNROLL for (size_t j = 0; j < 4; j++) {
        below[j] = wasm_i8x16_gt(limit, wasm_v128_load(buckets + 16 * j));
      }
      counts = wasm_i8x16_sub(counts, wasm_i8x16_add(wasm_i8x16_add(below[0], below[1]),
                                                     wasm_i8x16_add(below[2], below[3])));
    }
    total = wasm_i32x4_add(
        total, wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(counts)));
  }
  return sum_lanes(total);
}

// Consecutive buckets, and the ranks of their values.
typedef struct {
  int first;
  int width;
  rank_range ranks;
} bucket_range;

static bucket_range bisect(const int8_t *buckets, size_t count, size_t rank) {
  bucket_range found = {INT8_MIN, BYTE_BUCKETS, {0, count}};
  while (found.width > 1 && found.ranks.end - found.ranks.start > FEW_CANDIDATES + count / 128) {
    found.width /= 2;
    const size_t below = count_below(buckets, count, found.first + found.width);
    // A mask, since a branch would be mispredicted half the time.
    const size_t upper = -(size_t)(below <= rank);
    found.first += found.width & (int)upper;
    found.ranks.start += (below - found.ranks.start) & upper;
    found.ranks.end += (below - found.ranks.end) & ~upper;
  }
  return found;
}

// Sets the bit of each value in these buckets.
INLINE void mark_buckets(uint64_t *bits, const int8_t *buckets, size_t count, bucket_range chosen) {
  const v128_t offset = wasm_i8x16_splat((int8_t)(INT8_MIN - chosen.first));
  const v128_t limit = wasm_i8x16_splat((int8_t)(INT8_MIN + chosen.width));
  uint16_t *out = (uint16_t *)bits;
  for (const int8_t *end = buckets + count; buckets < end; buckets += WORD, out += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const v128_t moved = wasm_i8x16_add(wasm_v128_load(buckets + 16 * j), offset);
      out[j] = (uint16_t)wasm_i8x16_bitmask(wasm_i8x16_gt(limit, moved));
    }
  }
  bits[(count - 1) / WORD] &= UINT64_MAX >> -count % WORD;
}

// Copies two of the marked values, and returns whether they are the same.
static bool take_repeated(key *to, const key *wide, const uint64_t *bits, dtype type) {
  size_t word = 0;
  while (!bits[word]) word++;
  const int64_t first = key_at(wide, WORD * word + (size_t)__builtin_ctzll(bits[word]), type);
  const int64_t last =
      key_at(wide, WORD * word + WORD - 1 - (size_t)__builtin_clzll(bits[word]), type);
  set_key(to, 0, type, first);
  set_key(to, 1, type, last);
  return first == last;
}

// Two neighbours with a bucket's edge between them are the greatest of the values that were taken,
// and the least above that.
static void take_across_edge(key *to, size_t taken, const key *wide, size_t count, dtype type) {
  interval bounds = number_keys(type);
  const int64_t low = BY_KEYS(type, extent_within, to, taken, type, bounds).hi;
  bounds.lo = low + 1;
  set_key(to, 0, type, low);
  set_key(to, 1, type, BY_KEYS(type, extent_within, wide, count, type, bounds).lo);
  BY_KEYS(type, from_keys, to, to, 2, type);
}

rank_range take_wanted_buckets(key *to, const key *wide, size_t count, rank_range wanted,
                               dtype type) {
  const rank_range none = {0, 0};
  const bool floating = is_floating(type);
  int8_t *buckets = to;
  if (!BY_KEYS(type, assign_buckets, buckets, wide, count, wanted.start, floating)) return none;
  // The last bucket is below no other, so it can pad the last word.
  UNROLL for (size_t i = 0; i < WORD; i += 16) {
    wasm_v128_store(buckets + count + i, wasm_i8x16_splat(INT8_MAX));
  }
  const bucket_range found = bisect(buckets, count, wanted.start);
  // The bitmap lies at the end of `to`, past all that is copied.
  char *end = key_address(to, count, type);
  uint64_t *bits = (uint64_t *)(end - (uintptr_t)end % sizeof *bits) - (count / WORD + 1);
  mark_buckets(bits, buckets, count, found);
  const size_t candidates = found.ranks.end - found.ranks.start;
  const bool has_both = wanted.end <= found.ranks.end;
  // So full a bucket may hold one value many times, which no further step could divide.
  if (has_both && candidates > count / 4 && take_repeated(to, wide, bits, type) &&
      BY_KEYS(type, has_ranks, to, wide, count, wanted.start, wanted.end, floating)) {
    return wanted;
  }
  if (candidates > count / 4 * 3) return none;
  take_chosen(to, wide, bits, count, candidates, key_size(type));
  if (has_both) return found.ranks;
  take_across_edge(to, candidates, wide, count, type);
  return wanted;
}
