// Values to keys and back.
#include "core/key.h"

const key *KEYED(to_wide)(key *buffer, const void *values, size_t count, dtype type) {
  if (element_size(type) < sizeof(key)) {
    widen_narrow(buffer, values, count, type);
    return buffer;
  }
  if (!has_flipped_keys(type)) return values;
  for (size_t i = 0; i < count; i += LANES) {
    wasm_v128_store(buffer + i, wasm_v128_load((const key *)values + i) ^ KEYS(splat)(KEY_MIN));
  }
  return buffer;
}

size_t KEYED(count_wide_nans)(const key *wide, size_t count) {
  // A sum is NaN if any term is, and takes one instruction where counting takes two.
  v128_t sums[4] = {0};
  size_t i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    UNROLL for (size_t j = 0; j < 4; j++) sums[j] =
        REALS(add)(sums[j], wasm_v128_load(wide + i + j * LANES));
  }
  UNROLL for (size_t j = 1; j < 4; j++) sums[0] = REALS(add)(sums[0], sums[j]);
  v128_t counts = KEYS(splat)(0);
  if (wasm_v128_any_true(REALS(ne)(sums[0], sums[0]))) i = 0;
  for (; i + LANES <= count; i += LANES) {
    const v128_t reals = wasm_v128_load(wide + i);
    counts = KEYS(sub)(counts, REALS(ne)(reals, reals));
  }
  size_t nans = sum_lanes(counts);
#pragma clang loop vectorize(disable)
  for (; i < count; i++) nans += isnan(((const real *)wide)[i]) != 0;
  return nans;
}

size_t KEYED(to_keys)(key *keys, const void *values, size_t count, dtype type) {
  const key *wide = KEYED(to_wide)(keys, values, count, type);
  if (!is_floating(type)) {
    if (wide != keys) memcpy(keys, wide, count * sizeof(key));
    return 0;
  }
  // As in count_wide_nans, sums show whether any NaN's key has yet to be made the one of them all.
  v128_t sums[4] = {0};
  size_t i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const v128_t reals = wasm_v128_load(wide + i + j * LANES);
      const v128_t negative = REALS(lt)(reals, REALS(splat)(0));
      sums[j] = REALS(add)(sums[j], reals);
      wasm_v128_store(keys + i + j * LANES,
                      KEYS(sub)((reals & KEYS(splat)(KEY_MAX)) ^ negative, negative));
    }
  }
  size_t nans = 0;
  const v128_t sum = REALS(add)(REALS(add)(sums[0], sums[1]), REALS(add)(sums[2], sums[3]));
  if (wasm_v128_any_true(REALS(ne)(sum, sum))) {
    v128_t counts = KEYS(splat)(0);
    for (key *at = keys; at < keys + i; at += LANES) {
      const v128_t mended = keys_min(wasm_v128_load(at), KEYS(splat)(NAN_KEY));
      counts = KEYS(sub)(counts, KEYS(eq)(mended, KEYS(splat)(NAN_KEY)));
      wasm_v128_store(at, mended);
    }
    nans = sum_lanes(counts);
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (; i < count; i++) {
    keys[i] = first_lane(reals_to_keys(KEYS(splat)(wide[i])));
    nans += keys[i] == NAN_KEY;
  }
  return nans;
}

// The value is known to be a float16.
static uint16_t encode_float16(uint32_t bits) {
  const uint32_t size = bits & INT32_MAX;
  float value;
  memcpy(&value, &size, sizeof value);
  const uint32_t half = isnan(value)       ? 0x7e00
                        : isinf(value)     ? 0x7c00
                        : value < 0x1p-14F ? (uint32_t)(value * 0x1p24F)
                                           : (size >> 13) - ((127 - 15) << 10);
  return (uint16_t)(half | (bits >> 16 & 0x8000));
}

void KEYED(from_keys)(void *values, const key *keys, size_t count, dtype type) {
  const real quiet_nan = NAN;
  const size_t size = element_size(type);
  size_t i = 0;
  for (; size == sizeof(key) && i + LANES <= count; i += LANES) {
    const v128_t lanes = wasm_v128_load(keys + i);
    const v128_t quiet = KEYS(eq)(lanes, KEYS(splat)(NAN_KEY)) & (REALS(splat)(quiet_nan) ^ lanes);
    wasm_v128_store((key *)values + i,
                    is_floating(type) ? keys_to_reals(lanes) ^ quiet
                                      : lanes ^ KEYS(splat)(has_flipped_keys(type) ? KEY_MIN : 0));
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (; i < count; i++) {
    key bits = has_flipped_keys(type) ? keys[i] ^ KEY_MIN : keys[i];
    if (is_floating(type)) {
      bits =
          first_lane(bits == NAN_KEY ? REALS(splat)(quiet_nan) : keys_to_reals(KEYS(splat)(bits)));
    }
    if (size == sizeof(key)) {
      memcpy((char *)values + i * size, &bits, sizeof bits);
    } else if (size == 1) {
      ((uint8_t *)values)[i] = (uint8_t)bits;
    } else {
      const uint16_t half = type == DTYPE_FLOAT16    ? encode_float16((uint32_t)bits)
                            : type == DTYPE_BFLOAT16 ? (uint16_t)(bits >> 16)
                                                     : (uint16_t)bits;
      memcpy((char *)values + i * size, &half, sizeof half);
    }
  }
}

double KEYED(value_of_key)(int64_t of, dtype type) { return key_to_double((key)of, type); }

size_t KEYED(count_equal)(const key *keys, size_t count, int64_t sought) {
  size_t found = 0;
#pragma clang loop interleave_count(4)
  for (size_t i = 0; i < count; i++) found += keys[i] == (key)sought;
  return found;
}
