// A stable counting sort by one digit. Engines spend three times as many instructions on a scalar
// shift and lookup as the work needs, so the digits are found first, in vectors, and the tables are
// static, which makes their addresses constants.
#include "sort/radix.h"

enum { STEP = 8 };

static uint32_t starts[(1 << MAX_BUCKET_BITS) + STEP];
// For each key, four times its bucket.
static uint16_t digits[CACHED_KEYS + STEP];

// A bucket's cursor ends where the next bucket starts, so it is kept in that one's entry.
INLINE uint32_t *cursor_of(uint16_t digit) { return (uint32_t *)((char *)(starts + 1) + digit); }

INLINE void find_digits(const key *keys, size_t count, key lo, int shift) {
  for (size_t i = 0; i < count; i += STEP) {
    const v128_t eight = wasm_u16x8_narrow_i32x4(four_digits(keys + i, lo, shift),
                                                 four_digits(keys + i + 4, lo, shift));
    wasm_v128_store(digits + i, wasm_i16x8_shl(eight, 2));
  }
}

INLINE void place(key *to, uint16_t digit, key one) {
  const uint32_t at = *cursor_of(digit);
  *cursor_of(digit) = at + sizeof(key);
  *(key *)((char *)to + at) = one;
}

const uint32_t *KEYED(scatter)(key *to, const key *keys, size_t count, key lo, key hi, int shift) {
  const size_t buckets = (size_t)span_of(lo >> shift, hi >> shift) + 1;
  memset(starts, 0, (buckets + 1) * sizeof *starts);
  find_digits(keys, count, lo, shift);
  const uint16_t *whole = digits + count - count % STEP;
  const uint16_t *next = digits;
  for (; next < whole; next += STEP) {
    UNROLL for (size_t j = 0; j < STEP; j++) * cursor_of(next[j]) += sizeof(key);
  }
  for (; next < digits + count; next++) *cursor_of(*next) += sizeof(key);
  uint32_t total = 0;
  for (uint32_t *start = starts + 1; start <= starts + buckets; start += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const uint32_t bytes = start[j];
      start[j] = total;
      total += bytes;
    }
  }
  for (next = digits; next < whole; next += STEP, keys += STEP) {
    UNROLL for (size_t j = 0; j < STEP; j++) place(to, next[j], keys[j]);
  }
  for (; next < digits + count; next++) place(to, *next, *keys++);
  return starts;
}
