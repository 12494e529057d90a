// Tells whether a stream gave the same values in two passes, in whatever order and chunks.
#include "key.h"

// Multiplies and shifts, so that changes to several keys are unlikely to cancel in a sum.
INLINE v128_t scramble(v128_t keys) {
  v128_t bits = wasm_i32x4_mul(keys, wasm_u32x4_splat(0x9e3779b1));
  bits ^= KEY_BITS == 32 ? wasm_u32x4_shr(bits, 15) : wasm_u64x2_shr(bits, 17);
  bits = wasm_i32x4_mul(bits, wasm_u32x4_splat(0x85ebca77));
  return KEY_BITS == 32 ? wasm_u64x2_extmul_low_u32x4(bits, wasm_u32x4_splat(1)) : bits;
}

int64_t KEYED(checksum)(const key *keys, size_t count) {
  v128_t sums = wasm_i64x2_splat(0);
  size_t i = 0;
  for (; i + 2 <= count; i += 2) sums = wasm_i64x2_add(sums, scramble(wasm_v128_load(keys + i)));
  uint64_t sum = wasm_u64x2_extract_lane(sums, 0) + wasm_u64x2_extract_lane(sums, 1);
  if (i < count) sum += wasm_u64x2_extract_lane(scramble(KEYS(splat)(keys[i])), 0);
  return (int64_t)sum;
}
