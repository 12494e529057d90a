// A counting sort by one digit. Engines spend three times as many instructions on a scalar shift
// and lookup as the work needs, so the digits are found first, in vectors, and the tables are
// static, which makes their addresses constants.
#include "sort/radix.h"

enum { STEP = 8 };

static uint32_t starts[(1 << MAX_BUCKET_BITS) + STEP];
// For each key, the offset in bytes of its bucket's entry in `starts`.
static uint16_t digits[CACHED_KEYS + STEP];

INLINE uint32_t *start_at(uint16_t digit) { return (uint32_t *)((char *)starts + digit); }

INLINE void find_digits(const key *keys, size_t count, key lo, int shift) {
  // Of a 64-bit key, only the four bytes that hold the digit are read.
  const size_t skipped = min_size(shift / 8, sizeof(key) - 4);
  const v128_t least = wasm_u32x4_splat((unsigned_key)lo >> shift << shift >> 8 * skipped);
  for (size_t i = 0; i < count; i += STEP) {
    v128_t found[2];
    UNROLL for (size_t half = 0; half < 2; half++) {
      const char *bytes = (const char *)(keys + i + 4 * half) + skipped;
      v128_t four = wasm_v128_load(bytes);
      if (KEY_BITS == 64) four = low_halves(four, wasm_v128_load(bytes + 16));
      found[half] = wasm_u32x4_shr(wasm_i32x4_sub(four, least), shift - 8 * skipped);
    }
    wasm_v128_store(digits + i, wasm_i16x8_shl(wasm_u16x8_narrow_i32x4(found[0], found[1]), 2));
  }
}

INLINE void place(key *to, uint16_t digit, key one) {
  *(key *)((char *)to + (*start_at(digit) -= sizeof(key))) = one;
}

const uint32_t *KEYED(scatter)(key *to, const key *keys, size_t count, key lo, key hi, int shift) {
  const size_t buckets = (size_t)span_of(lo >> shift, hi >> shift) + 1;
  memset(starts, 0, (buckets + 1) * sizeof *starts);
  find_digits(keys, count, lo, shift);
  const uint16_t *whole = digits + count - count % STEP;
  const uint16_t *next = digits;
  for (; next < whole; next += STEP) {
    UNROLL for (size_t j = 0; j < STEP; j++) * start_at(next[j]) += sizeof(key);
  }
  for (; next < digits + count; next++) *start_at(*next) += sizeof(key);
  uint32_t total = 0;
  for (uint32_t *start = starts; start <= starts + buckets; start += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) start[j] = total += start[j];
  }
  for (next = digits; next < whole; next += STEP, keys += STEP) {
    UNROLL for (size_t j = 0; j < STEP; j++) place(to, next[j], keys[j]);
  }
  for (; next < digits + count; next++) place(to, *next, *keys++);
  return starts;
}
