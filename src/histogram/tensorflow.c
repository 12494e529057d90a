// Equal bins by TensorFlow's arithmetic, which has one formula for counting and another for giving
// each value's bin. Neither agrees with exact edges.
#include "histogram/counting.h"

// The nearest numbers of a floating type. A double has over twice the digits of the narrower ones,
// so rounding its sum, product or quotient gives what their own arithmetic would.
__attribute__((noinline)) static v128_t rounded(v128_t x, dtype type) {
  if (type == DTYPE_FLOAT32) return wasm_f64x2_promote_low_f32x4(wasm_f32x4_demote_f64x2_zero(x));
  if (type != DTYPE_FLOAT16 && type != DTYPE_BFLOAT16) return x;
  const bool is_brain = type == DTYPE_BFLOAT16;
  // This moves the type's largest exponent to a double's, so that both overflow together.
  const v128_t lift = wasm_f64x2_splat(is_brain ? 0x1p896 : 0x1p1008);
  v128_t power = x & wasm_f64x2_splat(INFINITY);
  power = wasm_f64x2_pmax(power, wasm_f64x2_splat(is_brain ? 0x1p-126 : 0x1p-14));
  power = wasm_f64x2_pmin(power, lift);
  const v128_t unit = wasm_f64x2_mul(power, wasm_f64x2_splat(is_brain ? 0x1p-7 : 0x1p-10));
  x = wasm_f64x2_mul(wasm_f64x2_nearest(wasm_f64x2_div(x, unit)), unit);
  return wasm_f64x2_div(wasm_f64x2_mul(x, lift), lift);
}

static void tensorflow_slots(const bin_mapper *self, uint32_t *slots, const double *values,
                             size_t count) {
  const bool is_counting = self->step > 0;
  const dtype type = is_counting ? DTYPE_FLOAT64 : self->type;
  const v128_t nan_slot = wasm_f64x2_splat(self->bins);
  const v128_t bins = rounded(nan_slot, type);
  const v128_t lo = rounded(wasm_f64x2_splat(self->lo), type);
  const v128_t span = rounded(wasm_f64x2_sub(rounded(wasm_f64x2_splat(self->hi), type), lo), type);
  const v128_t step = wasm_f64x2_splat(self->step);
  // A 16-bit float may round the last bin up, to one that does not exist.
  const v128_t last = wasm_f64x2_pmin(rounded(wasm_f64x2_sub(bins, wasm_f64x2_splat(1)), type),
                                      wasm_f64x2_splat(self->bins - 1));
  for (size_t i = 0; i < count; i += 2) {
    const v128_t x = wasm_v128_load(values + i);
    v128_t place = wasm_f64x2_sub(x, lo);
    if (is_counting) {
      place = wasm_f64x2_div(place, step);
    } else {
      place = rounded(wasm_f64x2_div(rounded(place, type), span), type);
      place = rounded(wasm_f64x2_mul(bins, place), type);
    }
    // pmax drops a NaN that is its second operand, such as an overflow leaves.
    place = wasm_f64x2_trunc(wasm_f64x2_pmin(wasm_f64x2_pmax(wasm_f64x2_splat(0), place), last));
    store_whole_numbers(slots + i, wasm_v128_bitselect(place, nan_slot, wasm_f64x2_eq(x, x)));
  }
}

bin_mapper *tensorflow_mapper(br_arena *arena, dtype type, double lo, double step, uint32_t bins) {
  bin_mapper *self = new_mapper(arena, type, 0);
  self->bins = self->nan_slot = bins;
  self->formula = tensorflow_slots;
  self->lo = lo;
  self->step = step;
  return self;
}

bin_mapper *tensorflow_bins_mapper(br_arena *arena, dtype type, double lo, double hi,
                                   uint32_t bins) {
  bin_mapper *self = tensorflow_mapper(arena, type, lo, 0, bins);
  self->hi = hi;
  return self;
}
