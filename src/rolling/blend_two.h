// Interpolation without a branch or a call, which would cost as much as the selection before it.
#ifndef BLEND_TWO_H
#define BLEND_TWO_H

#include "core/lanes.h"
#include "select/quantile.h"

// Two windows' values on either side of the quantile. A NaN weight stands for too few values.
typedef struct {
  v128_t low, high, weight;
} pairs;

// Gives the bits that `blend` does, or NaN for a NaN weight. Returns false if either pair needs
// blend's care for infinities instead.
INLINE bool blend_two(double *out, pairs two) {
  const v128_t gap = wasm_f64x2_sub(two.high, two.low);
  const v128_t far = wasm_f64x2_ge(two.weight, wasm_f64x2_splat(0.5));
  const v128_t part = wasm_f64x2_mul(gap, wasm_f64x2_sub(two.weight, far & wasm_f64x2_splat(1)));
  const v128_t between = wasm_f64x2_add(wasm_v128_bitselect(two.high, two.low, far), part);
  const v128_t wanted = wasm_f64x2_eq(two.weight, two.weight);
  wasm_v128_store(out, wasm_v128_bitselect(between, two.weight, wanted));
  const v128_t finite = wasm_f64x2_lt(gap, wasm_f64x2_splat(INFINITY));
  return !wasm_v128_any_true(wasm_v128_andnot(wanted, finite));
}

// What blend_two could not do.
INLINE void blend_each(double *out, pairs two) {
  const double(*part)[2] = (const double(*)[2]) & two;
  for (size_t j = 0; j < 2; j++) {
    if (!isnan(part[2][j])) out[j] = blend(part[0][j], part[1][j], part[2][j]);
  }
}

#endif
