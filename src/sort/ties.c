// The later passes of a most-significant-digit sort: each run of packed keys with equal digits is
// sorted again by its next digit.
#include "sort/sort_key.h"

// Tied rows whose keys are read together: more than the cache can fetch at once.
enum { LOOK_AHEAD = 256 };

// A mask of whether each of two packed keys has the digit of the one before it.
INLINE v128_t tied_with_previous(const packed_key *two, packed_key largest_index) {
  const v128_t apart = wasm_v128_load(two - 1) ^ wasm_v128_load(two);
  return wasm_i64x2_eq(apart & wasm_u64x2_splat(~largest_index), wasm_i64x2_splat(0));
}

// Whether any tied neighbours among 2 to LOOK_AHEAD packed keys differ in this column. Their keys
// are read by a loop that does nothing else, so that many cache misses overlap.
static __attribute__((noinline)) bool any_tie_differs(const packed_key *packed, size_t count,
                                                      key_column of, packed_key largest_index) {
  int64_t keys[LOOK_AHEAD + 1];
  // A row that is tied with neither neighbour becomes row 0, whose key stays in cache.
  keys[0] = (int64_t)(packed[0] & largest_index);
  for (size_t i = 1; i < count; i += 2) {
    const v128_t tied = tied_with_previous(packed + i, largest_index) |
                        tied_with_previous(packed + i + 1, largest_index);
    wasm_v128_store(keys + i, wasm_v128_load(packed + i) & wasm_u64x2_splat(largest_index) & tied);
  }
  // NOLINTBEGIN(clang-analyzer-core.*): it does not see that vector stores filled the array.
#pragma clang loop unroll_count(4) vectorize(disable)
  for (size_t i = 0; i < count; i++) keys[i] = key_of(&of, (uint32_t)keys[i]);
  keys[count] = keys[count - 1];
  // NOLINTEND(clang-analyzer-core.*)
  v128_t differing = wasm_i64x2_splat(0);
  for (size_t i = 1; i < count; i += 2) {
    differing |= tied_with_previous(packed + i, largest_index) &
                 (wasm_v128_load(keys + i - 1) ^ wasm_v128_load(keys + i));
  }
  return wasm_v128_any_true(differing);
}

// The first packed key from `i` on whose digit is that of the one before it; past the count if none
// is.
INLINE size_t next_tie(const packed_key *packed, size_t i, size_t count, packed_key largest_index) {
  for (; i < count; i += 8) {
    unsigned ties = 0;
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      ties |= wasm_i64x2_bitmask(tied_with_previous(packed + i + j, largest_index)) << j;
    }
    if (ties) return i + (size_t)__builtin_ctz(ties);
  }
  return i;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each digit.
void break_ties(const br_ordering *self, packed_key *packed, size_t count, const key_column *next,
                int start) {
  if (start == self->bits) return;
  while (next->end <= start) next++;
  const int end = digit_end(self, start);
  const int index_bits = self->index_bits;
  const packed_key largest_index = ones(index_bits);
  const packed_key *finished = packed;
  for (size_t i = 1, seen = 0; (i = next_tie(packed, i, count, largest_index)) < count; i++) {
    if (i >= seen) {
      seen = min_size(i - 1 + LOOK_AHEAD, count);
      const bool differs = any_tie_differs(packed + i - 1, seen - i + 1, *next, largest_index);
      // Ties are usually equal values, which are in order already.
      if (!differs && next->end == self->bits) {
        i = seen - 1;
        continue;
      }
    }
    packed_key *run = packed + i - 1;
    while (run > finished && (run[-1] ^ *run) <= largest_index) run--;
    while (i < count && (*run ^ packed[i]) <= largest_index) i++;
    finished = packed + i;
    const size_t length = (size_t)(packed + i - run);
    change_digit(run, length, next, start, end, index_bits);
    sort_keys_64(run, self->spare, length);
    break_ties(self, run, length, next, end);
    run[0] |= OPENS_RUN;
    run[length - 1] |= CLOSES_RUN;
  }
}
