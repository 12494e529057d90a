// Helpers that kernels of every width share.
#ifndef LANES_H
#define LANES_H

#include <math.h>
#include <string.h>
#include <wasm_simd128.h>

#include "binrank.h"
#include "core/kernels.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("clang loop unroll(full)")

enum {
  // Elements in a temporary on the stack. A few such blocks fit in L1 beside a chunk.
  BLOCK = 512,
  PADDED_BLOCK = BLOCK + 16,
};

INLINE size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

INLINE size_t max_size(size_t a, size_t b) { return a > b ? a : b; }

INLINE size_t element_size(dtype type) {
  static const uint8_t sizes[DTYPE_FLOAT64 + 1] = {1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 8, 8, 8};
  return sizes[type];
}

INLINE size_t key_size(dtype type) { return type >= DTYPE_INT64 ? 8 : 4; }

INLINE bool is_floating(dtype type) {
  const unsigned floats =
      1 << DTYPE_FLOAT16 | 1 << DTYPE_BFLOAT16 | 1 << DTYPE_FLOAT32 | 1 << DTYPE_FLOAT64;
  return floats >> type & 1;
}

// The type whose values are this one's wide values.
INLINE dtype wide_type(dtype type) {
  if (key_size(type) == 8) return is_floating(type) ? DTYPE_FLOAT64 : DTYPE_INT64;
  return is_floating(type) ? DTYPE_FLOAT32 : DTYPE_INT32;
}

// Of an 8- or 16-bit integer type.
INLINE int32_t lowest_narrow(dtype type) {
  return type == DTYPE_INT8 ? INT8_MIN : type == DTYPE_INT16 ? INT16_MIN : 0;
}

INLINE const void *element_at(const void *values, size_t index, dtype type) {
  return (const char *)values + index * element_size(type);
}

// The keys of a type's numbers. NaN's is one past the last.
interval number_keys(dtype type);

// For code that is compiled once for both widths of key.
INLINE int64_t key_at(const void *keys, size_t index, dtype type) {
  return key_size(type) == 8 ? ((const int64_t *)keys)[index] : ((const int32_t *)keys)[index];
}

INLINE void set_key(void *keys, size_t index, dtype type, int64_t value) {
  if (key_size(type) == 8) {
    ((int64_t *)keys)[index] = value;
  } else {
    ((int32_t *)keys)[index] = (int32_t)value;
  }
}

INLINE void *key_address(const void *keys, size_t index, dtype type) {
  return (char *)keys + index * key_size(type);
}

INLINE bool bit_at(const uint8_t *bits, size_t index) { return bits[index / 8] >> index % 8 & 1; }

INLINE v128_t first_indices(void) { return wasm_i32x4_const(0, 1, 2, 3); }

// The low halves of four 64-bit lanes.
INLINE v128_t low_halves(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 0, 2, 4, 6); }

// Adding 2^52 leaves a whole number in the low bits, and is cheaper than a saturating conversion.
INLINE void store_whole_numbers(uint32_t *slots, v128_t whole) {
  const v128_t bits = wasm_f64x2_add(whole, wasm_f64x2_splat(0x1p52));
  wasm_v128_store64_lane(slots, low_halves(bits, bits), 0);
}

// One byte from each lane of four masks.
INLINE v128_t mask_bytes(v128_t a, v128_t b, v128_t c, v128_t d) {
  return wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d));
}

INLINE uint32_t sum_lanes(v128_t lanes) {
  lanes = wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
  return wasm_u32x4_extract_lane(lanes, 0) + wasm_u32x4_extract_lane(lanes, 1);
}

// Swizzles that move the chosen lanes to the front and the others to the back, by log2 of the
// element's size and by a bit for each of four lanes (two, for 8 bytes).
extern v128_t chosen_first_orders[4][16];

INLINE v128_t chosen_first(v128_t lanes, unsigned chosen, size_t size) {
  return wasm_i8x16_swizzle(lanes, chosen_first_orders[__builtin_ctz(size)][chosen]);
}

// Copies the `chosen` values whose bit is set to `out`, in order. Bits from `count` to the next
// multiple of 64 are clear.
void take_chosen(void *out, const void *values, const uint64_t *bits, size_t count, size_t chosen,
                 size_t size);

// Reads 8- and 16-bit integers as int32, and 16-bit floats as float32.
void widen_narrow(void *out, const void *values, size_t count, dtype type);

#endif
