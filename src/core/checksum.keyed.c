// Tells whether two passes met the same rows, in whatever order and batches.
#include "core/key.h"

// Multiplies and shifts, so that changes to several values are unlikely to cancel in a sum. NaN
// gives 0, unless `whole` is all ones.
INLINE v128_t scramble(v128_t wide, v128_t whole) {
  v128_t bits = wide ^ wasm_u32x4_splat(0x7f4a7c15);
  bits = wasm_i32x4_mul(bits ^ UNSIGNED_KEYS(shr)(bits, 16), wasm_u32x4_splat(0x9e3779b1));
  bits = wasm_i32x4_mul(bits ^ UNSIGNED_KEYS(shr)(bits, 15), wasm_u32x4_splat(0x85ebca77));
  bits ^= UNSIGNED_KEYS(shr)(bits, 16);
  return bits & (REALS(eq)(wide, wide) | whole);
}

INLINE uint64_t sum_values(const key *wide, size_t count, bool floating) {
  const v128_t whole = KEYS(splat)(floating ? 0 : -1);
  v128_t sums = KEYS(splat)(0);
  const key *end = wide + count;
  for (; end - wide >= 2 * LANES; wide += 2 * LANES) {
    UNROLL for (size_t j = 0; j < 2 * LANES; j += LANES) {
      sums = KEYS(add)(sums, scramble(wasm_v128_load(wide + j), whole));
    }
  }
  unsigned_key sum = KEY_BITS == 32
                         ? sum_lanes(sums)
                         : wasm_u64x2_extract_lane(sums, 0) + wasm_u64x2_extract_lane(sums, 1);
#pragma clang loop vectorize(disable)
  for (; wide < end; wide++) sum += (unsigned_key)first_lane(scramble(KEYS(splat)(*wide), whole));
  return sum;
}

INLINE uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
  return hash ^ hash >> 32;
}

// A row is hashed whole, so that a value cannot move to another group or weight unseen.
static uint64_t sum_rows(const key *wide, size_t count, bool floating, const uint32_t *groups,
                         const double *weights) {
  uint64_t sum = 0;
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; i++) {
    uint64_t other = 0;
    if (weights) memcpy(&other, weights + i, sizeof other);
    if (groups) other += (uint64_t)groups[i] + 1;
    if (!floating || !isnan(((const real *)wide)[i])) sum += mix(mix(1, (uint64_t)wide[i]), other);
  }
  return sum;
}

uint64_t KEYED(checksum_rows)(const void *values, size_t count, dtype type, const uint32_t *groups,
                              const double *weights) {
  const bool floating = is_floating(type);
  key buffer[PADDED_BLOCK];
  uint64_t sum = 0;
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    const key *wide = KEYED(to_wide)(buffer, element_at(values, start, type), length, type);
    if (groups || weights) {
      sum += sum_rows(wide, length, floating, groups ? groups + start : NULL,
                      weights ? weights + start : NULL);
    } else {
      sum += sum_values(wide, length, floating);
    }
  }
  return sum;
}
