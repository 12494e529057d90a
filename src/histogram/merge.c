// Adds one finished histogram to another.
#include "core/lanes.h"

size_t br_first_unequal(const double *left, const double *right, size_t count) {
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    v128_t unequal = wasm_i64x2_splat(0);
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      unequal |= wasm_f64x2_ne(wasm_v128_load(left + i + j), wasm_v128_load(right + i + j));
    }
    if (wasm_v128_any_true(unequal)) break;
  }
  while (i < count && left[i] == right[i]) i++;
  return i;
}

void br_add_sums(double *sums, const double *more, size_t count) {
  for (size_t i = 0; i < count; i += 8) {
    UNROLL for (size_t j = 0; j < 8; j += 2) {
      double *two = sums + i + j;
      wasm_v128_store(two, wasm_f64x2_add(wasm_v128_load(two), wasm_v128_load(more + i + j)));
    }
  }
}
