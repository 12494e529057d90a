// The few operations that differ between 32- and 64-bit keys.
//
// An integer's key is the integer, with the top bit flipped for uint32 and uint64. A float's key is
// its magnitude bits, negated if it is below zero, and every NaN's is one more than infinity's.
// "Wide values" are elements as wide as their keys: floats as they are, integers as keys.
#ifndef KEY_H
#define KEY_H

#include "core/lanes.h"

#if KEY_BITS == 32
typedef uint32_t unsigned_key;
typedef float real;
#define KEY_MIN INT32_MIN
#define KEY_MAX INT32_MAX
#define INFINITY_KEY 0x7f800000
#define KEYS(operation) wasm_i32x4_##operation
#define UNSIGNED_KEYS(operation) wasm_u32x4_##operation
#define REALS(operation) wasm_f32x4_##operation
#else
typedef uint64_t unsigned_key;
typedef double real;
#define KEY_MIN INT64_MIN
#define KEY_MAX INT64_MAX
#define INFINITY_KEY 0x7ff0000000000000
#define KEYS(operation) wasm_i64x2_##operation
#define UNSIGNED_KEYS(operation) wasm_u64x2_##operation
#define REALS(operation) wasm_f64x2_##operation
#endif

#define WIDE_TYPE(floating)                                    \
  (KEY_BITS == 32 ? ((floating) ? DTYPE_FLOAT32 : DTYPE_INT32) \
                  : ((floating) ? DTYPE_FLOAT64 : DTYPE_INT64))

#define NAN_KEY (INFINITY_KEY + 1)

enum { LANES = 128 / KEY_BITS, QUAD_VECTORS = 4 / LANES };

INLINE bool has_flipped_keys(dtype type) { return type == DTYPE_UINT32 || type == DTYPE_UINT64; }

INLINE v128_t keys_min(v128_t a, v128_t b) {
  return KEY_BITS == 32 ? wasm_i32x4_min(a, b) : wasm_v128_bitselect(b, a, KEYS(gt)(a, b));
}

INLINE v128_t keys_max(v128_t a, v128_t b) {
  return KEY_BITS == 32 ? wasm_i32x4_max(a, b) : wasm_v128_bitselect(a, b, KEYS(gt)(a, b));
}

INLINE key first_lane(v128_t keys) { return KEYS(extract_lane)(keys, 0); }

INLINE key lowest_lane(v128_t keys) {
  keys = keys_min(keys, wasm_i64x2_shuffle(keys, keys, 1, 0));
  if (KEY_BITS == 32) keys = keys_min(keys, wasm_i32x4_shuffle(keys, keys, 1, 0, 3, 2));
  return first_lane(keys);
}

INLINE key highest_lane(v128_t keys) { return ~lowest_lane(~keys); }

INLINE v128_t reals_to_keys(v128_t reals) {
  const v128_t size = keys_min(REALS(abs)(reals), KEYS(splat)(NAN_KEY));
  const v128_t negative = REALS(lt)(reals, REALS(splat)(0));
  return KEYS(sub)(size ^ negative, negative);
}

INLINE v128_t keys_to_reals(v128_t keys) { return KEYS(abs)(keys) | (keys & KEYS(splat)(KEY_MIN)); }

INLINE key real_to_key(real value) { return first_lane(reals_to_keys(REALS(splat)(value))); }

INLINE double key_to_double(key value, dtype type) {
  if (is_floating(type)) return REALS(extract_lane)(keys_to_reals(KEYS(splat)(value)), 0);
  return has_flipped_keys(type) ? (double)(unsigned_key)(value ^ KEY_MIN) : (double)value;
}

// Four keys or wide values: the unit for code that also handles four 32-bit ranks.
typedef struct {
  v128_t part[QUAD_VECTORS];
} quad;

#define EACH_PART(part) UNROLL for (size_t part = 0; (part) < QUAD_VECTORS; (part)++)

INLINE quad quad_load(const key *keys) {
  quad four;
  EACH_PART(p) four.part[p] = wasm_v128_load(keys + p * LANES);
  return four;
}

INLINE quad quad_splat(key value) {
  quad four;
  EACH_PART(p) four.part[p] = KEYS(splat)(value);
  return four;
}

INLINE quad quad_gather(const key *keys, v128_t indices) {
  const key picked[4] = {
      keys[wasm_u32x4_extract_lane(indices, 0)], keys[wasm_u32x4_extract_lane(indices, 1)],
      keys[wasm_u32x4_extract_lane(indices, 2)], keys[wasm_u32x4_extract_lane(indices, 3)]};
  quad four;
#if KEY_BITS == 32
  four.part[0] = wasm_i32x4_make(picked[0], picked[1], picked[2], picked[3]);
#else
  EACH_PART(p) four.part[p] = wasm_i64x2_make(picked[2 * p], picked[2 * p + 1]);
#endif
  return four;
}

// A mask of four 32-bit lanes.
INLINE v128_t quad_above(quad a, quad b) {
  EACH_PART(p) a.part[p] = KEYS(gt)(a.part[p], b.part[p]);
  return KEY_BITS == 32 ? a.part[0] : low_halves(a.part[0], a.part[QUAD_VECTORS - 1]);
}

// Floats compare as they are, which saves making their keys. NaN is neither below nor above
// anything.
INLINE v128_t wide_below(quad a, quad b, bool floating) {
  if (!floating) return quad_above(b, a);
  EACH_PART(p) a.part[p] = REALS(lt)(a.part[p], b.part[p]);
  return KEY_BITS == 32 ? a.part[0] : low_halves(a.part[0], a.part[QUAD_VECTORS - 1]);
}

INLINE quad wide_to_keys(quad wide, bool floating) {
  EACH_PART(p) wide.part[p] = floating ? reals_to_keys(wide.part[p]) : wide.part[p];
  return wide;
}

INLINE quad keys_to_wide(quad keys, bool floating) {
  EACH_PART(p) keys.part[p] = floating ? keys_to_reals(keys.part[p]) : keys.part[p];
  return keys;
}

#endif
