// Conversions between element types.
#include "core/lanes.h"

// Works on eight at once, as the two halves of each float32.
static void widen_float16(uint32_t *out, const uint16_t *values, size_t count) {
  const v128_t rebias = wasm_i16x8_splat((127 - 15) << 7);
  for (size_t i = 0; i < count; i += 8) {
    const v128_t bits = wasm_v128_load(values + i);
    const v128_t size = bits & wasm_i16x8_splat(0x7fff);
    // Infinity and NaN need the top exponent, which is as far again.
    const v128_t exponent =
        wasm_i16x8_add(rebias, rebias & wasm_i16x8_gt(size, wasm_i16x8_splat(0x7bff)));
    const v128_t normal = wasm_i16x8_gt(size, wasm_i16x8_splat(0x3ff));
    const v128_t high =
        (bits ^ size) | (wasm_i16x8_add(wasm_u16x8_shr(size, 3), exponent) & normal);
    const v128_t low = wasm_i16x8_shl(size, 13);
    wasm_v128_store(out + i, wasm_i16x8_shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11));
    wasm_v128_store(out + i + 4, wasm_i16x8_shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15));
    if (!wasm_v128_any_true(wasm_v128_andnot(size, normal))) continue;
    for (size_t j = i; j < i + 8; j++) {
      const int subnormal = values[j] & 0x7fff;
      if (subnormal < 0x400)
        ((float *)out)[j] = (float)subnormal * (values[j] >> 15 ? -0x1p-24F : 0x1p-24F);
    }
  }
}

INLINE v128_t load_four(const void *at, dtype type) {
  switch (type) {
    case DTYPE_BOOL:
      return wasm_u32x4_min(wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(at)),
                            wasm_u32x4_splat(1));
    case DTYPE_INT8:
      return wasm_i32x4_extend_low_i16x8(wasm_i16x8_load8x8(at));
    case DTYPE_UINT8:
      return wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(at));
    case DTYPE_INT16:
      return wasm_i32x4_load16x4(at);
    case DTYPE_UINT16:
      return wasm_u32x4_load16x4(at);
    default:
      return wasm_i32x4_shl(wasm_u32x4_load16x4(at), 16);
  }
}

INLINE void widen_as(uint32_t *out, const void *values, size_t count, dtype type) {
  if (type == DTYPE_FLOAT16) {
    widen_float16(out, values, count);
    return;
  }
  for (size_t i = 0; i < count; i += 4) {
    wasm_v128_store(out + i, load_four(element_at(values, i, type), type));
  }
}

void widen_narrow(void *out, const void *values, size_t count, dtype type) {
  UNROLL for (dtype each = DTYPE_BOOL; each <= DTYPE_BFLOAT16; each++) {
    if (type == each) widen_as(out, values, count, each);
  }
}

__attribute__((noinline)) static void doubles_from_32(double *out, const uint32_t *values,
                                                      size_t count, dtype type) {
  for (size_t i = 0; i < count; i += 2) {
    const v128_t two = wasm_v128_load64_zero(values + i);
    wasm_v128_store(out + i, is_floating(type)      ? wasm_f64x2_promote_low_f32x4(two)
                             : type == DTYPE_UINT32 ? wasm_f64x2_convert_low_u32x4(two)
                                                    : wasm_f64x2_convert_low_i32x4(two));
  }
}

void to_float64(double *out, const void *values, size_t count, dtype type) {
  if (type == DTYPE_FLOAT64) {
    memmove(out, values, count * sizeof *out);
  } else if (type == DTYPE_INT64) {
    for (size_t i = 0; i < count; i++) out[i] = (double)((const int64_t *)values)[i];
  } else if (type == DTYPE_UINT64) {
    for (size_t i = 0; i < count; i++) out[i] = (double)((const uint64_t *)values)[i];
  } else if (element_size(type) == 4) {
    doubles_from_32(out, values, count, type);
  } else {
    uint32_t block[PADDED_BLOCK];
    for (size_t start = 0; start < count; start += BLOCK) {
      const size_t length = min_size(BLOCK, count - start);
      widen_narrow(block, element_at(values, start, type), length, type);
      doubles_from_32(out + start, block, length, type);
    }
  }
}

void to_milliseconds(double *out, const void *values, size_t count, dtype type, double times,
                     double over) {
  to_float64(out, values, count, type);
  if (over == 1) {
    for (size_t i = 0; i < count; i++) out[i] *= times;
    return;
  }
  for (size_t i = 0; i < count; i++) {
    if (fabs(out[i]) < 0x1p53) {
      out[i] /= over;
    } else {
      // Dividing first keeps a whole number of milliseconds whole.
      const int64_t ticks = ((const int64_t *)values)[i];
      const int64_t whole = ticks / (int64_t)over;
      out[i] = (double)whole + (double)(ticks - whole * (int64_t)over) / over;
    }
  }
}

size_t first_infinite(const double *values, const uint8_t *among, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (isinf(values[i]) && (!among || bit_at(among, i))) return i;
  }
  return count;
}
