// The steps in making sort keys that depend on the width of a column.
#include "sort/sort_key.h"
#include "core/key.h"

INLINE void set_bits(packed_key *two, v128_t bits) {
  wasm_v128_store(two, wasm_v128_load(two) | bits);
}

void KEYED(pack_column)(packed_key *packed, const key_column *from, size_t first, size_t count,
                        int right, int left, packed_key within) {
  const key *keys = (const key *)from->keys + first;
  const v128_t flip = KEYS(splat)((key)from->flip);
  const v128_t least = KEYS(splat)((key)from->least);
  for (size_t i = 0; i < count; i += 4) {
    quad four = quad_load(keys + i);
    EACH_PART(p) four.part[p] = UNSIGNED_KEYS(shr)(KEYS(sub)(four.part[p] ^ flip, least), right);
    const v128_t low = KEY_BITS == 32 ? wasm_u64x2_extend_low_u32x4(four.part[0]) : four.part[0];
    const v128_t high =
        KEY_BITS == 32 ? wasm_u64x2_extend_high_u32x4(four.part[0]) : four.part[QUAD_VECTORS - 1];
    set_bits(packed + i, wasm_i64x2_shl(low, left) & wasm_u64x2_splat(within));
    set_bits(packed + i + 2, wasm_i64x2_shl(high, left) & wasm_u64x2_splat(within));
  }
}

INLINE bool is_missing(const key *keys, const uint8_t *valid, size_t i, bool floating) {
  return (floating & (keys[i] == NAN_KEY)) | (valid && !bit_at(valid, i));
}

void KEYED(flag_missing)(int32_t *flags, key *keys, const uint8_t *valid, size_t count,
                         bool floating) {
  size_t present = 0;
  while (present + 1 < count && is_missing(keys, valid, present, floating)) present++;
  const key substitute = keys[present];
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; i++) {
    flags[i] = is_missing(keys, valid, i, floating);
    keys[i] ^= (keys[i] ^ substitute) & -(key)flags[i];
  }
}
