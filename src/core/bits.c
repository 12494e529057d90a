// Bitmaps of rows: masks and validity.
#include "core/lanes.h"

// At least 57 bits, starting at any bit.
INLINE uint64_t load_bits(const uint8_t *bits, size_t from) {
  uint64_t word;
  memcpy(&word, bits + from / 8, sizeof word);
  return word >> from % 8;
}

INLINE uint64_t lowest_bits(size_t count) { return ((uint64_t)1 << count) - 1; }

enum { STEP = 56 };  // Whole bytes that fit a word at any bit offset.

__attribute__((noinline)) static void compare_bits(uint8_t *bits, const void *values, size_t count,
                                                   dtype type, double floor) {
  double block[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    to_float64(block, element_at(values, start, type), length, type);
    for (size_t i = 0; i < length; i += 8) {
      unsigned byte = 0;
      UNROLL for (size_t j = 0; j < 8; j += 2) {
        const v128_t size = wasm_f64x2_abs(wasm_v128_load(block + i + j));
        byte |= wasm_i64x2_bitmask(wasm_f64x2_gt(size, wasm_f64x2_splat(floor))) << j;
      }
      bits[(start + i) / 8] = (uint8_t)byte;
    }
  }
}

void truthy_bits(uint8_t *bits, const void *values, size_t count, dtype type) {
  if (element_size(type) > 1) {
    compare_bits(bits, values, count, type, 0);
    return;
  }
  for (size_t i = 0; i < count; i += 16) {
    const v128_t zero =
        wasm_i8x16_eq(wasm_v128_load((const char *)values + i), wasm_i8x16_splat(0));
    const uint16_t word = (uint16_t)~wasm_i8x16_bitmask(zero);
    memcpy(bits + i / 8, &word, sizeof word);
  }
}

void number_bits(uint8_t *bits, const void *values, size_t count, dtype type) {
  compare_bits(bits, values, count, type, -1);
}

void and_bits(uint8_t *bits, size_t at, const uint8_t *other, size_t from, size_t count) {
  for (size_t i = 0; i < count; i += STEP) {
    const uint64_t clear = ~load_bits(other, from + i) & lowest_bits(min_size(STEP, count - i));
    uint8_t *place = bits + (at + i) / 8;
    const uint64_t word = load_bits(place, 0) & ~(clear << at % 8);
    memcpy(place, &word, sizeof word);
  }
}

size_t count_bits(const uint8_t *bits, size_t from, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; i += STEP) {
    const uint64_t word = load_bits(bits, from + i) & lowest_bits(min_size(STEP, count - i));
    total += (size_t)__builtin_popcountll(word);
  }
  return total;
}

size_t first_clear_bit(const uint8_t *bits, const uint8_t *among, size_t count) {
  for (size_t i = 0; i < count; i += 64) {
    const uint64_t clear = ~load_bits(bits, i) & (among ? load_bits(among, i) : UINT64_MAX);
    if (clear) return min_size(count, i + (size_t)__builtin_ctzll(clear));
  }
  return count;
}

void bits_to_bytes(uint8_t *bytes, const uint8_t *bits, size_t from, size_t count) {
  const v128_t own_bit = wasm_u64x2_const_splat(0x8040201008040201);
  for (size_t i = 0; i < count; i += 16) {
    const v128_t word = wasm_u16x8_splat((uint16_t)load_bits(bits, from + i));
    const v128_t spread =
        wasm_i8x16_shuffle(word, word, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    wasm_v128_store(bytes + i, wasm_u8x16_min(wasm_v128_and(spread, own_bit), wasm_u8x16_splat(1)));
  }
}

void fill_where_clear(uint32_t *out, const uint8_t *bits, size_t from, size_t count,
                      uint32_t value) {
  for (size_t i = 0; i < count; i += STEP) {
    uint64_t clear = ~load_bits(bits, from + i) & lowest_bits(min_size(STEP, count - i));
    for (; clear; clear &= clear - 1) out[i + (size_t)__builtin_ctzll(clear)] = value;
  }
}

// Every floating type reads all ones as NaN.
void nulls_to_nan(void *values, const uint8_t *valid, size_t count, size_t size) {
  for (size_t i = 0; valid && i < count; i++) {
    if (!bit_at(valid, i)) memset((char *)values + i * size, UINT8_MAX, size);
  }
}
