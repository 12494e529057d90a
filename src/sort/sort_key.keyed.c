// The steps in making sort keys that depend on the width of a column.
#include "sort/sort_key.h"
#include "core/key.h"

// Engines spend four instructions on a shift by a variable, so the two are made one.
INLINE void pack_shifted(packed_key *packed, const key_column *from, const key *keys, size_t count,
                         int shift, bool rightwards, packed_key within) {
  const v128_t flip = KEYS(splat)((key)from->flip);
  const v128_t least = KEYS(splat)((key)from->least);
  for (const key *end = keys + count; keys < end; keys += 4, packed += 4) {
    quad four = quad_load(keys);
    EACH_PART(p) four.part[p] = KEYS(sub)(four.part[p] ^ flip, least);
    UNROLL for (size_t half = 0; half < 2; half++) {
      v128_t two = KEY_BITS == 64 ? four.part[half % QUAD_VECTORS]
                   : half         ? wasm_u64x2_extend_high_u32x4(four.part[0])
                                  : wasm_u64x2_extend_low_u32x4(four.part[0]);
      two = rightwards ? wasm_u64x2_shr(two, shift) : wasm_i64x2_shl(two, shift);
      packed_key *to = packed + 2 * half;
      wasm_v128_store(to, wasm_v128_load(to) | (two & wasm_u64x2_splat(within)));
    }
  }
}

void KEYED(pack_column)(packed_key *packed, const key_column *from, size_t first, size_t count,
                        int right, int left, packed_key within) {
  const key *keys = (const key *)from->keys + first;
  within &= UINT64_MAX << left;
  if (right > left) {
    pack_shifted(packed, from, keys, count, right - left, true, within);
  } else {
    pack_shifted(packed, from, keys, count, left - right, false, within);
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
